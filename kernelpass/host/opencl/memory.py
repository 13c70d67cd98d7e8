"""OpenCL's shared virtual memory, which pyopencl presents as NumPy arrays."""

from __future__ import annotations

import numpy as np
import pyopencl as cl

from kernelpass.host.device import Memory
from kernelpass.host.elements import WIDEST_ALIGNMENT, Array


class SharedMemory(Memory):
    def __init__(self, queue: cl.CommandQueue, array: Array) -> None:
        self._queue = queue
        self._array = array
        self.address = array.ctypes.data
        self.size = array.size

    @staticmethod
    def allocate(queue: cl.CommandQueue, size: int, alignment: int) -> SharedMemory:
        # Drivers give no greater alignment than that of the widest type.
        size, spare = max(size, 1), max(alignment - WIDEST_ALIGNMENT, 0)
        whole = cl.csvm_empty(
            queue.context, size + spare, np.dtype("u1"), alignment=WIDEST_ALIGNMENT
        )
        start = -whole.ctypes.data % alignment
        return SharedMemory(queue, whole[start : start + size])

    def part(self, offset: int, size: int) -> Memory:
        return SharedMemory(self._queue, self._array[offset : offset + size])

    def write(self, data: Array) -> None:
        source = np.require(data, requirements="W")  # pyopencl wants even a source to be writable.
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
