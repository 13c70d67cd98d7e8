"""A cast of a widened value starts from the narrow one: `trunc (zext x)` needs at most one cast."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.errors import EditError
from kernelpass.transforms.rewriting import on

OPCODES = ("trunc", "zext", "sext", "fptrunc", "fpext", "sitofp", "uitofp", "fptosi", "fptoui")


@on(*OPCODES)
def shorten_chain(builder: ir.Builder, cast: ir.Instruction) -> ir.Value | None:
    match cast:
        case ir.Instruction("trunc", [ir.Instruction("trunc", [wide])]):
            return builder.cast("trunc", wide, cast.type)
    (source,) = cast.operands
    signed = cast.opcode not in ("zext", "uitofp", "fptoui")
    chain = ir.origins(source, signed)[1:]
    chain = [each for each in chain if each.value.type.scalar != source.type.scalar]
    usable = [each for each in chain if _can_start_from(each, cast, signed)]
    if not usable:
        return None
    ready = (each for each in usable if each.value.type == cast.type)
    return next(ready, usable[-1]).cast(builder, cast.type, signed)


def _can_start_from(origin: ir.Origin, cast: ir.Instruction, signed: bool) -> bool:
    source, target = origin.value.type.scalar, cast.type.scalar
    if isinstance(source, ir.FloatType) and isinstance(target, ir.FloatType):
        return source == target or source.bits != target.bits  # no cast joins half and bfloat
    if isinstance(source, ir.IntType) and cast.opcode in ("fptosi", "fptoui"):
        return origin.fits(cast.type, signed)
    return True


def truncated(builder: ir.Builder, value: ir.Value, type_: ir.Type) -> ir.Value:
    """`value` after `trunc` or `fptrunc`, which a constant does not need."""
    is_float = isinstance(type_.scalar, ir.FloatType)
    folded = _truncated_constant(value, type_) if isinstance(value, ir.Constant) else None
    return folded or builder.cast("fptrunc" if is_float else "trunc", value, type_)


def _truncated_constant(value: ir.Constant, type_: ir.Type) -> ir.Constant | None:
    lanes = ir.elements(value)
    numbers = [_truncated_number(lane, type_.scalar) for lane in lanes or [value]]
    known = [number for number in numbers if number is not None]
    if len(known) < len(numbers):
        return None
    try:
        return ir.constant(type_, known if lanes else known[0], rounded=True)
    except EditError:  # it overflows
        return None


def _truncated_number(lane: ir.Value, type_: ir.Type) -> float | None:
    if not isinstance(lane, ir.Literal):
        return None
    if lane.is_undefined or lane.is_zero:
        return 0
    if isinstance(type_, ir.IntType) and lane.unsigned is not None:
        return lane.unsigned % (1 << type_.bits)
    return lane.real
