"""The memory of one launch: shared allocations, and copies of NumPy arrays."""

from __future__ import annotations

import ctypes
import math

import numpy as np
import pyopencl as cl

from kernelpass.errors import KernelpassError
from kernelpass.host.elements import Array, mismatch

_WIDEST_ALIGNMENT = 128  # that of a `long16`
_EXEC_INFO_SVM_POINTERS = 0x11B6
# pyopencl does not wrap this call. Its own library leads to the OpenCL loader that it uses.
_set_exec_info = ctypes.CDLL(cl._cl.__file__).clSetKernelExecInfo
_set_exec_info.argtypes = [ctypes.c_void_p, ctypes.c_uint, ctypes.c_size_t, ctypes.c_void_p]


def allocate(context: cl.Context, size: int, alignment: int = 1) -> Array:
    """Bytes of shared memory, which the host may touch only through the queue."""
    # Drivers give no greater alignment than the widest type's.
    spare = max(alignment - _WIDEST_ALIGNMENT, 0)
    whole = cl.csvm_empty(
        context, max(size, 1) + spare, np.dtype("u1"), alignment=_WIDEST_ALIGNMENT
    )
    start: int = -whole.ctypes.data % alignment
    return whole[start : start + max(size, 1)]


def is_shared(value: object) -> bool:
    while isinstance(value, np.ndarray):
        value = value.base
    return isinstance(value, cl.SVMPointer)


class Launch:
    def __init__(self, queue: cl.CommandQueue) -> None:
        self._queue = queue
        self._addresses: list[int] = []
        self._arrays: dict[int, Array] = {}  # by their ids
        self._alignments: list[tuple[int, int]] = []
        self._written: set[int] = set()
        self.copies: dict[int, Array] = {}

    def address_of(self, value: object) -> int:
        """That of shared memory, which the launch then declares; 0 for None."""
        if value is None:
            return 0
        if isinstance(value, cl.SVM) and not is_shared(value.mem) and not self._shares_all():
            raise KernelpassError("this SVM wraps memory that the device does not share")
        if isinstance(value, cl.SVMPointer):
            self._addresses.append(value.svm_ptr)
        elif isinstance(value, np.ndarray) and is_shared(value) and value.flags.c_contiguous:
            self._addresses.append(value.ctypes.data)
        else:
            raise mismatch("shared virtual memory in C order, or None", value)
        return self._addresses[-1]

    def _shares_all(self) -> bool:
        return bool(
            self._queue.device.svm_capabilities & cl.device_svm_capabilities.FINE_GRAIN_SYSTEM
        )

    def add(self, array: Array, is_written: bool, alignment: int | None) -> None:
        if is_written and not array.flags.writeable:
            raise KernelpassError("the array is read-only, and the kernel does not say const")
        self._arrays[id(array)] = array
        self._alignments.append(
            (id(array), alignment or math.gcd(array.ctypes.data, _WIDEST_ALIGNMENT))
        )
        self._written.update([id(array)] * is_written)

    def copy_in(self) -> None:
        """Arrays that overlap on the host overlap on the device, so that no write is lost."""
        for group in self._overlapping():
            parts = [np.ascontiguousarray(each).reshape(-1).view("u1") for each in group]
            offsets = [part.ctypes.data - parts[0].ctypes.data for part in parts]
            size = max(offset + part.size for offset, part in zip(offsets, parts, strict=True))
            lead = self._lead(dict(zip(map(id, group), offsets, strict=True)))
            whole = allocate(self._queue.context, lead + size)[lead:]
            for array, part, offset in zip(group, parts, offsets, strict=True):
                copy = self.copies[id(array)] = whole[offset:][: max(part.size, 1)]
                if part.size:
                    source = np.require(part, requirements="W")  # as pyopencl wants it
                    cl.enqueue_copy(self._queue, cl.SVM(copy), source, is_blocking=True)

    def _lead(self, offsets: dict[int, int]) -> int:
        """How far into an allocation they must start, for each to be aligned."""
        needs = [(offsets[key], alignment) for key, alignment in self._alignments if key in offsets]
        for lead in range(_WIDEST_ALIGNMENT):
            if not any((lead + offset) % alignment for offset, alignment in needs):
                return lead
        raise KernelpassError("two arrays overlap, and cannot both be aligned for their vectors")

    def _overlapping(self) -> list[list[Array]]:
        groups: list[list[Array]] = []
        end = 0
        for array in sorted(self._arrays.values(), key=lambda each: each.ctypes.data):
            if not (array.flags.c_contiguous and array.size):
                self._check_apart(array)
                groups.insert(0, [array])
                continue
            if array.ctypes.data >= end:
                groups.append([])
            groups[-1].append(array)
            end = max(end, array.ctypes.data + array.nbytes)
        return groups

    def _check_apart(self, array: Array) -> None:
        for key, other in self._arrays.items():
            is_written = not self._written.isdisjoint((key, id(array)))
            if is_written and other is not array and np.shares_memory(array, other):
                raise KernelpassError(
                    "two arrays overlap, and one of them is not contiguous in C order"
                )

    def declare_to(self, kernel: cl.Kernel) -> None:
        """The driver sees only numbers, so it is told which memory the kernel reaches."""
        addresses = (ctypes.c_void_p * len(self._addresses))(*self._addresses)
        if status := _set_exec_info(
            kernel.int_ptr, _EXEC_INFO_SVM_POINTERS, ctypes.sizeof(addresses), addresses
        ):
            raise KernelpassError(f"clSetKernelExecInfo failed with {status}")

    def copy_back(self) -> None:
        for key, array in self._arrays.items():
            if key in self._written and array.size:
                whole = array if array.flags.c_contiguous else np.empty(array.shape, array.dtype)
                part = whole.reshape(-1).view("u1")
                cl.enqueue_copy(self._queue, part, cl.SVM(self.copies[key]), is_blocking=True)
                if whole is not array:
                    array[...] = whole
