"""Set the arguments of an OpenCL kernel, and enqueue it."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence

import numpy as np
import pyopencl as cl

from kernelpass.errors import KernelpassError
from kernelpass.host.device import DeviceKernel, LocalMemory, Sizes

_CL_KERNEL_EXEC_INFO_SVM_PTRS = 0x11B6
# pyopencl does not wrap this function. Looking it up through pyopencl's extension module finds it
# in the same OpenCL loader that pyopencl uses.
_set_exec_info = ctypes.CDLL(cl._cl.__file__).clSetKernelExecInfo
_set_exec_info.argtypes = [ctypes.c_void_p, ctypes.c_uint, ctypes.c_size_t, ctypes.c_void_p]


class OpenCLKernel(DeviceKernel):
    """A pyopencl kernel, with the queue on which it runs."""

    def __init__(self, queue: cl.CommandQueue, kernel: cl.Kernel) -> None:
        self._queue = queue
        self._kernel = kernel
        self.argument_count = kernel.num_args

    def compile(self) -> None:
        """Do nothing, since the driver has built the whole program."""

    def launch(self, sizes: Sizes, values: Sequence[object], addresses: Sequence[int]) -> None:
        for position, value in enumerate(values):
            if isinstance(value, LocalMemory):
                value = cl.LocalMemory(value.size)
            elif isinstance(value, np.ndarray):
                value = cl.SVM(value)
            self._kernel.set_arg(position, value)  # type: ignore[arg-type]
        self._declare_allocations(addresses)
        if all(sizes.global_size):  # An empty range has nothing to run.
            cl.enqueue_nd_range_kernel(self._queue, self._kernel, *sizes).wait()

    def _declare_allocations(self, addresses: Sequence[int]) -> None:
        """Tell the driver which allocations the kernel may access.

        The driver cannot infer them, because it receives the addresses as plain integers.
        """
        pointers = (ctypes.c_void_p * len(addresses))(*addresses)
        status = _set_exec_info(
            self._kernel.int_ptr, _CL_KERNEL_EXEC_INFO_SVM_PTRS, ctypes.sizeof(pointers), pointers
        )
        if status:
            raise KernelpassError(f"clSetKernelExecInfo failed with {status}")
