"""What a reference may return for one lane, and whether a device's result agrees with it.

A plain number is the exact result. An integer wraps to its type. A float is rounded to nearest, and
must match in the sign of a zero but not in the payload of a NaN.
"""

import math
from dataclasses import dataclass

from tests.emit.values.number_types import Float, as_fraction, is_finite

# A reference returns this where the result is poison or undefined, and those operands are not run.
UNDEFINED = None


@dataclass(frozen=True)
class Between:
    low: float
    high: float

    def __contains__(self, actual):
        return self.low <= actual <= self.high


class OneOf:
    def __init__(self, *choices):
        self.choices = choices

    def __contains__(self, actual):
        return any(agrees(actual, choice) for choice in self.choices)

    def __repr__(self):
        return " or ".join(map(repr, self.choices))


ANY_ZERO = Between(0.0, 0.0)
ANY_INTEGER = Between(-math.inf, math.inf)
# OpenCL C promises no more of the true result of a vote.
NONZERO = OneOf(Between(-math.inf, -1), Between(1, math.inf))


def near(exact, tolerance):
    return Between(exact - tolerance, exact + tolerance)


def may_be_flushed(exact, type_):
    """Only doubles must keep subnormal results."""
    if not isinstance(type_, Float) or type_.bits == 64 or isinstance(exact, Between | OneOf):
        return False
    return 0 < abs(exact) < type_.min_normal


def expectation(exact, type_, ulps=0):
    """Turn what the reference returned into what a lane of this type may hold."""
    if isinstance(exact, Between):
        return exact
    if isinstance(exact, OneOf):
        return OneOf(*(expectation(choice, type_, ulps) for choice in exact.choices))
    if not isinstance(type_, Float):
        return type_.wrap(int(exact))
    rounded = type_.round(exact)
    if ulps == 0 or exact == 0 or not is_finite(rounded):
        return rounded
    fraction = as_fraction(exact)
    tolerance = as_fraction(ulps) * type_.ulp(fraction)
    low = type_.round(fraction - tolerance, "rtp")
    high = type_.round(fraction + tolerance, "rtn")
    return Between(low, high)


def agrees(actual, expected):
    if isinstance(expected, int):
        return actual == expected
    if isinstance(expected, tuple):
        return all(map(agrees, actual, expected))
    if not isinstance(expected, float):
        return actual in expected
    if math.isnan(expected):
        return math.isnan(actual)
    return actual == expected and math.copysign(1, actual) == math.copysign(1, expected)
