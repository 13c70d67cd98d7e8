"""Take floats apart and put them together in integer arithmetic, which every driver does exactly.

All of this works on any number of lanes, and keeps subnormal numbers. An exponent is an `i32`
without bias, and tells the weight of the leading bit of its significand.
"""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number
from kernelpass.transforms.legalizing.float_intrinsics import FloatFormat

# A significand that is yet to be rounded ends in a round bit and a sticky bit.
EXTRA_BITS = 2


class Encoding(FloatFormat):
    """Extends a format with the numbers that follow from it."""

    __slots__ = ()

    @property
    def precision(self) -> int:
        return self.fraction_bits + 1

    @property
    def min_exponent(self) -> int:
        return 1 - self.bias

    @property
    def word_bits(self) -> int:
        """The width to compute in, since drivers are best at 32 bits."""
        return max(self.bits, 32)

    @property
    def sign_bit(self) -> int:
        return 1 << (self.bits - 1)

    @property
    def implicit_bit(self) -> int:
        """The leading bit of a significand, which is also the pattern of the least normal float."""
        return 1 << self.fraction_bits

    @property
    def infinity(self) -> int:
        return self.sign_bit - self.implicit_bit

    @property
    def quiet_nan(self) -> int:
        return self.infinity + self.implicit_bit // 2


class Unpacked(NamedTuple):
    """The parts of a float. The significand always has its leading bit, even for a zero."""

    is_negative: ir.Value
    magnitude: ir.Value  # This is the bit pattern without the sign.
    exponent: ir.Value
    significand: ir.Value
    is_zero: ir.Value
    is_infinite: ir.Value
    is_nan: ir.Value
    is_finite: ir.Value


def encoding_of(type_: ir.Type) -> Encoding:
    format_ = FloatFormat.of(type_)
    assert format_
    return Encoding(*format_)


def pattern_of(emit: Emitter, value: ir.Value) -> ir.Value:
    return encoding_of(value.type).bitcast_to_integer(emit, value)


def copy_sign(emit: Emitter, value: ir.Value, sign_source: ir.Value) -> ir.Value:
    sign_bit = encoding_of(value.type).sign_bit
    magnitude = emit.op("and", pattern_of(emit, value), sign_bit - 1)
    sign = emit.op("and", pattern_of(emit, sign_source), sign_bit)
    return emit.bitcast(emit.op("or", magnitude, sign), value.type)


def leading_zeros(emit: Emitter, value: ir.Value) -> ir.Value:
    return emit.intrinsic("llvm.ctlz", value, ir.constant(ir.I1, False))


def clamp(emit: Emitter, value: ir.Value, low: int, high: int) -> ir.Value:
    """Limit a signed integer to a range."""
    at_least_low = emit.intrinsic("llvm.smax", value, number(value.type, low))
    return emit.intrinsic("llvm.smin", at_least_low, number(value.type, high))


def unpack(emit: Emitter, value: ir.Value) -> Unpacked:
    """Split a float into its parts, and normalize it if it is subnormal."""
    encoding = encoding_of(value.type)
    pattern = emit.resize(pattern_of(emit, value), encoding.word_bits)
    magnitude = emit.op("and", pattern, encoding.sign_bit - 1)
    biased = emit.resize(emit.op("lshr", magnitude, encoding.fraction_bits), 32)

    # A normal number has no leading zeros below its exponent field, so it is not shifted.
    zeros = emit.resize(leading_zeros(emit, magnitude), 32)
    excess_zeros = emit.op("sub", zeros, encoding.word_bits - encoding.precision)
    shift = emit.intrinsic("llvm.smax", excess_zeros, number(zeros.type, 0))
    shifted = emit.op("shl", magnitude, emit.resize(shift, encoding.word_bits))
    fraction = emit.op("and", shifted, encoding.implicit_bit - 1)
    biased = emit.intrinsic("llvm.umax", biased, number(biased.type, 1))
    return Unpacked(
        is_negative=emit.icmp("uge", pattern, encoding.sign_bit),
        magnitude=magnitude,
        exponent=emit.op("sub", emit.op("sub", biased, encoding.bias), shift),
        significand=emit.op("or", fraction, encoding.implicit_bit),
        is_zero=emit.icmp("eq", magnitude, 0),
        is_infinite=emit.icmp("eq", magnitude, encoding.infinity),
        is_nan=emit.icmp("ugt", magnitude, encoding.infinity),
        is_finite=emit.icmp("ult", magnitude, encoding.infinity),
    )


def shift_right_sticky(emit: Emitter, value: ir.Value, amount: ir.Value | int) -> ir.Value:
    """Shift by less than the width, and set the lowest bit if any set bit is shifted out."""
    bits = bits_of(value)
    if isinstance(amount, ir.Value):
        amount = emit.resize(amount, bits)
    shifted = emit.op("lshr", value, amount)
    is_inexact = emit.icmp("ne", emit.op("shl", shifted, amount), value)
    return emit.op("or", shifted, emit.resize(is_inexact, bits))


def normalize(
    emit: Emitter, encoding: Encoding, integer: ir.Value, scale: ir.Value | int
) -> tuple[ir.Value, ir.Value]:
    """Return the exponent and the significand of `integer * 2**scale`, ready to be rounded.

    If the integer is zero, then so is the significand, and the exponent means nothing.
    """
    bits = max(bits_of(integer), encoding.word_bits)
    integer = emit.resize(integer, bits)
    # The `or` keeps the shift below the width.
    zeros = leading_zeros(emit, emit.op("or", integer, 1))
    exponent = emit.op("add", emit.op("sub", bits - 1, emit.resize(zeros, 32)), scale)
    leftmost = emit.op("shl", integer, zeros)
    significand = shift_right_sticky(emit, leftmost, bits - encoding.precision - EXTRA_BITS)
    return exponent, emit.resize(significand, encoding.word_bits)


def round_magnitude(
    emit: Emitter,
    encoding: Encoding,
    exponent: ir.Value,
    significand: ir.Value,
    is_away_from_zero: ir.Value | None = None,
) -> ir.Value:
    """Round a significand with its extra bits, and return the bit pattern of the positive float.

    This rounds to nearest even, unless `is_away_from_zero` gives a direction.
    """
    above_minimum = emit.op("sub", exponent, encoding.min_exponent)
    below_minimum = emit.op("sub", encoding.min_exponent, exponent)
    subnormal_shift = clamp(emit, below_minimum, 0, encoding.precision + EXTRA_BITS)
    significand = shift_right_sticky(emit, significand, subnormal_shift)

    limit = number(significand.type, encoding.infinity)
    if is_away_from_zero is None:
        last_bit = emit.op("and", emit.op("lshr", significand, EXTRA_BITS), 1)
        increment = emit.op("add", last_bit, 1)
    else:
        increment = emit.select(is_away_from_zero, number(significand.type, 3), 0)
        limit = emit.select(is_away_from_zero, limit, encoding.infinity - 1)
    rounded = emit.op("lshr", emit.op("add", significand, increment), EXTRA_BITS)

    # The leading bit adds one to the exponent field, and so does a carry from the rounding.
    field = emit.resize(clamp(emit, above_minimum, 0, 2 * encoding.bias), encoding.word_bits)
    magnitude = emit.op("add", emit.op("shl", field, encoding.fraction_bits), rounded)
    return emit.intrinsic("llvm.umin", magnitude, limit)


def pack(emit: Emitter, type_: ir.Type, is_negative: ir.Value, magnitude: ir.Value) -> ir.Value:
    """Make a float from its sign and the rest of its bit pattern."""
    encoding = encoding_of(type_)
    sign = emit.select(is_negative, number(magnitude.type, encoding.sign_bit), 0)
    return emit.bitcast(emit.resize(emit.op("or", magnitude, sign), encoding.bits), type_)
