"""Match the type of a declaration against a prototype such as `genfloat(genfloat, intn)`.

A prototype has at most one overloaded type, which is a scalar or a vector. As in the OpenCL C
specification, every `gentype` in it stands for that same type, and other words depend on it:

    gentype     the overloaded type, of integers or floats
    genint      the overloaded type, of integers
    genfloat    the overloaded type, of floats
    sgentype    one lane of it
    ugentype    an integer of the same width, in as many lanes
    intn        `int` in as many lanes
    booln       `bool` in as many lanes
    integern    an integer of any width, in as many lanes
    realn       a float of any width, in as many lanes

The other words are those of `_FIXED_TYPES`, `_TYPE_CLASSES` and `_OPAQUE_TYPES`, and `size_t`.
A last parameter `...` marks a variadic function, and a last `*` is any number of parameters.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE, GENERIC_SPACE, GLOBAL_SPACE


def _is_integer(type_: ir.Type) -> bool:
    return isinstance(type_, ir.IntType) and type_ != ir.I1


def _is_pointer_to(type_: ir.Type, *spaces: int) -> bool:
    return isinstance(type_, ir.PointerType) and type_.address_space in spaces


def _is_writable_pointer(type_: ir.Type) -> bool:
    return isinstance(type_, ir.PointerType) and type_.address_space != CONSTANT_SPACE


def _is_vector_of(type_: ir.Type, is_wanted: Callable[[ir.Type], bool]) -> bool:
    return isinstance(type_, ir.VectorType) and is_wanted(type_.element)


def _is_float(type_: ir.Type) -> bool:
    return isinstance(type_, ir.FloatType)


def _is_number(type_: ir.Type) -> bool:
    return _is_integer(type_) or _is_float(type_)


_OVERLOADED_TYPES: dict[str, Callable[[ir.Type], bool]] = {
    "gentype": _is_number,
    "genint": _is_integer,
    "genfloat": _is_float,
}
_FIXED_TYPES: dict[str, ir.Type] = {
    "void": ir.VOID,
    "bool": ir.I1,
    "int": ir.I32,
    "long": ir.I64,
    "float": ir.FLOAT,
    "char4": ir.VectorType(ir.I8, 4),
    "int2": ir.VectorType(ir.I32, 2),
    "int4": ir.VectorType(ir.I32, 4),
}
_TYPE_CLASSES: dict[str, Callable[[ir.Type], bool]] = {
    "any": lambda type_: True,
    "integer": _is_integer,
    "integers": lambda type_: _is_integer(type_.scalar),
    "reals": lambda type_: _is_float(type_.scalar),
    "numbers": lambda type_: _is_number(type_.scalar),
    "bools": lambda type_: _is_vector_of(type_, lambda lane: lane == ir.I1),
    "pointer": lambda type_: isinstance(type_, ir.PointerType),
    "writable_pointer": _is_writable_pointer,
    "global_pointer": lambda type_: _is_pointer_to(type_, GLOBAL_SPACE),
    "generic_pointer": lambda type_: _is_pointer_to(type_, GENERIC_SPACE),
}
_OPAQUE_TYPES = {
    "image": "spirv.Image",
    "sampled_image": "spirv.SampledImage",
    "sampler": "spirv.Sampler",
    "event": "spirv.Event",
    "pipe": "spirv.Pipe",
    "reserve_id": "spirv.ReserveId",
    "queue": "spirv.Queue",
    "clk_event": "spirv.DeviceEvent",
}


class Prototype(NamedTuple):
    words: tuple[str, ...]  # The word for the result comes first.
    is_variadic: bool

    @staticmethod
    def parse(text: str) -> Prototype:
        words = text.replace("(", " ").replace(",", " ").replace(")", " ").split()
        if words[-1] == "...":
            return Prototype(tuple(words[:-1]), is_variadic=True)
        return Prototype(tuple(words), is_variadic=False)

    def matches(self, types: Sequence[ir.Type], is_variadic: bool, size_t: ir.Type) -> bool:
        """Return whether a result type, followed by the parameter types, fits this prototype."""
        words = self.words
        if words[-1] == "*":
            words = words[:-1] + ("any",) * (len(types) - len(words) + 1)
        if len(types) != len(words) or is_variadic != self.is_variadic:
            return False
        pairs = list(zip(words, types, strict=True))
        overloaded = next((type_ for word, type_ in pairs if word in _OVERLOADED_TYPES), ir.VOID)
        return all(_fits(word, type_, overloaded, size_t) for word, type_ in pairs)


def _fits(word: str, type_: ir.Type, overloaded: ir.Type, size_t: ir.Type) -> bool:
    if word in _OVERLOADED_TYPES:
        return type_ == overloaded and _OVERLOADED_TYPES[word](type_.scalar)
    if word in _FIXED_TYPES:
        return type_ == _FIXED_TYPES[word]
    if word in _TYPE_CLASSES:
        return _TYPE_CLASSES[word](type_)
    if word in _OPAQUE_TYPES:
        return isinstance(type_, ir.TargetType) and type_.name == _OPAQUE_TYPES[word]
    if word == "size_t":
        return type_ == size_t
    if word == "sgentype":
        return type_ == overloaded.scalar
    return _fits_lanewise(word, type_, overloaded)


def _fits_lanewise(word: str, type_: ir.Type, overloaded: ir.Type) -> bool:
    lane, overloaded_lane = type_.scalar, overloaded.scalar
    if not isinstance(lane, ir.IntType | ir.FloatType):
        return False
    if not isinstance(overloaded_lane, ir.IntType | ir.FloatType):
        return False
    lane_fits = {
        "ugentype": lane == ir.IntType(overloaded_lane.bits),
        "intn": lane == ir.I32,
        "booln": lane == ir.I1,
        "integern": _is_integer(lane),
        "realn": _is_float(lane),
    }
    return lane_fits[word] and type_ == overloaded.with_scalar(lane)
