"""Walk metadata through its tuples. The walk stops at debug info, which it leaves unparsed."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from kernelpass import ir
from kernelpass.analysis.reachability import reachable

COMPILE_UNITS = "llvm.dbg.cu"


def containing_tuples(roots: Iterable[ir.MDNode]) -> dict[ir.Value, list[ir.MDNode]]:
    """Map the roots, and each operand below them, to the tuples that directly contain it."""
    containers: dict[ir.Value, list[ir.MDNode]] = {root: [] for root in roots}
    pending = list(containers)
    while pending:
        node = pending.pop()
        if not isinstance(node, ir.MDNode) or node.is_debug:
            continue
        for operand in node.operands:
            if operand not in containers:
                containers[operand] = []
                pending.append(operand)
            containers[operand].append(node)
    return containers


def leading_to(roots: Iterable[ir.MDNode], is_target: Callable[[ir.Value], bool]) -> set[ir.Value]:
    """Find the targets at or below `roots`, and the tuples that contain one at any depth."""
    containers = containing_tuples(roots)
    return set(reachable(filter(is_target, containers), containers.__getitem__))
