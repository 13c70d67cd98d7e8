"""Find the natural loops of a function. As in LLVM, an irreducible cycle is not a loop."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.control_flow import depth_first_walk
from kernelpass.analysis.dominance import dominators


class Loop:
    """A natural loop. `block in loop` tells whether a block belongs to it.

    `header` dominates the loop, and the `latches` branch back to the header. `blocks` is in reverse
    postorder and includes the blocks of inner loops. `parent` is the loop directly around this
    one, if there is one, and `children` are the loops directly inside it.
    """

    def __init__(self, header: ir.Block, latches: list[ir.Block], blocks: list[ir.Block]) -> None:
        self.header = header
        self.latches = latches
        self.blocks = blocks
        self.parent: Loop | None = None
        self.children: list[Loop] = []
        self._members = set(blocks)

    def __contains__(self, block: object) -> bool:
        return block in self._members

    def __repr__(self) -> str:
        return f"<Loop {' '.join(block.reference for block in self.blocks)}>"

    @property
    def depth(self) -> int:
        """The nesting depth, which is 1 for an outermost loop."""
        depth = 1
        outer = self.parent
        while outer:
            depth += 1
            outer = outer.parent
        return depth

    @property
    def exits(self) -> list[ir.Block]:
        """The blocks outside the loop that a block of the loop branches to."""
        successors = (successor for block in self.blocks for successor in block.successors)
        return [block for block in dict.fromkeys(successors) if block not in self]

    @property
    def entries(self) -> list[ir.Block]:
        """The blocks outside the loop that branch to its header."""
        return [block for block in dict.fromkeys(self.header.predecessors) if block not in self]


def loops(function: ir.Function) -> list[Loop]:
    """Return all loops, with outer loops before inner ones. Later edits do not update them."""
    if function.is_declaration:
        return []
    _, postorder, predecessors = depth_first_walk(function)
    tree = dominators(function)
    numbers = {block: number for number, block in enumerate(reversed(postorder))}
    all_loops = []
    innermost: dict[ir.Block, Loop] = {}
    for header in numbers:
        latches = [
            block for block in dict.fromkeys(predecessors[header]) if tree.dominates(header, block)
        ]
        if not latches:
            continue
        members = _blocks_of_loop(header, latches, predecessors)
        loop = Loop(header, latches, sorted(members, key=numbers.__getitem__))
        loop.parent = innermost.get(header)
        if loop.parent:
            loop.parent.children.append(loop)
        innermost.update(dict.fromkeys(members, loop))
        all_loops.append(loop)
    return all_loops


def _blocks_of_loop(
    header: ir.Block, latches: list[ir.Block], predecessors: dict[ir.Block, list[ir.Block]]
) -> set[ir.Block]:
    """Return the header, and the blocks that reach a latch without passing through the header."""
    # This file loads at start-up, so it does without the import of `reachable`.
    members = {header}
    pending = list(latches)
    while pending:
        block = pending.pop()
        if block not in members:
            members.add(block)
            pending += predecessors[block]
    return members
