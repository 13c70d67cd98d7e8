"""Parse constants as people type them: `16`, `0x10`, `-1`, `0.1`, `1e-3` or `true`."""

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
_MAX_CHARACTERS = 4000
# Exponents are clamped to this, at which even the longest numeral overflows or rounds to zero.
_MAX_EXPONENT = 40_000

# Each row has a pattern that captures the integer part, the fraction and the exponent; the base of
# the digits; the base of the exponent; and how far one digit of the fraction lowers the exponent.
_NOTATIONS = (
    (_DECIMAL, 10, 10, 1),
    (_HEXADECIMAL, 16, 2, 4),
    (_BINARY, 2, 2, 1),
)


class _Numeral:
    """An exact number that prints as it was typed."""

    def __init__(self, text: str, numerator: int, denominator: int) -> None:
        self._text = text
        self._sign = -1 if text.startswith("-") else 1
        divisor = math.gcd(numerator, denominator)
        self._ratio = self._sign * numerator // divisor, denominator // divisor

    def as_integer_ratio(self) -> tuple[int, int]:
        return self._ratio

    def __float__(self) -> float:
        return math.copysign(self._ratio[0] / self._ratio[1], self._sign)

    def __str__(self) -> str:
        return self._text


def parse_constant(type_: Type, text: str, signed: bool | None = None) -> Constant:
    """Parse `text` as a constant of `type_`, rounding a float once to the nearest value.

    Commas separate the members of a vector or array, and nested arrays take one flat list. An
    array of length 0 takes its length from the list. `signed` is as for `constant`.
    """
    numbers = [_parse_number(item.strip()) for item in text.split(",")]
    if isinstance(type_, ArrayType) and not type_.count:  # Clang emits this for `extern int t[]`.
        rows = math.ceil(len(numbers) / (_scalar_count(type_.element) or 1))
        type_ = ArrayType(type_.element, rows)
    count = _scalar_count(type_)
    if len(numbers) != count and (len(numbers) > 1 or isinstance(type_, ArrayType)):
        noun = "value" if count == 1 else "values"
        raise EditError(f"{type_} takes {count} {noun}, not {len(numbers)}")
    return _from_scalars(type_, numbers, signed)


def _scalar_count(type_: Type) -> int:
    """Count the scalars in `type_`, through nested arrays and vectors."""
    if isinstance(type_, StructType):
        # Padding, bit fields and unions look like any other member in the IR.
        raise EditError(f"{type_} is a struct: only numbers, vectors and arrays can be given")
    if isinstance(type_, ArrayType | VectorType):
        return type_.count * _scalar_count(type_.element)
    return 1


def _from_scalars(type_: Type, numbers: list[Number], signed: bool | None) -> Constant:
    """Build a constant of `type_` from a flat list of its scalars."""
    if not isinstance(type_, ArrayType):
        value = numbers if len(numbers) > 1 else numbers[0]
        return constant(type_, value, signed=signed, rounded=True)
    size = len(numbers) // type_.count
    rows = (numbers[start : start + size] for start in range(0, len(numbers), size))
    return aggregate(type_, [_from_scalars(type_.element, row, signed) for row in rows])


def _parse_number(text: str) -> Number:
    """Parse one number exactly."""
    if len(text) > _MAX_CHARACTERS:
        raise EditError(f"a number may have at most {_MAX_CHARACTERS} characters")
    unsigned = text.lower()
    if unsigned.startswith(("-", "+")):
        unsigned = unsigned[1:]
    if unsigned in _WORDS:
        return -_WORDS[unsigned] if text.startswith("-") else _WORDS[unsigned]
    for notation, digit_base, exponent_base, digit_weight in _NOTATIONS:
        if match := notation.fullmatch(unsigned):
            integer_part, fraction, written_exponent = match.groups("")
            exponent = int(written_exponent or 0) - digit_weight * len(fraction)
            scale = exponent_base ** min(abs(exponent), _MAX_EXPONENT)
            digits = int(integer_part + fraction, digit_base)
            if exponent < 0:
                return _Numeral(text, digits, scale)
            return _Numeral(text, digits * scale, 1)
    raise EditError(f"'{text}' is not a number: write one like 16, 0x10, -1, 0.1, 1e-3 or true")
