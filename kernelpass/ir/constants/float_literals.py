"""Respell the floating-point literals that LLVM 23 added, so that every version reads them."""

from __future__ import annotations

import math
from functools import lru_cache

from kernelpass.ir.constants import floats
from kernelpass.ir.syntax.lexer import pattern
from kernelpass.ir.types import DOUBLE, FloatType

_BITS = pattern(r"f0x([0-9A-Fa-f]+)")
_NAMED = pattern(r"[-+](inf|qnan|nan|snan)(?:\(0x([0-9A-Fa-f]+)\))?")
_DECIMAL = pattern(r"[-+]?(\d{1,2000})\.(\d{0,2000})(?:[eE]([-+]?\d{1,5}))?")
_HEXADECIMAL = pattern(r"[-+]?0x([0-9A-Fa-f]+)\.([0-9A-Fa-f]*)[pP]([-+]?\d{1,5})")


@lru_cache(maxsize=1 << 12)
def portable_float(type_: FloatType, text: str) -> str:
    """Return a spelling of the literal `text` that every LLVM version reads.

    Return `text` itself if it needs no change, or if it is not a valid value of `type_`.
    """
    negative = text.startswith("-")
    if match := _BITS.fullmatch(text):
        has_right_width = 4 * len(match[1]) == type_.bits
        return floats.spell_bits(type_, int(match[1], 16)) if has_right_width else text
    if match := _NAMED.fullmatch(text):
        return _nonfinite(type_, negative, match[1], int(match[2] or "0", 16)) or text
    # A finite literal has the magnitude `digits * radix**exponent`.
    if type_ != DOUBLE and (match := _DECIMAL.fullmatch(text)):
        digits = int(match[1] + match[2])
        radix = 10
        exponent = int(match[3] or 0) - len(match[2])
    elif match := _HEXADECIMAL.fullmatch(text):
        digits = int(match[1] + match[2], 16)
        radix = 2
        exponent = int(match[3]) - 4 * len(match[2])
    else:
        return text
    numerator = digits * radix ** max(exponent, 0)
    denominator = radix ** max(-exponent, 0)
    rounded = floats.round_to(type_, (-numerator if negative else numerator, denominator))
    # LLVM rejects a literal that overflows, or that underflows to zero.
    if rounded is None or (digits and not rounded[0]):
        return text
    # Older versions read a decimal as a double, and accept it if the type holds that exactly.
    if radix == 10 and type_.bits <= 64 and float(text) == rounded[0] / rounded[1]:
        return text
    return floats.spell_finite(type_, rounded, negative)


def _nonfinite(type_: FloatType, negative: bool, kind: str, payload: int) -> str | None:
    """Spell an infinity or NaN, or return None if the NaN's payload is invalid for `type_`."""
    if kind == "inf":
        return floats.spell_nonfinite(type_, -math.inf if negative else math.inf)
    # A `ppc_fp128` NaN is a double NaN followed by a zero.
    nan_type = DOUBLE if type_.spelling == "ppc_fp128" else type_
    quiet_bit = 1 << (nan_type.precision - 2)
    if payload >= quiet_bit or (kind == "snan" and not payload):
        return None
    sign_bit = 1 << (nan_type.bits - 1)
    # Set every bit between those two: the exponent, and the explicit integer bit of `x86_fp80`.
    bits = (sign_bit - 2 * quiet_bit) | payload
    if negative:
        bits |= sign_bit
    if kind != "snan":
        bits |= quiet_bit
    return floats.spell_bits(type_, bits)
