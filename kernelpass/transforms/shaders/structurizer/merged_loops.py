"""Separate two nested loops that share a header, if the outer one has a barrier.

LLVM's SimplifyCFG erases the empty header of an outer loop, and so turns the first line into the
second:

    for (;;) { while (busy()) {}  barrier(); }
    for (;;) { if (busy()) continue;  barrier(); }

In a shader, work-items would then reach the barrier in different iterations, and never meet. So the
paths around the loop that pass no barrier become an inner loop again. That does no harm if there
was only one loop, since all work-items then take such a path or none does. The same goes for any
operation that a whole sub-group must reach.

LoopSimplify may have joined the back edges in one latch. Both loops need that, so it moves to the
top of the inner loop, where a switch skips it on the first entry.
"""

from __future__ import annotations

from collections.abc import Container

from kernelpass import ir
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.shaders.structurizer.convergence import (
    Convergence,
    ConvergentBlocks,
    most_demanding,
)
from kernelpass.transforms.shaders.structurizer.dispatch import Dispatch
from kernelpass.transforms.shaders.structurizer.regions import Edge, Region


def separate_merged_loops(loop: Region, convergent: ConvergentBlocks) -> None:
    """Give the loop a new header if need be. The search for inner loops finds the other one."""
    header = loop.header
    barriers = most_demanding(loop.blocks, convergent, Convergence.SUB_GROUP)
    if not barriers:
        return

    after_barrier = _rest_of_iteration(loop, barriers, avoided=())
    before_barrier = _rest_of_iteration(loop, [header], avoided=set(barriers))
    shared = {
        block
        for block in after_barrier
        if block in before_barrier and block not in convergent and len(block.successors) == 1
    }
    # These are the header, and the shared blocks that lead straight to it.
    targets = reachable(
        [header], lambda block: [source for source in block.predecessors if source in shared]
    )
    inner_edges: list[Edge] = []
    outer_edges: list[Edge] = []
    for target in targets:
        for source, _ in loop.edges_into(target, from_inside=True):
            if source not in after_barrier:
                inner_edges.append((source, target))
            elif source not in shared:
                outer_edges.append((source, target))
    if inner_edges:
        _add_headers(loop, inner_edges, outer_edges)


def _rest_of_iteration(
    loop: Region, roots: list[ir.Block], avoided: Container[ir.Block]
) -> dict[ir.Block, None]:
    """Return the roots, and the blocks of the loop that they lead to without a back edge."""

    def successors(block: ir.Block) -> list[ir.Block]:
        inside = [target for target in block.successors if target in loop.blocks]
        return [target for target in inside if target is not loop.header and target not in avoided]

    return reachable(roots, successors)


def _add_headers(loop: Region, inner_edges: list[Edge], outer_edges: list[Edge]) -> None:
    assert loop.parent
    function = loop.header.function
    entering = loop.edges_into(loop.header, from_inside=False)
    dispatch = Dispatch(function)
    loop.header = function.add_block("outer")
    ir.Builder.at_end(loop.header).branch(dispatch.block)
    loop.add([loop.header, dispatch.block])
    loop.parent.add(dispatch.redirect(entering, loop.header))
    loop.add(dispatch.redirect(outer_edges, loop.header))
    loop.add(dispatch.redirect(inner_edges, dispatch.block))
    dispatch.finish()
