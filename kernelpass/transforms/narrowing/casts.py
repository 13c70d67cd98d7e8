"""Shorten chains of casts, so that `trunc (zext x)` becomes at most one cast of `x`."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.errors import EditError
from kernelpass.transforms.rewriting import on

OPCODES = ("trunc", "zext", "sext", "fptrunc", "fpext", "sitofp", "uitofp", "fptosi", "fptoui")


@on(*OPCODES)
def shorten_chain(builder: ir.Builder, cast: ir.Instruction) -> ir.Value | None:
    """Compute a cast from an earlier value that holds the same number as its operand."""
    match cast:
        case ir.Instruction("trunc", [ir.Instruction("trunc", [wide])]):
            return builder.cast("trunc", wide, cast.type)
    (source,) = cast.operands
    signed = cast.opcode not in ("zext", "uitofp", "fptoui")
    origins = [
        origin
        for origin in ir.origins(source, signed)[1:]
        if origin.value.type.scalar != source.type.scalar and _can_start_from(origin, cast, signed)
    ]
    if not origins:
        return None
    # Prefer an origin that already has the result type, and otherwise take the earliest.
    for origin in origins:
        if origin.value.type == cast.type:
            return origin.cast(builder, cast.type, signed)
    return origins[-1].cast(builder, cast.type, signed)


def _can_start_from(origin: ir.Origin, cast: ir.Instruction, signed: bool) -> bool:
    """Return whether at most one cast of `origin` gives the result of `cast`."""
    source, target = origin.value.type.scalar, cast.type.scalar
    if isinstance(source, ir.FloatType) and isinstance(target, ir.FloatType):
        # No cast converts between two formats of the same width, such as half and bfloat.
        return source == target or source.bits != target.bits
    if isinstance(source, ir.IntType) and cast.opcode in ("fptosi", "fptoui"):
        return origin.fits(cast.type, signed)
    return True


def truncate(builder: ir.Builder, value: ir.Value, type_: ir.Type) -> ir.Value:
    """Emit a `trunc` or an `fptrunc` of `value`, or fold it if `value` is a constant."""
    if isinstance(value, ir.Constant) and (folded := _truncate_constant(value, type_)):
        return folded
    opcode = "fptrunc" if isinstance(type_.scalar, ir.FloatType) else "trunc"
    return builder.cast(opcode, value, type_)


def _truncate_constant(value: ir.Constant, type_: ir.Type) -> ir.Constant | None:
    """Fold a truncation. Return None if a lane is not a literal or overflows `type_`."""
    lanes = ir.elements(value)
    numbers = []
    for lane in lanes or [value]:
        number = _truncate_lane(lane, type_.scalar)
        if number is None:
            return None
        numbers.append(number)
    try:
        return ir.constant(type_, numbers if lanes else numbers[0], rounded=True)
    except EditError:
        return None


def _truncate_lane(lane: ir.Value, type_: ir.Type) -> float | None:
    """Return the low bits of an integer literal, or the unrounded value of a float literal."""
    if not isinstance(lane, ir.Literal):
        return None
    if lane.is_undefined or lane.is_zero:
        return 0
    if isinstance(type_, ir.IntType) and lane.unsigned is not None:
        return lane.unsigned % (1 << type_.bits)
    return lane.real
