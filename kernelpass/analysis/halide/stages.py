"""Describe the extern stages that a Halide module calls, and infer the kinds of their arguments.

The kind of an argument is `buffer`, `handle` for any other pointer, or a scalar type such as
`int8`. The IR type does not tell it: all pointers look alike, and integers have no sign.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.halide.mangling import demangle, qualified_name
from kernelpass.analysis.halide.metadata import USER_CONTEXT, PipelineArgument
from kernelpass.analysis.halide.types import SCALAR_TYPES, HalideType
from kernelpass.analysis.reachability import reachable
from kernelpass.analysis.value_flow import copied_values

BUFFER = "buffer"
HANDLE = "handle"
# This attribute marks a call that already passes `buffer_t`. It stays on the call when inlined.
LEGACY_CALL = "kernelpass-passes-buffer_t"

# This maps the parameters of a module's pipelines to what Halide's metadata says about them.
Descriptions = Mapping[ir.Value, PipelineArgument]


class Stage(NamedTuple):
    """An extern stage, and its calls from other functions."""

    function: ir.Function
    calls: Sequence[ir.Call]  # These are the calls that still pass `halide_buffer_t`.
    is_wrapped: bool  # This is true if some call already passes `buffer_t`.

    @classmethod
    def of(cls, function: ir.Function) -> Stage:
        calls = [
            call for call in ir.calls_of(function) if call.instruction.function is not function
        ]
        unwrapped = [call for call in calls if LEGACY_CALL not in call.attributes]
        return cls(function, unwrapped, is_wrapped=len(unwrapped) < len(calls))

    @property
    def name(self) -> str:
        return qualified_name(self.function.name)

    @property
    def type(self) -> ir.FunctionType:
        """The type that the calls use. With typed pointers, a linked definition may differ."""
        return self.calls[0].function_type if self.calls else self.function.function_type


def possible_kinds(stage: Stage, descriptions: Descriptions) -> list[list[str]]:
    """Return the kinds that each parameter may have.

    Of several kinds that would get the same wrapper code, only one is listed.
    """
    count = len(stage.type.parameters)
    signature = demangle(stage.function.name)
    mangled = signature.kinds if signature and len(signature.kinds) == count else [""] * count
    pointer_kinds = _pointer_kinds(stage, descriptions)
    possible = []
    for index, mangled_kind in enumerate(mangled):
        if mangled_kind:
            possible.append([mangled_kind])
        elif index in pointer_kinds:
            possible.append(pointer_kinds[index])
        else:
            possible.append(_scalar_kinds(stage, index))
    return possible


def _pointer_kinds(stage: Stage, descriptions: Descriptions) -> dict[int, list[str]]:
    """Map the index of each pointer parameter to its possible kinds, from what the calls pass."""
    kinds_passed: dict[int, set[str]] = {}
    for index, type_ in enumerate(stage.type.parameters):
        if isinstance(type_, ir.PointerType):
            origins = (origin for call in stage.calls for origin in _origins(call.arguments[index]))
            kinds_passed[index] = {_kind_of(origin, descriptions) for origin in origins}
    buffers = [index for index, kinds in kinds_passed.items() if BUFFER in kinds]
    # A bounds query shows the type of every buffer, so then the other pointers are handles.
    knows_all_buffers = _has_bounds_query(stage, buffers)
    possible = {}
    for index, kinds in kinds_passed.items():
        if BUFFER in kinds:
            possible[index] = [BUFFER]
        elif knows_all_buffers or kinds == {HANDLE}:
            possible[index] = [HANDLE]
        else:
            possible[index] = [BUFFER, HANDLE]
    return possible


def _has_bounds_query(stage: Stage, buffers: Sequence[int]) -> bool:
    """Return whether one of several calls passes allocas at all the indices in `buffers`.

    Besides the real call, Halide makes a bounds query with a copy of every buffer on the stack.
    """
    if len(stage.calls) < 2 or not buffers:
        return False
    for call in stage.calls:
        origins = (origin for index in buffers for origin in _origins(call.arguments[index]))
        if all(ir.Alloca.of(origin) for origin in origins):
            return True
    return False


def _origins(pointer: ir.Value) -> list[ir.Value]:
    """Return the values that `pointer` may be a copy of, and that are not copies themselves."""
    values = reachable([pointer], _copy_sources)
    return [ir.strip_casts(value) for value in values if not _copy_sources(value)]


def _copy_sources(pointer: ir.Value) -> list[ir.Value]:
    gep = ir.GetElementPtr.of(pointer)
    if gep and all(ir.integer_value(index) == 0 for index in gep.indices):
        return [gep.pointer]
    return copied_values(pointer)


def _kind_of(pointer: ir.Value, descriptions: Descriptions) -> str:
    """Return whether a pointer is a `buffer` or a `handle`, or an empty string if unknown."""
    if pointer in descriptions:
        return BUFFER if descriptions[pointer].is_buffer else HANDLE
    if alloca := ir.Alloca.of(pointer):
        return BUFFER if _is_buffer_type(alloca.allocated_type) else ""
    if isinstance(pointer, ir.GlobalVariable):
        if _is_buffer_type(pointer.value_type):
            return BUFFER
        is_string = isinstance(pointer.value_type, ir.ArrayType) and pointer.is_constant
        return HANDLE if is_string else ""
    if isinstance(pointer.type, ir.PointerType) and _is_buffer_type(pointer.type.pointee):
        return BUFFER
    is_context = isinstance(pointer, ir.Argument) and pointer.name == USER_CONTEXT
    return HANDLE if is_context or isinstance(pointer, ir.Literal) else ""


def _is_buffer_type(type_: ir.Type | None) -> bool:
    # Linking may add a suffix to the name, as in `struct.halide_buffer_t.2`.
    return isinstance(type_, ir.StructType) and "halide_buffer_t" in type_.name.split(".")


def _scalar_kinds(stage: Stage, index: int) -> list[str]:
    """Return one Halide type for each way in which C may extend the parameter at `index`."""
    type_ = stage.type.parameters[index]
    triple = stage.function.module.triple
    candidates = [scalar for scalar in SCALAR_TYPES.values() if scalar.is_passed_as(type_)]
    if isinstance(type_, ir.IntType):
        integers = [scalar for scalar in candidates if scalar.is_integer]
        candidates = _possible_integers(stage, index, integers)
    by_extension: dict[str, HalideType] = {}
    for scalar in candidates:
        by_extension.setdefault(scalar.extension_on(triple), scalar)
    return [str(scalar) for scalar in by_extension.values()]


def _possible_integers(stage: Stage, index: int, candidates: list[HalideType]) -> list[HalideType]:
    """Narrow down the sign of an integer parameter by its attributes and its constant arguments.

    The metadata of a pipeline argument that is passed on does not help, because a cast that
    changes only the sign leaves no instruction.
    """
    triple = stage.function.module.triple
    attribute_sets = [call.argument_attributes[index] for call in stage.calls]
    if index < len(stage.function.arguments):
        attribute_sets.append(stage.function.arguments[index].attributes)
    declared = [
        candidate
        for candidate in candidates
        if any(candidate.extension_on(triple) in attributes for attributes in attribute_sets)
    ]
    if declared:
        return declared
    numbers = [ir.integer_value(call.arguments[index]) for call in stage.calls]
    if all(number is not None and number >= 0 for number in numbers):
        return candidates[:1]  # Both extensions give the same bits.
    return candidates
