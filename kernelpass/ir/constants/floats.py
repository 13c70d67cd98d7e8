"""The floating-point formats: round an exact ratio once, and spell the result as LLVM does."""

from __future__ import annotations

import math
import struct

from kernelpass.ir.types import DOUBLE, FloatType

Ratio = tuple[int, int]  # numerator and positive denominator, as `as_integer_ratio` gives them

_EXPONENT_BITS = {"half": 5, "bfloat": 8, "float": 8, "double": 11, "ppc_fp128": 11}
_DOUBLE_FRACTION_BITS = 52


def max_exponent(type_: FloatType) -> int:
    """The power of two of the largest finite numbers, which is also the exponent's bias."""
    return (1 << _EXPONENT_BITS.get(type_.spelling, 15) - 1) - 1


def min_exponent(type_: FloatType) -> int:
    """The power of two of the smallest normal number."""
    return 1 - max_exponent(type_)


def holds(wide: FloatType, narrow: FloatType) -> bool:
    """Whether every value of `narrow` is one of `wide`."""
    if narrow.spelling == "ppc_fp128":  # the two halves may lie any distance apart
        return wide == narrow
    return wide.precision >= narrow.precision and max_exponent(wide) >= max_exponent(narrow)


def round_to(type_: FloatType, ratio: Ratio) -> Ratio | None:
    """The nearest value of `type_`, ties to even, or None on overflow."""
    significand, exponent = _split(type_, ratio)
    if significand.bit_length() + exponent > max_exponent(type_) + 1:
        return None
    return _scaled((-significand if ratio[0] < 0 else significand, 1), exponent)


def spell_finite(type_: FloatType, ratio: Ratio, negative: bool) -> str:
    """The literal for a `ratio` that `type_` holds. `negative` tells the two zeros apart."""
    if type_.spelling in ("float", "double", "ppc_fp128"):
        high = math.copysign(ratio[0] / ratio[1], -1 if negative else 1)
        if type_.spelling != "ppc_fp128":
            decimal = f"{high:e}"
            return decimal if float(decimal) == high else f"0x{_bits_of(high):016X}"
        numerator, denominator = high.as_integer_ratio()
        low = (ratio[0] * denominator - numerator * ratio[1]) / (ratio[1] * denominator)
        return f"0xM{_bits_of(high):016X}{_bits_of(low):016X}"
    significand, exponent = _split(type_, ratio)
    is_normal = significand.bit_length() == type_.precision
    field = exponent + type_.precision - 1 + max_exponent(type_) if is_normal else 0
    return _spell_fields(type_, negative, field, significand)


def spell_nonfinite(type_: FloatType, value: float) -> str:
    """The literal for an infinity, or for a quiet NaN with what fits of `value`'s payload."""
    fraction = _bits_of(value) % (1 << _DOUBLE_FRACTION_BITS)
    fraction |= math.isnan(value) << _DOUBLE_FRACTION_BITS - 1
    negative = math.copysign(1, value) < 0
    if type_.spelling in ("float", "double", "ppc_fp128"):
        dropped = max(0, DOUBLE.precision - type_.precision)
        bits = negative << 63 | 0x7FF << _DOUBLE_FRACTION_BITS | fraction >> dropped << dropped
        return f"0xM{bits:016X}{0:016X}" if type_.spelling == "ppc_fp128" else f"0x{bits:016X}"
    significand = (1 << _DOUBLE_FRACTION_BITS | fraction) << type_.precision >> DOUBLE.precision
    return _spell_fields(type_, negative, 2 * max_exponent(type_) + 1, significand)


def _scaled(ratio: Ratio, exponent: int) -> Ratio:
    return ratio[0] << max(exponent, 0), ratio[1] << max(-exponent, 0)


def _split(type_: FloatType, ratio: Ratio) -> tuple[int, int]:
    """The rounded significand of the magnitude, and the power of two of its last bit."""
    magnitude = abs(ratio[0]), ratio[1]
    leading = magnitude[0].bit_length() - magnitude[1].bit_length()
    numerator, denominator = _scaled(magnitude, -leading)
    leading -= numerator < denominator
    # The low half of a `ppc_fp128` is a double, and reaches no lower than one.
    lowest = min_exponent(type_) + (DOUBLE.precision if type_.spelling == "ppc_fp128" else 0)
    exponent = max(leading, lowest) - type_.precision + 1
    numerator, denominator = _scaled(magnitude, -exponent)
    significand, rest = divmod(numerator, denominator)
    return significand + (2 * rest + significand % 2 > denominator), exponent


def _spell_fields(type_: FloatType, negative: bool, field: int, significand: int) -> str:
    stored = type_.precision - (type_.spelling != "x86_fp80")  # only x87 keeps the leading bit
    return spell_bits(
        type_, negative << type_.bits - 1 | field << stored | significand % (1 << stored)
    )


def spell_bits(type_: FloatType, bits: int) -> str:
    """The literal with exactly these bits."""
    if type_.spelling == "float":  # spelled as a double; converting a NaN would make it quiet
        (number,) = struct.unpack(">f", bits.to_bytes(4))
        widened = bits >> 31 << 63 | 0x7FF << _DOUBLE_FRACTION_BITS | bits % (1 << 23) << 29
        return f"0x{_bits_of(number) if math.isfinite(number) else widened:016X}"
    if type_.spelling == "double":
        return f"0x{bits:016X}"
    if type_.bits == 128:
        return (
            f"0x{'L' if type_.spelling == 'fp128' else 'M'}{bits % (1 << 64):016X}{bits >> 64:016X}"
        )
    letter = {"half": "H", "bfloat": "R", "x86_fp80": "K"}[type_.spelling]
    return f"0x{letter}{bits:0{type_.bits // 4}X}"


def _bits_of(value: float) -> int:
    return int.from_bytes(struct.pack(">d", value))


def bits_of(type_: FloatType, text: str, real: float) -> int:
    """Those of the literal `text`, whose value is `real`. A NaN keeps its payload."""
    if text[:3] in ("0xH", "0xR"):
        return int(text[3:], 16)
    double = int(text, 16) if text.startswith("0x") else int.from_bytes(struct.pack(">d", real))
    fraction_bits = type_.precision - 1
    if type_.bits == 64:
        return double
    if not math.isfinite(real):
        magnitude = (1 << type_.bits - 1) - (1 << fraction_bits) | (
            double & (1 << 52) - 1
        ) >> 52 - fraction_bits
        return double >> 63 << type_.bits - 1 | magnitude
    if type_.precision == 11:
        return int.from_bytes(struct.pack(">e", real))
    return int.from_bytes(struct.pack(">f", real)) >> 32 - type_.bits
