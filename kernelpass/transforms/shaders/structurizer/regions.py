"""The tree of a function's loops."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import ir

Edge = tuple[ir.Block, ir.Block]


class Region:
    """A loop, or the whole function, which is the region without a parent."""

    def __init__(self, header: ir.Block, blocks: Iterable[ir.Block], parent: Region | None) -> None:
        self.header = header
        self.blocks = dict.fromkeys(blocks)  # The blocks of inner loops are among these.
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0

    def add(self, blocks: Iterable[ir.Block]) -> None:
        """Add blocks to this region, and to those around it."""
        added = dict.fromkeys(blocks)
        region: Region | None = self
        while region:
            region.blocks.update(added)
            region = region.parent

    def exits(self) -> list[ir.Block]:
        """Return the blocks outside that a block inside branches to."""
        targets = dict.fromkeys(target for block in self.blocks for target in block.successors)
        return [target for target in targets if target not in self.blocks]

    def edges_into(self, target: ir.Block, *, from_inside: bool) -> list[Edge]:
        """Return the edges to a block that start in this region, or those that start outside."""
        sources = target.predecessors
        return [(source, target) for source in sources if (source in self.blocks) == from_inside]

    def hints(self) -> ir.MDNode | None:
        """Return the `!llvm.loop` of a latch."""
        for latch, _ in self.edges_into(self.header, from_inside=True):
            assert latch.terminator
            if hints := latch.terminator.metadata.get("llvm.loop"):
                return hints
        return None


def innermost_regions(regions: list[Region]) -> dict[ir.Block, Region]:
    """Map each block to the innermost region that has it."""
    return {block: region for region in regions for block in region.blocks}
