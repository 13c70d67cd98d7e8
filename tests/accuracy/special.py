"""The rows for the error functions and the gamma functions."""

import numpy as np
from mpmath import mp

from tests.accuracy.c_library import long_double_function
from tests.accuracy.measuring import Function

ERRORS = [
    lambda s: s.uniform(-2, 2),
    lambda s: s.uniform(-6, 1.1 * np.sqrt(-s.log_min)),
    lambda s: s.exponents(-60, 0),
    lambda s: s.around([-0.75, 0.75, s.info.smallest_normal]),
]
GAMMAS = [
    lambda s: s.uniform(-10, 10),
    lambda s: s.uniform(-45, 40),
    lambda s: s.uniform(-190, 175),
    lambda s: s.exponents(-60, 60),
    lambda s: s.around(s.integers(-380, 350) / 2),
    # The last three are near the overflows of `tgamma` for float and double, and that of `lgamma`.
    lambda s: s.around([-8, 1, 1.5, 2, 8, 35.0401, 171.6244, s.info.max / (s.log_max - 6)]),
]

lgamma, tgamma = long_double_function("lgamma"), long_double_function("tgamma")


def unit_of_lgamma(info, x):
    """Near the zeros of a negative argument, an error counts in ulps of one."""
    units = np.zeros_like(x)
    rows = np.flatnonzero((x < -2) & (x > -20))
    units[rows] = np.where(np.abs(lgamma(x[rows])) < 1, info.eps, 0)
    return units


def sign_of_gamma(x):
    is_pole = (x <= 0) & (x == np.rint(x))
    return np.where(is_pole, 0, np.where((x < 0) & (np.floor(x) % 2 == 1), -1, np.longdouble(1)))


FOR_HALF = {"half": 4}
FUNCTIONS = [
    Function("erf", 16, long_double_function("erf"), mp.erf, ERRORS, other_bounds=FOR_HALF),
    Function("erfc", 16, long_double_function("erfc"), mp.erfc, ERRORS, other_bounds=FOR_HALF),
    Function("tgamma", 16, tgamma, mp.gamma, GAMMAS, other_bounds=FOR_HALF),
    # OpenCL sets no bound for `lgamma`, so this is that of `tgamma`.
    Function("lgamma", 16, lgamma, lambda x: mp.loggamma(x).real, GAMMAS, unit=unit_of_lgamma),
    Function(
        "lgamma_r_sign",
        0,
        sign_of_gamma,
        lambda x: mp.sign(mp.gamma(x)),
        GAMMAS,
        expression="(lgamma_r(x, &whole), whole)",
    ),
]
