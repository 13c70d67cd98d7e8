"""`strip-debug`: the module as if it had been compiled without `-g`."""

from __future__ import annotations

from kernelpass.ir import GlobalValue, Instruction, MDNode, Module, Value, sweeping
from kernelpass.passes.base import Pass
from kernelpass.report import Report

_ATTACHMENTS = ("dbg", "DIAssignID", "heapallocsite")
_LOOP = "llvm.loop"


class StripDebug(Pass):
    """Remove all debug info."""

    name = "strip-debug"

    def run(self, module: Module, report: Report) -> None:
        seen: set[MDNode] = set()
        for function in module.functions:
            for block in function.blocks if function.may_contain(*_ATTACHMENTS, _LOOP) else ():
                for statement in block.statements:
                    if statement.is_debug:
                        statement.erase()
                        report.count("debug statements erased")
                    else:
                        _detach(statement)
                if block.terminator:
                    _strip_loop(block.terminator, seen)
        for value in module.globals:
            _detach(value)
        module.erase(each for each in module.functions if each.name.startswith("llvm.dbg."))
        for name in module.metadata.names:
            if name.startswith("llvm.dbg.") or name == "llvm.gcov":
                module.metadata.erase_named(name)
        sweeping.erase_unused_metadata(module)


def _detach(value: Instruction | GlobalValue) -> None:
    attached = value.metadata
    for kind in _ATTACHMENTS:
        if kind in attached:
            del attached[kind]


def _strip_loop(branch: Instruction, seen: set[MDNode]) -> None:
    """A loop's node says where it begins and ends, and so may those of the loops made from it."""
    if loop := branch.metadata.get(_LOOP):
        pending = [loop]
        while pending:
            if (node := pending.pop()) not in seen:
                seen.add(node)
                kept = [each for each in node.operands if not _is_debug(each)]
                pending += (each for each in kept if isinstance(each, MDNode))
                if len(kept) < len(node.operands):
                    node.set_operands(kept)
        if loop.operands == (loop,):
            del branch.metadata[_LOOP]


def _is_debug(operand: Value) -> bool:
    return isinstance(operand, MDNode) and operand.is_debug
