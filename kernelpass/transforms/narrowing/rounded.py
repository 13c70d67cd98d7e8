"""One float operation that is done wide and then rounded: `(float)(x * 0.5)` is `x * 0.5f`.

Rounding twice gives what rounding once does for +, -, *, / and square root, if the wide type has
at least 2p + 2 bits of precision for the narrow type's p, and room for its products.
"""

from __future__ import annotations

import math

from kernelpass import ir
from kernelpass.analysis.targets import is_spir
from kernelpass.transforms.narrowing.casts import truncated
from kernelpass.transforms.narrowing.operations import (
    has_room_for_casts,
    may_be_flushed,
    number_operands,
    operation_of,
    rebuild,
)
from kernelpass.transforms.rewriting import on

_WIDE_ENOUGH: dict[ir.Type, tuple[ir.Type, ...]] = {
    ir.HALF: (ir.FLOAT, ir.DOUBLE, ir.X86_FP80, ir.FP128),
    ir.FLOAT: (ir.DOUBLE, ir.X86_FP80, ir.FP128),
    ir.DOUBLE: (ir.FP128,),
}
_MOST_ROUNDINGS = 32  # of one result: each gets its own copy of the operation, and looks at all
_ALWAYS_ROUNDED_RIGHT = ("fadd", "fsub", "fmul")
# OpenCL and Vulkan let these be some ulps off in float, whatever the IR says.
_APPROXIMATE_IN_SPIR = ("fdiv", "frem", "llvm.sqrt")
_COMMUTE_WITH_ROUNDING = ("fneg", "llvm.fabs", "select", "phi")
OPERATIONS = (*_ALWAYS_ROUNDED_RIGHT, *_APPROXIMATE_IN_SPIR, *_COMMUTE_WITH_ROUNDING)


@on("fptrunc")
def narrow_rounded(builder: ir.Builder, rounding: ir.Instruction) -> ir.Value | None:
    """Replace the `fptrunc` `rounding`, if the wide result serves nothing else."""
    (wide,), type_ = rounding.operands, rounding.type
    if not isinstance(wide, ir.Instruction):
        return None
    operation, operands = operation_of(wide), number_operands(wide)
    if operation in _COMMUTE_WITH_ROUNDING:
        return _round_earlier(builder, wide, type_)
    if operation not in OPERATIONS:
        return None
    if operation in _APPROXIMATE_IN_SPIR and is_spir(builder.module):
        reciprocal = _exact_reciprocal(operands[1]) if operation == "fdiv" else None
        if reciprocal is None:
            return None
        operation, operands = "fmul", (operands[0], reciprocal)
    if not all(ir.lossless_origin(each, type_, True) for each in operands):
        return None
    if may_be_flushed(builder.module, operands, type_) or not _is_only_rounded_to(wide, type_):
        return None
    narrow = [ir.lossless_cast(each, type_, True, builder) for each in operands]
    return rebuild(builder, wide, list(filter(None, narrow)), operation)


def _round_earlier(builder: ir.Builder, wide: ir.Instruction, type_: ir.Type) -> ir.Value | None:
    """Round the operands instead, where the rounding may meet something that it can narrow."""
    operands = number_operands(wide)
    if wide.has_more_users_than(1) or not any(map(_may_narrow, operands)):
        return None
    phi = ir.Phi.of(wide)
    if phi is None:
        return rebuild(builder, wide, [truncated(builder, each, type_) for each in operands])
    if not has_room_for_casts(phi):
        return None
    narrow = {
        block: truncated(ir.Builder.before(block.terminator or wide), value, type_)
        for value, block in dict.fromkeys(phi.incoming)
    }
    return ir.Builder.before(wide).phi(type_, [(narrow[block], block) for _, block in phi.incoming])


def _may_narrow(value: ir.Value) -> bool:
    if isinstance(value, ir.Instruction) and operation_of(value) in OPERATIONS:
        return True
    return isinstance(value, ir.Constant) or len(ir.origins(value, True)) > 1


def _is_only_rounded_to(wide: ir.Instruction, type_: ir.Type) -> bool:
    if wide.has_more_users_than(_MOST_ROUNDINGS):
        return False
    return wide.type.scalar in _WIDE_ENOUGH.get(type_.scalar, ()) and all(
        isinstance(user, ir.Instruction) and user.opcode == "fptrunc" and user.type == type_
        for user in wide.users
    )


def _exact_reciprocal(divisor: ir.Value) -> ir.Constant | None:
    """One over a constant power of two, if that is a normal float."""
    lanes = ir.elements(divisor)
    reciprocals = []
    for lane in lanes or [divisor]:
        real = lane.real if isinstance(lane, ir.Literal) else None
        if real is None or abs(math.frexp(real)[0]) != 0.5 or not 2**-126 <= abs(real) <= 2**126:
            return None
        reciprocals.append(1 / real)
    return ir.constant(divisor.type, reciprocals if lanes else reciprocals[0])
