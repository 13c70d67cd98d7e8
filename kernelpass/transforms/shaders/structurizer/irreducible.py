"""Turn a cycle with several entries into a natural loop, whose new header dispatches.

    next = A or B                  // on each edge into the cycle
    loop { switch (next) { case A: ...; next = B; continue;  case B: ... } }

Work-items meet only within an iteration, so it matters which edges go back to the header. If the
cycle has barriers, they are the edges that leave a barrier's block. Each iteration then takes every
work-item to its next barrier, whatever its path. A cycle without barriers treats its sub-group
operations in that way. In any other cycle, they are the edges to the entries.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from kernelpass import ir
from kernelpass.transforms.shaders.structurizer.convergence import Convergence, convergence_of
from kernelpass.transforms.shaders.structurizer.slots import add_slot


class Dispatch(NamedTuple):
    """The new blocks of a cycle that was irreducible."""

    header: ir.Block
    entering: list[ir.Block]
    latches: list[ir.Block]


def add_dispatch(cycle: Collection[ir.Block], entries: list[ir.Block]) -> Dispatch:
    function = entries[0].function
    entering_edges = [
        (source, entry) for entry in entries for source in entry.predecessors if source not in cycle
    ]
    back_edges = _choose_back_edges(cycle, entries)
    header = function.add_block("dispatch")
    slot = add_slot(function, ir.I32, "next")
    numbers: dict[ir.Block, int] = {}

    def redirect(edges: list[tuple[ir.Block, ir.Block]]) -> list[ir.Block]:
        new_blocks = ir.split_edges(edges)
        for block, (_, target) in zip(new_blocks, edges, strict=True):
            assert block.terminator
            number = numbers.setdefault(target, len(numbers))
            ir.Builder.before(block.terminator).store(ir.constant(ir.I32, number), slot)
            block.terminator.set_operand(0, header)
        return new_blocks

    dispatch = Dispatch(header, redirect(entering_edges), redirect(back_edges))
    builder = ir.Builder.at_end(header)
    default, *targets = numbers
    cases = [(numbers[target], target) for target in targets]
    builder.switch(builder.load(ir.I32, slot), default, cases)
    return dispatch


def _choose_back_edges(
    cycle: Collection[ir.Block], entries: list[ir.Block]
) -> list[tuple[ir.Block, ir.Block]]:
    convergence = {block: convergence_of(block) for block in cycle}
    strongest = max(convergence.values())
    if strongest == Convergence.NONE:
        return [
            (source, entry) for entry in entries for source in entry.predecessors if source in cycle
        ]
    return [
        (source, target)
        for source in cycle
        if convergence[source] == strongest
        for target in dict.fromkeys(source.successors)
        if target in cycle
    ]
