"""Find the address of shared virtual memory (SVM) that the user allocated with pyopencl."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np
import pyopencl as cl

from kernelpass.errors import KernelpassError
from kernelpass.host.device import NativeMemory
from kernelpass.host.elements import mismatch


def native_memory(queue: cl.CommandQueue, value: object) -> NativeMemory | None:
    """Return the address and the elements of SVM, or None if `value` is not SVM."""
    if isinstance(value, np.ndarray):
        if not _views_svm(value):
            return None
        flags = value.flags
        if not flags.c_contiguous:
            raise mismatch("shared virtual memory in C order", value)
        # The first way is the quicker one.
        return cl.SVM(value).svm_ptr if flags.writeable else value.ctypes.data, value
    if isinstance(value, cl.SVM):
        memory = value.mem
        # Ordinary host memory can be used only with fine-grained system SVM.
        system_svm = cl.device_svm_capabilities.FINE_GRAIN_SYSTEM
        if not _views_svm(memory) and not queue.device.svm_capabilities & system_svm:
            raise KernelpassError("this SVM wraps memory that the device does not share")
        return value.svm_ptr, memory if isinstance(memory, np.ndarray) else None
    if isinstance(value, cl.SVMPointer):
        _check_not_released(value)
        return value.svm_ptr, None
    # Only a caller that has imported the module can have one of its arrays.
    array_module = sys.modules.get("pyopencl.array")
    if array_module and isinstance(value, array_module.Array):
        return _memory_of_array(queue, value)
    return None


def _views_svm(value: object) -> bool:
    while isinstance(value, np.ndarray):
        value = value.base
    if not isinstance(value, cl.SVMPointer):
        return False
    _check_not_released(value)
    return True


def _check_not_released(allocation: cl.SVMPointer) -> None:
    if not allocation.svm_ptr and allocation.size:
        raise KernelpassError("the shared virtual memory has been released")


def _memory_of_array(queue: cl.CommandQueue, array: Any) -> NativeMemory:
    """Check a `pyopencl.array.Array`, and wait for what pyopencl has enqueued for it."""
    if array.context != queue.context:
        raise KernelpassError("the array belongs to another context")
    if array.queue is not None and array.queue != queue:
        raise KernelpassError("the array belongs to another queue; pass array.with_queue(queue)")
    if not array.size:
        return 0, array
    if not isinstance(array.base_data, cl.SVMPointer):
        raise KernelpassError(
            "the array is in a pyopencl.Buffer, which has no address; create it with"
            " allocator=pyopencl.tools.SVMAllocator(context, queue=queue)"
        )
    if not array.flags.c_contiguous:
        raise KernelpassError("expected an array that is contiguous in C order")
    _check_not_released(array.base_data)
    array.finish()
    return array.base_data.svm_ptr + array.offset, array
