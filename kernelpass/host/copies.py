"""Copy the NumPy arrays of one launch to the device and back."""

from __future__ import annotations

import math

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Device, Memory
from kernelpass.host.elements import WIDEST_ALIGNMENT, Array


class Copies:
    """The device copies of the arrays of one launch.

    Arrays that overlap on the host share an allocation and overlap on the device too, so that no
    write is lost.
    """

    def __init__(self, device: Device) -> None:
        self._device = device
        # An array is not hashable, so these tables identify it by its `id`.
        self._arrays: dict[int, Array] = {}
        self._alignments: list[tuple[int, int]] = []
        self._written: set[int] = set()
        self._copies: dict[int, Memory] = {}

    def add(self, array: Array, is_written: bool, alignment: int | None) -> None:
        """Register an array. If `alignment` is None, the copy is as aligned as the array is."""
        if is_written:
            if not array.flags.writeable:
                raise KernelpassError("the array is read-only, and the kernel does not say const")
            self._written.add(id(array))
        self._arrays[id(array)] = array
        alignment = alignment or math.gcd(array.ctypes.data, WIDEST_ALIGNMENT)
        self._alignments.append((id(array), alignment))

    def copy_of(self, value: object) -> Memory | None:
        """Return the device copy of `value`, or None if `value` is not a copied array."""
        return self._copies.get(id(value))

    def copy_in(self) -> None:
        """Allocate device memory for the arrays, and copy them into it."""
        for group in self._overlapping_groups():
            self._copy_group_in(group)

    def _copy_group_in(self, group: list[Array]) -> None:
        """Copy arrays, sorted by address, into one allocation at the same relative offsets."""
        byte_views = [np.ascontiguousarray(array).reshape(-1).view("u1") for array in group]
        offsets = [view.ctypes.data - byte_views[0].ctypes.data for view in byte_views]
        size = max(offset + view.size for offset, view in zip(offsets, byte_views, strict=True))
        start = self._aligned_start(dict(zip(map(id, group), offsets, strict=True)))
        allocation = self._device.allocate(start + size)
        for array, view, offset in zip(group, byte_views, offsets, strict=True):
            copy = allocation.part(start + offset, max(view.size, 1))
            self._copies[id(array)] = copy
            if view.size:
                copy.write(view)

    def copy_back(self) -> None:
        """Update the arrays that the kernel may have written from their device copies."""
        for key, array in self._arrays.items():
            if key in self._written and array.size:
                target = array if array.flags.c_contiguous else np.empty(array.shape, array.dtype)
                self._copies[key].read(target.reshape(-1).view("u1"))
                if target is not array:
                    array[...] = target

    def _aligned_start(self, offsets: dict[int, int]) -> int:
        """Return how far into an allocation a group must start for each array to be aligned.

        `offsets` maps the `id` of each array to the array's offset within the group.
        """
        requirements = [
            (offsets[key], alignment) for key, alignment in self._alignments if key in offsets
        ]
        for start in range(WIDEST_ALIGNMENT):
            if not any((start + offset) % alignment for offset, alignment in requirements):
                return start
        raise KernelpassError("two arrays overlap, and cannot both be aligned for their vectors")

    def _overlapping_groups(self) -> list[list[Array]]:
        """Partition the arrays into groups that overlap, with each group sorted by address."""
        groups: list[list[Array]] = []
        end = 0
        for array in sorted(self._arrays.values(), key=lambda array: array.ctypes.data):
            if not (array.flags.c_contiguous and array.size):
                self._check_no_overlap(array)
                # This array stays alone. Its group goes first, since the last group may still grow.
                groups.insert(0, [array])
                continue
            if array.ctypes.data >= end:
                groups.append([])
            groups[-1].append(array)
            end = max(end, array.ctypes.data + array.nbytes)
        return groups

    def _check_no_overlap(self, array: Array) -> None:
        """Raise an error if `array` overlaps another array and either may be written."""
        for key, other in self._arrays.items():
            is_written = not self._written.isdisjoint((key, id(array)))
            if is_written and other is not array and np.shares_memory(array, other):
                raise KernelpassError(
                    "two arrays overlap, and one of them is not contiguous in C order"
                )
