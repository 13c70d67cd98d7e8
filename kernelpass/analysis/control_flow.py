"""Walk the reachable blocks of a function in depth-first order."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir


class DepthFirstWalk(NamedTuple):
    """The result of a depth-first search from the entry block. It omits unreachable blocks."""

    parents: dict[ir.Block, ir.Block | None]  # This is the search tree, with its keys in preorder.
    postorder: list[ir.Block]
    predecessors: dict[ir.Block, list[ir.Block]]  # A predecessor is listed once for each edge.


def depth_first_walk(function: ir.Function) -> DepthFirstWalk:
    """Search the control-flow graph, and visit the successors of a block from last to first."""
    entry = function.entry
    parents: dict[ir.Block, ir.Block | None] = {entry: None}
    postorder: list[ir.Block] = []
    predecessors: dict[ir.Block, list[ir.Block]] = {entry: []}
    path = [(entry, reversed(entry.successors))]
    while path:
        block, successors = path[-1]
        for successor in successors:
            if successor not in parents:
                parents[successor] = block
                predecessors[successor] = [block]
                path.append((successor, reversed(successor.successors)))
                break
            predecessors[successor].append(block)
        else:
            path.pop()
            postorder.append(block)
    return DepthFirstWalk(parents, postorder, predecessors)


def reverse_postorder(function: ir.Function) -> list[ir.Block]:
    """Return the reachable blocks in reverse postorder, where a block follows its dominators."""
    return depth_first_walk(function).postorder[::-1]
