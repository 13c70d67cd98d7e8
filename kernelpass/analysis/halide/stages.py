"""The extern stages that a Halide module calls, and what the IR tells about their arguments."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.halide.mangling import demangle, qualified_name
from kernelpass.analysis.halide.metadata import USER_CONTEXT, PipelineArgument
from kernelpass.analysis.halide.types import SCALAR_TYPES, HalideType
from kernelpass.analysis.value_flow import copied_values

BUFFER, HANDLE = "buffer", "handle"
LEGACY_CALL = "kernelpass-passes-buffer_t"  # marks a call, which keeps it through inlining


class Stage(NamedTuple):
    function: ir.Function
    calls: Sequence[ir.Call]  # those that still pass `halide_buffer_t`
    is_wrapped: bool  # whether others already pass `buffer_t`

    @classmethod
    def of(cls, function: ir.Function) -> Stage:
        calls = [
            each for each in ir.calls_of(function) if each.instruction.function is not function
        ]
        pending = [each for each in calls if LEGACY_CALL not in each.attributes]
        return cls(function, pending, len(pending) < len(calls))

    @property
    def name(self) -> str:
        return qualified_name(self.function.name)

    @property
    def type(self) -> ir.FunctionType:
        """As it is called. With typed pointers, a definition that was linked in has another."""
        return self.calls[0].function_type if self.calls else self.function.function_type


def possible_kinds(stage: Stage, described: Mapping[ir.Value, PipelineArgument]) -> list[list[str]]:
    """For each parameter, the kinds that it may have and that need different code.

    `described` is what the metadata says about the parameters of the module's pipelines.
    """
    count = len(stage.type.parameters)
    signature = demangle(stage.function.name)
    mangled = signature.kinds if signature and len(signature.kinds) == count else [""] * count
    pointers = _pointer_kinds(stage, described)
    return [
        [kind] if kind else pointers.get(index) or _scalar_kinds(stage, index)
        for index, kind in enumerate(mangled)
    ]


def _pointer_kinds(
    stage: Stage, described: Mapping[ir.Value, PipelineArgument]
) -> dict[int, list[str]]:
    operands = {
        index: [list(_origins(call.arguments[index])) for call in stage.calls]
        for index, type_ in enumerate(stage.type.parameters)
        if isinstance(type_, ir.PointerType)
    }
    seen = {
        index: {_kind_of(origin, described) for origins in by_call for origin in origins}
        for index, by_call in operands.items()
    }
    buffers = [index for index, kinds in seen.items() if BUFFER in kinds]
    # Besides its real call, Halide queries a stage with a copy of every buffer on the stack.
    has_query = len(stage.calls) > 1 and any(
        buffers and all(all(map(ir.Alloca.of, operands[index][at])) for index in buffers)
        for at in range(len(stage.calls))
    )
    possible = {
        index: [HANDLE] if has_query or kinds == {HANDLE} else [BUFFER, HANDLE]
        for index, kinds in seen.items()
    }
    return possible | {index: [BUFFER] for index in buffers}


def _origins(pointer: ir.Value) -> Iterator[ir.Value]:
    """What `pointer` may be a copy of, within its function."""
    pending, seen = [pointer], {pointer}
    while pending:
        value = pending.pop()
        gep = ir.GetElementPtr.of(value)
        is_same_address = gep and set(map(ir.integer_value, gep.indices)) <= {0}
        earlier = [gep.pointer] if gep and is_same_address else copied_values(value)
        if not earlier:
            yield ir.strip_casts(value)
        pending += (each for each in earlier if each not in seen)
        seen.update(earlier)


def _kind_of(pointer: ir.Value, described: Mapping[ir.Value, PipelineArgument]) -> str:
    if pointer in described:
        return BUFFER if described[pointer].is_buffer else HANDLE
    if alloca := ir.Alloca.of(pointer):
        return BUFFER if _is_buffer_type(alloca.allocated_type) else ""
    if isinstance(pointer, ir.GlobalVariable):
        is_string = isinstance(pointer.value_type, ir.ArrayType) and pointer.is_constant
        return BUFFER if _is_buffer_type(pointer.value_type) else HANDLE if is_string else ""
    if isinstance(pointer.type, ir.PointerType) and _is_buffer_type(pointer.type.pointee):
        return BUFFER
    is_context = isinstance(pointer, ir.Argument) and pointer.name == USER_CONTEXT
    return HANDLE if is_context or isinstance(pointer, ir.Literal) else ""


def _is_buffer_type(type_: ir.Type | None) -> bool:
    """Linking adds a suffix to the name, as in `struct.halide_buffer_t.2`."""
    return isinstance(type_, ir.StructType) and "halide_buffer_t" in type_.name.split(".")


def _scalar_kinds(stage: Stage, index: int) -> list[str]:
    type_, triple = stage.type.parameters[index], stage.function.module.triple
    fitting = [each for each in SCALAR_TYPES.values() if each.is_passed_as(type_)]
    if isinstance(type_, ir.IntType):
        fitting = _fitting_integers(stage, index, [each for each in fitting if each.is_integer])
    by_extension: dict[str, HalideType] = {}
    for each in fitting:
        by_extension.setdefault(each.extension_on(triple), each)
    return [str(each) for each in by_extension.values()]


def _fitting_integers(stage: Stage, index: int, types: list[HalideType]) -> list[HalideType]:
    """The type of a pipeline's parameter says nothing: a change of sign leaves no instruction."""
    function, triple = stage.function, stage.function.module.triple
    written = [call.argument_attributes[index] for call in stage.calls]
    written += [each.attributes for each in function.arguments[index : index + 1]]
    declared = [each for each in types if any(each.extension_on(triple) in at for at in written)]
    numbers = [ir.integer_value(call.arguments[index]) for call in stage.calls]
    is_never_negative = all(number is not None and number >= 0 for number in numbers)
    return declared or (types[:1] if is_never_negative else types)
