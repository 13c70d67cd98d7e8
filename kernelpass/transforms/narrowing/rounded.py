"""One float operation that is done wide and then rounded: `(float)(x * 0.5)` is `x * 0.5f`.

Rounding twice gives what rounding once does for +, -, *, / and square root, if the wide type has
at least 2p + 2 bits of precision for the narrow type's p, and room for its products.
"""

from __future__ import annotations

import math

from kernelpass.analysis.targets import is_spir
from kernelpass.ir import (
    DOUBLE,
    FLOAT,
    FP128,
    HALF,
    X86_FP80,
    Builder,
    Constant,
    Instruction,
    Literal,
    Phi,
    Type,
    Value,
    constant,
    elements,
    lossless_cast,
    lossless_origin,
    origins,
)
from kernelpass.transforms.narrowing.casts import truncated
from kernelpass.transforms.narrowing.operations import (
    has_room_for_casts,
    may_be_flushed,
    number_operands,
    operation_of,
    rebuild,
)
from kernelpass.transforms.rewriting import on

_WIDE_ENOUGH: dict[Type, tuple[Type, ...]] = {
    HALF: (FLOAT, DOUBLE, X86_FP80, FP128),
    FLOAT: (DOUBLE, X86_FP80, FP128),
    DOUBLE: (FP128,),
}
_MOST_ROUNDINGS = 32  # of one result: each gets its own copy of the operation, and looks at all
_ALWAYS_ROUNDED_RIGHT = ("fadd", "fsub", "fmul")
# OpenCL and Vulkan let these be some ulps off in float, whatever the IR says.
_APPROXIMATE_IN_SPIR = ("fdiv", "frem", "llvm.sqrt")
_COMMUTE_WITH_ROUNDING = ("fneg", "llvm.fabs", "select", "phi")
OPERATIONS = (*_ALWAYS_ROUNDED_RIGHT, *_APPROXIMATE_IN_SPIR, *_COMMUTE_WITH_ROUNDING)


@on("fptrunc")
def narrow_rounded(builder: Builder, rounding: Instruction) -> Value | None:
    """Replace the `fptrunc` `rounding`, if the wide result serves nothing else."""
    (wide,), type_ = rounding.operands, rounding.type
    if not isinstance(wide, Instruction):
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
    if not all(lossless_origin(each, type_, True) for each in operands):
        return None
    if may_be_flushed(builder.module, operands, type_) or not _is_only_rounded_to(wide, type_):
        return None
    narrow = [lossless_cast(each, type_, True, builder) for each in operands]
    return rebuild(builder, wide, list(filter(None, narrow)), operation)


def _round_earlier(builder: Builder, wide: Instruction, type_: Type) -> Value | None:
    """Round the operands instead, where the rounding may meet something that it can narrow."""
    operands = number_operands(wide)
    if wide.has_more_users_than(1) or not any(map(_may_narrow, operands)):
        return None
    phi = Phi.of(wide)
    if phi is None:
        return rebuild(builder, wide, [truncated(builder, each, type_) for each in operands])
    if not has_room_for_casts(phi):
        return None
    narrow = {
        block: truncated(Builder.before(block.terminator or wide), value, type_)
        for value, block in dict.fromkeys(phi.incoming)
    }
    return Builder.before(wide).phi(type_, [(narrow[block], block) for _, block in phi.incoming])


def _may_narrow(value: Value) -> bool:
    if isinstance(value, Instruction) and operation_of(value) in OPERATIONS:
        return True
    return isinstance(value, Constant) or len(origins(value, True)) > 1


def _is_only_rounded_to(wide: Instruction, type_: Type) -> bool:
    if wide.has_more_users_than(_MOST_ROUNDINGS):
        return False
    return wide.type.scalar in _WIDE_ENOUGH.get(type_.scalar, ()) and all(
        isinstance(user, Instruction) and user.opcode == "fptrunc" and user.type == type_
        for user in wide.users
    )


def _exact_reciprocal(divisor: Value) -> Constant | None:
    """One over a constant power of two, if that is a normal float."""
    lanes = elements(divisor)
    reciprocals = []
    for lane in lanes or [divisor]:
        real = lane.real if isinstance(lane, Literal) else None
        if real is None or abs(math.frexp(real)[0]) != 0.5 or not 2**-126 <= abs(real) <= 2**126:
            return None
        reciprocals.append(1 / real)
    return constant(divisor.type, reciprocals if lanes else reciprocals[0])
