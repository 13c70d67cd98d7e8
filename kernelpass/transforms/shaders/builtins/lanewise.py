"""Helpers for the functions that work on each lane, and that have a `__spirv_ocl_` form."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter


def with_spirv_names(names: str) -> str:
    """Add the `__spirv_ocl_` form of each name in a list."""
    return " ".join(f"{{,__spirv_ocl_}}{name}" for name in names.split())


def splat(emit: Emitter, value: ir.Value, type_: ir.Type) -> ir.Value:
    """Return `value` in as many lanes as `type_` has, unless it has them already."""
    if not isinstance(type_, ir.VectorType) or isinstance(value.type, ir.VectorType):
        return value
    return emit.assemble(type_.with_scalar(value.type), [value] * type_.count)
