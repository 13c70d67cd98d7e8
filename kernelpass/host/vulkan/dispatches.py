"""Split a launch into dispatches.

All groups of a dispatch have one size, and a device limits their number. So ten work-items in
groups of four become a dispatch of two groups of four, and a dispatch of one group of two.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from kernelpass.host.local_size import Extent

# A shader may take `GlobalInvocationId` for a signed 32-bit number.
_MAX_WORK_ITEMS = (1 << 31) - 1


class Span(NamedTuple):
    """The groups that a dispatch runs in one dimension."""

    first_group: int
    group_count: int
    local_size: int


Dispatch = tuple[Span, Span, Span]


def split_launch(global_size: Extent, local_size: Extent, max_counts: Extent) -> Iterator[Dispatch]:
    x, y, z = zip(global_size, local_size, max_counts, strict=True)
    for z_span in _split_dimension(*z):
        for y_span in _split_dimension(*y):
            for x_span in _split_dimension(*x):
                yield x_span, y_span, z_span


def _split_dimension(items: int, local_size: int, max_count: int) -> Iterator[Span]:
    full_groups, remainder = divmod(items, local_size)
    step = min(max_count, _MAX_WORK_ITEMS // local_size)
    for first_group in range(0, full_groups, step):
        yield Span(first_group, min(step, full_groups - first_group), local_size)
    if remainder:
        yield Span(full_groups, 1, remainder)
