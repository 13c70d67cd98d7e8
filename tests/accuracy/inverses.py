"""The rows for the inverse trigonometric functions, the hyperbolic functions and `cbrt`."""

import numpy as np
from mpmath import mp

from tests.accuracy.elementary import PI, REALS
from tests.accuracy.measuring import Function

UP_TO_ONE = [
    lambda s: s.uniform(-1, 1),
    lambda s: s.exponents(-60, 0),
    lambda s: s.around([-1, -0.5, 0.5, 1]),
]
SLOPES = [
    lambda s: s.uniform(-3, 3),
    lambda s: s.exponents(-60, 60),
    lambda s: s.around([-1, 1, 2.0**100, s.info.smallest_normal]),
]


def with_slopes(abscissas, slopes):
    def draw(s):
        x = abscissas(s)
        return x * slopes(s), x

    return draw


POINTS = [
    lambda s: (s.uniform(-3, 3), s.uniform(-3, 3)),
    *(with_slopes(lambda s: s.any(), slopes) for slopes in SLOPES),
    lambda s: (s.around(s.info.max), -s.around(s.info.max)),
    lambda s: (s.around(s.info.smallest_normal), s.uniform(-1, 1)),
]
HYPERBOLIC = [
    lambda s: s.uniform(-2, 2),
    lambda s: s.uniform(-s.info.nmant, s.info.nmant),
    lambda s: s.uniform(-1.05 * s.log_max, 1.05 * s.log_max),
    lambda s: s.exponents(-60, 0),
    lambda s: s.around(s.log_max + np.log(2)),
    lambda s: s.around(s.integers(-20, 20) * np.log(2) / 2),
]
AREAS = [
    lambda s: s.uniform(-3, 3),
    lambda s: s.uniform(1, 1.2),
    lambda s: s.exponents(-40, 70),
    lambda s: s.around([1, 2.0**14, 2.0**28, s.info.max]),
]
CUBES = [lambda s: s.uniform(-8, 8), lambda s: s.around(s.integers(-200, 200) ** 3)]


def with_half_turns(name, bounds, screen, exact, *others):
    """Return the rows for a function, and for its form that divides by pi."""
    return [
        Function(name, bounds[0], screen, exact, *others),
        Function(
            f"{name}pi",
            bounds[1],
            lambda *operands: screen(*operands) / PI,
            lambda *operands: exact(*operands) / mp.pi,
            *others,
        ),
    ]


FUNCTIONS = [
    *with_half_turns("asin", (4, 5), np.arcsin, mp.asin, UP_TO_ONE),
    *with_half_turns("acos", (4, 5), np.arccos, mp.acos, UP_TO_ONE),
    *with_half_turns("atan", (5, 5), np.arctan, mp.atan, SLOPES),
    *with_half_turns("atan2", (6, 6), np.arctan2, mp.atan2, POINTS, REALS),
    Function("sinh", 4, np.sinh, mp.sinh, HYPERBOLIC),
    Function("cosh", 4, np.cosh, mp.cosh, HYPERBOLIC),
    Function("tanh", 5, np.tanh, mp.tanh, HYPERBOLIC),
    Function("asinh", 4, np.arcsinh, mp.asinh, AREAS),
    Function("acosh", 4, np.arccosh, mp.acosh, AREAS),
    Function("atanh", 5, np.arctanh, mp.atanh, UP_TO_ONE),
    Function("cbrt", 2, np.cbrt, lambda x: mp.sign(x) * mp.cbrt(abs(x)), CUBES),
]
