"""Conversions of what concerns a module as a whole."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel_of_any_target
from kernelpass.transforms.kernel_wrappers import wrap_kernels
from kernelpass.transforms.versions import dating, layouts, memory_types

_MAXIMUM, _MINIMUM = 7, 8  # how the linker merges a module flag
_FRAME_POINTER_KINDS = {3: (19, 2), 4: (22, 1)}  # the first version with each, and the nearest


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


def lower_module_flags(module: ir.Module, version: int, _: Sequence[ir.Change]) -> None:
    listed = module.metadata.named("llvm.module.flags")
    for flag in listed.operands if listed else ():
        if isinstance(flag, ir.MDNode) and len(flag.operands) == 3:
            behaviour, name, value = flag.operands
            if version < 15 and ir.integer_value(behaviour) == _MINIMUM:
                flag.set_operand(0, ir.constant(ir.I32, _MAXIMUM))
            if name == ir.MDString("frame-pointer"):
                first, nearest = _FRAME_POINTER_KINDS.get(ir.integer_value(value) or 0, (0, 0))
                if version < first:
                    flag.set_operand(2, ir.constant(ir.I32, nearest))


def check_scalable_structs(module: ir.Module, version: int, _: Sequence[ir.Change]) -> None:
    """Before LLVM 17, a struct with a scalable vector has no size, and cannot be in memory."""
    for use, place in memory_types.first_uses(module).items():
        fields = use.type.fields if isinstance(use.type, ir.StructType) else ()
        if any(isinstance(field, ir.VectorType) and field.scalable for field in fields):
            raise place.error(f"LLVM {version} cannot hold {use.type} in memory")


def check_wide_integers(module: ir.Module, version: int, _: Sequence[ir.Change]) -> None:
    """Check the layout of a module that is to be linked into one of `version`."""
    layouts.convert_layout(module, dating.own_version(module), version)
