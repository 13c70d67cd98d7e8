"""Meet SPIR-V's requirements for the layout of a function.

Variables come first, a block comes after its dominators, and a phi names no predecessor twice.
"""

from __future__ import annotations

from collections import Counter

from kernelpass import ir
from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.analysis.dominance import immediate_dominators


def split_duplicate_edges(function: ir.Function) -> int:
    """Route duplicate edges into a block with phis through one new block. Return how many."""
    edges = []
    for block in function.blocks:
        successors = block.successors
        if len(successors) == len(set(successors)):
            continue
        if block.terminator and block.terminator.opcode in ("br", "switch"):
            for successor, count in Counter(successors).items():
                if count > 1 and successor.phis:
                    edges.append((block, successor))
    return len(ir.split_edges(edges))


def order_blocks(function: ir.Function) -> bool:
    """Put each block after its dominators, and return whether any block had to move."""
    blocks = function.blocks
    # This quick test mostly spares computing dominators. If each block follows a predecessor, then
    # a path through earlier blocks leads to it, and that path has all of its dominators.
    reached: set[ir.Block] = {function.entry}
    for block in blocks:
        if block not in reached:
            break
        reached.update(block.successors)
    else:
        return False
    positions = {block: position for position, block in enumerate(blocks)}
    dominators = immediate_dominators(function)
    if all(positions[dominator] < positions[block] for block, dominator in dominators.items()):
        return False
    function.reorder_blocks(reverse_postorder(function))
    return True


def hoist_allocas(static_allocas: list[ir.Instruction]) -> int:
    """Move a function's static allocas before its other instructions. Return how many moved."""
    if not static_allocas:
        return 0
    misplaced = dict.fromkeys(static_allocas)
    position = static_allocas[0].block.first
    while position and (position in misplaced or position.is_debug_record):
        misplaced.pop(position, None)
        position = position.next
    for alloca in misplaced:
        assert position
        alloca.move_before(position)
    return len(misplaced)
