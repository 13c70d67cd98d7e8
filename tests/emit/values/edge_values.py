"""The values that an operand takes when its row names none."""

import random
from functools import cache
from math import inf, nan

from tests.emit.values.number_types import Float

VECTOR_COUNT = 16


@cache
def edge_values(type_):
    """Return the values of one lane. None is subnormal, since a device may flush those."""
    if isinstance(type_, Float):
        ordinary = [type_.round(number) for number in (1.0, -1.0, 0.5, -1.5, 2.5, 3.0, 0.1, -7.3)]
        return [0.0, -0.0, *ordinary, 100.75, type_.min_normal, type_.max, inf, -inf, nan]
    sign_bit = 1 << type_.bits - 1
    irregular = 0x5A3C96E1_7B2D48F0_C3A5691E_84D2B760 >> 128 - type_.bits
    numbers = [0, 1, 2, 7, -1, -2, -7, sign_bit - 1, sign_bit, sign_bit + 1, irregular, ~irregular]
    return sorted({type_.wrap(number) for number in numbers})


def vectors_of(values, lanes, seed=0):
    """Return vectors with these values in their lanes, which are the same on every run."""
    if lanes == 1:
        return list(values)
    generator = random.Random(seed)
    return [tuple(generator.choices(values, k=lanes)) for _ in range(VECTOR_COUNT)]


def shift_amounts(type_):
    amounts = {0, 1, 3, type_.bits // 2, type_.bits // 2 + 1, type_.bits - 1}
    return sorted(amount for amount in amounts if amount < type_.bits)


def conversion_values(source, target):
    """Return values that tell the roundings apart, and some near the limits of the target."""
    numbers = []
    if isinstance(target, Float):
        # The floats from `start` on are eight apart, so `start + 4` and `start + 12` are ties.
        start = 1 << target.precision + 2
        for distance in (1, 4, 7, 12):
            numbers += [start + distance, -start - distance]
    else:
        for limit in (target.min, target.max):
            numbers += [limit - 1, limit, limit + 1, limit * 3 // 4]
    if isinstance(source, Float):
        numbers += [-0.5, 1.5, -2.5, 0.75, -0.25, -source.max]
        more = [source.round(number) for number in numbers]
    else:
        more = [number for number in numbers if source.holds(number)]
    return edge_values(source.scalar) + more
