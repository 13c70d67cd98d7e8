"""The rows for the exponentials, the logarithms, the powers and the trigonometric functions."""

import numpy as np
from mpmath import mp

from tests.accuracy.arguments import nearest_to_quarter_turns
from tests.accuracy.measuring import Function

PI = 4 * np.arctan(np.longdouble(1))


def exponents_for(base):
    """Cover the range, its edges, tiny numbers, and the points where the reduction changes."""
    unit = np.log(base)
    return [
        lambda s: s.uniform(1.2 * s.log_min / unit, 1.05 * s.log_max / unit),
        lambda s: s.uniform(-2, 2),
        lambda s: s.exponents(-60, 0),
        lambda s: s.around(np.array([s.log_min, s.log_max]) / unit),
        lambda s: s.around(s.integers(-60, 60) * np.log(2) / 2 / unit),
    ]


POSITIVE = [
    lambda s: s.positive(),
    lambda s: s.uniform(0.3, 3),
    lambda s: s.around(1),
    lambda s: s.around([0.75, 1.5, 2, 10, s.info.smallest_normal, s.info.max]),
]
ABOVE_MINUS_ONE = [
    lambda s: s.uniform(-1, 3),
    lambda s: s.exponents(-60, 60),
    lambda s: s.around([-1, -0.25, 0.5, 2, s.info.max]),
]
ANGLES = [
    lambda s: s.uniform(-7, 7),
    lambda s: s.exponents(-30, 40),
    lambda s: s.around(np.rint(s.exponents(0, 23)) * PI / 4),
    lambda s: s.around(nearest_to_quarter_turns(s.type)),
]
HALF_TURNS = [
    lambda s: s.uniform(-2, 2),
    lambda s: s.exponents(-30, s.info.nmant + 4),
    lambda s: s.around(np.rint(s.exponents(0, s.info.nmant + 4)) / 4),
]


def with_exponents(bases, whole=False):
    """Pair the bases with exponents for which the powers span the range, and crowd at its ends."""

    def draw(s):
        x = bases(s).astype(s.type)
        ends = s.around([s.log_min, s.log_max])
        logarithms = np.where(s.signs() > 0, ends, s.uniform(1.1 * s.log_min, 1.05 * s.log_max))
        y = np.nan_to_num(logarithms / np.log(np.abs(x.astype(float))))
        return x, np.clip(np.rint(y), -(2**31), 2**31 - 1) if whole else y

    return draw


BASES = [lambda s: s.positive(), lambda s: s.uniform(0.5, 2), lambda s: s.around([1, 2**0.5])]
REAL_POWERS = [*map(with_exponents, BASES), lambda s: (s.uniform(0, 10), s.uniform(-10, 10))]
WHOLE_POWERS = [
    with_exponents(lambda s: s.uniform(-3, 3), whole=True),
    with_exponents(lambda s: s.around([1, -1, 2**0.5]), whole=True),
    lambda s: (s.uniform(-10, 10), s.integers(-10, 10)),
]


def powr(x, y):
    is_indeterminate = (y == 0) & ((x == 0) | np.isinf(x)) | (x == 1) & np.isinf(y)
    return np.where(is_indeterminate | ~(x >= 0) | np.isnan(y), np.nan, np.power(np.abs(x), y))


def rootn(x, n):
    root = np.power(np.abs(x), 1 / n)
    return np.where(n % 2 == 1, np.copysign(root, x), np.where((n == 0) | (x < 0), np.nan, root))


def sinpi(x):
    whole = np.rint(x)
    result = np.sin(PI * (x - whole)) * (1 - 2 * (whole % 2))
    return np.where(result == 0, np.copysign(0, x), result)


def cospi(x):
    return sinpi(0.5 - np.abs(x - 2 * np.rint(x / 2)))


def tanpi(x):
    return sinpi(x) / cospi(x)


REALS, WITH_INT = ("real", "real"), ("real", "int")
FUNCTIONS = [
    Function("exp", 3, np.exp, mp.exp, exponents_for(np.e)),
    Function("exp2", 3, np.exp2, lambda x: 2**x, exponents_for(2)),
    Function("exp10", 3, lambda x: np.power(10, x), lambda x: 10**x, exponents_for(10)),
    Function("expm1", 3, np.expm1, mp.expm1, exponents_for(np.e)),
    Function("log", 3, np.log, mp.log, POSITIVE),
    Function("log2", 3, np.log2, lambda x: mp.log(x, 2), POSITIVE),
    Function("log10", 3, np.log10, mp.log10, POSITIVE),
    Function("log1p", 2, np.log1p, mp.log1p, ABOVE_MINUS_ONE),
    Function("pow", 16, np.power, mp.power, REAL_POWERS + WHOLE_POWERS, REALS),
    Function("powr", 16, powr, mp.power, REAL_POWERS, REALS),
    Function("pown", 16, np.power, mp.power, WHOLE_POWERS, WITH_INT),
    Function(
        "rootn",
        16,
        rootn,
        lambda x, n: mp.sign(x) * abs(x) ** (1 / n),
        [lambda s: (s.any(), s.integers(-9, 9))],
        WITH_INT,
        screen_error=0.3,  # The screen rounds 1 / n.
    ),
    Function("sin", 4, np.sin, mp.sin, ANGLES),
    Function("cos", 4, np.cos, mp.cos, ANGLES),
    Function("tan", 5, np.tan, mp.tan, ANGLES),
    Function(
        "sincos",
        4,
        lambda x, n: np.where(n % 2, np.cos(x), np.sin(x)),
        lambda x, n: mp.cos(x) if n % 2 else mp.sin(x),
        [lambda s, angles=angles: (angles(s), s.integers(0, 1)) for angles in ANGLES],
        WITH_INT,
        "(x = sincos(x, &other), y & 1 ? other : x)",
    ),
    Function("sinpi", 4, sinpi, mp.sinpi, HALF_TURNS),
    Function("cospi", 4, cospi, mp.cospi, HALF_TURNS),
    Function("tanpi", 6, tanpi, lambda x: mp.sinpi(x) / mp.cospi(x), HALF_TURNS),
]
