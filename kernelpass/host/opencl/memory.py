"""Implement `Memory` with shared virtual memory (SVM), which pyopencl presents as arrays."""

from __future__ import annotations

import numpy as np
import pyopencl as cl

from kernelpass.host.device import Lease, Memory
from kernelpass.host.elements import WIDEST_ALIGNMENT, Array
from kernelpass.host.opencl.queue import Queue

# A write of at most this many bytes takes a copy of its data, and does not wait.
_QUEUED_WRITE_SIZE = 1 << 16


class SharedMemory(Memory):
    """A range of coarse-grained SVM, held as a NumPy array of bytes."""

    def __init__(self, queue: Queue, lease: Lease, array: Array, address: int) -> None:
        self._queue = queue
        self._lease = lease
        self._array = array
        self.address = address
        self.size = array.size

    @staticmethod
    def allocate(queue: Queue, size: int, alignment: int) -> SharedMemory:
        """Allocate `size` bytes, or one byte if `size` is zero, at a multiple of `alignment`."""
        size = max(size, 1)
        # Drivers align to the widest type at most, so a greater alignment needs padding. One more
        # byte keeps the address of an empty slice at the end inside the allocation.
        padding = max(alignment - WIDEST_ALIGNMENT, 0) + 1
        allocation = cl.csvm_empty(
            queue.context, size + padding, np.dtype("u1"), alignment=WIDEST_ALIGNMENT
        )
        queue.allocation_count += 1
        address = allocation.ctypes.data
        start = -address % alignment
        lease = Lease(queue.keep, allocation)
        return SharedMemory(queue, lease, allocation[start : start + size], address + start)

    @property
    def allocation(self) -> Array:
        """The whole allocation that this range lies in."""
        whole = self._array
        while isinstance(whole.base, np.ndarray):
            whole = whole.base
        return whole

    def part(self, offset: int, size: int) -> Memory:
        address = self.address + offset
        return SharedMemory(self._queue, self._lease, self._array[offset : offset + size], address)

    def write(self, data: Array) -> None:
        is_small = self.size <= _QUEUED_WRITE_SIZE
        # pyopencl requires a writable source.
        source = data.copy() if is_small or not data.flags.writeable else data
        if self.size:
            command = self._queue.copy(cl.SVM(self._array), cl.SVM(source))
            if not is_small:
                command.wait()

    def read(self, into: Array) -> None:
        if self.size:
            self._queue.copy(cl.SVM(into), cl.SVM(self._array)).wait()

    def as_argument(self) -> object:
        return cl.SVM(self._array)
