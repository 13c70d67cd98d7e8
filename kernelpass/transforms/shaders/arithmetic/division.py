"""Lower `fdiv`.

OpFDiv is within 2.5 ulps, but only for a divisor up to 2**126, and Vulkan promises no more for
doubles than for floats. A division that must be correctly rounded is therefore done in integers.
"""

from __future__ import annotations

import math

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number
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
    round_magnitude,
    unpack,
)
from kernelpass.transforms.shaders.arithmetic.fast_math import allowed_ulps, flags_of
from kernelpass.transforms.shaders.arithmetic.floats import constant_lanes
from kernelpass.transforms.shaders.operations import glsl

FDIV_ULPS = 2.5
_LARGEST_DIVISOR = 2.0**126


def lower_fdiv(emit: Emitter, fdiv: ir.Instruction) -> ir.Value | None:
    dividend, divisor = fdiv.operands
    if reciprocal := _exact_reciprocal(divisor):
        return emit.binary("fmul", dividend, reciprocal)
    # Some drivers fold a division with a constant zero as if there were no NaNs and infinities.
    if _has_zero_lane(dividend) or _has_zero_lane(divisor):
        return _divide_exactly(emit, dividend, divisor)
    is_relaxed = not flags_of(fdiv).isdisjoint(("afn", "arcp"))
    if fdiv.type.scalar == ir.HALF and is_relaxed:
        type_ = fdiv.type.with_scalar(ir.FLOAT)
        dividend, divisor = (emit.cast("fpext", operand, type_) for operand in fdiv.operands)
        return emit.cast("fptrunc", emit.binary("fdiv", dividend, divisor), fdiv.type)
    if fdiv.type.scalar == ir.FLOAT:
        if is_relaxed:
            return None
        if allowed_ulps(fdiv) >= FDIV_ULPS:
            return None if _is_moderate(divisor) else _divide_scaled(emit, dividend, divisor)
    return _divide_exactly(emit, dividend, divisor)


def _exact_reciprocal(divisor: ir.Value) -> ir.Value | None:
    """Return the reciprocal of a constant power of two, if both are normal numbers."""
    lanes = constant_lanes(divisor)
    if not lanes or len(set(lanes)) > 1:
        return None
    fraction, exponent = math.frexp(lanes[0])
    if abs(fraction) != 0.5 or abs(exponent - 1) >= encoding_of(divisor.type).bias:
        return None
    return ir.constant(divisor.type, 1 / lanes[0])


def _has_zero_lane(value: ir.Value) -> bool:
    return 0 in (constant_lanes(value) or ())


def _is_moderate(divisor: ir.Value) -> bool:
    """Return whether a divisor is known to be no finite number above the limit of OpFDiv."""
    if isinstance(divisor, ir.Instruction):
        return divisor.kind in ("sitofp", "uitofp", "llvm.sqrt")
    lanes = constant_lanes(divisor)
    return lanes is not None and all(abs(lane) <= _LARGEST_DIVISOR for lane in lanes)


def _divide_scaled(emit: Emitter, dividend: ir.Value, divisor: ir.Value) -> ir.Value:
    """Scale both operands down if the divisor is large.

    The dividend can underflow only if the quotient does. The scale does not matter for an infinity
    or a NaN, so GLSL's FAbs will do.
    """
    is_large = emit.fcmp("ogt", glsl(emit, "FAbs", divisor.type, divisor), _LARGEST_DIVISOR)
    scale = emit.select(is_large, ir.constant(divisor.type, 0.25), 1)
    scaled_dividend = emit.binary("fmul", dividend, scale)
    return emit.binary("fdiv", scaled_dividend, emit.binary("fmul", divisor, scale))


def _divide_exactly(emit: Emitter, dividend: ir.Value, divisor: ir.Value) -> ir.Value:
    encoding = encoding_of(dividend.type)
    top, bottom = unpack(emit, dividend), unpack(emit, divisor)
    # Doubling the smaller significand puts the quotient between one and two.
    doubling = emit.resize(emit.icmp("ult", top.significand, bottom.significand), 32)
    numerator = emit.op("shl", top.significand, emit.resize(doubling, encoding.word_bits))
    exponent = emit.op("sub", emit.op("sub", top.exponent, bottom.exponent), doubling)
    quotient = _divide_significands(emit, encoding, numerator, bottom.significand)
    magnitude = round_magnitude(emit, encoding, exponent, quotient)

    is_zero = emit.op("or", top.is_zero, bottom.is_infinite)
    is_infinite = emit.op("or", top.is_infinite, bottom.is_zero)
    is_nan = emit.combine("or", [top.is_nan, bottom.is_nan, emit.op("and", is_zero, is_infinite)])
    magnitude = emit.select(is_zero, 0, magnitude)
    magnitude = emit.select(is_infinite, encoding.infinity, magnitude)
    magnitude = emit.select(is_nan, encoding.quiet_nan, magnitude)
    is_negative = emit.op("xor", top.is_negative, bottom.is_negative)
    return pack(emit, dividend.type, is_negative, magnitude)


def _divide_significands(
    emit: Emitter, encoding: Encoding, numerator: ir.Value, denominator: ir.Value
) -> ir.Value:
    """Return a quotient that lies between one and two, with a round bit and a sticky bit."""
    precision, bits = encoding.precision, bits_of(numerator)
    reciprocal = emit.binary("fdiv", 1, approximate(emit, denominator, precision, 0))
    quotient, remainder = number(numerator.type, 0), numerator
    for digit_bits in DIGIT_BITS[precision]:
        estimate = approximate(emit, remainder, precision + 1, digit_bits)
        digit = nearest_digit(emit, estimate, reciprocal, bits)
        quotient = emit.op("add", emit.op("shl", quotient, digit_bits), digit)
        # Both terms may wrap around, but their difference is small.
        multiple = emit.op("mul", digit, denominator)
        remainder = emit.op("sub", emit.op("shl", remainder, digit_bits), multiple)
    sticky = emit.resize(emit.icmp("ne", remainder, 0), bits)
    return emit.op("or", emit.op("shl", round_down(emit, quotient, remainder), 1), sticky)
