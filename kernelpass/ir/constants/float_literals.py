"""The float literals of LLVM 23, in the spelling that every version reads."""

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
    """`text` itself if it needs no change, or if it is no value of `type_`."""
    negative = text.startswith("-")
    if found := _BITS.fullmatch(text):
        fits = 4 * len(found[1]) == type_.bits
        return floats.spell_bits(type_, int(found[1], 16)) if fits else text
    if found := _NAMED.fullmatch(text):
        return _nonfinite(type_, negative, found[1], int(found[2] or "0", 16)) or text
    if type_ != DOUBLE and (found := _DECIMAL.fullmatch(text)):
        digits, radix = int(found[1] + found[2]), 10
        exponent = int(found[3] or 0) - len(found[2])
    elif found := _HEXADECIMAL.fullmatch(text):
        digits, radix = int(found[1] + found[2], 16), 2
        exponent = int(found[3]) - 4 * len(found[2])
    else:
        return text
    ratio = digits * radix ** max(exponent, 0), radix ** max(-exponent, 0)
    rounded = floats.round_to(type_, (-ratio[0] if negative else ratio[0], ratio[1]))
    if rounded is None or (digits and not rounded[0]):  # LLVM refuses both
        return text
    if radix == 10 and type_.bits <= 64 and float(text) == rounded[0] / rounded[1]:
        return text
    return floats.spell_finite(type_, rounded, negative)


def _nonfinite(type_: FloatType, negative: bool, kind: str, payload: int) -> str | None:
    if kind == "inf":
        return floats.spell_nonfinite(type_, -math.inf if negative else math.inf)
    leading = DOUBLE if type_.spelling == "ppc_fp128" else type_  # whose low half is then zero
    quiet = 1 << leading.precision - 2
    if payload >= quiet or (kind == "snan" and not payload):
        return None
    exponent = (1 << leading.bits - 1) - 2 * quiet  # with the leading bit of x87
    bits = negative << leading.bits - 1 | exponent | quiet * (kind != "snan") | payload
    return floats.spell_bits(type_, bits)
