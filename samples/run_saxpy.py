"""Rewrite saxpy.ll and run it, passing its buffers as plain 64-bit addresses.

The script needs kernelpass[host], and an OpenCL driver with shared virtual memory. If the driver
reads SPIR but not SPIR-V, like Debian's pocl-opencl-icd, the script also needs llvm-as-15.
"""

import subprocess
from pathlib import Path

import numpy as np
import pyopencl as cl

import kernelpass
from kernelpass.emit import render
from kernelpass.host import Program

module = kernelpass.read(Path(__file__).with_name("saxpy.ll"))
kernelpass.run(module, "physical-pointer-args")

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
if "cl_khr_il_program" in queue.device.extensions:
    program = Program(queue, module)
else:
    # The output is still LLVM 15, so the driver's own LLVM reads it.
    bitcode = subprocess.check_output(["llvm-as-15", "-o", "-"], input=render(module, "ll"))
    program = Program(queue, bitcode, render(module, "abi-json"))

x = np.arange(8, dtype=np.float32)
y = np.ones(8, np.float32)
program.saxpy(8, None, y, x, 2.0)
print("2 * x + 1 =", *y)
