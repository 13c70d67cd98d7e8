"""Operations whose result needs no more bits than their operands, done before the widening.

`icmp slt (zext a), (zext b)` becomes `icmp ult a, b`, and `select c, (fpext a), 0.5` becomes
`fpext (select c, a, 0.5)`, whose users may then be narrowed too.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kernelpass import ir
from kernelpass.errors import EditError
from kernelpass.transforms.narrowing.operations import (
    largest_shift,
    may_be_flushed,
    number_operands,
    operation_of,
    rebuild,
)
from kernelpass.transforms.rewriting import on

_UNSIGNED_FORMS = {"sdiv": "udiv", "srem": "urem", "ashr": "lshr"}
_ROUNDINGS = ("floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven")
OPERATIONS = (
    *("and", "or", "xor", "select", "fneg", *_UNSIGNED_FORMS, *_UNSIGNED_FORMS.values()),
    *(f"llvm.{name}" for name in ("fabs", "copysign", *_ROUNDINGS)),
)
_MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}


@on("icmp", "fcmp")
def narrow_comparison(builder: ir.Builder, comparison: ir.Instruction) -> ir.Value | None:
    predicate = comparison.predicate
    for type_, signed in _fitting_types(builder.module, comparison.operands):
        left, right = _narrowed(builder, comparison.operands, type_, signed)
        if comparison.opcode == "fcmp":
            return builder.fcmp(predicate, left, right, flags=comparison.flags[:-1])
        # `sext` keeps both orders. After `zext`, the signed order is the unsigned one.
        return builder.icmp(predicate if signed else predicate.replace("s", "u"), left, right)
    return _narrow_threshold(builder, comparison) if comparison.opcode == "fcmp" else None


def _narrow_threshold(builder: ir.Builder, comparison: ir.Instruction) -> ir.Value | None:
    """No float lies between 0.1 and the float above it, so `x <= 0.1` is `x < 0.1f`."""
    (value, bound), order = comparison.operands, comparison.predicate[1:]
    if order not in _MIRRORED:
        return None
    if isinstance(value, ir.Constant):
        value, bound, order = bound, value, _MIRRORED[order]
    lane, *others = ir.elements(bound) or [bound]
    if (
        not isinstance(lane, ir.Literal)
        or lane.real is None
        or any(each != lane for each in others)
    ):
        return None
    for type_, signed in _fitting_types(builder.module, [value]):
        try:
            nearest = ir.constant(type_.scalar, lane.real, rounded=True)
        except EditError:
            continue
        if may_be_flushed(builder.module, [nearest], type_):
            continue
        assert isinstance(nearest, ir.Literal) and nearest.real is not None
        includes_nearest = (nearest.real < lane.real) == (order[0] == "l")
        predicate = comparison.predicate[0] + order[0] + ("e" if includes_nearest else "t")
        (left,) = _narrowed(builder, [value], type_, signed)
        return builder.fcmp(predicate, left, nearest.real, flags=comparison.flags[:-1])
    return None


@on(*OPERATIONS)
def narrow_operation(builder: ir.Builder, instruction: ir.Instruction) -> ir.Value | None:
    operation, operands = operation_of(instruction), number_operands(instruction)
    if operation not in OPERATIONS:  # under `strictfp`
        return None
    constants_too = _chooses_for_a_narrow_user(instruction)
    for type_, signed in _fitting_types(builder.module, operands, constants_too):
        if _is_defined_in(operation, operands, type_, signed):
            narrow = operation if signed else _UNSIGNED_FORMS.get(operation, operation)
            result = rebuild(
                builder, instruction, _narrowed(builder, operands, type_, signed), narrow
            )
            is_float = isinstance(type_.scalar, ir.FloatType)
            widening = "fpext" if is_float else "sext" if signed else "zext"
            return builder.cast(widening, result, instruction.type)
    return None


def _chooses_for_a_narrow_user(instruction: ir.Instruction) -> bool:
    """Whether even a choice of two constants is worth narrowing, as in `x * (c ? 0.5 : 2.0)`."""
    return instruction.opcode == "select" and any(
        isinstance(operand, ir.Instruction) and operand.opcode == "fpext"
        for user in instruction.users
        for operand in user.operands
    )


def _is_defined_in(
    operation: str, operands: Sequence[ir.Value], type_: ir.Type, signed: bool
) -> bool:
    scalar = type_.scalar
    if not isinstance(scalar, ir.IntType):
        return True
    if signed and operation in _UNSIGNED_FORMS.values():
        return False
    if operation in ("lshr", "ashr"):
        shift = largest_shift(operands[1])
        return shift is not None and shift < scalar.bits
    if signed and operation in ("sdiv", "srem"):
        # The lowest number divided by -1 overflows the narrow type alone.
        divisors = ir.elements(operands[1]) or [operands[1]]
        if all(isinstance(each, ir.Literal) and each.signed != -1 for each in divisors):
            return True
        return bool(
            ir.lossless_origin(operands[0], type_.with_scalar(ir.IntType(scalar.bits - 1)), True)
        )
    return True


def _fitting_types(
    module: ir.Module, operands: Sequence[ir.Value], constants_too: bool = False
) -> Iterator[tuple[ir.Type, bool]]:
    """Narrower types that hold all `operands`, narrowest first, and how to read them.

    Only 32-bit types and those that the operands came from: a device may lack the others.
    """
    wide = operands[0].type
    if not isinstance(wide.scalar, ir.IntType | ir.FloatType):
        return
    sources = {origin.value.type.scalar for each in operands for origin in ir.origins(each, True)}
    if len(sources) == 1 and not constants_too:
        return
    is_float = isinstance(wide.scalar, ir.FloatType)
    scalars: Sequence[ir.IntType | ir.FloatType]
    scalars = (ir.HALF, ir.FLOAT, ir.DOUBLE) if is_float else (ir.I8, ir.I16, ir.I32, ir.I64)
    for scalar in scalars:
        if scalar.bits < wide.scalar.bits and (scalar in sources or scalar.bits == 32):
            type_ = wide.with_scalar(scalar)
            if may_be_flushed(module, operands, type_):
                continue
            for signed in (True,) if is_float else (False, True):
                if all(ir.lossless_origin(each, type_, signed) for each in operands):
                    yield type_, signed


def _narrowed(
    builder: ir.Builder, values: Sequence[ir.Value], type_: ir.Type, signed: bool
) -> list[ir.Value]:
    found = (ir.lossless_origin(value, type_, signed) for value in values)
    return [origin.cast(builder, type_, signed) for origin in found if origin]
