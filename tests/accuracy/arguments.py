"""Draw the arguments of a math function, with weight on those that are hard for it."""

from functools import cache
from itertools import product

import numpy as np
from mpmath import mp

SPECIAL_INTEGERS = [0, 1, -1, 2, -2, 3, -3, 2**24 + 1, -(2**24) - 1, 2**31 - 1, -(2**31)]


class Sampler:
    """Each method returns `size` numbers, which are later rounded to `type`."""

    def __init__(self, type_, size, seed=0):
        self.type = type_
        self.info = np.finfo(type_)
        self.size = size
        self.random = np.random.default_rng(seed)
        self._word = np.dtype(f"u{self.info.bits // 8}")
        # These are the logarithms of the limits of the normal numbers.
        self.log_max = np.log(np.longdouble(self.info.max))
        self.log_min = np.log(np.longdouble(self.info.smallest_normal))

    def any(self):
        """Return numbers with random bits."""
        return self.random.integers(2**self.info.bits, size=self.size, dtype=self._word).view(
            self.type
        )

    def positive(self):
        return np.abs(self.any())

    def uniform(self, low, high):
        return self.random.uniform(float(low), float(high), self.size)

    def signs(self):
        return self.random.choice(np.array([-1, 1], np.int8), self.size)

    def exponents(self, low, high):
        """Return numbers of either sign, whose binary logarithms are uniform."""
        return self.signs() * np.exp2(self.uniform(low, high))

    def integers(self, low, high):
        return self.random.integers(low, high, self.size, endpoint=True)

    def any_integers(self):
        """Return an `int` of any length."""
        return self.integers(-(2**31), 2**31 - 1) >> self.integers(0, 31)

    def around(self, centres):
        """Return neighbours of the centres. Half are within two ulps, and the rest at any scale."""
        chosen = self.random.choice(np.atleast_1d(centres).astype(self.type), self.size)
        far = self.exponents(0, self.info.nmant - 2).astype(np.int64)
        steps = np.where(self.signs() > 0, self.integers(-2, 2), far)
        return (chosen.view(self._word) + steps.astype(self._word)).view(self.type)

    def special(self):
        """Return the few numbers that every function gets, in every combination."""
        info, odd = self.info, 2.0 ** (self.info.nmant + 1) - 1
        small = [0, info.smallest_subnormal, info.smallest_normal, info.eps, 0.25, 0.5, 1]
        large = [1.5, 2, 2.5, 3, 10, odd / 2, odd, odd + 1, info.max, np.inf, np.nan]
        magnitudes = np.array([*small, *large], self.type)
        return np.concatenate([magnitudes, -magnitudes])


def draw(function, type_, count):
    """Return an array for each operand, with at least `count` elements."""
    sampler = Sampler(type_, -(-count // (len(function.hard) + 1)))
    types = [np.int32 if kind == "int" else type_ for kind in function.operands]
    special = [
        SPECIAL_INTEGERS if kind == "int" else sampler.special() for kind in function.operands
    ]
    parts = [
        tuple(zip(*product(*special), strict=True)),
        tuple(
            sampler.any_integers() if kind == "int" else sampler.any() for kind in function.operands
        ),
    ]
    for hard in function.hard:
        part = hard(sampler)
        parts.append(part if isinstance(part, tuple) else (part,))
    return [
        np.concatenate([np.asarray(part[position]).astype(operand_type) for part in parts])
        for position, operand_type in enumerate(types)
    ]


@cache
def nearest_to_quarter_turns(type_):
    """For each exponent, return the numbers that come closest to a multiple of pi/2.

    Their significands are the last denominators of a continued fraction that fit the type.
    """
    info, numbers = np.finfo(type_), []
    places = 4 * info.bits
    for exponent in range(-info.nmant, info.maxexp - info.nmant):
        with mp.workprec(info.maxexp + 2 * places):
            top, bottom = 2**places, int(mp.ldexp(2 / mp.pi, exponent + places)) % 2**places
        denominators = [0, 1]
        while denominators[-1] < 2 ** (info.nmant + 1):
            denominators.append(top // bottom * denominators[-1] + denominators[-2])
            top, bottom = bottom, top % bottom
        numbers += [np.ldexp(float(significand), exponent) for significand in denominators[-3:-1]]
    return np.array(numbers)
