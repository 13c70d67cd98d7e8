"""Give a function an internal copy, which can be changed without changing what is exported."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import ir


def internal_copy(function: ir.Function) -> ir.Function:
    copy = function.clone(function.module.fresh_name(f"{function.name}.internal"))
    copy.visibility = copy.dll_storage = ""
    copy.linkage = "internal"
    return copy


def redirect_calls(calls: Iterable[ir.Call], callee: ir.Function) -> None:
    """Make the calls go to `callee`, which has the type of their present target."""
    for call in calls:
        call.instruction.set_operand(0, ir.pointer_cast(callee, call.callee.type))
