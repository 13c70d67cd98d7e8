"""Find the loops of a function from the outside in, and make each of them a natural loop."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.structurizer.components import cyclic_components
from kernelpass.transforms.shaders.structurizer.convergence import ConvergentBlocks
from kernelpass.transforms.shaders.structurizer.irreducible import make_reducible
from kernelpass.transforms.shaders.structurizer.merged_loops import separate_merged_loops
from kernelpass.transforms.shaders.structurizer.regions import Region

MAX_LOOP_DEPTH = 48


def find_regions(function: ir.Function, convergent: ConvergentBlocks) -> list[Region]:
    """Return the function's region and then its loops, with outer loops before inner ones."""
    regions = [Region(function.entry, function.blocks, None)]
    for region in regions:
        if region.depth > MAX_LOOP_DEPTH:
            reason = f"a shader's loops may be nested at most {MAX_LOOP_DEPTH} deep"
            raise RefusalError(reason, function)
        body = dict(region.blocks)
        del body[region.header]
        for component in cyclic_components(body):
            loop = Region(component[0], component, region)
            entries = [block for block in component if loop.edges_into(block, from_inside=False)]
            if len(entries) == 1:
                loop.header = entries[0]
                separate_merged_loops(loop, convergent)
            else:
                make_reducible(loop, entries, convergent)
            regions.append(loop)
    return regions
