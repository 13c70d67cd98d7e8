"""Find the initializers and finalizers: the kernels that construct and destroy C++ globals."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel

# `physical-globals` removes these kernels from `@llvm.global_ctors` and `@llvm.global_dtors`. It
# gives each an attachment of one of these kinds, with its priority and its position in the list.
INITIALIZER_KIND = "kernelpass.initializer"
FINALIZER_KIND = "kernelpass.finalizer"


def priorities(module: ir.Module, kind: str) -> dict[ir.Function, int]:
    """Map the initializers or the finalizers to their priorities, in ascending order of priority.

    Kernels with the same priority keep the order of their list.
    """
    entries = _attached_priorities(module, kind)
    structors = module.constructors if kind == INITIALIZER_KIND else module.destructors
    for structor in structors:
        if is_kernel(structor.function):
            entries.append((structor.function, structor.priority))
    return dict(sorted(entries, key=lambda entry: entry[1]))


def _attached_priorities(module: ir.Module, kind: str) -> list[tuple[ir.Function, int]]:
    """Return the kernels that have this attachment, with their priorities, in list order."""
    entries = []
    for kernel in filter(is_kernel, module.functions):
        if node := kernel.metadata.get(kind):
            match list(map(ir.integer_value, node.operands)):
                case [int(priority), int(position)]:
                    entries.append((position, kernel, priority))
                case _:
                    raise kernel.error(f"!{kind} of {kernel.reference} is malformed")
    entries.sort(key=lambda entry: entry[0])
    return [(kernel, priority) for _, kernel, priority in entries]


def is_marked_structor(function: ir.Function) -> bool:
    """Return whether an attachment marks a kernel as an initializer or a finalizer.

    The host must launch such a kernel, although nothing in the module refers to it.
    """
    if not is_kernel(function):
        return False
    return INITIALIZER_KIND in function.metadata or FINALIZER_KIND in function.metadata
