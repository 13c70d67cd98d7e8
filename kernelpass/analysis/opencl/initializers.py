"""The kernels that construct and destroy C++ globals."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel

# `physical-globals` takes them out of the module's lists, and attaches their places in those.
INITIALIZER_KIND, FINALIZER_KIND = "kernelpass.initializer", "kernelpass.finalizer"


def priorities(module: ir.Module, kind: str) -> dict[ir.Function, int]:
    """The initializers or finalizers, in the order of their priorities and then of their list."""
    marked = []
    for function in filter(is_kernel, module.functions):
        if node := function.metadata.get(kind):
            match list(map(ir.integer_value, node.operands)):
                case [int(priority), int(place)]:
                    marked.append((place, function, priority))
                case _:
                    raise function.error(f"!{kind} of {function.reference} is malformed")
    found = [
        (function, priority) for _, function, priority in sorted(marked, key=lambda each: each[0])
    ]
    listed = module.constructors if kind == INITIALIZER_KIND else module.destructors
    found += ((each.function, each.priority) for each in listed if is_kernel(each.function))
    return dict(sorted(found, key=lambda each: each[1]))


def is_launched_for_globals(function: ir.Function) -> bool:
    """Whether only its mark, and no list of the module, says that it must run."""
    return is_kernel(function) and not {INITIALIZER_KIND, FINALIZER_KIND}.isdisjoint(
        function.metadata
    )
