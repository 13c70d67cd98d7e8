"""Move an operation before the extension of its operands, if its result needs no more bits.

`icmp slt (zext a), (zext b)` becomes `icmp ult a, b`, and `select c, (fpext a), 0.5` becomes
`fpext (select c, a, 0.5)`, whose users may then be narrowed too.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kernelpass import ir
from kernelpass.errors import EditError
from kernelpass.transforms.narrowing.operations import (
    data_operands,
    largest_shift,
    may_be_flushed,
    operation_of,
    rebuild,
)
from kernelpass.transforms.rewriting import on

OPERATIONS = (
    "and",
    "or",
    "xor",
    "select",
    "fneg",
    "sdiv",
    "srem",
    "ashr",
    "udiv",
    "urem",
    "lshr",
    "llvm.fabs",
    "llvm.copysign",
    "llvm.floor",
    "llvm.ceil",
    "llvm.trunc",
    "llvm.rint",
    "llvm.nearbyint",
    "llvm.round",
    "llvm.roundeven",
)
_UNSIGNED_FORMS = {"sdiv": "udiv", "srem": "urem", "ashr": "lshr"}
_SWAPPED_RELATIONS = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}


@on("icmp", "fcmp")
def narrow_comparison(builder: ir.Builder, comparison: ir.Instruction) -> ir.Value | None:
    """Compare in the narrowest type that holds both operands."""
    predicate = comparison.predicate
    for type_, signed in _narrower_types(builder.module, comparison.operands):
        left, right = _cast_all(builder, comparison.operands, type_, signed)
        if comparison.opcode == "fcmp":
            return builder.fcmp(predicate, left, right, flags=_fast_math_flags(comparison))
        # `sext` keeps both orders. After `zext`, the signed order is the unsigned one.
        return builder.icmp(predicate if signed else predicate.replace("s", "u"), left, right)
    if comparison.opcode == "fcmp":
        return _narrow_threshold(builder, comparison)
    return None


def _fast_math_flags(fcmp: ir.Instruction) -> tuple[str, ...]:
    return fcmp.flags[:-1]  # The last flag is the predicate.


def _narrow_threshold(builder: ir.Builder, fcmp: ir.Instruction) -> ir.Value | None:
    """Narrow a comparison with a constant that the narrow type cannot hold exactly.

    No float lies between 0.1 and 0.1f, which is the larger, so `x <= 0.1` is `x < 0.1f`.
    """
    value, threshold = fcmp.operands
    nan_rule, relation = fcmp.predicate[0], fcmp.predicate[1:]  # `olt` is `o` and `lt`.
    if relation not in _SWAPPED_RELATIONS:
        return None
    if isinstance(value, ir.Constant):
        value, threshold = threshold, value
        relation = _SWAPPED_RELATIONS[relation]
    bound = _splat_value(threshold)
    if bound is None:
        return None
    direction = relation[0]
    for type_, signed in _narrower_types(builder.module, [value]):
        try:
            nearest = ir.constant(type_.scalar, bound, rounded=True)
        except EditError:  # The bound overflows this type.
            continue
        if may_be_flushed(builder.module, [nearest], type_):
            continue
        assert isinstance(nearest, ir.Literal) and nearest.real is not None
        holds_for_nearest = (nearest.real < bound) == (direction == "l")
        predicate = nan_rule + direction + ("e" if holds_for_nearest else "t")
        (left,) = _cast_all(builder, [value], type_, signed)
        return builder.fcmp(predicate, left, nearest.real, flags=_fast_math_flags(fcmp))
    return None


def _splat_value(value: ir.Value) -> float | None:
    """Return the number in a float literal, or in a vector that repeats one float literal."""
    first_lane, *other_lanes = ir.elements(value) or [value]
    if not isinstance(first_lane, ir.Literal) or any(lane != first_lane for lane in other_lanes):
        return None
    return first_lane.real


@on(*OPERATIONS)
def narrow_operation(builder: ir.Builder, instruction: ir.Instruction) -> ir.Value | None:
    """Do an operation in the narrowest type that holds its operands, and extend the result."""
    operation = operation_of(instruction)
    if operation not in OPERATIONS:  # A `strictfp` call of an intrinsic counts as a plain call.
        return None
    operands = data_operands(instruction)
    allow_all_constants = _is_select_beside_fpext(instruction)
    for type_, signed in _narrower_types(builder.module, operands, allow_all_constants):
        if not _has_same_result_in(operation, operands, type_, signed):
            continue
        narrow_operands = _cast_all(builder, operands, type_, signed)
        if not signed:
            operation = _UNSIGNED_FORMS.get(operation, operation)
        result = rebuild(builder, instruction, narrow_operands, operation)
        if isinstance(type_.scalar, ir.FloatType):
            return builder.cast("fpext", result, instruction.type)
        return builder.cast("sext" if signed else "zext", result, instruction.type)
    return None


def _is_select_beside_fpext(instruction: ir.Instruction) -> bool:
    """Return whether `instruction` is a `select` with a user that also uses an `fpext`.

    Then even a select of two constants is worth narrowing, as in `x * (c ? 0.5 : 2.0)`.
    """
    return instruction.opcode == "select" and any(
        isinstance(operand, ir.Instruction) and operand.opcode == "fpext"
        for user in instruction.users
        for operand in user.operands
    )


def _has_same_result_in(
    operation: str, operands: Sequence[ir.Value], type_: ir.Type, signed: bool
) -> bool:
    """Return whether the operation is defined in `type_`, and gives the wide result there."""
    scalar = type_.scalar
    if not isinstance(scalar, ir.IntType):
        return True
    if signed and operation in _UNSIGNED_FORMS.values():
        return False
    if operation in ("lshr", "ashr"):
        shift = largest_shift(operands[1])
        return shift is not None and shift < scalar.bits
    if signed and operation in ("sdiv", "srem"):
        # Dividing the narrow type's minimum by -1 overflows, so one of the two must be ruled out.
        dividend, divisor = operands
        divisor_lanes = ir.elements(divisor) or [divisor]
        if all(isinstance(lane, ir.Literal) and lane.signed != -1 for lane in divisor_lanes):
            return True
        one_bit_narrower = type_.with_scalar(ir.IntType(scalar.bits - 1))
        return ir.lossless_origin(dividend, one_bit_narrower, signed=True) is not None
    return True


def _narrower_types(
    module: ir.Module, operands: Sequence[ir.Value], allow_all_constants: bool = False
) -> Iterator[tuple[ir.Type, bool]]:
    """Yield each narrower type that holds all `operands`, and whether it holds them as signed.

    The narrowest type comes first. Only 32-bit types and the types that the operands were cast
    from are tried, since a device may lack the others. At least one operand must come from a cast,
    unless `allow_all_constants` is set.
    """
    wide = operands[0].type
    if not isinstance(wide.scalar, ir.IntType | ir.FloatType):
        return
    origin_types = {
        origin.value.type.scalar
        for operand in operands
        for origin in ir.origins(operand, signed=True)
    }
    if len(origin_types) == 1 and not allow_all_constants:
        return
    is_float = isinstance(wide.scalar, ir.FloatType)
    scalars: Sequence[ir.IntType | ir.FloatType]
    scalars = (ir.HALF, ir.FLOAT, ir.DOUBLE) if is_float else (ir.I8, ir.I16, ir.I32, ir.I64)
    signednesses = (True,) if is_float else (False, True)
    for scalar in scalars:
        if scalar.bits < wide.scalar.bits and (scalar in origin_types or scalar.bits == 32):
            type_ = wide.with_scalar(scalar)
            if may_be_flushed(module, operands, type_):
                continue
            for signed in signednesses:
                if all(ir.lossless_origin(operand, type_, signed) for operand in operands):
                    yield type_, signed


def _cast_all(
    builder: ir.Builder, values: Sequence[ir.Value], type_: ir.Type, signed: bool
) -> list[ir.Value]:
    """Cast `values` to a type that is known to hold them all."""
    origins = (ir.lossless_origin(value, type_, signed) for value in values)
    return [origin.cast(builder, type_, signed) for origin in origins if origin]
