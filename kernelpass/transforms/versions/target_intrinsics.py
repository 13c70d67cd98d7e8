"""The intrinsics that a module brings along for its own version, and expansions for back ends.

A vendor's LLVM has intrinsics that no list knows. If the input declared one, it may stay when the
module goes through our LLVM and back to the input's version.
"""

from __future__ import annotations

from kernelpass.ir import (
    VOID,
    Call,
    Function,
    FunctionType,
    Instruction,
    Module,
    Type,
    Value,
    integer_value,
    intrinsics,
)
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.rewriting import on
from kernelpass.transforms.versions import signatures

Declared = tuple[tuple[str, FunctionType], ...]  # The names have no suffixes for types.


def declared_in(module: Module) -> Declared:
    declared = [function for function in module.functions if function.name.startswith("llvm.")]
    return tuple((intrinsics.base_name(function), function.function_type) for function in declared)


def as_declared(function: Function, declared: Declared) -> FunctionType | None:
    """Find the type that the input gave an intrinsic, which may differ in its pointees."""
    for name, type_ in declared:
        is_named = name == intrinsics.base_name(function)
        if is_named and _without_pointees(type_) == _without_pointees(function.function_type):
            return type_
    return None


def is_unlisted(intrinsic: tuple[str, FunctionType]) -> bool:
    return not signatures.matches(*intrinsic)


def _without_pointees(type_: FunctionType) -> list[Type]:
    return list(map(signatures.without_pointee, (type_.result, *type_.parameters)))


@on("llvm.nvvm.barrier.cta.sync.aligned.all")
def _first_barrier(emit: Emitter, instruction: Instruction) -> Value | None:
    if integer_value(Call(instruction).arguments[0]) != 0:
        return None
    return emit.call(emit.module.declare("llvm.nvvm.barrier0", FunctionType(VOID, [])))


RULES = (_first_barrier,)
