"""`strip-debug`: remove all debug info, as if the module had been compiled without `-g`."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.metadata_tuples import COMPILE_UNITS, leading_to
from kernelpass.passes.base import Pass
from kernelpass.report import Report
from kernelpass.transforms.named_metadata import prune_named_metadata

_DEBUG_ATTACHMENTS = ("dbg", "DIAssignID", "heapallocsite")
_LOOP = "llvm.loop"
_BPF_RELOCATION = "llvm.preserve.access.index"


class StripDebug(Pass):
    """Remove all debug info."""

    name = "strip-debug"

    def run(self, module: ir.Module, report: Report) -> None:
        # Any attachment may refer to a compile unit, so `!` selects every body that has one.
        words = ("!",) if module.metadata.named(COMPILE_UNITS) else (*_DEBUG_ATTACHMENTS, _LOOP)
        functions = [function for function in module.functions if function.may_contain(*words)]
        _refuse_bpf_relocations(module, functions)
        annotated: list[ir.Instruction | ir.GlobalValue] = list(module.globals)
        loop_nodes: set[ir.MDNode] = set()
        for function in functions:
            for block in function.blocks:
                for statement in block.statements:
                    if statement.is_debug:
                        statement.erase()
                        report.count("debug statements erased")
                    else:
                        annotated.append(statement)
                if block.terminator:
                    _strip_loop(block.terminator, loop_nodes)
        _detach_debug_info(annotated)
        module.erase(
            function for function in module.functions if function.name.startswith("llvm.dbg.")
        )
        for name in module.metadata.names:
            if name.startswith("llvm.dbg."):
                module.metadata.erase_named(name)
        prune_named_metadata(module, _is_debug)
        ir.sweeping.erase_unused_metadata(module)


def _refuse_bpf_relocations(module: ir.Module, functions: list[ir.Function]) -> None:
    """Raise an error for a BPF relocation, which the back end computes from debug info."""
    message = f"!{_BPF_RELOCATION} marks a BPF relocation, which needs the debug info"
    for variable in module.global_variables:
        if _BPF_RELOCATION in variable.metadata:
            raise variable.error(message)
    for function in functions:
        if function.may_contain(_BPF_RELOCATION):
            for instruction in function.instructions:
                if _BPF_RELOCATION in instruction.metadata:
                    raise function.error(message, instruction)


def _detach_debug_info(values: list[ir.Instruction | ir.GlobalValue]) -> None:
    """Remove each attachment that is debug info or leads to some."""
    remaining = []
    for value in values:
        attachments = value.metadata
        for kind in attachments:
            if kind in _DEBUG_ATTACHMENTS:
                del attachments[kind]
            else:
                remaining.append((attachments, kind, attachments[kind]))
    with_debug_info = leading_to((node for _, _, node in remaining), _is_debug)
    for attachments, kind, node in remaining:
        if node in with_debug_info:
            del attachments[kind]


def _strip_loop(branch: ir.Instruction, seen: set[ir.MDNode]) -> None:
    """Remove the source locations from a loop's node and from its follow-up nodes.

    `seen` holds the nodes that earlier calls have stripped, since loops may share nodes.
    """
    loop = branch.metadata.get(_LOOP)
    if loop is None:
        return
    pending = [loop]
    while pending:
        node = pending.pop()
        if node not in seen:
            seen.add(node)
            kept = [operand for operand in node.operands if not _is_debug(operand)]
            pending += (operand for operand in kept if isinstance(operand, ir.MDNode))
            if len(kept) < len(node.operands):
                node.set_operands(kept)
    if loop.operands == (loop,):  # The node had nothing but source locations.
        del branch.metadata[_LOOP]


def _is_debug(operand: ir.Value) -> bool:
    return isinstance(operand, ir.MDNode) and operand.is_debug
