"""Implement `Memory` with shared virtual memory (SVM), which pyopencl presents as arrays."""

from __future__ import annotations

import numpy as np
import pyopencl as cl

from kernelpass.host.device import Memory
from kernelpass.host.elements import WIDEST_ALIGNMENT, Array


class SharedMemory(Memory):
    """A range of coarse-grained SVM, held as a NumPy array of bytes."""

    def __init__(self, queue: cl.CommandQueue, array: Array) -> None:
        self._queue = queue
        self._array = array
        self.address = array.ctypes.data
        self.size = array.size

    @staticmethod
    def allocate(queue: cl.CommandQueue, size: int, alignment: int) -> SharedMemory:
        """Allocate `size` bytes, or one byte if `size` is zero, at a multiple of `alignment`."""
        size = max(size, 1)
        # Drivers align to the widest type at most, so a greater alignment needs padding.
        padding = max(alignment - WIDEST_ALIGNMENT, 0)
        allocation = cl.csvm_empty(
            queue.context, size + padding, np.dtype("u1"), alignment=WIDEST_ALIGNMENT
        )
        start = -allocation.ctypes.data % alignment
        return SharedMemory(queue, allocation[start : start + size])

    @property
    def allocation(self) -> Array:
        """The whole allocation that this range lies in."""
        whole = self._array
        while isinstance(whole.base, np.ndarray):
            whole = whole.base
        return whole

    def part(self, offset: int, size: int) -> Memory:
        return SharedMemory(self._queue, self._array[offset : offset + size])

    def write(self, data: Array) -> None:
        source = np.require(data, requirements="W")  # pyopencl requires a writable source.
        cl.enqueue_copy(self._queue, cl.SVM(self._array), source, is_blocking=True)

    def read(self, into: Array) -> None:
        cl.enqueue_copy(self._queue, into, cl.SVM(self._array), is_blocking=True)

    def as_argument(self) -> object:
        return cl.SVM(self._array)


def is_shared(value: object) -> bool:
    """Return whether a value is one of pyopencl's SVM objects, or an array that views one."""
    while isinstance(value, np.ndarray):
        value = value.base
    return isinstance(value, cl.SVMPointer)
