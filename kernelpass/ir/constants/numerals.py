"""Constants from numbers as people type them: `16`, `0x10`, `-1`, `0.1`, `1e-3`, `true`."""

from __future__ import annotations

import math

from kernelpass.errors import EditError
from kernelpass.ir.constants.composites import aggregate
from kernelpass.ir.constants.numbers import Number, constant
from kernelpass.ir.syntax.lexer import pattern
from kernelpass.ir.types import ArrayType, StructType, Type, VectorType
from kernelpass.ir.values import Constant

_WORDS = {"true": 1, "false": 0, "null": 0, "inf": math.inf, "infinity": math.inf, "nan": math.nan}
_DECIMAL = pattern(r"(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:e([-+]?[0-9]+))?f?")
_HEXADECIMAL = pattern(r"0x(?=\.?[0-9a-f])([0-9a-f]*)(?:\.([0-9a-f]*))?(?:p([-+]?[0-9]+)f?)?")
_BINARY = pattern(r"0b([01]+)()()")
# The bases of the digits and of the exponent, and what a digit after the point takes off that.
_NOTATIONS = ((_DECIMAL, 10, 10, 1), (_HEXADECIMAL, 16, 2, 4), (_BINARY, 2, 2, 1))
_MOST_CHARACTERS = 4000
_BEYOND_EVERY_TYPE = 40_000  # an exponent at which the longest numeral overflows or vanishes


class _Numeral:
    """An exact number that prints as it was typed."""

    def __init__(self, text: str, numerator: int, denominator: int) -> None:
        self._text = text
        self._sign = -1 if text.startswith("-") else 1
        common = math.gcd(numerator, denominator)
        self._ratio = self._sign * numerator // common, denominator // common

    def as_integer_ratio(self) -> tuple[int, int]:
        return self._ratio

    def __float__(self) -> float:
        return math.copysign(self._ratio[0] / self._ratio[1], self._sign)

    def __str__(self) -> str:
        return self._text


def parse_constant(type_: Type, text: str, signed: bool | None = None) -> Constant:
    """`text` as a constant of `type_`. A float is rounded once; commas separate members."""
    numbers = [_number(each.strip()) for each in text.split(",")]
    if isinstance(type_, ArrayType) and not type_.count:  # C's `extern const int table[]`
        rows = math.ceil(len(numbers) / (_scalar_count(type_.element) or 1))
        type_ = ArrayType(type_.element, rows)
    count = _scalar_count(type_)
    if len(numbers) != count and (len(numbers) > 1 or isinstance(type_, ArrayType)):
        raise EditError(f"{type_} takes {count} value{'s' * (count != 1)}, not {len(numbers)}")
    return _filled(type_, numbers, signed)


def _scalar_count(type_: Type) -> int:
    if isinstance(type_, StructType):
        # Padding, bit fields and unions look like any other member in the IR.
        raise EditError(f"{type_} is a struct: only numbers, vectors and arrays can be given")
    if isinstance(type_, ArrayType | VectorType):
        return type_.count * _scalar_count(type_.element)
    return 1


def _filled(type_: Type, numbers: list[Number], signed: bool | None) -> Constant:
    if not isinstance(type_, ArrayType):
        value = numbers if len(numbers) > 1 else numbers[0]
        return constant(type_, value, signed=signed, rounded=True)
    size = len(numbers) // type_.count
    rows = (numbers[start : start + size] for start in range(0, len(numbers), size))
    return aggregate(type_, [_filled(type_.element, row, signed) for row in rows])


def _number(text: str) -> Number:
    if len(text) > _MOST_CHARACTERS:
        raise EditError(f"a number may have at most {_MOST_CHARACTERS} characters")
    unsigned = text.lower()[text.startswith(("-", "+")) :]
    if unsigned in _WORDS:
        return -_WORDS[unsigned] if text.startswith("-") else _WORDS[unsigned]
    for notation, base, radix, digit_weight in _NOTATIONS:
        if match := notation.fullmatch(unsigned):
            whole, fraction, written_exponent = match.groups("")
            exponent = int(written_exponent or 0) - digit_weight * len(fraction)
            scale = radix ** min(abs(exponent), _BEYOND_EVERY_TYPE)
            digits = int(whole + fraction, base)
            return _Numeral(text, *((digits, scale) if exponent < 0 else (digits * scale, 1)))
    raise EditError(f"'{text}' is no number: write one like 16, 0x10, -1, 0.1, 1e-3 or true")
