"""Conversions and checks that must see all the functions of a module."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel_of_any_target
from kernelpass.transforms.kernel_wrappers import wrap_kernels
from kernelpass.transforms.versions import memory_types


def separate_called_kernels(module: ir.Module, version: int, _: Sequence[ir.Change]) -> None:
    """Send the calls of a kernel to an inner function."""
    called = list(filter(ir.calls_of, filter(is_kernel_of_any_target, module.functions)))
    for kernel in called:
        if kernel.is_declaration:
            raise kernel.error(
                f"LLVM {version} allows no call of a kernel, and {kernel.reference} is only"
                " declared; link in its definition first"
            )
    wrap_kernels(dict.fromkeys(called, ()), inline=False)


def check_scalable_structs(module: ir.Module, version: int, _: Sequence[ir.Change]) -> None:
    """Refuse a struct with a scalable vector in memory, since before LLVM 17 it has no size."""
    for use, place in memory_types.first_uses(module).items():
        fields = use.type.fields if isinstance(use.type, ir.StructType) else ()
        if any(isinstance(field, ir.VectorType) and field.scalable for field in fields):
            raise place.error(f"LLVM {version} cannot hold {use.type} in memory")
