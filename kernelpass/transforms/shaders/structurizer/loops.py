"""Find the loops of a function from the outside in, and make each of them a natural loop."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import ir
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.structurizer.components import cyclic_components
from kernelpass.transforms.shaders.structurizer.irreducible import add_dispatch

MAX_LOOP_DEPTH = 48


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

    def hints(self) -> ir.MDNode | None:
        """Return the `!llvm.loop` of a latch."""
        for block in self.header.predecessors:
            assert block.terminator
            if block in self.blocks and (hints := block.terminator.metadata.get("llvm.loop")):
                return hints
        return None


def find_regions(function: ir.Function) -> list[Region]:
    """Return the function's region and then its loops, with outer loops before inner ones."""
    regions = [Region(function.entry, function.blocks, None)]
    for region in regions:
        if region.depth > MAX_LOOP_DEPTH:
            reason = f"a shader's loops may be nested at most {MAX_LOOP_DEPTH} deep"
            raise RefusalError(reason, region.header.terminator)
        body = dict(region.blocks)
        del body[region.header]
        for component in cyclic_components(body):
            regions.append(_make_loop(dict.fromkeys(component), region))
    return regions


def _make_loop(cycle: dict[ir.Block, None], parent: Region) -> Region:
    entries = [
        block for block in cycle if any(source not in cycle for source in block.predecessors)
    ]
    if len(entries) == 1:
        return Region(entries[0], cycle, parent)
    dispatch = add_dispatch(cycle, entries)
    parent.add(dispatch.entering)
    loop = Region(dispatch.header, cycle, parent)
    loop.add([dispatch.header, *dispatch.latches])
    return loop


def innermost_regions(regions: list[Region]) -> dict[ir.Block, Region]:
    """Map each block to the innermost region that has it."""
    return {block: region for region in regions for block in region.blocks}
