"""The polynomials and constants of the device library, which tools/fit_polynomials.py computes."""

from collections.abc import Callable
from typing import NamedTuple

from mpmath import mp

PRECISION = {32: 24, 64: 53}
EXPONENT_BITS = {32: 8, 64: 11}


class Polynomial(NamedTuple):
    """This becomes the C function `real name(real x)`, which approximates `function`."""

    name: str
    comment: str
    interval: tuple[float, float]
    function: Callable
    # The weight turns the polynomial's error into the relative error of the result that uses it.
    weight: Callable
    terms: dict[int, int]  # This is the number of coefficients, for 32 and for 64 bits.


class Constant(NamedTuple):
    comment: str
    # This takes 32 or 64, and maps the names of macros to numbers, or to lists of words.
    values: Callable


def split(value, *places):
    """Return parts that are rounded to these numbers of binary places, followed by the rest."""
    parts = []
    for count in places:
        parts.append(mp.ldexp(mp.nint(mp.ldexp(value, count)), -count))
        value -= parts[-1]
    return [*parts, value]


def with_rest(name, value, bits):
    """Return the macros for the nearest number, and for what that misses."""
    nearest, rest = split(value, PRECISION[bits] - mp.frexp(value)[1])
    return {name: nearest, f"{name}_REST": rest}


def for_exponents(name, value, bits):
    """Return the macros for a part whose product with any exponent is exact, and for the rest."""
    high, low = split(value, PRECISION[bits] - EXPONENT_BITS[bits])
    return {f"{name}_HIGH": high, f"{name}_LOW": low}


# An angle below two to this power is reduced by subtracting parts of pi/2.
MODERATE_EXPONENT = {32: 12, 64: 20}


def parts_of_half_pi(bits):
    precision, exponent = PRECISION[bits], MODERATE_EXPONENT[bits]
    parts = split(mp.pi / 2, precision - exponent - 1, precision, 2 * precision - exponent + 1)
    return {f"HALF_PI_{number}": part for number, part in enumerate(parts, 1)}


def words_of_two_over_pi(bits):
    count = 2 ** EXPONENT_BITS[bits] // 2 // bits + 3
    leading_zeros = PRECISION[bits] + 1 - MODERATE_EXPONENT[bits]
    with mp.workprec(count * bits + 64):
        digits = int(mp.ldexp(2 / mp.pi, count * bits - leading_zeros))
    words = [(digits >> (bits * place)) % 2**bits for place in reversed(range(count))]
    return {"TWO_OVER_PI_WORDS": words}


def of_root(function, centre=0):
    """Turn a function of r into one of x = r * r - centre. Centring helps a fit of high degree."""
    return lambda x: function(mp.sqrt(x + centre))


def scaled_erfc(u):
    """Return erfc(x) * exp(x**2) / u, where u = 2 / (x + 2)."""
    x = 2 / u - 2
    return mp.erfc(x) * mp.exp(x**2) / u


def stirling_constant():
    return (mp.log(2 * mp.pi) - 1) / 2


def stirling_series(inverse):
    x = 1 / inverse
    return x * (mp.loggamma(x) - (x - 0.5) * (mp.log(x) - 1) - stirling_constant())


# A reduced angle may pass pi/4 by a little, since the quotient is rounded twice.
SQUARED_ANGLES = (0, 0.787**2)

FAMILIES = {
    "constants": [
        Constant(
            "A name that ends in _REST stands for what the rounded constant misses.",
            lambda bits: {
                **with_rest("PI", +mp.pi, bits),
                **with_rest("LN2", +mp.ln2, bits),
                **with_rest("LN10", +mp.ln10, bits),
                **with_rest("LOG2_E", 1 / mp.ln2, bits),
                **with_rest("LOG10_E", 1 / mp.ln10, bits),
                **with_rest("ONE_OVER_PI", 1 / mp.pi, bits),
                "SQRT_HALF": mp.sqrt(0.5),
            },
        ),
        Constant(
            "The product of a high part and an exponent is exact.",
            lambda bits: {
                **for_exponents("LN2", +mp.ln2, bits),
                **for_exponents("LOG10_2", mp.log10(2), bits),
            },
        ),
    ],
    "exponential": [
        Polynomial(
            "exp_tail",
            "exp(x) = 1 + x + x**2 * exp_tail(x), for |x| <= ln(2) / 2.",
            (-0.347, 0.347),
            lambda x: (mp.expm1(x) - x) / x**2,
            lambda x: x**2 / mp.expm1(x),
            {32: 6, 64: 11},
        ),
    ],
    "logarithm": [
        Polynomial(
            "log_tail",
            "log(1 + x) = x + x**2 * log_tail(x), for x from -1/4 to 1/2.",
            (-0.25, 0.5),
            lambda x: (mp.log1p(x) - x) / x**2,
            lambda x: x**2 / mp.log1p(x),
            {32: 9, 64: 21},
        ),
        Polynomial(
            "atanh_tail",
            "2 atanh(s) = 2 s + 2/3 s**3 + s**5 * atanh_tail(s**2), for |s| <= 3 - sqrt(8).",
            (0, 0.1716**2),
            of_root(lambda s: (2 * mp.atanh(s) - 2 * s - 2 * s**3 / 3) / s**5),
            of_root(lambda s: s**5 / (2 * mp.atanh(s))),
            {32: 3, 64: 7},
        ),
    ],
    "trigonometry": [
        Constant(
            "These add up to pi/2. All but the last have exact products with a moderate angle's"
            " quotient.",
            parts_of_half_pi,
        ),
        Constant(
            "These are the bits of 2/pi, after PRECISION + 1 - MODERATE_EXPONENT zeros.",
            words_of_two_over_pi,
        ),
        Polynomial(
            "sin_tail",
            "sin(r) = r + r**3 * sin_tail(r**2), for |r| <= pi/4.",
            SQUARED_ANGLES,
            of_root(lambda r: (mp.sin(r) - r) / r**3),
            of_root(lambda r: r**3 / mp.sin(r)),
            {32: 3, 64: 6},
        ),
        Polynomial(
            "cos_tail",
            "cos(r) = 1 + r**2 * cos_tail(r**2), for |r| <= pi/4.",
            SQUARED_ANGLES,
            of_root(lambda r: (mp.cos(r) - 1) / r**2),
            of_root(lambda r: r**2 / mp.cos(r)),
            {32: 4, 64: 7},
        ),
        Polynomial(
            "tan_tail",
            "tan(r) = r + r**3 * tan_tail(r**2), for |r| <= pi/4.",
            SQUARED_ANGLES,
            of_root(lambda r: (mp.tan(r) - r) / r**3),
            of_root(lambda r: r**3 / mp.tan(r)),
            {32: 6, 64: 14},
        ),
    ],
    "inverse_trigonometry": [
        Polynomial(
            "atan_tail",
            "atan(t) = t + t**3 * atan_tail(t**2 - 1/2), for |t| <= 1.",
            (-0.5, 0.5),
            of_root(lambda t: (mp.atan(t) - t) / t**3, 0.5),
            of_root(lambda t: t**3 / mp.atan(t), 0.5),
            {32: 8, 64: 20},
        ),
        Polynomial(
            "asin_tail",
            "asin(t) = t + t**3 * asin_tail(t**2), for |t| <= 1/2.",
            (0, 0.25),
            of_root(lambda t: (mp.asin(t) - t) / t**3),
            of_root(lambda t: t**3 / mp.asin(t)),
            {32: 5, 64: 12},
        ),
    ],
    "hyperbolic": [
        Polynomial(
            "sinh_tail",
            "sinh(r) = r + r**3 * sinh_tail(r**2), for |r| <= ln(2) / 2.",
            (0, 0.347**2),
            of_root(lambda r: (mp.sinh(r) - r) / r**3),
            of_root(lambda r: r**3 / mp.sinh(r)),
            {32: 3, 64: 5},
        ),
        Polynomial(
            "cosh_tail",
            "cosh(r) = 1 + r**2 * cosh_tail(r**2), for |r| <= ln(2) / 2.",
            (0, 0.347**2),
            of_root(lambda r: (mp.cosh(r) - 1) / r**2),
            of_root(lambda r: r**2 / mp.cosh(r)),
            {32: 3, 64: 5},
        ),
    ],
    "error_functions": [
        Polynomial(
            "erf_ratio",
            "erf(x) = x * erf_ratio(x**2), for |x| <= 3/4.",
            (0, 0.75**2),
            of_root(lambda x: mp.erf(x) / x),
            of_root(lambda x: x / mp.erf(x)),
            {32: 6, 64: 11},
        ),
        Polynomial(
            "erfc_factor",
            "erfc(x) = exp(-x**2) * u * erfc_factor(u - 3/8), with u = 2 / (x + 2),"
            " from 3/4 to 27.5.",
            (2 / 29.5 - 0.375, 2 / 2.75 - 0.375),
            lambda offset: scaled_erfc(offset + 0.375),
            lambda offset: 1 / scaled_erfc(offset + 0.375),
            {32: 9, 64: 21},
        ),
    ],
    "gamma": [
        Polynomial(
            "lgamma_ratio",
            "lgamma(2 + x) = x * lgamma_ratio(x), for |x| <= 1/2.",
            (-0.5, 0.5),
            lambda x: mp.loggamma(2 + x) / x,
            lambda x: x / mp.loggamma(2 + x),
            {32: 8, 64: 18},
        ),
        Constant(
            "This is (log(2 pi) - 1) / 2.", lambda bits: {"STIRLING_CONSTANT": stirling_constant()}
        ),
        Polynomial(
            "stirling_tail",
            "lgamma(x) = (x - 1/2) (log(x) - 1) + STIRLING_CONSTANT + stirling_tail(x**-2) / x,"
            " from 8 on.",
            (0, 1 / 8**2),
            of_root(stirling_series),
            mp.sqrt,
            {32: 2, 64: 6},
        ),
    ],
}
