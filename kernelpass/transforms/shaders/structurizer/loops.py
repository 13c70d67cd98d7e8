"""Find the loops of a function from the outside in, and make each of them a natural loop."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.structurizer.components import cyclic_components
from kernelpass.transforms.shaders.structurizer.convergence import ConvergentBlocks
from kernelpass.transforms.shaders.structurizer.irreducible import flatten, make_reducible
from kernelpass.transforms.shaders.structurizer.merged_loops import separate_merged_loops
from kernelpass.transforms.shaders.structurizer.regions import Region

# Drivers limit nesting, and later steps recurse into loops. So a loop at this depth has no others.
MAX_LOOP_DEPTH = 48


def find_regions(function: ir.Function, convergent: ConvergentBlocks) -> list[Region]:
    """Return the function's region and then its loops, with outer loops before inner ones."""
    regions = [Region(function.entry, function.blocks, None)]
    for region in regions:
        body = dict(region.blocks)
        del body[region.header]
        for component in cyclic_components(body):
            loop = Region(component[0], component, region)
            _give_header(loop, convergent)
            regions.append(loop)
    return regions


def _give_header(loop: Region, convergent: ConvergentBlocks) -> None:
    entries = [block for block in loop.blocks if loop.edges_into(block, from_inside=False)]
    if loop.depth > MAX_LOOP_DEPTH:
        reason = f"loops are nested more than {MAX_LOOP_DEPTH} deep around a group operation"
        raise RefusalError(reason, loop.header.function)
    if loop.depth == MAX_LOOP_DEPTH and not any(block in convergent for block in loop.blocks):
        flatten(loop, entries)
    elif len(entries) > 1:
        make_reducible(loop, entries, convergent)
    else:
        loop.header = entries[0]
        separate_merged_loops(loop, convergent)
