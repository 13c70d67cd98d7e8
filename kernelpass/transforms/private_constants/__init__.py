"""Find a home for the constants in address space 0, where Julia and Rust put them.

For SPIR that space is private memory, which cannot hold a module's variable. A constant moves to
constant memory if all pointers to it can follow. Otherwise each work-item gets a copy of it.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import PRIVATE_SPACE
from kernelpass.analysis.opencl.pinned_variables import printed_strings


def place_private_constants(module: ir.Module) -> int:
    """Return how many constants have left address space 0."""
    constants = list(filter(_is_private_constant, module.global_variables))
    if not constants:
        return 0
    # Few modules have such constants, so the others do not wait for these to load.
    from kernelpass.transforms.private_constants.copying import copy_into_kernels
    from kernelpass.transforms.private_constants.moving import move_to_constant_memory

    printed = printed_strings(module)  # The rewrites for `printf` see to these.
    constants = [constant for constant in constants if constant not in printed]
    moved = move_to_constant_memory(constants)
    remaining = [constant for constant in constants if constant not in moved]
    return len(moved) + copy_into_kernels(module, remaining)


def _is_private_constant(variable: ir.GlobalVariable) -> bool:
    return (
        variable.address_space == PRIVATE_SPACE
        and variable.is_constant
        and not (variable.is_declaration or variable.is_externally_initialized)
        and not (variable.thread_local or variable.comdat or variable.is_replaceable)
        and not (variable.name.startswith("llvm.") or variable.section == "llvm.metadata")
    )
