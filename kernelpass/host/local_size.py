"""Choose the local size of a launch that gives none, and check one that is given."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

from kernelpass.errors import KernelpassError

Extent = tuple[int, ...]

# This is a multiple of the sub-group size of every desktop GPU. A smaller group leaves lanes idle.
_GOOD_SIZE = 64
_PREFERRED_SIZE = 256


class GroupLimits(NamedTuple):
    max_size: Extent
    max_work_items: int


@lru_cache(maxsize=256)
def choose_local_size(global_size: Extent, limits: GroupLimits, must_divide: bool) -> Extent:
    """Prefer a size that divides the global size, since a remainder needs another pipeline."""
    local_size = _divisors(global_size, limits, _PREFERRED_SIZE)
    if math.prod(local_size) >= min(_GOOD_SIZE, math.prod(global_size)):
        return local_size
    if must_divide:
        return max(local_size, _divisors(global_size, limits, limits.max_work_items), key=math.prod)
    # A small group keeps down the number of different remainders.
    sizes = []
    budget = min(_GOOD_SIZE, limits.max_work_items)
    for items, max_size in zip(global_size, limits.max_size, strict=True):
        sizes.append(min(items, max_size, budget))
        budget //= sizes[-1]
    return tuple(sizes)


def _divisors(global_size: Extent, limits: GroupLimits, budget: int) -> Extent:
    """Return a large divisor in each dimension, with a product of at most `budget`."""
    sizes = []
    budget = min(budget, limits.max_work_items)
    for items, max_size in zip(global_size, limits.max_size, strict=True):
        divisors = [size for size in range(1, min(max_size, budget) + 1) if items % size == 0]
        good_divisors = [size for size in divisors if size % _GOOD_SIZE == 0]
        sizes.append(max(good_divisors or divisors))
        budget //= sizes[-1]
    return tuple(sizes)


def check_local_size(local_size: Extent, limits: GroupLimits) -> None:
    is_too_long = any(size > limit for size, limit in zip(local_size, limits.max_size, strict=True))
    if is_too_long or math.prod(local_size) > limits.max_work_items:
        raise KernelpassError(
            f"the local size {local_size} is too large; use at most {limits.max_work_items}"
            f" work-items, and at most {limits.max_size} in each dimension"
        )
