"""Rewrite saxpy.ll and run it, passing its buffers as plain 64-bit addresses.

Needs pyopencl, llvm-as-15, and an OpenCL driver with SPIR and shared virtual memory, such as
Debian's pocl-opencl-icd.
"""

import ctypes
import ctypes.util
import subprocess
from pathlib import Path

import numpy as np
import pyopencl as cl

import kernelpass

CL_KERNEL_EXEC_INFO_SVM_PTRS = 0x11B6


def declare_buffers(kernel: cl.Kernel, buffers: list[cl.SVM]) -> None:
    """The driver sees only numbers, so tell it which memory the kernel reaches."""
    addresses = (ctypes.c_void_p * len(buffers))(*(buffer.svm_ptr for buffer in buffers))
    opencl = ctypes.CDLL(ctypes.util.find_library("OpenCL"))  # pyopencl does not wrap this call
    handle, size = ctypes.c_void_p(kernel.int_ptr), ctypes.c_size_t(ctypes.sizeof(addresses))
    if status := opencl.clSetKernelExecInfo(handle, CL_KERNEL_EXEC_INFO_SVM_PTRS, size, addresses):
        raise RuntimeError(f"clSetKernelExecInfo failed with {status}")


def main() -> None:
    module = kernelpass.read(Path(__file__).with_name("saxpy.ll"))
    kernelpass.run(module, "physical-pointer-args")
    # The output is still LLVM 15, so the driver's own LLVM reads it.
    assembler = ["llvm-as-15", "-o", "-"]
    bitcode = subprocess.check_output(assembler, input=str(module).encode())

    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    program = cl.Program(context, context.devices[:1], [bitcode]).build("-x spir -spir-std=1.2")
    saxpy = cl.Kernel(program, "saxpy")

    x, y = (cl.SVM(cl.csvm_empty(context, 8, np.float32)) for _ in range(2))
    with x.map_rw(queue) as x_values, y.map_rw(queue) as y_values:
        x_values[:], y_values[:] = np.arange(8), 1

    saxpy.set_args(np.uint64(y.svm_ptr), np.uint64(x.svm_ptr), np.float32(2))
    declare_buffers(saxpy, [x, y])
    cl.enqueue_nd_range_kernel(queue, saxpy, (8,), None)

    with y.map_ro(queue) as y_values:
        print("2 * x + 1 =", *y_values)


if __name__ == "__main__":
    main()
