"""Track the intrinsics that the input declared, and expand those of particular back ends.

A vendor's LLVM has intrinsics that no list knows. If the input declared one, it may stay when the
module goes through llvmlite and back to the input's version.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.rewriting import on
from kernelpass.transforms.versions import signatures

Declared = tuple[tuple[str, ir.FunctionType], ...]  # The names have no suffixes for types.


def declared_in(module: ir.Module) -> Declared:
    declared = [function for function in module.functions if function.name.startswith("llvm.")]
    return tuple(
        (ir.intrinsics.base_name(function), function.function_type) for function in declared
    )


def as_declared(function: ir.Function, declared: Declared) -> ir.FunctionType | None:
    """Find the type that the input gave an intrinsic, which may differ in its pointees."""
    for name, type_ in declared:
        is_named = name == ir.intrinsics.base_name(function)
        if is_named and _without_pointees(type_) == _without_pointees(function.function_type):
            return type_
    return None


def is_unlisted(intrinsic: tuple[str, ir.FunctionType]) -> bool:
    return not signatures.matches(*intrinsic)


def _without_pointees(type_: ir.FunctionType) -> list[ir.Type]:
    return list(map(signatures.without_pointee, (type_.result, *type_.parameters)))


@on("llvm.nvvm.barrier.cta.sync.aligned.all")
def _first_barrier(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    if ir.integer_value(ir.Call(instruction).arguments[0]) != 0:
        return None
    return emit.call(emit.module.declare("llvm.nvvm.barrier0", ir.FunctionType(ir.VOID, [])))


RULES = (_first_barrier,)
