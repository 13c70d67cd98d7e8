"""Adapt a formula on floats to a rule for the built-in function that it computes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.shaders.arithmetic.fast_math import finish_expansion
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.lanewise import splat, with_spirv_names

# A formula takes the call, followed by its arguments.
Formula = Callable[..., ir.Value]
FormulaT = TypeVar("FormulaT", bound=Formula)

UNARY = "genfloat(genfloat)"
BINARY = "genfloat(genfloat, genfloat)"
TERNARY = "genfloat(genfloat, genfloat, genfloat)"


def formula(table: Table, names: str, *prototypes: str) -> Callable[[FormulaT], FormulaT]:
    """Return a decorator that adds a formula to the table, also under the `__spirv_ocl_` names.

    A scalar argument is repeated in each lane of a vector result, and the call's fast-math flags
    pass on to what the formula emits.
    """

    def add(compute: FormulaT) -> FormulaT:
        def rule(call: Call) -> ir.Value:
            check_float_types(call)
            previous = call.instruction.previous
            result = compute(call, *(_in_each_lane(call, value) for value in call.arguments))
            finish_expansion(call.instruction, previous, result)
            return result

        for name in names.split():
            spellings = name if name.startswith("__spirv_") else with_spirv_names(name)
            table.rule(spellings, *prototypes)(rule)
        return compute

    return add


def check_float_types(call: Call) -> None:
    """Refuse the floats that match a prototype but that shaders lack, such as `bfloat`."""
    for type_ in (call.result_type, *call.parameter_types):
        scalar = type_.scalar
        if isinstance(scalar, ir.FloatType) and scalar not in (ir.HALF, ir.FLOAT, ir.DOUBLE):
            raise call.wrong_types()


def _in_each_lane(call: Call, value: ir.Value) -> ir.Value:
    if isinstance(value.type, ir.PointerType | ir.VectorType):
        return value
    return splat(call.writer, value, call.result_type.with_scalar(value.type))


def function_name(call: Call) -> str:
    """Return a function's name without the prefix and the result type of its SPIR-V form."""
    return call.name.removeprefix("__spirv_ocl_").partition("_R")[0]


def multiply_add(
    emit: Emitter, left: ir.Value, right: ir.Value | float, addend: ir.Value | float
) -> ir.Value:
    """Emit a multiplication and an addition that may be fused."""
    others = [as_value(operand, left.type) for operand in (right, addend)]
    return emit.intrinsic("llvm.fmuladd", left, *others)


def as_value(operand: ir.Value | float, type_: ir.Type) -> ir.Value:
    """Round a Python number to a constant of the type, and leave a value as it is."""
    if isinstance(operand, ir.Value):
        return operand
    return ir.constant(type_, operand, rounded=True)


def store_result(emit: Emitter, value: ir.Value, pointer: ir.Value) -> None:
    """State the alignment, without which the legalizer would split a long vector into bytes."""
    emit.store(value, pointer, align=emit.types.layout.align_of(value.type.scalar))


def approximately(operation: ir.Value) -> ir.Value:
    """Give a new instruction the flag `afn`, which makes it the driver's own instruction."""
    assert isinstance(operation, ir.Instruction)
    operation.flags = ["afn"]
    return operation
