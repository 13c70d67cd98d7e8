"""These references for floating-point functions serve LLVM's intrinsics and OpenCL's built-ins.

Inexact functions compute in NumPy's `longdouble`, which has the special cases of C's Annex F.
"""

import math
from fractions import Fraction
from math import copysign, inf, isfinite, isinf, isnan, nan

import numpy as np

from tests.emit.values.edge_values import edge_values
from tests.emit.values.expectations import ANY_INTEGER, ANY_ZERO, UNDEFINED, OneOf
from tests.emit.values.number_types import is_finite

PI = 4 * np.arctan(np.longdouble(1))
EXPONENTS = [0, 1, 2, 3, -1, -2, 5, -7, 40]


def extended(function):
    """Make a NumPy function compute in extended precision."""
    return lambda *numbers: function(*map(np.longdouble, numbers))


def unary_values(type_):
    """A function of one operand has room for more values, such as ties and large angles."""
    below_half = 0.5 - type_.epsilon / 4
    more = [-0.5, 1.5, -2.5, 3.5, below_half, -0.3, 0.9, 2.0, 10.0, 1e-3, 30000.5, -type_.max]
    return edge_values(type_.scalar) + [type_.round(number) for number in more]


def divide(a, b):
    return float(np.divide(a, b))


def fmod(a, b):
    return float(np.fmod(a, b))


def fma(a, b, c):
    if not isfinite(a) or not isfinite(b):
        return a * b + c
    if not isfinite(c):
        return c
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    # Only the sum of floats has the sign of a zero.
    return exact or a * b + c


def fused_or_not(type_):
    def reference(a, b, c):
        product = fma(a, b, -0.0)
        if not is_finite(product) or 0 < abs(product) < type_.min_normal:
            return UNDEFINED
        return OneOf(fma(a, b, c), type_.round(product) + c)

    return reference


def fma_values(type_):
    """The square of the first value loses its last bit, unless the addition is fused."""
    above_one = 1 + type_.epsilon
    factors = [above_one, -0.0, 2.5, type_.round(-7.3), type_.max, inf]
    return [factors, factors, [-1 - 2 * type_.epsilon, 0.0, -0.0, 3.0, -type_.max, nan]]


def round_half_away(a):
    if not isfinite(a):
        return a
    return copysign(math.floor(abs(Fraction(a)) + Fraction(1, 2)), a)


def ignoring_nan(choose):
    """Make `fmax` or `fmin`, which may return either of two zeros."""

    def reference(a, b):
        if isnan(a):
            return b
        if isnan(b):
            return a
        return ANY_ZERO if a == b == 0 else choose(a, b)

    return reference


fmax = ignoring_nan(max)
fmin = ignoring_nan(min)


def in_total_order(a):
    """This sort key puts -0 before +0."""
    return a, copysign(1, a)


def maximum(a, b):
    return nan if isnan(a) or isnan(b) else max(a, b, key=in_total_order)


def minimum(a, b):
    return nan if isnan(a) or isnan(b) else min(a, b, key=in_total_order)


def maximumnum(a, b):
    return fmax(a, b) if isnan(a) or isnan(b) else maximum(a, b)


def minimumnum(a, b):
    return fmin(a, b) if isnan(a) or isnan(b) else minimum(a, b)


def ldexp(a, exponent):
    if a == 0 or not isfinite(a):
        return a
    return Fraction(a) * Fraction(2) ** exponent


def frexp(a):
    """LLVM leaves the exponent of an infinity or a NaN unspecified."""
    return math.frexp(a) if isfinite(a) else (a, ANY_INTEGER)


def exp10(a):
    return np.power(np.longdouble(10), np.longdouble(a))


def sincos(a):
    return np.sin(np.longdouble(a)), np.cos(np.longdouble(a))


def sinpi(a):
    if isinf(a) or isnan(a):
        return nan
    if a == int(a):
        return copysign(0, a)
    nearest = round(a)
    sign = -1 if nearest % 2 else 1
    return sign * np.sin(PI * (a - nearest))


def cospi(a):
    if isinf(a) or isnan(a):
        return nan
    nearest = round(a)
    if abs(a - nearest) == 0.5:
        return 0.0
    sign = -1 if nearest % 2 else 1
    return sign * np.sin(PI * (0.5 - np.longdouble(abs(a - nearest))))


def tanpi(a):
    return np.divide(sinpi(a), cospi(a))
