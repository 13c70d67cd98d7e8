"""Which blocks can run, and in which order they can be visited."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir


class DepthFirstWalk(NamedTuple):
    """Of the blocks that the entry leads to."""

    parents: dict[ir.Block, ir.Block | None]  # in preorder
    postorder: list[ir.Block]
    predecessors: dict[ir.Block, list[ir.Block]]  # once for each edge


def walk(function: ir.Function) -> DepthFirstWalk:
    entry = function.entry
    found = DepthFirstWalk({entry: None}, [], {entry: []})
    parents, postorder, predecessors = found
    path = [(entry, reversed(entry.successors))]
    while path:
        block, successors = path[-1]
        for successor in successors:
            if successor not in parents:
                parents[successor], predecessors[successor] = block, [block]
                path.append((successor, reversed(successor.successors)))
                break
            predecessors[successor].append(block)
        else:
            postorder.append(path.pop()[0])
    return found


def reverse_postorder(function: ir.Function) -> list[ir.Block]:
    """The blocks that can run, each after those that dominate it."""
    return walk(function).postorder[::-1]
