"""Recognize the kernels of any GPU target."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel_of_any_target


def is_kernel(function: ir.Function) -> bool:
    """Return whether a function, which may be a declaration, is a kernel that a host can launch.

    A kernel has the calling convention `spir_kernel`, `amdgpu_kernel` or `ptx_kernel`, or is marked
    in `!nvvm.annotations`, as older versions of clang do for NVPTX.
    """
    if is_kernel_of_any_target(function):
        return True
    annotations = function.module.metadata.named("nvvm.annotations")
    for entry in annotations.operands if annotations else ():
        if isinstance(entry, ir.MDNode) and function in ir.definitions_in(entry.operands[:1]):
            # The function is followed by pairs of a key and a value.
            pairs = dict(zip(entry.operands[1::2], entry.operands[2::2], strict=False))
            mark = pairs.get(ir.MDString("kernel"))
            if mark is not None and ir.integer_value(mark) == 1:
                return True
    return False
