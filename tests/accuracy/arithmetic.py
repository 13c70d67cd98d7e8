"""The rows for division, the roots, the remainders, `fma` and the functions that never round."""

import math
from fractions import Fraction

import numpy as np
from mpmath import mp

from tests.accuracy.c_library import long_double_function
from tests.accuracy.elementary import POSITIVE, REALS, WITH_INT
from tests.accuracy.measuring import CORRECTLY_ROUNDED, Function

THREE_REALS = ("real",) * 3


def with_ratios(ratios):
    """Pair numbers of any size so that x / y is about a ratio."""

    def draw(s):
        y = s.any()
        return y * ratios(s), y

    return draw


PAIRS = [
    lambda s: (s.uniform(-4, 4), s.uniform(-4, 4)),
    with_ratios(lambda s: s.exponents(-30, 30)),
    lambda s: (s.any(), s.around([s.info.max, s.info.max / 4, s.info.smallest_normal])),
]
MULTIPLES = [
    *PAIRS,
    with_ratios(lambda s: s.integers(-600, 600) / 2),
    lambda s: (s.integers(-2000, 2000), s.integers(-20, 20)),
]
NEAR_INTEGERS = [
    lambda s: s.exponents(-3, s.info.nmant + 3),
    lambda s: s.around(np.rint(s.exponents(-2, s.info.nmant + 3)) / 2),
]


def cancelling_product(s):
    x, y = s.any(), s.exponents(-20, 20).astype(s.type)
    return x, y, -(x * y)


def overlapping_product(s):
    x, y = s.any(), s.exponents(-20, 20)
    return x, y, x * y * s.exponents(-2 * s.info.nmant, 2 * s.info.nmant)


remainder = long_double_function("remainder")


def low_bits_of_quotient(x, y):
    """Taking away a multiple of 128 y changes neither those bits, nor the side of a tie."""
    rest = np.fmod(np.abs(x), 128 * np.abs(y))
    quotient = np.rint((rest - remainder(np.abs(x), np.abs(y))) / np.abs(y)) % 128
    return np.nan_to_num(np.where((x < 0) != (y < 0), -quotient, quotient)) + 0


def exact_low_bits(x, y):
    quotient = round(Fraction(float(x)) / Fraction(float(y)))
    return math.copysign(abs(quotient) % 128, quotient > 0 or -1)


def exact_row(name, screen, hard=(), operands=("real",), expression="", unit=None):
    """Return the row of a function whose screen does not round, and so needs no second opinion."""
    return Function(name, 0, screen, None, hard, operands, expression, unit=unit)


def round_half_away(x):
    return np.copysign(np.trunc(np.abs(x) + 0.5), x)


def logb(x):
    exponent = np.where(np.isfinite(x), np.frexp(x)[1] - 1, np.abs(x))
    return np.where(x == 0, -np.inf, exponent)


def by_magnitude(compare, otherwise):
    def choose(x, y):
        unless_x = np.where(compare(np.abs(y), np.abs(x)), y, otherwise(x, y))
        return np.where(compare(np.abs(x), np.abs(y)), x, unless_x)

    return choose


def unless_two_zeros(info, x, y):
    """Either zero may be the larger one, and a device may take a subnormal number for a zero."""
    return np.where(np.maximum(np.abs(x), np.abs(y)) < info.smallest_normal, np.inf, 0)


def fract(x):
    keeps_sign = np.isinf(x) | (x == 0)
    return np.where(keeps_sign, np.copysign(0, x), x - np.floor(x))


def unit_of_fract(info, x):
    """The result for a tiny negative number stays an ulp below one, and so does not round up."""
    return np.where((x < 0) & (x >= -info.eps / 4), info.eps, 0)


REMAINDERS = [
    Function(
        "remquo_quotient",
        0,
        low_bits_of_quotient,
        exact_low_bits,
        MULTIPLES,
        REALS,
        "(remquo(x, y, &whole), whole)",
    ),
    exact_row("remainder", remainder, MULTIPLES, REALS),
    exact_row("fmod", np.fmod, MULTIPLES, REALS),
]
ROUNDED = {"half": CORRECTLY_ROUNDED, "double": CORRECTLY_ROUNDED}
FUNCTIONS = [
    Function("divide", 2.5, np.divide, mp.fdiv, PAIRS, REALS, "x / y", other_bounds=ROUNDED),
    Function("sqrt", 3, np.sqrt, mp.sqrt, POSITIVE, other_bounds=ROUNDED),
    Function(
        "rsqrt",
        2,
        lambda x: 1 / np.sqrt(x),
        lambda x: 1 / mp.sqrt(x),
        POSITIVE,
        other_bounds={"half": 1},
    ),
    Function(
        "hypot", 4, np.hypot, mp.hypot, [*PAIRS, lambda s: (s.any(), np.zeros(s.size))], REALS
    ),
    Function(
        "fma",
        CORRECTLY_ROUNDED,
        long_double_function("fma"),
        lambda x, y, z: x * y + z,
        [cancelling_product, overlapping_product],
        THREE_REALS,
    ),
    *REMAINDERS,
    exact_row("trunc", np.trunc, NEAR_INTEGERS),
    exact_row("rint", np.rint, NEAR_INTEGERS),
    exact_row("round", round_half_away, NEAR_INTEGERS),
]
# Only the benchmark runs these, since tests/emit/values covers them well.
SIMPLE_FUNCTIONS = [
    Function(
        "fdim",
        CORRECTLY_ROUNDED,
        lambda x, y: np.where(x <= y, 0, x - y),
        lambda x, y: x - y,
        PAIRS,
        REALS,
    ),
    Function(
        "fract",
        CORRECTLY_ROUNDED,
        fract,
        mp.frac,
        NEAR_INTEGERS,
        expression="fract(x, &other)",
        unit=unit_of_fract,
    ),
    Function(
        "ldexp",
        CORRECTLY_ROUNDED,
        lambda x, n: np.ldexp(x, np.clip(n, -5000, 5000).astype(int)),
        lambda x, n: mp.ldexp(x, max(-5000, min(int(n), 5000))),
        [lambda s: (s.any(), s.integers(-2 * s.info.maxexp, 2 * s.info.maxexp))],
        WITH_INT,
    ),
    exact_row("ceil", np.ceil, NEAR_INTEGERS),
    exact_row("floor", np.floor, NEAR_INTEGERS),
    exact_row("modf", lambda x: np.modf(x)[0], NEAR_INTEGERS, expression="modf(x, &other)"),
    exact_row("frexp", lambda x: np.frexp(x)[0], POSITIVE, expression="frexp(x, &whole)"),
    exact_row("logb", logb, POSITIVE),
    exact_row("fabs", np.abs),
    exact_row("copysign", np.copysign, PAIRS, REALS),
    exact_row("fmax", np.fmax, PAIRS, REALS, unit=unless_two_zeros),
    exact_row("fmin", np.fmin, PAIRS, REALS, unit=unless_two_zeros),
    exact_row("maxmag", by_magnitude(np.greater, np.fmax), PAIRS, REALS, unit=unless_two_zeros),
    exact_row("minmag", by_magnitude(np.less, np.fmin), PAIRS, REALS, unit=unless_two_zeros),
    exact_row("sign", lambda x: np.where(x == 0, x, np.nan_to_num(np.sign(x)))),
    exact_row("step", lambda edge, x: np.longdouble(1) - (x < edge), PAIRS, REALS),
]
