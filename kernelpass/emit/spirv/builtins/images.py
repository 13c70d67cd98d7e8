"""Images and samplers."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass.emit.spirv.builtins.rules import Site, builtin
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import FLOAT, I32, FloatType, TargetType, Type, VectorType

LOD, _GRADIENT, _SAMPLE, _SIGN_EXTEND, _ZERO_EXTEND = 0x2, 0x4, 0x40, 0x1000, 0x2000
_BUFFER = 5
# OpenCL's numbers for what SPIR-V counts from 0.
_ENUMERATED = {"order": ("ImageQueryOrder", 0x10B0), "type": ("ImageQueryFormat", 0x10D0)}
_ADDRESSING_BITS, _NORMALIZED, _LINEAR = 0xE, 0x1, 0x20


class _Image(NamedTuple):
    dimension: int
    is_depth: int
    is_array: int
    is_multisampled: int

    @staticmethod
    def of(type_: Type) -> _Image:
        assert isinstance(type_, TargetType)
        return _Image(*[each for each in type_.parameters if isinstance(each, int)][:4])

    @property
    def axes(self) -> int:
        return 1 if self.dimension == _BUFFER else self.dimension + 1


def extension_of(site: Site, texel: Type, is_unsigned: bool) -> int:
    """The operand that says how integers widen, where the version has it."""
    if isinstance(texel.scalar, FloatType) or site.w.binary.minor < 4:
        return 0
    return _ZERO_EXTEND if is_unsigned else _SIGN_EXTEND


def _operands(site: Site, texel: Type, mask: int, values: list[int]) -> list[int]:
    mask |= extension_of(site, texel, site.name.endswith("ui"))
    return [mask, *values] if mask else []


@builtin("__translate_sampler_initializer", "S:n")
def _sampler(site: Site) -> int:
    bits, w = site.literal(0), site.w
    modes = ((bits & _ADDRESSING_BITS) >> 1, bits & _NORMALIZED, int(bool(bits & _LINEAR)))
    return w.binary.constant("ConstantSampler", w.types.of(site.result), *modes)


@builtin("read_image{f,h,i,ui}", "N:mS{f,j}{,f,ff}")
def _sample(site: Site) -> int:
    w, (image_type, *_) = site.w, site.types
    assert isinstance(image_type, TargetType)
    sampled = w.op(
        "SampledImage",
        TargetType("spirv.SampledImage", image_type.parameters),
        site.id(0),
        site.id(1),
    )
    levels = site.ids(3)
    if levels[1:] and site.types[3] == VectorType(FLOAT, 4):  # a gradient has a lane for each axis
        levels = [
            w.op("VectorShuffle", VectorType(FLOAT, 3), each, each, 0, 1, 2) for each in levels
        ]
    if levels:
        w.binary.require("ImageMipmap")
    operands = _operands(
        site, site.result, _GRADIENT if levels[1:] else LOD, levels or [w.number(FLOAT, 0)]
    )
    texel = w.op(
        "ImageSampleExplicitLod", VectorType(site.result.scalar, 4), sampled, site.id(2), *operands
    )
    return (
        texel
        if isinstance(site.result, VectorType)
        else w.op("CompositeExtract", site.result, texel, 0)
    )


def _level(site: Site, extra: list[int]) -> int:
    """The mask for an argument after the coordinates."""
    if not extra or _Image.of(site.types[0]).is_multisampled:
        return _SAMPLE * len(extra)
    site.w.binary.require("ImageMipmap")
    return LOD


@builtin("read_image{f,h,i,ui}", "N:mj{,n}")
def _read(site: Site) -> int:
    image, place, *extra = site.ids()
    return site.w.op(
        "ImageRead",
        site.result,
        image,
        place,
        *_operands(site, site.result, _level(site, extra), extra),
    )


@builtin("write_image{f,h,i,ui}", "v:mj{,n}N")
def _write(site: Site) -> None:
    image, place, *extra, texel = site.ids()
    site.w.do(
        "ImageWrite",
        image,
        place,
        texel,
        *_operands(site, site.types[-1], _level(site, extra), extra),
    )


@builtin("get_image_{width,height,depth}", "n:m")
@builtin("get_image_array_size", "z:m")
@builtin("get_image_dim", "j:m")
def _size(site: Site) -> int:
    w, image, asked = site.w, _Image.of(site.types[0]), site.name.removeprefix("get_image_")
    count = image.axes + image.is_array
    type_ = VectorType(I32, count) if count > 1 else I32
    if image.dimension == _BUFFER or image.is_multisampled:
        sizes = w.op("ImageQuerySize", type_, site.id(0))
    else:
        sizes = w.op("ImageQuerySizeLod", type_, site.id(0), w.word(0))
    if isinstance(site.result, VectorType):  # the lane beyond three axes is zero
        return w.op(
            "VectorShuffle", site.result, sizes, w.number(type_, 0), *range(site.result.count)
        )
    lane = count - 1 if asked == "array_size" else ("width", "height", "depth").index(asked)
    if lane >= count:
        raise RefusalError(f"this image has no {asked}")
    size = w.op("CompositeExtract", I32, sizes, lane) if count > 1 else sizes
    return size if site.result == I32 else w.op("UConvert", site.result, size)


@builtin("get_image_channel_{order,data_type}", "n:m")
def _format(site: Site) -> int:
    name, first = _ENUMERATED[site.name.rpartition("_")[2]]
    return site.w.op("IAdd", I32, site.w.op(name, I32, site.id(0)), site.w.word(first))


@builtin("get_image_num_{samples,mip_levels}", "n:m")
def _count(site: Site) -> int:
    if site.name.endswith("levels"):
        site.w.binary.require("ImageMipmap")
    return site.w.op(
        "ImageQuerySamples" if site.name.endswith("samples") else "ImageQueryLevels",
        I32,
        site.id(0),
    )
