"""In SPIR-V variables come first, a block follows its dominator, and a phi names no block twice."""

from __future__ import annotations

from collections import Counter

from kernelpass import ir
from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.analysis.dominance import immediate_dominators


def part_repeated_edges(function: ir.Function) -> int:
    """Lead the edges from one block to the same phis through one new block. Returns how many."""
    repeated = [
        (block, successor)
        for block in function.blocks
        if len(successors := block.successors) > len(set(successors))
        and block.terminator
        and block.terminator.opcode in ("br", "switch")
        for successor, count in Counter(successors).items()
        if count > 1 and successor.phis
    ]
    return len(ir.split_edges(repeated))


def order_blocks(function: ir.Function) -> bool:
    """Whether they had to move."""
    blocks = function.blocks
    led_to: set[ir.Block] = {function.entry}
    for block in blocks:
        if block not in led_to:
            break
        led_to.update(block.successors)
    else:  # a path through earlier blocks leads to each, and has all its dominators
        return False
    places = {block: place for place, block in enumerate(blocks)}
    if all(
        places[above] < places[block] for block, above in immediate_dominators(function).items()
    ):
        return False
    function.reorder_blocks(reverse_postorder(function))
    return True


def hoist_allocas(static: list[ir.Instruction]) -> int:
    """Move those of one function that stand after other instructions. Returns how many."""
    late = dict.fromkeys(static)
    first = static[0].block.first if static else None
    while first and (first in late or first.is_debug_record):
        late.pop(first, None)
        first = first.next
    for alloca in late:
        assert first
        alloca.move_before(first)
    return len(late)
