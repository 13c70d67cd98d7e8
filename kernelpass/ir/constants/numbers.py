"""Constants made from Python numbers, checked against what their type can hold."""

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

_MOST_BITS_IN_DECIMAL = 2000  # Python refuses to print integers of any length


class Real(Protocol):
    """A `float`, `Fraction`, `Decimal` or numpy float."""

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
    """`value` as a constant of `type_`, which must be able to hold it.

    An integer may be spelled signed or unsigned, unless `signed` says which. With `rounded`, a
    float type takes its nearest finite value. A vector takes one number, or one for each lane.
    """
    if isinstance(value, int) and isinstance(type_, IntType):
        return _integer(type_, value, signed)
    if isinstance(value, list | tuple):
        is_scalable = isinstance(type_, VectorType) and type_.scalable
        if (
            not isinstance(type_, VectorType | ArrayType)
            or is_scalable
            or type_.count != len(value)
        ):
            raise EditError(f"{type_} cannot be made of {len(value)} values")
        members = [constant(type_.element, each, signed=signed, rounded=rounded) for each in value]
        return aggregate(type_, members)
    if isinstance(type_, VectorType):
        return splat(type_, constant(type_.element, value, signed=signed, rounded=rounded))
    number = _as_number(value)
    if isinstance(type_, FloatType):
        return _real(type_, number, rounded)
    if isinstance(type_, IntType):
        return _integer(type_, _whole(type_, number, signed), signed)
    if not isinstance(type_, PointerType):
        raise EditError(f"{_shown(number)} is not a constant of type {type_}")
    if _ratio(number) != (0, 1):
        raise EditError(f"{_shown(number)} is not a constant of type {type_}: only 0 is")
    return zero(type_)


def splat(type_: Type, element: Constant) -> Constant:
    """`element` in each lane of `type_`, spelled so that every LLVM version reads it."""
    if not isinstance(type_, VectorType):
        return element
    if not type_.scalable:
        return aggregate(type_, [element] * type_.count)
    if isinstance(element, Literal) and element.is_zero:
        return zero(type_)
    first = _expression("insertelement", poison(type_), element, zero(I32))
    return _expression("shufflevector", first, poison(type_), zero(type_.with_scalar(I32)))


def _expression(opcode: str, *operands: Value) -> Constant:
    layout = lay_out([f"{opcode} (", *typed(*operands), ")"])
    return ConstantExpression(opcode, operands[0].type, *layout)


def _as_number(value: Number | Sequence[Number]) -> Real:
    if isinstance(value, int | SupportsIndex):  # the first is much the quicker
        return value.__index__()
    if isinstance(value, Sequence) or not hasattr(value, "as_integer_ratio"):
        raise EditError(f"{value!r} is no number")
    return value


def _ratio(number: Real) -> floats.Ratio | None:
    """None for infinity and NaN."""
    try:
        return number.as_integer_ratio()
    except (OverflowError, ValueError):
        return None


def _whole(type_: IntType, number: Real, signed: bool | None) -> int:
    ratio = _ratio(number)
    if ratio is None:
        raise EditError(f"{number} is not a constant of type {type_}")
    whole = abs(ratio[0]) // ratio[1] * (-1 if ratio[0] < 0 else 1)
    if ratio[1] != 1 or not _fits(type_, whole, signed):
        raise _would_become(number, _wrapped(type_, whole, signed), type_)
    return whole


def _fits(type_: IntType, value: int, signed: bool | None) -> bool:
    lowest = 0 if signed is False else -(1 << type_.bits - 1)
    return lowest <= value < 1 << type_.bits - bool(signed)


def _wrapped(type_: IntType, value: int, signed: bool | None) -> int:
    bits = value % (1 << type_.bits)
    is_signed = value < 0 if signed is None else signed
    return bits - (bits >> type_.bits - 1 << type_.bits) * is_signed


def _integer(type_: IntType, value: int, signed: bool | None) -> Literal:
    if not _fits(type_, value, signed):
        raise _would_become(value, _wrapped(type_, value, signed), type_)
    if type_.bits == 1:
        return Literal(type_, "true" if value else "false")
    if value.bit_length() > _MOST_BITS_IN_DECIMAL:
        return Literal(type_, f"u0x{value % (1 << type_.bits):X}")
    return Literal(type_, str(_wrapped(type_, value, signed=True)))


def _real(type_: FloatType, number: Real, rounded: bool) -> Literal:
    ratio = _ratio(number)
    if ratio is None:
        return Literal(type_, floats.spell_nonfinite(type_, float(number)))
    negative = ratio[0] < 0 if ratio[0] else math.copysign(1, float(number)) < 0
    nearest = floats.round_to(type_, ratio)
    if nearest is None:
        raise _would_become(number, -math.inf if negative else math.inf, type_)
    if not rounded and nearest[0] * ratio[1] != ratio[0] * nearest[1]:
        stays_whole = isinstance(number, int) or floats.round_to(DOUBLE, nearest) is None
        became = nearest[0] // nearest[1] if stays_whole else nearest[0] / nearest[1]
        raise _would_become(number, became, type_)
    return Literal(type_, floats.spell_finite(type_, nearest, negative))


def _would_become(number: Real, became: Real, type_: Type) -> EditError:
    return EditError(f"{_shown(number)} would become {_shown(became)} as {type_}")


def _shown(number: Real) -> str:
    try:
        return str(number)
    except ValueError:
        return f"a number of {max(map(int.bit_length, number.as_integer_ratio()))} bits"
