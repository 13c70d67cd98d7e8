"""Reading, writing and querying images, and constant samplers."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.emit.spirv.core.enumerations import ImageOperands
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table
from kernelpass.transforms.refusal import RefusalError

RULES = Table()

_BUFFER_DIMENSION = 5
# OpenCL numbers its channel orders and types from these values, and SPIR-V from zero.
_FORMAT_QUERIES = {
    "get_image_channel_order": ("ImageQueryOrder", 0x10B0),
    "get_image_channel_data_type": ("ImageQueryFormat", 0x10D0),
}
# These are the fields of OpenCL C's sampler constants.
_NORMALIZED = 0x1
_ADDRESSING = 0xE
_LINEAR = 0x20
_SIGN_OR_ZERO_EXTEND = ImageOperands.SIGN_EXTEND | ImageOperands.ZERO_EXTEND


class _Image(NamedTuple):
    """The first operands of an `OpTypeImage`."""

    dimension: int
    is_depth: int
    is_array: int
    is_multisampled: int

    @staticmethod
    def of(call: Call) -> _Image:
        """Describe the image that is the first argument of `call`."""
        type_ = call.parameter_types[0]
        assert isinstance(type_, ir.TargetType)
        call.writer.types.id(type_)  # This refuses an image type that OpenCL does not have.
        return _Image(*[number for number in type_.parameters if isinstance(number, int)][:4])

    @property
    def axes(self) -> int:
        return 1 if self.dimension == _BUFFER_DIMENSION else self.dimension + 1

    @property
    def coordinate_count(self) -> int:
        """The number of axes, plus one for the layer index of an image array."""
        return self.axes + self.is_array

    @property
    def has_levels(self) -> bool:
        """Whether the image can have mipmap levels."""
        return self.dimension != _BUFFER_DIMENSION and not self.is_multisampled


def _lanes(type_: ir.Type) -> int:
    return type_.count if isinstance(type_, ir.VectorType) else 1


def _check_access(call: Call, coordinate: ir.Value, texel_type: ir.Type) -> None:
    """Refuse a read or write whose coordinate or texel type does not fit the image."""
    image = _Image.of(call)
    has_all_channels = _lanes(texel_type) == 4 or (image.is_depth and _lanes(texel_type) == 1)
    bits_of = call.writer.types.layout.bits_of
    if (
        not has_all_channels
        or _lanes(coordinate.type) < image.coordinate_count
        or bits_of(coordinate.type.scalar) != 32
    ):
        raise call.wrong_types()


def _image_operands(call: Call, texel_type: ir.Type, mask: int, values: list[int]) -> list[int]:
    """Return the optional operands of an access, with the sign of an integer texel.

    Without `SignExtend` the texel is unsigned, as its type says. `ZeroExtend` would say the same,
    and some drivers reject it.
    """
    is_integer = isinstance(texel_type.scalar, ir.IntType)
    if is_integer and call.writer.binary.minor_version >= 4 and _has_signed_texel(call, mask):
        mask |= ImageOperands.SIGN_EXTEND
    else:
        mask &= ~ImageOperands.SIGN_EXTEND
    mask &= ~ImageOperands.ZERO_EXTEND
    return [mask, *values] if mask else []


def _has_signed_texel(call: Call, mask: int) -> bool:
    """Return whether a texel is signed, going by the mask or else by the function's name."""
    if mask & _SIGN_OR_ZERO_EXTEND:
        return bool(mask & ImageOperands.SIGN_EXTEND)
    if not call.name.startswith("__spirv_"):
        return not call.name.endswith("ui")
    if call.result_type == ir.VOID:
        return call.is_signed(2)
    # A suffix such as `_Ruint4` names the result type.
    return not call.name.rpartition("_")[2].startswith("Ru")


@RULES.rule("__translate_sampler_initializer", "sampler(int)")
def _constant_sampler(call: Call) -> int:
    bits = call.required_constant(0)
    writer = call.writer
    addressing_mode = (bits & _ADDRESSING) >> 1
    is_normalized = bits & _NORMALIZED
    filter_mode = 1 if bits & _LINEAR else 0
    type_id = writer.types.id(call.result_type)
    return writer.binary.constant(
        "ConstantSampler", type_id, addressing_mode, is_normalized, filter_mode
    )


def _sampled_image_type(call: Call) -> ir.TargetType:
    """Return the type of the call's image once it is combined with a sampler."""
    image_type = call.parameter_types[0]
    assert isinstance(image_type, ir.TargetType)
    if not _Image.of(call).has_levels:
        raise call.wrong_types()
    return ir.TargetType("spirv.SampledImage", image_type.parameters)


def _write_sample(call: Call, sampled_image: int, coordinate: ir.Value, operands: list[int]) -> int:
    """Sample four channels, and take the first if the result is a depth."""
    writer = call.writer
    type_ = call.result_type
    _check_access(call, coordinate, type_)
    texel_type = ir.VectorType(type_.scalar, 4)
    texel = writer.emit("ImageSampleExplicitLod", texel_type, sampled_image, coordinate, *operands)
    return texel if type_ == texel_type else writer.emit("CompositeExtract", type_, texel, 0)


@RULES.rule(
    "read_image{f,h,i,ui}",
    "gentype(image, sampler, numbers)",
    "gentype(image, sampler, numbers, float)",
    "gentype(image, sampler, numbers, reals, reals)",
)
def _sample(call: Call) -> int:
    writer = call.writer
    sampled_image = writer.emit("SampledImage", _sampled_image_type(call), call.id(0), call.id(1))
    values = call.ids(3)
    mask = ImageOperands.GRAD if len(values) == 2 else ImageOperands.LOD
    if values:
        writer.binary.require("ImageMipmap")
    else:
        values = [writer.number(ir.FLOAT, 0)]
    if mask == ImageOperands.GRAD and _lanes(call.parameter_types[3]) == 4:
        # A gradient has one lane for each axis.
        float3 = ir.VectorType(ir.FLOAT, 3)
        values = [writer.emit("VectorShuffle", float3, value, value, 0, 1, 2) for value in values]
    operands = _image_operands(call, call.result_type, mask, values)
    return _write_sample(call, sampled_image, call.arguments[2], operands)


def _level_or_sample_mask(call: Call, values: list[int]) -> int:
    """Return the mask for the optional argument that follows the coordinate."""
    image = _Image.of(call)
    if image.is_multisampled and values:
        return ImageOperands.SAMPLE
    if image.is_multisampled or (values and not image.has_levels):
        raise call.wrong_types()
    if not values:
        return 0
    call.writer.binary.require("ImageMipmap")
    return ImageOperands.LOD


@RULES.rule("read_image{f,h,i,ui}", "gentype(image, integers)", "gentype(image, integers, int)")
def _read(call: Call) -> int:
    image, coordinate, *values = call.ids()
    _check_access(call, call.arguments[1], call.result_type)
    operands = _image_operands(call, call.result_type, _level_or_sample_mask(call, values), values)
    return call.writer.emit("ImageRead", call.result_type, image, coordinate, *operands)


@RULES.rule(
    "write_image{f,h,i,ui}", "void(image, integers, gentype)", "void(image, integers, int, gentype)"
)
def _write(call: Call) -> None:
    image, coordinate, *values, texel = call.ids()
    texel_type = call.parameter_types[-1]
    _check_access(call, call.arguments[1], texel_type)
    operands = _image_operands(call, texel_type, _level_or_sample_mask(call, values), values)
    call.writer.emit_void("ImageWrite", image, coordinate, texel, *operands)


@RULES.rule("get_image_{width,height,depth}", "int(image)")
@RULES.rule("get_image_array_size", "size_t(image)")
@RULES.rule("get_image_dim", "int2(image)", "int4(image)")
def _size(call: Call) -> int:
    writer = call.writer
    image = _Image.of(call)
    count = image.coordinate_count
    sizes_type = ir.VectorType(ir.I32, count) if count > 1 else ir.I32
    if image.has_levels:
        sizes = writer.emit("ImageQuerySizeLod", sizes_type, call.id(0), writer.uint(0))
    else:
        sizes = writer.emit("ImageQuerySize", sizes_type, call.id(0))

    query = call.name.removeprefix("get_image_")
    if query == "dim":
        if count == 1:
            raise call.wrong_types()
        # `get_image_dim` of a 3D image returns an `int4`, whose last lane is zero.
        lanes = range(_lanes(call.result_type))
        zero = writer.number(sizes_type, 0)
        return writer.emit("VectorShuffle", call.result_type, sizes, zero, *lanes)
    lane = count - 1 if query == "array_size" else ("width", "height", "depth").index(query)
    if lane >= count:
        raise RefusalError(f"this image has no {query}")
    size = writer.emit("CompositeExtract", ir.I32, sizes, lane) if count > 1 else sizes
    return size if call.result_type == ir.I32 else writer.emit("UConvert", call.result_type, size)


@RULES.rule(" ".join(_FORMAT_QUERIES), "int(image)")
def _format(call: Call) -> int:
    name, first_value = _FORMAT_QUERIES[call.name]
    number = call.writer.emit(name, ir.I32, call.id(0))
    return call.writer.emit("IAdd", ir.I32, number, call.writer.uint(first_value))


@RULES.rule("get_image_num_samples __spirv_ImageQuerySamples", "int(image)")
def _samples(call: Call) -> int:
    if not _Image.of(call).is_multisampled:
        raise call.wrong_types()
    return call.writer.emit("ImageQuerySamples", ir.I32, call.id(0))


@RULES.rule("get_image_num_mip_levels __spirv_ImageQueryLevels", "int(image)")
def _levels(call: Call) -> int:
    if not _Image.of(call).has_levels:
        raise call.wrong_types()
    call.writer.binary.require("ImageMipmap")
    return call.writer.emit("ImageQueryLevels", ir.I32, call.id(0))


@RULES.rule("__spirv_ImageQuery{Format,Order}", "integer(image)")
def _spirv_format(call: Call) -> int:
    return call.writer.emit(call.instruction_name, call.result_type, call.id(0))


@RULES.rule("__spirv_ImageQuerySize", "genint(image)")
@RULES.rule("__spirv_ImageQuerySizeLod", "genint(image, int)")
def _spirv_size(call: Call) -> int:
    image = _Image.of(call)
    has_level = len(call.arguments) == 2
    has_lane_per_coordinate = _lanes(call.result_type) == image.coordinate_count
    if not has_lane_per_coordinate or (has_level and not image.has_levels):
        raise call.wrong_types()
    return call.writer.emit(call.instruction_name, call.result_type, *call.ids())


@RULES.rule("__spirv_SampledImage", "sampled_image(image, sampler)")
def _spirv_sampled_image(call: Call) -> int:
    if call.result_type != _sampled_image_type(call):
        raise call.wrong_types()
    return call.writer.emit("SampledImage", call.result_type, *call.ids())


def _spirv_image_operands(call: Call, mask_index: int, texel_type: ir.Type) -> list[int]:
    """Return the optional mask at `mask_index` and the operands after it, which it must match."""
    mask = call.required_constant(mask_index) if mask_index < len(call.arguments) else 0
    values = call.ids(mask_index + 1)
    if call.instruction_name == "ImageSampleExplicitLod":
        expected: int = ImageOperands.GRAD if len(values) == 2 else ImageOperands.LOD
    else:
        expected = _level_or_sample_mask(call, values)
    if mask & ~_SIGN_OR_ZERO_EXTEND != expected:
        raise RefusalError(f"there is no rule for the image operands {mask:#x} of {call.name}")
    return _image_operands(call, texel_type, mask, values)


@RULES.rule(
    "__spirv_ImageSampleExplicitLod",
    "gentype(sampled_image, numbers, int, float)",
    "gentype(sampled_image, numbers, int, reals, reals)",
)
def _spirv_sample(call: Call) -> int:
    axes = _Image.of(call).axes
    gradient_type = ir.VectorType(ir.FLOAT, axes) if axes > 1 else ir.FLOAT
    gradient_types = list(call.parameter_types[3:])
    if len(gradient_types) == 2 and gradient_types != [gradient_type, gradient_type]:
        raise call.wrong_types()
    operands = _spirv_image_operands(call, 2, call.result_type)
    return _write_sample(call, call.id(0), call.arguments[1], operands)


@RULES.rule(
    "__spirv_ImageRead",
    "gentype(image, integers)",
    "gentype(image, integers, int)",
    "gentype(image, integers, int, int)",
)
def _spirv_read(call: Call) -> int:
    _check_access(call, call.arguments[1], call.result_type)
    operands = _spirv_image_operands(call, 2, call.result_type)
    return call.writer.emit("ImageRead", call.result_type, call.id(0), call.id(1), *operands)


@RULES.rule(
    "__spirv_ImageWrite",
    "void(image, integers, gentype)",
    "void(image, integers, gentype, int)",
    "void(image, integers, gentype, int, int)",
)
def _spirv_write(call: Call) -> None:
    texel_type = call.parameter_types[2]
    _check_access(call, call.arguments[1], texel_type)
    operands = _spirv_image_operands(call, 3, texel_type)
    call.writer.emit_void("ImageWrite", *call.ids()[:3], *operands)
