"""A cast of a widened value starts from the narrow one: `trunc (zext x)` needs at most one cast."""

from __future__ import annotations

from kernelpass.errors import EditError
from kernelpass.ir import (
    Builder,
    Constant,
    FloatType,
    Instruction,
    IntType,
    Literal,
    Origin,
    Type,
    Value,
    constant,
    elements,
    origins,
)
from kernelpass.transforms.rewriting import on

OPCODES = ("trunc", "zext", "sext", "fptrunc", "fpext", "sitofp", "uitofp", "fptosi", "fptoui")


@on(*OPCODES)
def shorten_chain(builder: Builder, cast: Instruction) -> Value | None:
    match cast:
        case Instruction("trunc", [Instruction("trunc", [wide])]):
            return builder.cast("trunc", wide, cast.type)
    (source,) = cast.operands
    signed = cast.opcode not in ("zext", "uitofp", "fptoui")
    chain = origins(source, signed)[1:]
    chain = [each for each in chain if each.value.type.scalar != source.type.scalar]
    usable = [each for each in chain if _can_start_from(each, cast, signed)]
    if not usable:
        return None
    ready = (each for each in usable if each.value.type == cast.type)
    return next(ready, usable[-1]).cast(builder, cast.type, signed)


def _can_start_from(origin: Origin, cast: Instruction, signed: bool) -> bool:
    source, target = origin.value.type.scalar, cast.type.scalar
    if isinstance(source, FloatType) and isinstance(target, FloatType):
        return source == target or source.bits != target.bits  # no cast joins half and bfloat
    if isinstance(source, IntType) and cast.opcode in ("fptosi", "fptoui"):
        return origin.fits(cast.type, signed)
    return True


def truncated(builder: Builder, value: Value, type_: Type) -> Value:
    """`value` after `trunc` or `fptrunc`, which a constant does not need."""
    is_float = isinstance(type_.scalar, FloatType)
    folded = _truncated_constant(value, type_) if isinstance(value, Constant) else None
    return folded or builder.cast("fptrunc" if is_float else "trunc", value, type_)


def _truncated_constant(value: Constant, type_: Type) -> Constant | None:
    lanes = elements(value)
    numbers = [_truncated_number(lane, type_.scalar) for lane in lanes or [value]]
    known = [number for number in numbers if number is not None]
    if len(known) < len(numbers):
        return None
    try:
        return constant(type_, known if lanes else known[0], rounded=True)
    except EditError:  # it overflows
        return None


def _truncated_number(lane: Value, type_: Type) -> float | None:
    if not isinstance(lane, Literal):
        return None
    if lane.is_undefined or lane.is_zero:
        return 0
    if isinstance(type_, IntType) and lane.unsigned is not None:
        return lane.unsigned % (1 << type_.bits)
    return lane.real
