"""The memory of one launch: shared allocations, and copies of NumPy arrays."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyopencl as cl
from numpy.typing import NDArray

from kernelpass.errors import KernelpassError
from kernelpass.host.values import mismatch

Array = NDArray[Any]

_WIDEST_ALIGNMENT = 128  # that of a `long16`
_EXEC_INFO_SVM_POINTERS = 0x11B6
_ELEMENTS = {
    **{"char": "int8", "short": "int16", "int": "int32", "long": "int64"},
    **{"uchar": "uint8", "ushort": "uint16", "uint": "uint32", "ulong": "uint64"},
    **{"half": "float16", "float": "float32", "double": "float64"},
}
# pyopencl does not wrap this call. Its own library leads to the OpenCL loader that it uses.
_set_exec_info = ctypes.CDLL(cl._cl.__file__).clSetKernelExecInfo
_set_exec_info.argtypes = [ctypes.c_void_p, ctypes.c_uint, ctypes.c_size_t, ctypes.c_void_p]


def allocate(context: cl.Context, size: int, alignment: int = 1) -> Array:
    """Bytes of shared memory, which the host may touch only through the queue."""
    return cl.csvm_empty(
        context, max(size, 1), np.dtype("u1"), alignment=max(alignment, _WIDEST_ALIGNMENT)
    )


def element_type(base_type: str | None) -> np.dtype[Any] | None:
    """The numbers behind a pointer such as `float*` or `uint4*`; None for anything else."""
    found = re.fullmatch(
        r"([a-z]+)\d*(?: __attribute__\(\(ext_vector_type\(\d+\)\)\))?\*", base_type or ""
    )
    return np.dtype(_ELEMENTS[found[1]]) if found and found[1] in _ELEMENTS else None


def is_shared(value: object) -> bool:
    while isinstance(value, np.ndarray):
        value = value.base
    return isinstance(value, cl.SVMPointer)


def check_elements(value: object, wanted: np.dtype[Any] | None) -> None:
    array = value.mem if isinstance(value, cl.SVM) else value
    if not isinstance(array, np.ndarray):
        return
    for leaf in _leaves(array.dtype):
        is_byte = wanted is not None and wanted.itemsize == leaf.itemsize == 1
        if leaf.hasobject or not leaf.isnative or not (wanted is None or leaf == wanted or is_byte):
            raise mismatch(f"an array of {wanted or 'native numbers'}", array)


def _leaves(type_: np.dtype[Any]) -> Iterator[np.dtype[Any]]:
    if not type_.base.names:
        yield type_.base
    for name in type_.base.names or ():
        yield from _leaves(type_.base[name])


class Launch:
    def __init__(self, queue: cl.CommandQueue) -> None:
        self._queue = queue
        self._addresses: list[int] = []
        self._arrays: dict[int, Array] = {}  # by their ids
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
        elif isinstance(value, np.ndarray) and is_shared(value) and value.flags.forc:
            self._addresses.append(value.ctypes.data)
        else:
            raise mismatch("contiguous shared virtual memory or None", value)
        return self._addresses[-1]

    def _shares_all(self) -> bool:
        return bool(
            self._queue.device.svm_capabilities & cl.device_svm_capabilities.FINE_GRAIN_SYSTEM
        )

    def add(self, array: Array, is_written: bool) -> None:
        if is_written and not array.flags.writeable:
            raise KernelpassError("the array is read-only, and the kernel does not say const")
        self._arrays[id(array)] = array
        self._written.update([id(array)] * is_written)

    def copy_in(self) -> None:
        """Arrays that overlap on the host overlap on the device, so that no write is lost."""
        for group in self._overlapping():
            parts = [np.ascontiguousarray(each).reshape(-1).view("u1") for each in group]
            offsets = [part.ctypes.data - parts[0].ctypes.data for part in parts]
            size = max(offset + part.size for offset, part in zip(offsets, parts, strict=True))
            whole = allocate(self._queue.context, size)
            for array, part, offset in zip(group, parts, offsets, strict=True):
                copy = self.copies[id(array)] = whole[offset:][: max(part.size, 1)]
                if part.size:
                    source = np.require(part, requirements="W")  # as pyopencl wants it
                    cl.enqueue_copy(self._queue, cl.SVM(copy), source, is_blocking=True)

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
                raise KernelpassError("two arrays overlap, and one of them is not contiguous")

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
