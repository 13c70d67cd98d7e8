"""Judge the results of a math function, in ulps.

A quick reference in NumPy's `longdouble` screens every result, and decides the special ones. Then
mpmath judges the results that look worst, and a random sample, and so checks the screen too.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from mpmath import mp

PRECISION = 200
CORRECTLY_ROUNDED = 0.5
TYPE_NAMES = {np.float16: "half", np.float32: "float", np.float64: "double"}


class Function(NamedTuple):
    name: str
    bound: float  # This is OpenCL's bound for `float` and `double`.
    screen: Callable  # This takes arrays of `longdouble`, and gives the specified special results.
    # This takes mpmath's numbers, and is not asked about infinities, NaNs or -0. It is None if the
    # screen never rounds.
    exact: Callable | None
    # Each of these takes a `Sampler`, and returns an array, or a tuple with one for each operand.
    hard: Sequence[Callable] = ()
    operands: Sequence[str] = ("real",)  # Each is "real" or "int".
    # This OpenCL C computes the result from x, y and z. It may store to `real other` or `int whole`.
    expression: str = ""
    # The screen may differ from mpmath by this many ulps.
    screen_error: float = 0.05
    # These are the bounds for "half" or "double" that `bound_of` would not give otherwise.
    other_bounds: Mapping[str, float] = {}
    # This takes `np.finfo` and the operands, and returns what to measure each error in. Zero stands
    # for an ulp, and infinity allows any result.
    unit: Callable | None = None


class Worst(NamedTuple):
    error: float
    arguments: tuple
    result: float

    def __str__(self):
        arguments = ", ".join(float(argument).hex() for argument in self.arguments)
        return f"{self.error:.2f} ulps at ({arguments}), which gives {float(self.result).hex()}"


def bound_of(function, type_):
    """Unless the row says otherwise, the bound for `half` is at most 2 ulps."""
    usual = min(function.bound, 2) if type_ is np.float16 else function.bound
    return function.other_bounds.get(TYPE_NAMES[type_], usual)


def ulp_of(values, info):
    """At a power of two, OpenCL's ulp is the smaller of the two gaps."""
    fractions, exponents = np.frexp(values)
    exponents = np.clip(exponents - (np.abs(fractions) == 0.5), info.minexp + 1, info.maxexp)
    return np.ldexp(np.longdouble(1), exponents - info.nmant - 1)


def errors_of(results, expected, bound, may_flush):
    """Return the errors in ulps. That of a wrong special result is infinite."""
    info, wide = np.finfo(results.dtype), results.astype(np.longdouble)
    # An overflow counts as the first power of two that is too large.
    limit = np.ldexp(np.longdouble(1), info.maxexp)
    distances = np.abs(np.clip(wide, -limit, limit) - np.clip(expected, -limit, limit))
    errors = np.nan_to_num(distances / ulp_of(expected, info), nan=np.inf, posinf=np.inf)
    if may_flush:
        flushable = np.longdouble(info.smallest_normal) * (1 + bound * np.longdouble(info.eps))
        errors[(wide == 0) & (np.abs(expected) < flushable)] = 0
    is_same = (wide == expected) & (np.signbit(wide) == np.signbit(expected))
    is_same |= np.isnan(wide) & np.isnan(expected)
    return np.where(is_special(expected), np.where(is_same, 0, np.inf), errors)


def is_special(values):
    return ~np.isfinite(values) | (values == 0)


def as_longdouble(number):
    fraction, exponent = mp.frexp(number)
    leading = float(fraction)
    return np.ldexp(np.longdouble(leading) + float(fraction - leading), exponent)


class Judge:
    """Holds the references for one set of arguments. `may_flush` allows for flushed subnormals."""

    def __init__(self, function, type_, operands, may_flush=True):
        self._function, self._operands, self._may_flush = function, operands, may_flush
        self._bound = bound_of(function, type_)
        self._wide = [operand.astype(np.longdouble) for operand in operands]
        self._expected = function.screen(*self._wide)
        self._units = np.zeros(len(self._expected))
        if function.unit:
            self._units = function.unit(np.finfo(type_), *self._wide)
        smallest = np.finfo(type_).smallest_normal
        self._subnormal = [(operand != 0) & (np.abs(operand) < smallest) for operand in self._wide]

    def worst(self, results, judged):
        """Return the worst result. mpmath judges the `judged` worst, and as many at random."""
        errors = self._errors(results, self._expected, slice(None))
        errors[self._is_prescribed() & (errors > CORRECTLY_ROUNDED)] = np.inf
        is_flushed = self._allow_flushed_operands(results, errors)
        if self._function.exact:
            ordinary = np.flatnonzero(self._is_ordinary() & ~is_flushed)
            self._judge_again(results, errors, ordinary, judged)
        index = np.argmax(errors)
        return Worst(float(errors[index]), self._arguments(index), results[index])

    def _is_prescribed(self):
        """C leaves no room for an error at a zero or an infinity. It has no geometric functions."""
        kinds = self._function.operands
        reals = np.array(self._wide)[np.equal(kinds, "real")]
        return ((reals == 0) | np.isinf(reals)).any(axis=0) & (len(kinds) <= 2)

    def _is_ordinary(self):
        """Tell which arguments and results mpmath can stand for."""
        wide = np.array(self._wide)
        has_special = (~np.isfinite(wide) | (wide == 0) & np.signbit(wide)).any(axis=0)
        has_special |= is_special(self._expected) | np.isinf(self._units)
        return ~has_special & ~self._is_prescribed()

    def _judge_again(self, results, errors, ordinary, judged):
        sample = np.random.default_rng(0).choice(ordinary, judged)
        chosen = np.concatenate([ordinary[np.argsort(errors[ordinary])[-judged:]], sample])
        exact = self._errors(results, np.array([self._exact(index) for index in chosen]), chosen)
        agrees = np.isclose(exact, errors[chosen], 1e-3, self._function.screen_error)
        assert agrees.all(), f"the screen is wrong at {self._arguments(chosen[np.argmin(agrees)])}"
        errors[chosen] = exact

    def _errors(self, results, expected, rows):
        """Return the errors in these rows of the results. `expected` has only those rows."""
        results, units = results[rows], self._units[rows]
        errors = errors_of(results, expected, self._bound, self._may_flush)
        in_units = np.nan_to_num(np.abs(results - expected) / units, nan=np.inf, posinf=np.inf)
        return np.where(units == 0, errors, np.where(np.isinf(units), 0, in_units))

    def _arguments(self, index):
        return tuple(operand[index] for operand in self._operands)

    def _exact(self, index):
        with mp.workprec(PRECISION):
            arguments = [mp.mpf(float(argument)) for argument in self._arguments(index)]
            return as_longdouble(self._function.exact(*arguments))

    def _allow_flushed_operands(self, results, errors):
        """Lower the errors that a zero in place of a subnormal explains, and return where."""
        is_flushed = np.zeros(len(results), bool)
        if not self._may_flush:
            return is_flushed
        rows = np.flatnonzero(np.any(self._subnormal, axis=0))
        # The sign of a flushed number is not defined.
        for zeros in product((None, 0.0, -0.0), repeat=len(self._wide)):
            operands = [
                operand[rows] if zero is None else np.where(subnormal[rows], zero, operand[rows])
                for operand, subnormal, zero in zip(self._wide, self._subnormal, zeros, strict=True)
            ]
            others = self._errors(results, self._function.screen(*operands), rows)
            is_flushed[rows] |= others < errors[rows]
            errors[rows] = np.minimum(errors[rows], others)
        return is_flushed
