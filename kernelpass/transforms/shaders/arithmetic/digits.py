"""Estimate the digits of a quotient or of a square root with the driver's 32-bit floats.

Each step of the long division takes a digit of up to 19 bits from an estimate, and computes the
remainder exactly in integers. A digit may be negative, so the next step repairs the error of this
one. An estimate is within six ulps on any driver, which leaves the last digit off by less than one.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.shaders.operations import glsl

# This maps the precision of each format to the bits of its digits, which add up to it.
DIGIT_BITS = {11: (11,), 24: (19, 5), 53: (19, 18, 16)}


def approximate(emit: Emitter, integer: ir.Value, magnitude_bits: int, scale: int) -> ir.Value:
    """Return about `integer * 2**scale` as a float, for a signed integer of so many bits."""
    dropped_bits = max(0, magnitude_bits - 31)
    word = emit.resize(emit.op("ashr", integer, dropped_bits), 32)
    converted = emit.cast("sitofp", word, word.type.with_scalar(ir.FLOAT))
    return emit.binary("fmul", converted, 2.0 ** (scale + dropped_bits))


def nearest_digit(emit: Emitter, left: ir.Value, right: ir.Value, bits: int) -> ir.Value:
    """Return the integer of this width that is nearest to the product of two floats."""
    nearest = glsl(emit, "RoundEven", left.type, emit.binary("fmul", left, right))
    digit = emit.cast("fptosi", nearest, left.type.with_scalar(ir.I32))
    return emit.resize(digit, bits, signed=True)


def round_down(emit: Emitter, digits: ir.Value, remainder: ir.Value) -> ir.Value:
    """Subtract one if the remainder shows that the last digit was too large."""
    return emit.select(emit.is_negative(remainder), emit.op("sub", digits, 1), digits)
