"""These rows run OpenCL's common functions."""

from math import copysign, isfinite, isnan

from tests.emit.values import real_functions as real
from tests.emit.values.expectations import ANY_ZERO, UNDEFINED, near
from tests.emit.values.number_types import DOUBLE, FLOAT, HALF
from tests.emit.values.real_functions import PI, extended
from tests.emit.values.rows import builtin

MODERATE = [-4.0, -1.5, 0.0, 0.25, 1.0, 2.5, 7.0]
WEIGHTS = [0.0, 0.25, 0.5, 0.875, 1.0]


def of_finite(function):
    return lambda a, b: function(a, b) if isfinite(a) and isfinite(b) else UNDEFINED


def clamp(a, low, high):
    if not low <= high:
        return UNDEFINED
    clamped = low if isnan(a) else min(max(a, low), high)
    return ANY_ZERO if clamped == 0 else clamped


def sign(a):
    if isnan(a):
        return 0.0
    return a if a == 0 else copysign(1.0, a)


def mix(a, b, weight):
    return near(a + (b - a) * weight, 1e-3)


def step(edge, a):
    return 0.0 if a < edge else 1.0


def smoothstep(low, high, a):
    if low >= high:
        return UNDEFINED
    position = min(max((a - low) / (high - low), 0), 1)
    return near(3 * position**2 - 2 * position**3, 1e-5)


def of_one_operand(type_):
    return [
        builtin("degrees", type_, [type_], extended(lambda a: a * 180 / PI), ulps=2),
        builtin("radians", type_, [type_], extended(lambda a: a * PI / 180), ulps=2),
        builtin("sign", type_, [type_], sign),
    ]


def of_several_operands(type_, other):
    """The operands of the `other` type may be scalars, which apply to every lane."""
    return [
        builtin("max", type_, [type_, other], of_finite(real.fmax)),
        builtin("min", type_, [type_, other], of_finite(real.fmin)),
        builtin("clamp", type_, [type_, other, other], clamp),
        builtin("step", type_, [other, type_], step),
        builtin("mix", type_, [type_, type_, other], mix, values=[MODERATE, MODERATE, WEIGHTS]),
        builtin("smoothstep", type_, [other, other, type_], smoothstep, values=[MODERATE] * 3),
    ]


ROWS = [
    *of_one_operand(FLOAT),
    *of_one_operand(DOUBLE.vector(2)),
    *of_one_operand(HALF),
    *of_several_operands(FLOAT, FLOAT),
    *of_several_operands(DOUBLE, DOUBLE),
    *of_several_operands(FLOAT.vector(3), FLOAT.vector(3)),
    *of_several_operands(FLOAT.vector(4), FLOAT),
]
