"""Turn a cycle with several entries into a natural loop, whose new header dispatches.

    next = A or B                  // on each edge into the cycle
    loop { switch (next) { case A: ...; next = B; continue;  case B: ... } }

Work-items meet only within an iteration, so it matters which edges go back to the header. If the
cycle has barriers, they are the edges that leave a barrier's block. Each iteration then takes every
work-item to its next barrier, whatever its path. A cycle without barriers treats its sub-group
operations in that way. In any other cycle, they are the edges to the entries.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.shaders.structurizer.convergence import (
    Convergence,
    ConvergentBlocks,
    most_demanding,
)
from kernelpass.transforms.shaders.structurizer.dispatch import Dispatch
from kernelpass.transforms.shaders.structurizer.regions import Edge, Region


def make_reducible(cycle: Region, entries: list[ir.Block], convergent: ConvergentBlocks) -> None:
    _add_header(cycle, entries, _choose_back_edges(cycle, entries, convergent))


def flatten(cycle: Region, entries: list[ir.Block]) -> None:
    """Make one loop of a cycle and of all cycles in it. Its inner loops lose their convergence."""
    back_edges: list[Edge] = []
    earlier = set()
    for source in cycle.blocks:
        earlier.add(source)
        targets = dict.fromkeys(source.successors)
        back_edges += [(source, target) for target in targets if target in earlier]
    _add_header(cycle, entries, back_edges)


def _add_header(cycle: Region, entries: list[ir.Block], back_edges: list[Edge]) -> None:
    assert cycle.parent
    entering = [edge for entry in entries for edge in cycle.edges_into(entry, from_inside=False)]
    dispatch = Dispatch(cycle.header.function)
    cycle.header = dispatch.block
    cycle.parent.add(dispatch.redirect(entering, cycle.header))
    cycle.add([cycle.header, *dispatch.redirect(back_edges, cycle.header)])
    dispatch.finish()


def _choose_back_edges(
    cycle: Region, entries: list[ir.Block], convergent: ConvergentBlocks
) -> list[Edge]:
    sources = most_demanding(cycle.blocks, convergent, Convergence.ACTIVE_WORK_ITEMS)
    if not sources:
        return [edge for entry in entries for edge in cycle.edges_into(entry, from_inside=True)]
    return [
        (source, target)
        for source in sources
        for target in dict.fromkeys(source.successors)
        if target in cycle.blocks
    ]
