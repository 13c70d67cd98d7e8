"""Fit the polynomials of `lower-log`, and print them as kernelpass/passes/lower_log.py has them.

log(1 + t) is taken as t + t * t * P(t) for t in [-0.25, 0.5). The fit minimises the worst error in
ulps of the result. Coefficients are rounded to float one by one, and the rest refitted each time.
"""

import numpy as np

DEGREES = {"_PRECISE": 10, "_FAST": 7}
POINTS = np.linspace(-0.25, 0.5, 6000)
ROUNDS = 400


def minimax(basis, target):
    """Lawson's algorithm: least squares, with weight moving to where the error is worst."""
    weights = np.ones(len(target))
    for _ in range(ROUNDS):
        root = np.sqrt(weights)
        solution = np.linalg.lstsq(basis * root[:, None], target * root, rcond=None)[0]
        weights *= np.abs(basis @ solution - target)
        weights /= weights.sum()
    return solution


def fit(degree):
    """The coefficients of P from the constant term up, and the worst error in exact arithmetic."""
    exact = np.log1p(POINTS)
    # An exponent of -1 or 1 can bring the result nearer to zero, where an ulp is smaller.
    smallest = np.min([np.abs(exact + exponent * np.log(2)) for exponent in (-1, 0, 1)], axis=0)
    ulp = np.spacing(smallest.astype(np.float32)).astype(float)
    basis = np.stack([POINTS**power / ulp for power in range(2, degree + 1)], axis=1)
    rest = (exact - POINTS) / ulp
    coefficients = []
    for column in range(degree - 1):
        coefficients.append(np.float32(minimax(basis[:, column:], rest)[0]))
        rest = rest - basis[:, column] * float(coefficients[-1])
    return coefficients, np.abs(rest).max()


if __name__ == "__main__":
    for name, degree in DEGREES.items():
        coefficients, error = fit(degree)
        print(f"{name} = ({', '.join(map(str, coefficients))})  # {error:.2f} ulp before rounding")
