"""Convert between floats and the bits of a `half`, exactly and without the type `half`.

GLSL's `PackHalf2x16` and `UnpackHalf2x16` may flush denormals, and the first may round either way.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, number
from kernelpass.transforms.legalizing.float_intrinsics import FloatFormat

_HALF = FloatFormat(16, 10)
_FLOAT = FloatFormat(32, 23)
_SIGN = 0x8000
_SMALLEST_NORMAL = 0x0400
_LARGEST_FINITE = 0x7BFF
_INFINITY = 0x7C00
_QUIET_NAN = 0x7E00


def float_from_half_bits(emit: Emitter, half_bits: ir.Value) -> ir.Value:
    """Return the `float` for an `i16`, or for each lane of a vector of them."""
    pattern = emit.resize(half_bits, 32)
    type_, float_type = pattern.type, pattern.type.with_scalar(ir.FLOAT)
    magnitude = emit.op("and", pattern, _SIGN - 1)
    shifted = emit.op("shl", magnitude, _FLOAT.fraction_bits - _HALF.fraction_bits)
    rebias = (_FLOAT.bias - _HALF.bias) << _FLOAT.fraction_bits

    # Twice the difference of the biases turns the largest exponent into that of a `float`.
    is_finite = emit.icmp("ult", magnitude, _INFINITY)
    addend = emit.select(is_finite, number(type_, rebias), number(type_, 2 * rebias))
    normal = emit.op("add", shifted, addend)

    # A denormal gets a leading one, which is then subtracted. No `float` in this is denormal.
    leading_one = number(type_, rebias + (1 << _FLOAT.fraction_bits))
    with_one = emit.bitcast(emit.op("or", shifted, leading_one), float_type)
    difference = emit.binary("fsub", with_one, ir.constant(float_type, 2.0 ** (1 - _HALF.bias)))
    denormal = emit.bitcast(difference, type_)

    result = emit.select(emit.icmp("ult", magnitude, _SMALLEST_NORMAL), denormal, normal)
    sign = emit.op("shl", emit.op("and", pattern, _SIGN), 16)
    return emit.bitcast(emit.op("or", result, sign), float_type)


def half_bits_from_float(emit: Emitter, value: ir.Value, rounding: str) -> ir.Value:
    """Round a `float` or a `double`, or each lane of a vector, by a mode such as `rte`."""
    format_ = FloatFormat.of(value.type)
    assert format_
    pattern = format_.bitcast_to_integer(emit, value)
    type_, sign_bit = pattern.type, 1 << (format_.bits - 1)
    magnitude = emit.op("and", pattern, sign_bit - 1)
    extended, extra_bits = _with_exponent_of_half(emit, magnitude, format_)

    increment, limit = _increment_and_limit(emit, pattern, extended, extra_bits, rounding)
    rounded = emit.op("lshr", emit.op("add", extended, increment), extra_bits)
    finite = emit.intrinsic("llvm.umin", rounded, limit)

    infinity = sign_bit - (1 << format_.fraction_bits)
    is_nan = emit.icmp("ugt", magnitude, infinity)
    not_finite = emit.select(is_nan, number(type_, _QUIET_NAN), number(type_, _INFINITY))
    result = emit.select(emit.icmp("ult", magnitude, infinity), finite, not_finite)
    sign = emit.op("and", emit.op("lshr", pattern, format_.bits - 16), _SIGN)
    return emit.resize(emit.op("or", result, sign), 16)


def _with_exponent_of_half(
    emit: Emitter, magnitude: ir.Value, format_: FloatFormat
) -> tuple[ir.Value, ir.Value]:
    """Return the bits of a `half` followed by extra bits of fraction, and the number of those."""
    type_, fraction_bits = magnitude.type, format_.fraction_bits
    # This is the biased exponent of the smallest normal `half`.
    normal_exponent = format_.bias + 1 - _HALF.bias
    exponent = emit.op("lshr", magnitude, fraction_bits)
    exponent = emit.intrinsic("llvm.umax", exponent, number(type_, 1))
    exponent = emit.intrinsic("llvm.umin", exponent, number(type_, normal_exponent))
    # A smaller number is left with an exponent of 1, which is the leading one of its significand.
    rebias = emit.op("shl", emit.op("sub", exponent, 1), fraction_bits)
    extra_bits = emit.op("sub", normal_exponent + fraction_bits - _HALF.fraction_bits, exponent)
    # With this many, the significand is less than half a unit, and more would round alike.
    extra_bits = emit.intrinsic("llvm.umin", extra_bits, number(type_, fraction_bits + 2))
    return emit.op("sub", magnitude, rebias), extra_bits


def _increment_and_limit(
    emit: Emitter, pattern: ir.Value, extended: ir.Value, extra_bits: ir.Value, rounding: str
) -> tuple[ir.Value, ir.Value]:
    """Return what to add before the extra bits are dropped, and the result of an overflow."""
    type_ = pattern.type
    infinity, largest_finite = number(type_, _INFINITY), number(type_, _LARGEST_FINITE)
    if rounding == "rtz":
        return number(type_, 0), largest_finite
    almost_one = emit.op("sub", emit.op("shl", 1, extra_bits), 1)
    if rounding == "rte":
        one_if_odd = emit.op("and", emit.op("lshr", extended, extra_bits), 1)
        return emit.op("add", emit.op("lshr", almost_one, 1), one_if_odd), infinity
    is_away_from_zero = emit.icmp("slt" if rounding == "rtn" else "sge", pattern, 0)
    limit = emit.select(is_away_from_zero, infinity, largest_finite)
    return emit.select(is_away_from_zero, almost_one, 0), limit
