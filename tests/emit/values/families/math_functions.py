"""These rows run OpenCL's math functions."""

import math
from fractions import Fraction
from math import copysign, inf, isfinite, isinf, isnan, nan

import numpy as np

from tests.emit.values import real_functions as real
from tests.emit.values.expectations import UNDEFINED, near
from tests.emit.values.number_types import DOUBLE, FLOAT, HALF, INT
from tests.emit.values.real_functions import EXPONENTS, PI, extended, unary_values
from tests.emit.values.rows import builtin, opencl


def tgamma(a):
    if a == 0:
        return copysign(inf, a)
    if a < 0 and (isinf(a) or a == int(a)):
        return nan
    return inf if a > 172 else math.gamma(a)


def lgamma(a):
    """The specification gives no bound, so this one only tells the function from the others."""
    if not abs(a) < 1000 or (a <= 0 and a == int(a)):
        return UNDEFINED
    return near(math.lgamma(a), 1e-3)


def lgamma_r(a):
    logarithm = lgamma(a)
    return UNDEFINED if logarithm is UNDEFINED else (logarithm, copysign(1, tgamma(a)))


def logb(a):
    if a == 0:
        return -inf
    return math.frexp(a)[1] - 1 if isfinite(a) else abs(a)


def ilogb(a):
    """The results for zero and NaN are the implementation's choice."""
    if a == 0 or isnan(a):
        return UNDEFINED
    return INT.max if isinf(a) else logb(a)


def fdim(a, b):
    return 0.0 if a <= b else a - b


def maxmag(a, b):
    if abs(a) > abs(b):
        return a
    return b if abs(b) > abs(a) else real.fmax(a, b)


def minmag(a, b):
    if abs(a) < abs(b):
        return a
    return b if abs(b) < abs(a) else real.fmin(a, b)


def remainder(a, b):
    return nan if isinf(a) or b == 0 else math.remainder(a, b)


def remquo(a, b):
    """OpenCL asks for the low seven bits of the quotient, so the quotients here are small."""
    if not isfinite(a) or not isfinite(b) or b == 0 or abs(a / b) > 127:
        return UNDEFINED
    return math.remainder(a, b), round(Fraction(a) / Fraction(b))


def powr(a, b):
    is_indeterminate = (a in (0, inf) and b == 0) or (a == 1 and isinf(b))
    if a < 0 or isnan(a) or isnan(b) or is_indeterminate:
        return nan
    return extended(np.power)(abs(a), b)


def rootn(a, n):
    if n == 0 or (a < 0 and n % 2 == 0):
        return nan
    root = np.power(np.longdouble(abs(a)), 1 / np.longdouble(n))
    return np.copysign(root, a) if n % 2 else root


def rsqrt(a):
    return 1 / np.sqrt(np.longdouble(a))


# A row has a name, a reference and the bounds in ulps for float and double, and for half.
UNARY = [
    ("acos", extended(np.arccos), 4, 2),
    ("acosh", extended(np.arccosh), 4, 2),
    ("acospi", extended(lambda a: np.arccos(a) / PI), 5, 2),
    ("asin", extended(np.arcsin), 4, 2),
    ("asinh", extended(np.arcsinh), 4, 2),
    ("asinpi", extended(lambda a: np.arcsin(a) / PI), 5, 2),
    ("atan", extended(np.arctan), 5, 2),
    ("atanh", extended(np.arctanh), 5, 2),
    ("atanpi", extended(lambda a: np.arctan(a) / PI), 5, 2),
    ("cbrt", extended(np.cbrt), 2, 2),
    ("ceil", np.ceil, 0, 0),
    ("cos", extended(np.cos), 4, 2),
    ("cosh", extended(np.cosh), 4, 2),
    ("cospi", real.cospi, 4, 2),
    ("erf", math.erf, 16, 4),
    ("erfc", math.erfc, 16, 4),
    ("exp", extended(np.exp), 3, 2),
    ("exp2", extended(np.exp2), 3, 2),
    ("exp10", real.exp10, 3, 2),
    ("expm1", extended(np.expm1), 3, 2),
    ("fabs", abs, 0, 0),
    ("floor", np.floor, 0, 0),
    ("log", extended(np.log), 3, 2),
    ("log2", extended(np.log2), 3, 2),
    ("log10", extended(np.log10), 3, 2),
    ("log1p", extended(np.log1p), 2, 2),
    ("logb", logb, 0, 0),
    ("rint", np.rint, 0, 0),
    ("round", real.round_half_away, 0, 0),
    ("rsqrt", rsqrt, 2, 1),
    ("sin", extended(np.sin), 4, 2),
    ("sinh", extended(np.sinh), 4, 2),
    ("sinpi", real.sinpi, 4, 2),
    ("tan", extended(np.tan), 5, 2),
    ("tanh", extended(np.tanh), 5, 2),
    ("tanpi", real.tanpi, 6, 2),
    ("tgamma", tgamma, 16, 4),
    ("trunc", np.trunc, 0, 0),
]
BINARY = [
    ("atan2", extended(np.arctan2), 6, 2),
    ("atan2pi", extended(lambda a, b: np.arctan2(a, b) / PI), 6, 2),
    ("copysign", copysign, 0, 0),
    ("fdim", fdim, 0, 0),
    ("fmax", real.fmax, 0, 0),
    ("fmin", real.fmin, 0, 0),
    ("fmod", real.fmod, 0, 0),
    ("hypot", extended(np.hypot), 4, 2),
    ("maxmag", maxmag, 0, 0),
    ("minmag", minmag, 0, 0),
    ("pow", extended(np.power), 16, 4),
    ("powr", powr, 16, 4),
    ("remainder", remainder, 0, 0),
]
# These functions have a `half_` form and a `native_` form.
REDUCED_PRECISION = [
    ("cos", 1, math.cos),
    ("divide", 2, real.divide),
    ("exp", 1, math.exp),
    ("exp2", 1, np.exp2),
    ("exp10", 1, real.exp10),
    ("log", 1, math.log),
    ("log2", 1, math.log2),
    ("log10", 1, math.log10),
    ("powr", 2, powr),
    ("recip", 1, lambda a: 1 / a),
    ("rsqrt", 1, rsqrt),
    ("sin", 1, math.sin),
    ("sqrt", 1, math.sqrt),
    ("tan", 1, math.tan),
]


def tabulated(type_):
    rows = []
    for name, reference, ulps, half_ulps in UNARY:
        bound = half_ulps if type_.scalar == HALF else ulps
        values = [unary_values(type_)]
        rows.append(builtin(name, type_, [type_], reference, ulps=bound, values=values))
    for name, reference, ulps, half_ulps in BINARY:
        bound = half_ulps if type_.scalar == HALF else ulps
        rows.append(builtin(name, type_, [type_, type_], reference, ulps=bound))
    return rows


def irregular(type_):
    """These functions have other signatures, or references that depend on the type."""
    ints, unary, exponents = INT.shaped_like(type_), [unary_values(type_)], [None, EXPONENTS]
    sqrt_ulps = 3 if type_.scalar == FLOAT else 0
    three, fma_values = [type_] * 3, real.fma_values(type_)

    def nextafter(a, b):
        scalar = np.dtype(f"float{type_.bits}").type
        return float(np.nextafter(scalar(a), scalar(b)))

    return [
        builtin("sqrt", type_, [type_], np.sqrt, ulps=sqrt_ulps, values=unary),
        builtin("lgamma", type_, [type_], lgamma, values=unary),
        builtin("ilogb", ints, [type_], ilogb, values=unary),
        builtin("nan", type_, [type_.unsigned], lambda code: nan),
        builtin("nextafter", type_, [type_, type_], nextafter),
        builtin("fma", type_, three, real.fma, values=fma_values),
        builtin("mad", type_, three, real.fused_or_not(type_), values=fma_values),
        builtin("ldexp", type_, [type_, ints], real.ldexp, values=exponents),
        builtin("pown", type_, [type_, ints], extended(np.power), ulps=16, values=exponents),
        builtin("rootn", type_, [type_, ints], rootn, ulps=16, values=exponents),
    ]


def with_second_result(type_):
    ints, unary = INT.shaped_like(type_), [unary_values(type_)]

    def fract(a):
        if not isfinite(a) or a == 0:
            return (a if isnan(a) else copysign(0, a)), a
        below_one = 1 - type_.epsilon / 2
        return min(type_.round(a - math.floor(a)), below_one), np.floor(a)

    def row(name, second, reference, **options):
        code = f"r = {name}(a, &s);"
        return opencl(name, code, [type_, second], [type_], reference, values=unary, **options)

    return [
        row("fract", type_, fract),
        row("modf", type_, math.modf),
        row("sincos", type_, real.sincos, ulps=4),
        row("frexp", ints, math.frexp),
        row("lgamma_r", ints, lgamma_r),
        opencl("remquo", "r = remquo(a, b, &s);", [type_, ints], [type_, type_], remquo),
    ]


def with_scalar_operand(type_):
    return [
        builtin("fmax", type_, [type_, type_.scalar], real.fmax),
        builtin("fmin", type_, [type_, type_.scalar], real.fmin),
        builtin("ldexp", type_, [type_, INT], real.ldexp, values=[None, EXPONENTS]),
    ]


def reduced_precision(type_):
    """A `native_` function has no bound, so it is held to that of the `half_` function."""
    moderate = [0.25, 0.75, 1.25, 2.5, 4.0]
    rows = []
    for name, count, reference in REDUCED_PRECISION:
        for prefix in ("half_", "native_"):
            operands, values = [type_] * count, [moderate] * count
            rows.append(
                builtin(prefix + name, type_, operands, reference, ulps=8192, values=values)
            )
    return rows


ROWS = [
    *tabulated(FLOAT),
    *irregular(FLOAT),
    *with_second_result(FLOAT),
    *reduced_precision(FLOAT),
    *tabulated(DOUBLE),
    *irregular(DOUBLE),
    *with_second_result(DOUBLE),
    *tabulated(HALF),
    *irregular(FLOAT.vector(2)),
    *with_second_result(FLOAT.vector(2)),
    *with_scalar_operand(FLOAT.vector(4)),
]
