"""The loops that have one way in. A cycle with several is no loop here, as in LLVM."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.control_flow import walk
from kernelpass.analysis.dominance import dominators


class Loop:
    def __init__(self, header: ir.Block, latches: list[ir.Block], blocks: list[ir.Block]) -> None:
        self.header = header
        self.latches = latches  # which branch back to the header
        self.blocks = blocks  # in reverse post-order, with those of inner loops
        self.parent: Loop | None = None
        self.children: list[Loop] = []
        self._members = set(blocks)

    def __contains__(self, block: object) -> bool:
        return block in self._members

    def __repr__(self) -> str:
        return f"<Loop {' '.join(each.reference for each in self.blocks)}>"

    @property
    def depth(self) -> int:
        """1 for an outermost loop."""
        depth, outer = 1, self.parent
        while outer:
            depth, outer = depth + 1, outer.parent
        return depth

    @property
    def exits(self) -> list[ir.Block]:
        """The blocks outside that it branches to."""
        successors = (each for block in self.blocks for each in block.successors)
        return [each for each in dict.fromkeys(successors) if each not in self]

    @property
    def entries(self) -> list[ir.Block]:
        """The blocks outside that branch to the header."""
        return [each for each in dict.fromkeys(self.header.predecessors) if each not in self]


def loops(function: ir.Function) -> list[Loop]:
    """Each loop stands before those inside it. Edits do not update the answer."""
    if function.is_declaration:
        return []
    _, postorder, predecessors = walk(function)
    tree = dominators(function)
    order = {block: place for place, block in enumerate(reversed(postorder))}
    found = []
    innermost: dict[ir.Block, Loop] = {}
    for header in order:
        latches = [
            each for each in dict.fromkeys(predecessors[header]) if tree.dominates(header, each)
        ]
        if not latches:
            continue
        members, pending = {header}, list(latches)
        while pending:
            if (block := pending.pop()) not in members:
                members.add(block)
                pending += predecessors[block]
        loop = Loop(header, latches, sorted(members, key=order.__getitem__))
        loop.parent = innermost.get(header)
        if loop.parent:
            loop.parent.children.append(loop)
        innermost.update(dict.fromkeys(members, loop))
        found.append(loop)
    return found
