"""Move into a loop the short blocks that only lead out of it, as in `if (c) { x = i; break; }`.

A loop with several exits needs flags, which tell afterwards where a work-item is heading. It needs
none if, with those blocks inside, all of its exits lead to one place. Work-items that leave in
different iterations do not meet in such a block, so it must have no convergent operation.
"""

from __future__ import annotations

from collections import Counter

from kernelpass import ir
from kernelpass.transforms.shaders.structurizer.convergence import ConvergentBlocks
from kernelpass.transforms.shaders.structurizer.regions import Region, innermost_regions

# A sub-group may run a break block once for each iteration, so a long one stays outside.
_MAX_INSTRUCTIONS = 32


def adopt_break_blocks(
    regions: list[Region], convergent: ConvergentBlocks, end: ir.Block
) -> set[ir.Block]:
    """Add the break blocks to their loops, and return them."""
    adopted: set[ir.Block] = set()
    innermost = innermost_regions(regions)
    for loop in reversed(regions[1:]):
        exits = loop.exits()
        if len(exits) < 2:
            continue
        paths = []
        for block in exits:
            is_direct = innermost[block.predecessors[0]] is loop
            paths.append(_straight_path(block, convergent) if is_direct else [block])
        arrivals = Counter(path[-1] for path in paths)
        for *blocks, destination in paths:
            if arrivals[destination] > 1 or destination is end:
                loop.add(blocks)
                adopted.update(blocks)
    return adopted


def _straight_path(block: ir.Block, convergent: ConvergentBlocks) -> list[ir.Block]:
    """Return the break blocks that start with this one, and then the block that they lead to."""
    path = [block]
    size = len(block.instructions)
    while size <= _MAX_INSTRUCTIONS and len(block.successors) == 1:
        if block.has_more_users_than(1) or block in convergent:
            break
        (block,) = block.successors
        path.append(block)
        size += len(block.instructions)
    return path
