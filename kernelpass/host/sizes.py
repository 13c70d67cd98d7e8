"""Check the work sizes of a launch."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json, Sizes
from kernelpass.host.elements import mismatch


def checked_sizes(
    work_group: Json, global_value: object, local_value: object, offset_value: object
) -> Sizes:
    """Convert the user's work sizes, and check them against a kernel's `work_group`."""
    global_size = _as_size(global_value, minimum=0)
    local_size = None if local_value is None else _as_size(local_value, minimum=1)
    if local_size and len(local_size) != len(global_size):
        raise KernelpassError(
            f"the sizes {global_size} and {local_size} differ in their dimensions"
        )
    offset = None if offset_value is None else _as_size(offset_value, minimum=0)
    if offset and len(offset) != len(global_size):
        raise KernelpassError(
            f"the size {global_size} and the offset {offset} differ in their dimensions"
        )
    if required := work_group["required_size"]:
        required = in_three_dimensions(required)
        local_size = local_size or required[: len(global_size)]
        if in_three_dimensions(local_size) != required:
            raise mismatch(f"the local size {required}", local_size)
    if local_size and work_group["uniform"]:
        check_whole_groups(global_size, local_size)
    return Sizes(global_size, local_size, offset)


def check_whole_groups(global_size: tuple[int, ...], local_size: tuple[int, ...]) -> None:
    for items, per_group in zip(global_size, local_size, strict=True):
        if items % per_group:
            raise KernelpassError(
                f"the global size {global_size} is not a multiple of the local size {local_size}"
            )


def _as_size(value: object, minimum: int) -> tuple[int, ...]:
    """Convert a user's work size to a tuple of one to three extents, each at least `minimum`."""
    if type(value) is int and minimum <= value < 1 << 63:
        return (value,)
    if isinstance(value, np.ndarray):
        value = value.tolist()
    extents: Sequence[Any] = value if isinstance(value, Sequence) else [value]
    if not 1 <= len(extents) <= 3 or not all(
        isinstance(extent, numbers.Integral) and minimum <= int(extent) < 1 << 63
        for extent in extents
    ):
        raise mismatch(f"a size of one to three integers, each {minimum} or more", value)
    return tuple(map(int, extents))


def in_three_dimensions(size: Sequence[int], filler: int = 1) -> tuple[int, ...]:
    return (*size, filler, filler, filler)[:3]
