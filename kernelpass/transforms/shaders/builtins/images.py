"""Lower the image functions to the steps of `library/images.cl`.

A read finds a position, loads the pixel there and decodes it. The format is known only at run time.
If the sampler is a constant, the steps that it does not need are left out.
"""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE
from kernelpass.analysis.opencl.handle_types import ACCESS_QUALIFIERS
from kernelpass.analysis.opencl.images import (
    ADDRESSING_MASK,
    ADDRESSING_MODES,
    FILTER_MODES,
    IMAGE_DIMENSIONS,
    NORMALIZED_COORDS,
)
from kernelpass.analysis.stack_slots import stack_slot
from kernelpass.transforms.legalizing.emitting import Emitter, unsigned_value
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders import handles
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.library import call_library

RULES = Table()

_INITIALIZER = "__translate_sampler_initializer"
_READ_WRITE = list(ACCESS_QUALIFIERS).index("rw")
_AXES = ("width", "height", "depth")
_FLOAT4, _HALF4, _INT4 = (ir.VectorType(lane, 4) for lane in (ir.FLOAT, ir.HALF, ir.I32))
# These are bits of SPIR-V's image operands.
_SIGN_EXTEND, _ZERO_EXTEND = 0x1000, 0x2000
# OpenCL numbers its channel orders and types from these values, and SPIR-V from zero.
_SPIRV_FORMAT_QUERIES = {
    "Order": ("image_channel_order", 0x10B0),
    "Format": ("image_channel_data_type", 0x10D0),
}


class _Image(NamedTuple):
    header: ir.Value
    dimensions: int
    is_read_write: bool

    @staticmethod
    def of(call: Call) -> _Image:
        """Describe the first argument of a call, or refuse its type."""
        emit, type_ = call.writer, call.parameter_types[0]
        assert isinstance(type_, ir.TargetType)
        name = handles.image_type_name(type_)
        handles.check_image_type(name)
        address = handles.to_integer(emit, call.arguments[0])
        header = emit.cast("inttoptr", address, emit.module.pointer_type(ir.I8, CONSTANT_SPACE))
        return _Image(header, IMAGE_DIMENSIONS[name], type_.parameters[-1] == _READ_WRITE)


@RULES.rule(_INITIALIZER, "sampler(int)")
def _constant_sampler(call: Call) -> ir.Value:
    emit = call.writer
    return handles.from_integer(emit, emit.resize(call.arguments[0], 64), call.instruction.type)


def _sampler_bits(emit: Emitter, sampler: ir.Value) -> ir.Value:
    """Return a sampler as an `i32`, which is a constant if the function sets the sampler itself."""
    source = sampler
    load = ir.Load.of(sampler)
    if load and (slot := stack_slot(load.pointer)) and len(slot.stores) == 1:
        source = slot.stores[0].value
    # The rule for the initializer may or may not have run yet.
    call = ir.Call.of(source)
    if call and call.target and call.target.name == _INITIALIZER:
        bits: ir.Value | None = call.arguments[0]
    else:
        bits = handles.source_integer(source)
    if not isinstance(bits, ir.Literal):
        bits = handles.to_integer(emit, sampler)
    return emit.resize(bits, 32)


def _in_three_axes(call: Call, image: _Image, coordinates: ir.Value) -> ir.Value:
    """Drop the unused lane of a coordinate vector, or add the axes that the image's type lacks."""
    emit, type_, count = call.writer, coordinates.type, image.dimensions
    lanes = type_.count if isinstance(type_, ir.VectorType) else 1
    if type_.scalar not in (ir.I32, ir.FLOAT) or lanes < count:
        raise call.wrong_types()
    filler = 0.5 if type_.scalar == ir.FLOAT else 0
    if lanes == 1:
        fillers = ir.constant(ir.VectorType(type_, 3), filler)
        return emit.insert_element(fillers, coordinates, 0)
    mask = [axis if axis < count else lanes for axis in range(3)]
    return emit.shuffle_vector(coordinates, ir.constant(type_, filler), _mask(mask))


def _mask(lanes: list[int]) -> ir.Value:
    members = [ir.constant(ir.I32, lane) for lane in lanes]
    return ir.aggregate(ir.VectorType(ir.I32, len(lanes)), members)


def _color_suffix(call: Call, color_type: ir.Type, operands_index: int | None = None) -> str:
    """Return `f`, `i` or `ui`. SPIR-V's functions may have image operands at `operands_index`."""
    mask = 0
    if operands_index is not None and operands_index < len(call.arguments):
        mask = call.required_constant(operands_index)
    if mask not in (0, _SIGN_EXTEND, _ZERO_EXTEND):
        raise RefusalError(f"there is no rule for the image operands {mask:#x} of {call.name}")
    if color_type in (_FLOAT4, _HALF4):
        return "f"
    if color_type != _INT4:
        raise call.wrong_types()
    if mask:
        is_signed = mask == _SIGN_EXTEND
    elif not call.name.startswith("__spirv_"):
        is_signed = not call.name.endswith("ui")
    elif call.result_type == ir.VOID:
        is_signed = call.is_signed(2)
    else:
        is_signed = not call.name.rpartition("_")[2].startswith("Ru")
    return "i" if is_signed else "ui"


def _as_result(call: Call, color: ir.Value) -> ir.Value:
    return call.writer.cast("fptrunc", color, _HALF4) if call.result_type == _HALF4 else color


@RULES.rule("read_image{f,h,i,ui}", "gentype(image, integers)")
@RULES.rule("__spirv_ImageRead", "gentype(image, integers)", "gentype(image, integers, int)")
def _read(call: Call) -> ir.Value:
    emit, image = call.writer, _Image.of(call)
    suffix = _color_suffix(call, call.result_type, operands_index=2)
    position = _in_three_axes(call, image, call.arguments[1])
    load = "image_load_atomically" if image.is_read_write else "image_load"
    channels = call_library(emit, load, image.header, position)
    return _as_result(call, call_library(emit, f"image_decode_{suffix}", image.header, channels))


@RULES.rule("read_image{f,h,i,ui}", "gentype(image, sampler, numbers)")
def _sample(call: Call) -> ir.Value:
    """OpenCL defines a linear filter, and normalized coordinates, only where this applies them."""
    emit, image = call.writer, _Image.of(call)
    header, suffix = image.header, _color_suffix(call, call.result_type)
    sampler = _sampler_bits(emit, call.arguments[1])
    constant = unsigned_value(sampler)
    position = _in_three_axes(call, image, call.arguments[2])
    if position.type.scalar == ir.FLOAT:
        point = position
        if constant is None or constant & NORMALIZED_COORDS:
            point = call_library(emit, "image_unnormalize", header, sampler, point)
        if suffix == "f" and (constant is None or constant & FILTER_MODES["linear"]):
            filter_ = "image_filter" if constant is None else "image_interpolate"
            color = call_library(emit, filter_, header, sampler, point, image.dimensions)
            return _as_result(call, color)
        position = call_library(emit, "image_nearest", header, sampler, point)
    channels = call_library(emit, "image_load", header, position)
    if constant is None or constant & ADDRESSING_MASK == ADDRESSING_MODES["clamp"]:
        channels = call_library(emit, "image_apply_border", header, sampler, position, channels)
    return _as_result(call, call_library(emit, f"image_decode_{suffix}", header, channels))


@RULES.rule("write_image{f,h,i,ui}", "void(image, integers, gentype)")
@RULES.rule(
    "__spirv_ImageWrite", "void(image, integers, gentype)", "void(image, integers, gentype, int)"
)
def _write(call: Call) -> None:
    emit, image, color = call.writer, _Image.of(call), call.arguments[2]
    suffix = _color_suffix(call, color.type, operands_index=3)
    position = _in_three_axes(call, image, call.arguments[1])
    if color.type == _HALF4:
        color = emit.cast("fpext", color, _FLOAT4)
    channels = call_library(emit, f"image_encode_{suffix}", image.header, color)
    call_library(emit, "image_store", image.header, position, channels)


@RULES.rule(
    "read_image{f,h,i,ui}",
    "gentype(image, integers, int)",
    "gentype(image, sampler, numbers, float)",
    "gentype(image, sampler, numbers, reals, reals)",
)
@RULES.rule("write_image{f,h,i,ui}", "void(image, integers, int, gentype)")
@RULES.rule("get_image_{array_size,num_samples,num_mip_levels}", "integer(image)")
def _refuse(call: Call) -> None:
    handles.check_image_type(handles.image_type_name(call.parameter_types[0]))
    raise RefusalError(f"this call of {call.name} needs mipmaps, which a shader's images lack")


@RULES.rule("get_image_{width,height,depth}", "int(image)")
def _extent(call: Call) -> ir.Value:
    emit, axis = call.writer, _AXES.index(call.name.removeprefix("get_image_"))
    return emit.extract_element(call_library(emit, "image_size", _Image.of(call).header), axis)


@RULES.rule("get_image_dim", "int2(image)", "int4(image)")
@RULES.rule("__spirv_ImageQuerySize", "genint(image)")
@RULES.rule("__spirv_ImageQuerySizeLod", "genint(image, int)")
def _size(call: Call) -> ir.Value:
    """The lane after three axes is zero. The only level of detail that an image has is 0."""
    emit, type_ = call.writer, call.result_type
    size = call_library(emit, "image_size", _Image.of(call).header)
    if isinstance(type_, ir.VectorType):
        mask = [min(lane, 3) for lane in range(type_.count)]
        size = emit.shuffle_vector(size, ir.zero(size.type), _mask(mask))
    else:
        size = emit.extract_element(size, 0)
    return emit.resize(size, emit.types.layout.bits_of(type_.scalar))


@RULES.rule("get_image_channel_{order,data_type}", "int(image)")
def _format(call: Call) -> ir.Value:
    return call_library(call.writer, call.name.removeprefix("get_"), _Image.of(call).header)


@RULES.rule("__spirv_ImageQuery{Format,Order}", "integer(image)")
def _spirv_format(call: Call) -> ir.Value:
    emit, query = call.writer, call.name.removeprefix("__spirv_ImageQuery").partition("_")[0]
    function, first_value = _SPIRV_FORMAT_QUERIES[query]
    number = emit.op("sub", call_library(emit, function, _Image.of(call).header), first_value)
    return emit.resize(number, emit.types.layout.bits_of(call.result_type))
