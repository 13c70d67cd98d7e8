"""Fit the polynomials of `lower-log`, and print them as kernelpass/passes/lower_log.py has them.

The pass approximates log(1 + t) by t + t * t * P(t) for t in [-0.25, 0.5). The fit minimises the
worst error in ulps of the result. The coefficients are rounded to float one at a time, and the
remaining coefficients are fitted again after each rounding.
"""

import numpy as np

DEGREES = {"_PRECISE": 10, "_FAST": 7}
POINTS = np.linspace(-0.25, 0.5, 6000)
ROUNDS = 400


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


def fit(degree):
    """Return P's coefficients, constant term first, and the worst error in exact arithmetic."""
    exact = np.log1p(POINTS)
    # An exponent of -1 or 1 can bring the result nearer to zero, where an ulp is smaller.
    smallest = np.min([np.abs(exact + exponent * np.log(2)) for exponent in (-1, 0, 1)], axis=0)
    ulp = np.spacing(smallest.astype(np.float32)).astype(float)
    basis = np.stack([POINTS**power / ulp for power in range(2, degree + 1)], axis=1)
    residual = (exact - POINTS) / ulp
    coefficients = []
    for column in range(degree - 1):
        coefficients.append(np.float32(minimax(basis[:, column:], residual)[0]))
        residual = residual - basis[:, column] * float(coefficients[-1])
    return coefficients, np.abs(residual).max()


if __name__ == "__main__":
    for name, degree in DEGREES.items():
        coefficients, error = fit(degree)
        print(f"{name} = ({', '.join(map(str, coefficients))})  # {error:.2f} ulp before rounding")
