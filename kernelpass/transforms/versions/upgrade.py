"""Prepare a module for LLVM 22 to optimise or encode, which verifying it does not need."""

from __future__ import annotations

from collections.abc import Callable

from kernelpass.analysis.opencl.metadata import is_kernel_of_any_target
from kernelpass.errors import KernelpassError
from kernelpass.ir import Function, Module, calls_of, respell
from kernelpass.transforms.kernel_wrappers import wrap_kernels

UPGRADE_NOTE = "the input is from an older LLVM, and the output is LLVM 22"


def text_for_llvm(module: Module, note: Callable[[str], None]) -> str:
    """Text that LLVM 22 reads and that computes what `module` does. `module` stays as it is."""
    text = str(module)
    if dropped := respell.find_dropped_expression(text):
        opcode, _ = dropped
        in_source = respell.find_dropped_expression(module.source.text)
        raise module.source.error(
            KernelpassError,
            f"LLVM 22 has no '{opcode}' constant expression, and is needed for LLVM's own passes"
            " and bitcode; give the module as bitcode, which LLVM upgrades itself",
            in_source[1] if in_source else None,
        )
    if module.dialect.is_older_than_newest:
        note(UPGRADE_NOTE)
    elif module.dialect.is_llvm_23 and not module.source.is_generated:
        note("the input is from LLVM 23, and the output is LLVM 22")
    called = _called_kernels(module)  # asked here, so that an error points into the user's file
    copy = Module(text, module.source.path, is_generated=True)
    copy.spell_out_data_layout()
    if called:
        separate_called_kernels(copy)
    return respell.keeping_meaning(str(copy))


def separate_called_kernels(module: Module) -> None:
    """LLVM 22 allows no call of a kernel, so send such calls to an inner function."""
    wrap_kernels(dict.fromkeys(_called_kernels(module), ()), inline=False)


def _called_kernels(module: Module) -> list[Function]:
    kernels = filter(is_kernel_of_any_target, module.functions)
    called = list(filter(calls_of, kernels))
    for kernel in called:
        if kernel.is_declaration:
            raise kernel.error(
                f"LLVM 22 allows no call of a kernel, and {kernel.reference} is only declared;"
                " link in its definition first"
            )
    return called
