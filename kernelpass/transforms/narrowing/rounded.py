"""Narrow a float operation whose result is rounded, so that `(float)(x * 0.5)` is `x * 0.5f`.

Let p be the precision of the narrow type. For +, -, *, / and square root, rounding twice gives the
same result as rounding once if the wide type has at least 2p + 2 bits of precision, and enough
range for any product of two narrow numbers.
"""

from __future__ import annotations

import math

from kernelpass import ir
from kernelpass.analysis.targets import is_spir
from kernelpass.transforms.narrowing.casts import truncate
from kernelpass.transforms.narrowing.operations import (
    can_cast_incoming_values,
    data_operands,
    may_be_flushed,
    operation_of,
    rebuild,
)
from kernelpass.transforms.rewriting import on

# This maps each narrow type to the wide types that meet the condition above.
_WIDE_ENOUGH: dict[ir.Type, tuple[ir.Type, ...]] = {
    ir.HALF: (ir.FLOAT, ir.DOUBLE, ir.X86_FP80, ir.FP128),
    ir.FLOAT: (ir.DOUBLE, ir.X86_FP80, ir.FP128),
    ir.DOUBLE: (ir.FP128,),
}
# Each `fptrunc` of a result gets its own copy of the operation and checks all the other users, so
# the work is quadratic in their number.
_MAX_FPTRUNC_USERS = 32
_CORRECTLY_ROUNDED = ("fadd", "fsub", "fmul")
# OpenCL and Vulkan allow these operations an error of some ulps in float, whatever the IR says.
_APPROXIMATE_IN_SPIR = ("fdiv", "frem", "llvm.sqrt")
_COMMUTE_WITH_ROUNDING = ("fneg", "llvm.fabs", "select", "phi")
OPERATIONS = (*_CORRECTLY_ROUNDED, *_APPROXIMATE_IN_SPIR, *_COMMUTE_WITH_ROUNDING)


@on("fptrunc")
def narrow_rounded(builder: ir.Builder, fptrunc: ir.Instruction) -> ir.Value | None:
    """Replace an `fptrunc` of an operation with that operation in the narrow type."""
    (wide,) = fptrunc.operands
    if not isinstance(wide, ir.Instruction):
        return None
    type_ = fptrunc.type
    operation = operation_of(wide)
    operands = data_operands(wide)
    if operation in _COMMUTE_WITH_ROUNDING:
        return _round_operands(builder, wide, type_)
    if operation not in OPERATIONS:
        return None
    if operation in _APPROXIMATE_IN_SPIR and is_spir(builder.module):
        reciprocal = _exact_reciprocal(operands[1]) if operation == "fdiv" else None
        if reciprocal is None:
            return None
        operation = "fmul"
        operands = (operands[0], reciprocal)
    if not all(ir.lossless_origin(operand, type_, signed=True) for operand in operands):
        return None
    if may_be_flushed(builder.module, operands, type_) or not _is_only_rounded_to(wide, type_):
        return None
    narrow_operands = [
        ir.lossless_cast(operand, type_, signed=True, builder=builder) for operand in operands
    ]
    return rebuild(builder, wide, [operand for operand in narrow_operands if operand], operation)


def _round_operands(builder: ir.Builder, wide: ir.Instruction, type_: ir.Type) -> ir.Value | None:
    """Round the operands of `wide` in place of its result, if an operand may then be narrowed."""
    operands = data_operands(wide)
    if wide.has_more_users_than(1) or not any(map(_may_narrow, operands)):
        return None
    phi = ir.Phi.of(wide)
    if phi is None:
        return rebuild(builder, wide, [truncate(builder, operand, type_) for operand in operands])
    if not can_cast_incoming_values(phi):
        return None
    rounded = {
        block: truncate(ir.Builder.before(block.terminator or wide), value, type_)
        for value, block in dict.fromkeys(phi.incoming)
    }
    incoming = [(rounded[block], block) for _, block in phi.incoming]
    return ir.Builder.before(wide).phi(type_, incoming)


def _may_narrow(value: ir.Value) -> bool:
    """Return whether an `fptrunc` of `value` may be folded, or narrowed by another rule."""
    if isinstance(value, ir.Instruction) and operation_of(value) in OPERATIONS:
        return True
    # A value has further origins if it is a widening cast or a splat of another value.
    return isinstance(value, ir.Constant) or len(ir.origins(value, signed=True)) > 1


def _is_only_rounded_to(wide: ir.Instruction, type_: ir.Type) -> bool:
    """Return whether each user rounds `wide` to `type_`, and rounding twice is harmless."""
    if wide.has_more_users_than(_MAX_FPTRUNC_USERS):
        return False
    return wide.type.scalar in _WIDE_ENOUGH.get(type_.scalar, ()) and all(
        isinstance(user, ir.Instruction) and user.opcode == "fptrunc" and user.type == type_
        for user in wide.users
    )


def _exact_reciprocal(divisor: ir.Value) -> ir.Constant | None:
    """Return the reciprocal of a constant power of two, if both are normal `float`s."""
    lanes = ir.elements(divisor)
    reciprocals = []
    for lane in lanes or [divisor]:
        real = lane.real if isinstance(lane, ir.Literal) else None
        if real is None or abs(math.frexp(real)[0]) != 0.5 or not 2**-126 <= abs(real) <= 2**126:
            return None
        reciprocals.append(1 / real)
    return ir.constant(divisor.type, reciprocals if lanes else reciprocals[0])
