"""Rewrites without which LLVM 22's SPIR-V back end aborts, or writes an invalid module.

The result may mix dialects, so it is for LLVM 22 alone.
"""

from __future__ import annotations

from kernelpass.analysis.handle_types import handle_types
from kernelpass.ir import (
    I32,
    NO_ATTRIBUTES,
    Builder,
    Call,
    FunctionType,
    IntType,
    Module,
    Value,
    VectorType,
    calls_of,
    constant,
    zero,
)
from kernelpass.ir.retype import retype

_REDUCTIONS = {"_Z3all": "and", "_Z3any": "or"}
_COPY, _STRIDED_COPY = "_Z21async_work_group_copy", "_Z29async_work_group_strided_copy"
_EVENT = "9ocl_event"


def prepare_for_spirv(module: Module) -> None:
    retype(handle_types(module))
    _expand_any_and_all(module)
    _spell_out_strides(module)


def _expand_any_and_all(module: Module) -> None:
    """OpenCL's `any` and `all` test sign bits. The back end passes integers where bools are due."""
    for function in module.functions:
        opcode = _REDUCTIONS.get(function.name[: len("_Z3all")])
        if opcode and function.is_declaration and function.return_type == I32:
            for call in calls_of(function):
                if len(call.arguments) == 1 and isinstance(call.arguments[0].type.scalar, IntType):
                    _expand_reduction(call, opcode)


def _expand_reduction(call: Call, opcode: str) -> None:
    builder = Builder.before(call.instruction)
    bits: Value = call.arguments[0]
    if isinstance(bits.type, VectorType):
        bits, *others = [builder.extract_element(bits, lane) for lane in range(bits.type.count)]
        for other in others:
            bits = builder.binary(opcode, bits, other)
    is_negative = builder.icmp("slt", bits, zero(bits.type))
    call.instruction.replace_with(builder.cast("zext", is_negative, I32))


def _spell_out_strides(module: Module) -> None:
    """The back end's own stride has 32 bits on any target, where a `size_t` is due."""
    for function in module.functions:
        name = function.name
        if not (name.startswith(_COPY) and name.endswith(_EVENT) and function.is_declaration):
            continue
        *pointers, size, event = function.function_type.parameters
        mangled = name.removeprefix(_COPY).removesuffix(_EVENT)
        strided = module.declare(
            f"{_STRIDED_COPY}{mangled}{mangled[-1]}{_EVENT}",  # one more size_t
            FunctionType(function.return_type, [*pointers, size, size, event]),
        )
        strided.calling_convention = function.calling_convention
        for call in calls_of(function):
            arguments = [*call.arguments[:-1], constant(size, 1), call.arguments[-1]]
            call.retarget(strided, arguments, [NO_ATTRIBUTES] * len(arguments))
