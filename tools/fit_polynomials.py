"""Fit the polynomials of the device library and of `lower-log`.

Usage: python tools/fit_polynomials.py NAME ...

For a family in tools/polynomials.py, the script writes kernelpass/library/fitted/NAME.h. For
`lower-log`, it prints the coefficients as kernelpass/passes/lower_log.py has them.

A fit minimises the worst weighted error. The coefficients are rounded one at a time, and the
remaining coefficients are fitted again after each rounding.
"""

import re
import sys
from pathlib import Path

import numpy as np
from mpmath import mp
from polynomials import FAMILIES, Constant

FITTED = Path(__file__).parent.parent / "kernelpass/library/fitted"
TYPES = {32: np.float32, 64: np.float64}
POINT_COUNT = 400
ROUNDS = 400
LOWER_LOG_DEGREES = {"_PRECISE": 10, "_FAST": 7}


def minimax(basis, target):
    """Return the coefficients that minimise the worst error, by Lawson's algorithm.

    Each round solves a weighted least-squares problem, and gives more weight to the worst points.
    """
    weights = np.ones(len(target))
    for _ in range(ROUNDS):
        root = np.sqrt(weights)
        solution = np.linalg.lstsq(basis * root[:, None], target * root, rcond=None)[0]
        weights *= np.abs(basis @ solution - target)
        weights /= weights.sum()
    return solution


def fit(basis, target, type_):
    """Return coefficients of this type for the columns of `basis`, and the worst error.

    The arrays hold mpmath's numbers. NumPy only ever fits a correction to the residual, so its
    doubles do not limit the precision.
    """
    scales = np.abs(basis).max(axis=0)
    scaled = (basis / scales).astype(float)
    coefficients = np.zeros(basis.shape[1], object)
    for _ in range(3):
        residual = (target - basis @ coefficients).astype(float)
        coefficients += np.linalg.lstsq(scaled, residual, rcond=None)[0] / scales
    for column in range(len(coefficients)):
        residual = (target - basis @ coefficients).astype(float)
        coefficients[column:] += minimax(scaled[:, column:], residual) / scales[column:]
        coefficients[column] = mp.mpf(float(type_(coefficients[column])))
    return coefficients.astype(type_), np.abs(target - basis @ coefficients).max()


def fit_lower_log(degree):
    """Fit P in log(1 + t) = t + t * t * P(t), for t in [-0.25, 0.5), by the error in ulps."""
    points = np.linspace(-0.25, 0.5, 6000)
    exact = np.log1p(points)
    # An exponent of -1 or 1 can bring the result nearer to zero, where an ulp is smaller.
    smallest = np.min([np.abs(exact + exponent * np.log(2)) for exponent in (-1, 0, 1)], axis=0)
    ulp = np.spacing(smallest.astype(np.float32)).astype(float)
    basis = np.stack([points**power / ulp for power in range(2, degree + 1)], axis=1)
    precise = np.frompyfunc(mp.mpf, 1, 1)
    return fit(precise(basis), precise((exact - points) / ulp), np.float32)


def fit_polynomial(polynomial, bits):
    """Fit on Chebyshev's nodes, which crowd at the ends of the interval as the errors do."""
    low, high = map(mp.mpf, polynomial.interval)
    angles = [mp.pi * (index + 0.5) / POINT_COUNT for index in range(POINT_COUNT)]
    basis, target = [], []
    for angle in angles:
        x = (low + high + (high - low) * mp.cos(angle)) / 2
        weight = polynomial.weight(x)
        basis.append([weight * x**power for power in range(polynomial.terms[bits])])
        target.append(weight * polynomial.function(x))
    return fit(np.array(basis), np.array(target), TYPES[bits])


def literal(number):
    """Spell a number exactly, in hexadecimal."""
    return re.sub(r"\.?0*p", "p", float(number).hex())


def polynomial_lines(polynomial, bits):
    coefficients, error = fit_polynomial(polynomial, bits)
    exponent = float(mp.log(error, 2))
    *lower, highest = map(literal, coefficients)
    return [
        f"// {polynomial.comment}",
        f"// Before the roundings of its evaluation, the error is 2**{exponent:.1f}.",
        f"INLINE real {polynomial.name}(real x) {{",
        f"  real sum = {highest};",
        *(f"  sum = mad(sum, x, {coefficient});" for coefficient in reversed(lower)),
        "  return sum;",
        "}",
    ]


def constant_lines(constant, bits):
    lines = [f"// {constant.comment}"]
    for name, value in constant.values(bits).items():
        if isinstance(value, list):
            text = ", \\\n  ".join(f"{word:#0{bits // 4 + 2}x}" for word in value)
            lines.append(f"#define {name} \\\n  {text}")
        else:
            lines.append(f"#define {name} ({literal(TYPES[bits](value))})")
    return lines


def header(family):
    lines = ["// tools/fit_polynomials.py wrote this file. Do not edit it.", "", "#pragma once"]
    for bits in TYPES:
        lines += ["", f"#if BITS == {bits}"]
        for entry in FAMILIES[family]:
            spell = constant_lines if isinstance(entry, Constant) else polynomial_lines
            lines += ["", *spell(entry, bits)]
        lines += ["", "#endif"]
    return "\n".join(lines) + "\n"


def main(names):
    mp.prec = 256
    if not names or not set(names) <= {*FAMILIES, "lower-log"}:
        sys.exit(f"give some of these names: {' '.join(FAMILIES)} lower-log")
    for name in names:
        if name in FAMILIES:
            (FITTED / f"{name}.h").write_text(header(name))
            continue
        for variable, degree in LOWER_LOG_DEGREES.items():
            coefficients, error = fit_lower_log(degree)
            numbers = ", ".join(map(str, coefficients))
            print(f"{variable} = ({numbers})  # {float(error):.2f} ulp before rounding")


if __name__ == "__main__":
    main(sys.argv[1:])
