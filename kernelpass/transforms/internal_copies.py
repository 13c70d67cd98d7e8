"""Give a function an internal copy, which can be changed without changing what is exported."""

from __future__ import annotations

from kernelpass import ir


def internal_copy(function: ir.Function) -> ir.Function:
    """Clone a function under a new name, with internal linkage."""
    copy = function.clone(function.module.fresh_name(f"{function.name}.internal"))
    copy.visibility = copy.dll_storage = ""
    copy.linkage = "internal"
    return copy
