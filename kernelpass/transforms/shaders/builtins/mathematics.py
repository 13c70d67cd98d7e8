"""Lower the math and common functions that need no mathematics library.

library_calls.py has the others, since GLSL's functions are less accurate than OpenCL demands.
"""

from __future__ import annotations

import math

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import number
from kernelpass.transforms.shaders.arithmetic.division import FDIV_ULPS
from kernelpass.transforms.shaders.arithmetic.encoding import (
    copy_sign,
    encoding_of,
    pattern_of,
    unpack,
)
from kernelpass.transforms.shaders.arithmetic.exponents import frexp, ldexp
from kernelpass.transforms.shaders.arithmetic.fast_math import (
    allow_ulps,
    allowed_ulps,
    is_finite_math,
)
from kernelpass.transforms.shaders.arithmetic.roots import reciprocal_sqrt
from kernelpass.transforms.shaders.arithmetic.rounding import modf
from kernelpass.transforms.shaders.builtins import geometry, native
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.float_rules import (
    BINARY,
    TERNARY,
    UNARY,
    as_value,
    formula,
    function_name,
    multiply_add,
    store_result,
)
from kernelpass.transforms.shaders.operations import glsl

RULES = Table(geometry.RULES, native.RULES)

_WITH_SCALAR = "genfloat(genfloat, sgentype)"
_WITH_POINTER = "genfloat(genfloat, writable_pointer)"
# Any other function that is an intrinsic has the intrinsic's name.
_INTRINSIC_NAMES = {
    "fmax": "maxnum",
    "fmax_common": "maxnum",
    "max": "maxnum",
    "fmin": "minnum",
    "fmin_common": "minnum",
    "min": "minnum",
    "mad": "fmuladd",
}
_INT_MAX = (1 << 31) - 1


@formula(RULES, "ceil fabs floor rint round sqrt trunc", UNARY)
@formula(RULES, "copysign", BINARY)
@formula(RULES, "{,f}{max,min} __spirv_ocl_{fmax,fmin}_common", BINARY, _WITH_SCALAR)
@formula(RULES, "fma mad", TERNARY)
def _intrinsic(call: Call, *operands: ir.Value) -> ir.Value:
    name = function_name(call)
    result = call.writer.intrinsic(f"llvm.{_INTRINSIC_NAMES.get(name, name)}", *operands)
    if ulps := allowed_ulps(call.instruction):
        allow_ulps(result, ulps)
    return result


@formula(RULES, "rsqrt", UNARY)
def _rsqrt(call: Call, value: ir.Value) -> ir.Value:
    emit, type_ = call.writer, call.result_type
    if type_.scalar == ir.DOUBLE:
        return emit.binary("fdiv", 1, emit.intrinsic("llvm.sqrt", value))
    if type_.scalar == ir.HALF:
        wide = emit.cast("fpext", value, type_.with_scalar(ir.FLOAT))
        return emit.cast("fptrunc", reciprocal_sqrt(emit, wide), type_)
    if is_finite_math(call.instruction):
        return glsl(emit, "InverseSqrt", type_, value)
    return reciprocal_sqrt(emit, value)


@formula(RULES, "fmod", BINARY)
def _fmod(call: Call, dividend: ir.Value, divisor: ir.Value) -> ir.Value:
    return call.writer.binary("frem", dividend, divisor)


@formula(RULES, "__spirv_FMod", BINARY)
def _floored_remainder(call: Call, dividend: ir.Value, divisor: ir.Value) -> ir.Value:
    """Give the remainder the sign of the divisor."""
    emit = call.writer
    remainder = emit.binary("frem", dividend, divisor)
    signs = emit.op("xor", pattern_of(emit, remainder), pattern_of(emit, divisor))
    is_opposite = emit.op("and", emit.is_negative(signs), emit.fcmp("one", remainder, 0))
    floored = emit.select(is_opposite, emit.binary("fadd", remainder, divisor), remainder)
    return copy_sign(emit, floored, divisor)


@formula(RULES, "__spirv_VectorTimesScalar", _WITH_SCALAR)
def _vector_times_scalar(call: Call, vector: ir.Value, factor: ir.Value) -> ir.Value:
    return call.writer.binary("fmul", vector, factor)


@formula(RULES, "fdim", BINARY)
def _fdim(call: Call, left: ir.Value, right: ir.Value) -> ir.Value:
    emit = call.writer
    return emit.select(emit.fcmp("ole", left, right), 0, emit.binary("fsub", left, right))


@formula(RULES, "maxmag minmag", BINARY)
def _by_magnitude(call: Call, left: ir.Value, right: ir.Value) -> ir.Value:
    emit, is_maximum = call.writer, function_name(call) == "maxmag"
    predicate, intrinsic = ("ogt", "llvm.maxnum") if is_maximum else ("olt", "llvm.minnum")
    left_size, right_size = emit.intrinsic("llvm.fabs", left), emit.intrinsic("llvm.fabs", right)
    result = emit.intrinsic(intrinsic, left, right)
    result = emit.select(emit.fcmp(predicate, right_size, left_size), right, result)
    return emit.select(emit.fcmp(predicate, left_size, right_size), left, result)


@formula(RULES, "nan", "genfloat(ugentype)")
def _nan(call: Call, code: ir.Value) -> ir.Value:
    """Ignore the code, as OpenCL allows."""
    return ir.constant(call.result_type, math.nan)


@formula(RULES, "nextafter", BINARY)
def _nextafter(call: Call, start: ir.Value, goal: ir.Value) -> ir.Value:
    """Step through the bit patterns, and compare those too, so that no subnormal is flushed."""
    emit, encoding = call.writer, encoding_of(call.result_type)
    source, target = unpack(emit, start), unpack(emit, goal)
    pattern = pattern_of(emit, start)
    signs_differ = emit.op("xor", source.is_negative, target.is_negative)
    shrinks = emit.op("or", signs_differ, emit.icmp("ugt", source.magnitude, target.magnitude))
    stepped = emit.op("add", pattern, emit.select(shrinks, number(pattern.type, -1), 1))
    smallest = emit.op("or", emit.op("and", pattern_of(emit, goal), encoding.sign_bit), 1)
    result = emit.bitcast(emit.select(source.is_zero, smallest, stepped), start.type)

    are_zeros = emit.op("and", source.is_zero, target.is_zero)
    are_equal = emit.op("or", are_zeros, emit.icmp("eq", pattern, pattern_of(emit, goal)))
    result = emit.select(emit.op("or", are_equal, target.is_nan), goal, result)
    return emit.select(source.is_nan, start, result)


@formula(RULES, "ldexp", "genfloat(genfloat, intn)", "genfloat(genfloat, int)")
def _ldexp(call: Call, value: ir.Value, scale: ir.Value) -> ir.Value:
    return ldexp(call.writer, value, scale)


@formula(RULES, "ilogb", "intn(genfloat)")
def _ilogb(call: Call, value: ir.Value) -> ir.Value:
    """Return clang's `FP_ILOGB0` for a zero, and its `FP_ILOGBNAN` for a NaN."""
    emit, parts = call.writer, unpack(call.writer, value)
    exponent = emit.select(parts.is_finite, parts.exponent, _INT_MAX)
    return emit.select(parts.is_zero, -_INT_MAX - 1, exponent)


@formula(RULES, "logb", UNARY)
def _logb(call: Call, value: ir.Value) -> ir.Value:
    emit, parts = call.writer, unpack(call.writer, value)
    exponent = emit.cast("sitofp", parts.exponent, value.type)
    exponent = emit.select(parts.is_finite, exponent, emit.intrinsic("llvm.fabs", value))
    return emit.select(parts.is_zero, -math.inf, exponent)


@formula(RULES, "frexp modf", _WITH_POINTER)
def _with_second_result(call: Call, value: ir.Value, pointer: ir.Value) -> ir.Value:
    split = frexp if function_name(call) == "frexp" else modf
    first, second = split(call.writer, value)
    store_result(call.writer, second, pointer)
    return first


@formula(RULES, "fract", _WITH_POINTER)
def _fract(call: Call, value: ir.Value, pointer: ir.Value) -> ir.Value:
    emit = call.writer
    whole = emit.intrinsic("llvm.floor", value)
    store_result(emit, whole, pointer)
    # The difference rounds to one for a tiny negative number.
    below_one = 1 - 2.0 ** -encoding_of(value.type).precision
    fraction: ir.Value = emit.binary("fsub", value, whole)
    fraction = emit.select(emit.fcmp("ogt", fraction, below_one), below_one, fraction)
    is_infinite = emit.fcmp("oeq", emit.intrinsic("llvm.fabs", value), math.inf)
    keeps_sign = emit.op("or", is_infinite, emit.fcmp("oeq", value, 0))
    return emit.select(keeps_sign, copy_sign(emit, ir.zero(value.type), value), fraction)


@formula(RULES, "clamp __spirv_ocl_fclamp", TERNARY, "genfloat(genfloat, sgentype, sgentype)")
def _clamp(call: Call, value: ir.Value, low: ir.Value, high: ir.Value) -> ir.Value:
    emit = call.writer
    return emit.intrinsic("llvm.minnum", emit.intrinsic("llvm.maxnum", value, low), high)


@formula(RULES, "degrees radians", UNARY)
def _change_angle_unit(call: Call, angle: ir.Value) -> ir.Value:
    factor = math.degrees(1) if function_name(call) == "degrees" else math.radians(1)
    return call.writer.binary("fmul", angle, as_value(factor, angle.type))


@formula(RULES, "mix", TERNARY, "genfloat(genfloat, genfloat, sgentype)")
def _mix(call: Call, start: ir.Value, end: ir.Value, weight: ir.Value) -> ir.Value:
    return multiply_add(call.writer, call.writer.binary("fsub", end, start), weight, start)


@formula(RULES, "sign", UNARY)
def _sign(call: Call, value: ir.Value) -> ir.Value:
    emit = call.writer
    one = copy_sign(emit, as_value(1, value.type), value)
    zero = emit.select(emit.fcmp("oeq", value, 0), copy_sign(emit, ir.zero(value.type), value), 0)
    return emit.select(emit.fcmp("one", value, 0), one, zero)


@formula(RULES, "step", BINARY, "genfloat(sgentype, genfloat)")
def _step(call: Call, edge: ir.Value, value: ir.Value) -> ir.Value:
    return call.writer.select(call.writer.fcmp("olt", value, edge), ir.zero(value.type), 1)


@formula(RULES, "smoothstep", TERNARY, "genfloat(sgentype, sgentype, genfloat)")
def _smoothstep(call: Call, low: ir.Value, high: ir.Value, value: ir.Value) -> ir.Value:
    emit, type_ = call.writer, call.result_type
    ratio = emit.binary("fdiv", emit.binary("fsub", value, low), emit.binary("fsub", high, low))
    if type_.scalar == ir.FLOAT:
        allow_ulps(ratio, FDIV_ULPS)
    position = _clamp(call, ratio, ir.zero(type_), as_value(1, type_))
    square = emit.binary("fmul", position, position)
    return emit.binary("fmul", square, multiply_add(emit, position, -2, 3))
