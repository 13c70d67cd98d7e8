"""Build constants from Python numbers, and reject a number that the type cannot represent."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Protocol, SupportsIndex

from kernelpass.errors import EditError
from kernelpass.ir.constants import floats
from kernelpass.ir.constants.composites import ConstantExpression, aggregate
from kernelpass.ir.constants.literals import Literal, poison, zero
from kernelpass.ir.types import (
    DOUBLE,
    I32,
    ArrayType,
    FloatType,
    IntType,
    PointerType,
    Type,
    VectorType,
)
from kernelpass.ir.values import Constant, Value, lay_out, typed

# Longer integers are spelled in hexadecimal, because Python limits conversions to decimal.
_MAX_DECIMAL_BITS = 2000


class Real(Protocol):
    """A number with an exact ratio, such as a `float`, `Fraction`, `Decimal` or NumPy float."""

    def as_integer_ratio(self) -> tuple[int, int]: ...
    def __float__(self) -> float: ...


Number = Real | SupportsIndex


def constant(
    type_: Type,
    value: Number | Sequence[Number],
    *,
    signed: bool | None = None,
    rounded: bool = False,
) -> Constant:
    """Build a constant of `type_` from `value`. Raise `EditError` if the value would change.

    An integer may be in the signed or the unsigned range of the type, unless `signed` selects one.
    With `rounded`, a floating-point type takes its nearest value, but overflow is still an error.
    A vector takes one number for all lanes or a list of numbers, and an array takes a list.
    """
    if isinstance(value, int) and isinstance(type_, IntType):
        return _integer_literal(type_, value, signed)
    if isinstance(value, list | tuple):
        is_scalable = isinstance(type_, VectorType) and type_.scalable
        if (
            not isinstance(type_, VectorType | ArrayType)
            or is_scalable
            or type_.count != len(value)
        ):
            raise EditError(f"{type_} cannot be made of {len(value)} values")
        members = [constant(type_.element, item, signed=signed, rounded=rounded) for item in value]
        return aggregate(type_, members)
    if isinstance(type_, VectorType):
        return splat(type_, constant(type_.element, value, signed=signed, rounded=rounded))
    number = _as_number(value)
    if isinstance(type_, FloatType):
        return _float_literal(type_, number, rounded)
    if isinstance(type_, IntType):
        return _integer_literal(type_, _exact_integer(type_, number, signed), signed)
    if not isinstance(type_, PointerType):
        raise EditError(f"{_format_number(number)} is not a constant of type {type_}")
    if _ratio(number) != (0, 1):
        raise EditError(f"{_format_number(number)} is not a constant of type {type_}: only 0 is")
    return zero(type_)


def splat(type_: Type, element: Constant) -> Constant:
    """Build a vector with `element` in every lane, in a form that every LLVM version reads.

    If `type_` is not a vector, return `element` itself.
    """
    if not isinstance(type_, VectorType):
        return element
    if not type_.scalable:
        return aggregate(type_, [element] * type_.count)
    if isinstance(element, Literal) and element.is_zero:
        return zero(type_)
    in_first_lane = _expression("insertelement", poison(type_), element, zero(I32))
    return _expression("shufflevector", in_first_lane, poison(type_), zero(type_.with_scalar(I32)))


def _expression(opcode: str, *operands: Value) -> Constant:
    """Build a constant expression that has the type of its first operand."""
    layout, values = lay_out([f"{opcode} (", *typed(*operands), ")"])
    return ConstantExpression(opcode, operands[0].type, layout, values)


def _as_number(value: Number | Sequence[Number]) -> Real:
    """Convert an integer of any class to `int`, and raise if `value` is not a number."""
    if isinstance(value, int | SupportsIndex):  # Testing for `int` first is much faster.
        return value.__index__()
    if isinstance(value, Sequence) or not hasattr(value, "as_integer_ratio"):
        raise EditError(f"{value!r} is not a number")
    return value


def _ratio(number: Real) -> floats.Ratio | None:
    """Return `number` as an exact ratio, or None for an infinity or NaN."""
    try:
        return number.as_integer_ratio()
    except (OverflowError, ValueError):
        return None


def _exact_integer(type_: IntType, number: Real, signed: bool | None) -> int:
    """Convert `number` to an `int`. Raise if it has a fraction or is out of range for `type_`."""
    ratio = _ratio(number)
    if ratio is None:
        raise EditError(f"{number} is not a constant of type {type_}")
    numerator, denominator = ratio
    truncated = abs(numerator) // denominator
    if numerator < 0:
        truncated = -truncated
    if denominator != 1 or not _is_in_range(type_, truncated, signed):
        raise _inexact_error(number, _wrapped(type_, truncated, signed), type_)
    return truncated


def _is_in_range(type_: IntType, value: int, signed: bool | None) -> bool:
    """Return whether `value` is in the signed or unsigned range. `signed=None` allows both."""
    lowest = 0 if signed is False else -(1 << (type_.bits - 1))
    value_bits = type_.bits - 1 if signed else type_.bits
    return lowest <= value < (1 << value_bits)


def _wrapped(type_: IntType, value: int, signed: bool | None) -> int:
    """Truncate `value` to the width of `type_`. `signed=None` reads it as signed if negative."""
    bits = value % (1 << type_.bits)
    is_signed = value < 0 if signed is None else signed
    if is_signed and bits >> (type_.bits - 1):
        return bits - (1 << type_.bits)
    return bits


def _integer_literal(type_: IntType, value: int, signed: bool | None) -> Literal:
    if not _is_in_range(type_, value, signed):
        raise _inexact_error(value, _wrapped(type_, value, signed), type_)
    if type_.bits == 1:
        return Literal(type_, "true" if value else "false")
    if value.bit_length() > _MAX_DECIMAL_BITS:
        return Literal(type_, f"u0x{value % (1 << type_.bits):X}")
    return Literal(type_, str(_wrapped(type_, value, signed=True)))


def _float_literal(type_: FloatType, number: Real, rounded: bool) -> Literal:
    ratio = _ratio(number)
    if ratio is None:
        return Literal(type_, floats.spell_nonfinite(type_, float(number)))
    # The ratio of a zero has no sign, so the sign of -0.0 must come from the number.
    negative = ratio[0] < 0 if ratio[0] else math.copysign(1, float(number)) < 0
    nearest = floats.round_to(type_, ratio)
    if nearest is None:
        raise _inexact_error(number, -math.inf if negative else math.inf, type_)
    if not rounded and nearest[0] * ratio[1] != ratio[0] * nearest[1]:
        show_as_integer = isinstance(number, int) or floats.round_to(DOUBLE, nearest) is None
        result = nearest[0] // nearest[1] if show_as_integer else nearest[0] / nearest[1]
        raise _inexact_error(number, result, type_)
    return Literal(type_, floats.spell_finite(type_, nearest, negative))


def _inexact_error(number: Real, result: Real, type_: Type) -> EditError:
    """Create the error for a `number` that `type_` can only represent as `result`."""
    return EditError(f"{_format_number(number)} would become {_format_number(result)} as {type_}")


def _format_number(number: Real) -> str:
    """Format `number` for an error message, even if it is too long for Python to print."""
    try:
        return str(number)
    except ValueError:
        return f"a number of {max(map(int.bit_length, number.as_integer_ratio()))} bits"
