"""Turn LLVM's unrolling hints into the operands of `OpLoopMerge`."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.natural_loops import Loop, loops
from kernelpass.emit.spirv.core.enumerations import LoopControl


class LoopMerge(NamedTuple):
    merge_block: ir.Block
    continue_target: ir.Block
    control: list[int]


def prepare_hinted_loops(function: ir.Function) -> None:
    """Give each loop with a hint an exit block of its own, and a header that ends in `br`."""
    for loop in _hinted_loops(function):
        if loop.header.terminator and loop.header.terminator.opcode != "br":
            loop.header.split(loop.header.terminator)
    edges: dict[tuple[ir.Block, ir.Block], None] = {}
    for loop in _hinted_loops(function):
        if edge := next((edge for edge in _exit_edges(loop) if edge not in edges), None):
            edges[edge] = None
    ir.split_edges(list(edges), "loop.merge")


def loop_merges(function: ir.Function, minor_version: int) -> dict[ir.Block, LoopMerge]:
    """Map the header of each loop that has a hint and an exit to its merge instruction."""
    merges = {}
    taken = set()
    for loop in _hinted_loops(function):
        control = _loop_control(loop)
        if control[0] == LoopControl.PARTIAL_COUNT and minor_version < 4:
            continue
        for _, exit_block in _exit_edges(loop):
            if exit_block not in taken and len(exit_block.predecessors) == 1:
                taken.add(exit_block)
                merges[loop.header] = LoopMerge(exit_block, loop.latches[0], control)
                break
    return merges


def _hinted_loops(function: ir.Function) -> list[Loop]:
    if not any(_block_control(block) for block in function.blocks):
        return []
    return [loop for loop in loops(function) if _loop_control(loop)]


def _exit_edges(loop: Loop) -> list[tuple[ir.Block, ir.Block]]:
    return [
        (block, successor)
        for block in loop.blocks
        for successor in block.successors
        if successor not in loop
    ]


def _loop_control(loop: Loop) -> list[int]:
    return next(filter(None, map(_block_control, loop.latches)), [])


def _block_control(latch: ir.Block) -> list[int]:
    """Return the loop control and its operands for the hint on a block's terminator, if any."""
    node = latch.terminator.metadata.get("llvm.loop") if latch.terminator else None
    hints = {}
    for hint in node.operands if node else ():
        if isinstance(hint, ir.MDNode) and not hint.kind and hint.operands:
            name, *values = hint.operands
            if isinstance(name, ir.MDString):
                hints[name.text] = ir.integer_value(values[0]) if values else None
    count = hints.get("llvm.loop.unroll.count") or 0
    if "llvm.loop.unroll.disable" in hints or count == 1:
        return [LoopControl.DONT_UNROLL]
    if 1 < count < 1 << 31:
        return [LoopControl.PARTIAL_COUNT, count]
    if "llvm.loop.unroll.enable" in hints or "llvm.loop.unroll.full" in hints:
        return [LoopControl.UNROLL]
    return []
