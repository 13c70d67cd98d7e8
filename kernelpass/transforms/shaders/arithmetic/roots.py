"""Lower `llvm.sqrt`, and compute reciprocal square roots.

InverseSqrt is within two ulps for a positive normal float. Vulkan derives the bound of Sqrt from
that and a division, which is more than the three ulps that OpenCL allows.
"""

from __future__ import annotations

import math

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of
from kernelpass.transforms.shaders.arithmetic.digits import (
    DIGIT_BITS,
    approximate,
    nearest_digit,
    round_down,
)
from kernelpass.transforms.shaders.arithmetic.encoding import (
    Encoding,
    encoding_of,
    pack,
    pattern_of,
    unpack,
)
from kernelpass.transforms.shaders.arithmetic.fast_math import (
    allowed_ulps,
    flags_of,
    is_finite_math,
)
from kernelpass.transforms.shaders.operations import glsl

REFINED_SQRT_ULPS = 2


def lower_sqrt(emit: Emitter, call: ir.Instruction) -> ir.Value:
    (value,) = call.inputs
    if call.type.scalar != ir.FLOAT:
        return _exact_sqrt(emit, value)
    root: ir.Value
    if "afn" in flags_of(call):
        root = glsl(emit, "Sqrt", call.type, value)
        if is_finite_math(call):
            return root
    elif allowed_ulps(call) >= REFINED_SQRT_ULPS:
        inverse = glsl(emit, "InverseSqrt", call.type, value)
        estimate = emit.binary("fmul", value, inverse)
        root = refine(emit, estimate, emit.binary("fmul", estimate, inverse))
    else:
        return _exact_sqrt(emit, value)
    return emit.select(_is_positive_normal(emit, value), root, _special_root(emit, value))


def refine(emit: Emitter, estimate: ir.Value, ratio: ir.Value) -> ir.Value:
    """Take a step of Newton's method from an estimate of a square root or of its reciprocal.

    `ratio` is the square of the estimate over the square of the true result.
    """
    half = ir.constant(ratio.type, 0.5)
    correction = emit.intrinsic("llvm.fmuladd", ratio, ir.constant(ratio.type, -0.5), half)
    return emit.intrinsic("llvm.fmuladd", estimate, correction, estimate)


def reciprocal_sqrt(emit: Emitter, value: ir.Value) -> ir.Value:
    """Return one over the square root of any 32-bit float, within two ulps."""
    inverse = glsl(emit, "InverseSqrt", value.type, value)
    # Flipping the exponent field exchanges zero and infinity. It would spoil a NaN.
    special = _special_root(emit, value)
    flipped = emit.op("xor", pattern_of(emit, special), encoding_of(value.type).infinity)
    is_nan = emit.fcmp("une", special, special)
    special = emit.select(is_nan, special, emit.bitcast(flipped, value.type))
    return emit.select(_is_positive_normal(emit, value), inverse, special)


def _is_positive_normal(emit: Emitter, value: ir.Value) -> ir.Value:
    encoding = encoding_of(value.type)
    above_minimum = emit.op("sub", pattern_of(emit, value), encoding.implicit_bit)
    return emit.icmp("ult", above_minimum, encoding.infinity - encoding.implicit_bit)


def _special_root(emit: Emitter, value: ir.Value) -> ir.Value:
    """Return the root of a float that is not positive and normal. A subnormal one is flushed."""
    return emit.select(emit.fcmp("olt", value, 0), math.nan, emit.binary("fmul", value, 2.0**-64))


def _exact_sqrt(emit: Emitter, value: ir.Value) -> ir.Value:
    encoding, parts = encoding_of(value.type), unpack(emit, value)
    # An even exponent leaves a radicand between one and four.
    odd_bit = emit.resize(emit.op("and", parts.exponent, 1), encoding.word_bits)
    root = _root_of_significand(emit, encoding, emit.op("shl", parts.significand, odd_bit))
    # A root is never a tie, and never subnormal. Its leading bit adds one to the exponent field.
    rounded = emit.op("lshr", emit.op("add", root, 1), 1)
    field = emit.op("sub", emit.op("ashr", parts.exponent, 1), encoding.min_exponent)
    field = emit.op("shl", emit.resize(field, encoding.word_bits), encoding.fraction_bits)

    magnitude = emit.select(parts.is_infinite, encoding.infinity, emit.op("add", field, rounded))
    is_nan = emit.op("or", parts.is_nan, parts.is_negative)
    magnitude = emit.select(parts.is_zero, 0, emit.select(is_nan, encoding.quiet_nan, magnitude))
    return pack(emit, value.type, parts.is_negative, magnitude)


def _root_of_significand(emit: Emitter, encoding: Encoding, radicand: ir.Value) -> ir.Value:
    """Return the root of a number between one and four, rounded down, with a round bit."""
    bits = bits_of(radicand)
    first_bits, *later_bits = DIGIT_BITS[encoding.precision]

    def remainder_of(root: ir.Value, point: int) -> ir.Value:
        """Subtract the square of a root with `point` fraction bits. Both terms may wrap around."""
        shift = 2 * point - encoding.fraction_bits
        aligned = emit.op("shl" if shift >= 0 else "lshr", radicand, abs(shift))
        return emit.op("sub", aligned, emit.op("mul", root, root))

    real = approximate(emit, radicand, encoding.precision + 1, -encoding.fraction_bits)
    inverse = glsl(emit, "InverseSqrt", real.type, real)
    root = nearest_digit(emit, emit.binary("fmul", real, 2.0**first_bits), inverse, bits)
    point = first_bits
    for digit_bits in later_bits:
        # Newton's method divides the remainder by twice the root.
        estimate = approximate(emit, remainder_of(root, point), point + 3, digit_bits - point - 1)
        digit = nearest_digit(emit, estimate, inverse, bits)
        root = emit.op("add", emit.op("shl", root, digit_bits), digit)
        point += digit_bits
    return round_down(emit, root, remainder_of(root, point))
