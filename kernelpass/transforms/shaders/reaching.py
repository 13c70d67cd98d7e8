"""Erase all that the chosen kernels do not reach, so that it can cause no refusal."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms import refusal_reasons
from kernelpass.transforms.refusal import RefusalError


def keep_only(module: ir.Module, kernels: Sequence[ir.Function]) -> None:
    if module.has_assembly:
        raise RefusalError(refusal_reasons.MODULE_ASSEMBLY)
    for structor in (*module.constructors, *module.destructors):
        message = "it constructs or destroys globals, and a host can only launch a kernel"
        raise RefusalError(message, structor.function)
    # A shader is never linked, so nothing can replace the target of an alias.
    for alias in module.aliases:
        alias.replace_uses_with(alias.aliasee)
    roots: list[ir.GlobalValue] = list(kernels)
    kept = reachable(roots, lambda value: value.references)
    module.erase([value for value in module.globals if value not in kept])
    # The legalizer changes the types only of a function that no other module can call.
    for function in module.functions:
        if not (function.is_declaration or is_kernel(function)):
            function.linkage = "internal"
