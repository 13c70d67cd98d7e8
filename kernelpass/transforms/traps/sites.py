"""Find the calls at which a work-item must stop."""

from __future__ import annotations

from kernelpass import ir

TRAP_INTRINSICS = ("llvm.trap", "llvm.ubsantrap")


def trap_calls(module: ir.Module) -> list[ir.Instruction]:
    """Return the calls of the trap intrinsics, and of imported functions that are `noreturn`.

    Such a function does return if the module that defines it had its traps lowered too.
    """
    calls = []
    for function in module.functions:
        if function.is_declaration and _stops_work_item(function):
            calls += [call.instruction for call in ir.calls_of(function)]
    return [call for call in calls if call.opcode == "call"]


def _stops_work_item(declaration: ir.Function) -> bool:
    if declaration.name.startswith("llvm."):
        return declaration.name in TRAP_INTRINSICS
    return "noreturn" in declaration.attributes
