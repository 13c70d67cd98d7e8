"""Round exact ratios to LLVM's floating-point types, and spell the results as LLVM does."""

from __future__ import annotations

import math
import struct

from kernelpass.ir.types import DOUBLE, FloatType

# A ratio is a numerator and a positive denominator, as `as_integer_ratio` returns them.
Ratio = tuple[int, int]

_EXPONENT_BITS = {"half": 5, "bfloat": 8, "float": 8, "double": 11, "ppc_fp128": 11}
_DOUBLE_FRACTION_BITS = 52
_DOUBLE_EXPONENT_MASK = 0x7FF << _DOUBLE_FRACTION_BITS
_DOUBLE_QUIET_BIT = 1 << (_DOUBLE_FRACTION_BITS - 1)


def max_exponent(type_: FloatType) -> int:
    """Return the exponent of the largest finite number, which is also the exponent bias."""
    return (1 << (_EXPONENT_BITS.get(type_.spelling, 15) - 1)) - 1


def min_exponent(type_: FloatType) -> int:
    """Return the exponent of the smallest normal number."""
    return 1 - max_exponent(type_)


def holds(wide: FloatType, narrow: FloatType) -> bool:
    """Return whether `wide` can represent every value of `narrow` exactly."""
    if narrow.spelling == "ppc_fp128":  # The exponents of its two doubles may be far apart.
        return wide == narrow
    return wide.precision >= narrow.precision and max_exponent(wide) >= max_exponent(narrow)


def round_to(type_: FloatType, ratio: Ratio) -> Ratio | None:
    """Round `ratio` to the nearest value of `type_`, ties to even. Return None on overflow."""
    significand, exponent = _round_magnitude(type_, ratio)
    if significand.bit_length() + exponent > max_exponent(type_) + 1:
        return None
    return _scaled((-significand if ratio[0] < 0 else significand, 1), exponent)


def spell_finite(type_: FloatType, ratio: Ratio, negative: bool) -> str:
    """Spell a `ratio` that `type_` represents exactly. `negative` gives the sign, even of zero."""
    if type_.spelling in ("float", "double", "ppc_fp128"):
        high = math.copysign(ratio[0] / ratio[1], -1 if negative else 1)
        if type_.spelling != "ppc_fp128":
            decimal = f"{high:e}"
            return decimal if float(decimal) == high else f"0x{_double_bits(high):016X}"
        # A `ppc_fp128` is the sum of two doubles, of which the second is the first's error.
        numerator, denominator = high.as_integer_ratio()
        low = (ratio[0] * denominator - numerator * ratio[1]) / (ratio[1] * denominator)
        return f"0xM{_double_bits(high):016X}{_double_bits(low):016X}"
    significand, exponent = _round_magnitude(type_, ratio)
    is_normal = significand.bit_length() == type_.precision
    biased_exponent = exponent + type_.precision - 1 + max_exponent(type_) if is_normal else 0
    return _spell_fields(type_, negative, biased_exponent, significand)


def spell_nonfinite(type_: FloatType, value: float) -> str:
    """Spell an infinity, or a quiet NaN that keeps the high bits of the payload of `value`."""
    fraction = _double_bits(value) % (1 << _DOUBLE_FRACTION_BITS)
    if math.isnan(value):
        fraction |= _DOUBLE_QUIET_BIT
    negative = math.copysign(1, value) < 0
    if type_.spelling in ("float", "double", "ppc_fp128"):
        # These types are spelled as doubles, in which the bits that a `float` lacks must be zero.
        dropped_bits = max(0, DOUBLE.precision - type_.precision)
        fraction = (fraction >> dropped_bits) << dropped_bits
        bits = (negative << 63) | _DOUBLE_EXPONENT_MASK | fraction
        return f"0xM{bits:016X}{0:016X}" if type_.spelling == "ppc_fp128" else f"0x{bits:016X}"
    double_significand = (1 << _DOUBLE_FRACTION_BITS) | fraction
    significand = (double_significand << type_.precision) >> DOUBLE.precision
    return _spell_fields(type_, negative, 2 * max_exponent(type_) + 1, significand)


def _scaled(ratio: Ratio, exponent: int) -> Ratio:
    """Multiply `ratio` by `2**exponent`."""
    return ratio[0] << max(exponent, 0), ratio[1] << max(-exponent, 0)


def _round_magnitude(type_: FloatType, ratio: Ratio) -> tuple[int, int]:
    """Round the magnitude of `ratio` to `significand * 2**exponent`, and return those two."""
    magnitude = abs(ratio[0]), ratio[1]
    # Find the exponent of the leading bit. The bit lengths may overestimate it by one.
    leading_exponent = magnitude[0].bit_length() - magnitude[1].bit_length()
    numerator, denominator = _scaled(magnitude, -leading_exponent)
    if numerator < denominator:
        leading_exponent -= 1
    lowest_exponent = min_exponent(type_)
    if type_.spelling == "ppc_fp128":
        # The low half is a double, so no bit can be smaller than the smallest double.
        lowest_exponent += DOUBLE.precision
    exponent = max(leading_exponent, lowest_exponent) - type_.precision + 1
    numerator, denominator = _scaled(magnitude, -exponent)
    significand, remainder = divmod(numerator, denominator)
    is_tie = 2 * remainder == denominator
    if 2 * remainder > denominator or (is_tie and significand % 2 == 1):
        significand += 1
    return significand, exponent


def _spell_fields(type_: FloatType, negative: bool, biased_exponent: int, significand: int) -> str:
    """Spell the number with this sign, biased exponent and significand."""
    # Only `x86_fp80` stores the leading bit of the significand.
    stored_bits = type_.precision if type_.spelling == "x86_fp80" else type_.precision - 1
    sign = negative << (type_.bits - 1)
    fraction = significand % (1 << stored_bits)
    return spell_bits(type_, sign | (biased_exponent << stored_bits) | fraction)


def spell_bits(type_: FloatType, bits: int) -> str:
    """Spell the hexadecimal literal that has exactly this bit pattern."""
    if type_.spelling == "float":  # LLVM spells a float as the double of the same value.
        (number,) = struct.unpack(">f", bits.to_bytes(4))
        if math.isfinite(number):
            return f"0x{_double_bits(number):016X}"
        # Widen the fields by hand, because a conversion would make a signaling NaN quiet.
        sign = bits >> 31
        fraction = bits % (1 << 23)
        return f"0x{(sign << 63) | _DOUBLE_EXPONENT_MASK | (fraction << 29):016X}"
    if type_.spelling == "double":
        return f"0x{bits:016X}"
    if type_.bits == 128:
        letter = "L" if type_.spelling == "fp128" else "M"
        high, low = divmod(bits, 1 << 64)
        return f"0x{letter}{low:016X}{high:016X}"
    letter = {"half": "H", "bfloat": "R", "x86_fp80": "K"}[type_.spelling]
    return f"0x{letter}{bits:0{type_.bits // 4}X}"


def _double_bits(value: float) -> int:
    """Return the bit pattern of a double."""
    return int.from_bytes(struct.pack(">d", value))


def bits_of(type_: FloatType, text: str, real: float) -> int:
    """Return the bit pattern of the literal `text`, whose value is `real`.

    `type_` has at most 64 bits. The text is needed so that a NaN keeps its payload.
    """
    if text[:3] in ("0xH", "0xR"):
        return int(text[3:], 16)
    double = int(text, 16) if text.startswith("0x") else int.from_bytes(struct.pack(">d", real))
    if type_.bits == 64:
        return double
    if not math.isfinite(real):
        # Narrow the fields by hand, because a conversion could change a NaN.
        fraction_bits = type_.precision - 1
        sign = (double >> 63) << (type_.bits - 1)
        exponent = (1 << (type_.bits - 1)) - (1 << fraction_bits)
        double_fraction = double % (1 << _DOUBLE_FRACTION_BITS)
        return sign | exponent | (double_fraction >> (_DOUBLE_FRACTION_BITS - fraction_bits))
    if type_.spelling == "half":
        return int.from_bytes(struct.pack(">e", real))
    # A `bfloat` is the high half of a `float`.
    return int.from_bytes(struct.pack(">f", real)) >> (32 - type_.bits)
