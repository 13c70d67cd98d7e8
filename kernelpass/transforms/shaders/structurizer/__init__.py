"""Give any control-flow graph the structure that a shader must have, without copying a block.

Phis become stack slots, so that edges can move. Then every cycle becomes a natural loop
(`loops.py`), the blocks are arranged as a tree of statements (`nesting.py`), and the branches are
written anew from that tree (`branches.py`).
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.shaders.structurizer.branches import Merge, rebuild_branches
from kernelpass.transforms.shaders.structurizer.break_blocks import adopt_break_blocks
from kernelpass.transforms.shaders.structurizer.convergence import (
    mark_uniform_group_calls,
    take_convergent_blocks,
)
from kernelpass.transforms.shaders.structurizer.loops import find_regions
from kernelpass.transforms.shaders.structurizer.nesting import Nesting
from kernelpass.transforms.shaders.structurizer.returns import unify_returns
from kernelpass.transforms.shaders.structurizer.slots import demote_phis, repair_dominance

__all__ = ["Merge", "mark_uniform_group_calls", "structurize"]


def structurize(function: ir.Function) -> dict[ir.Block, Merge]:
    """Rewrite a function, and return the merge instruction of each header block.

    The function must return void, and have no unreachable blocks. Afterwards it has no phis, and
    its blocks are in an order that SPIR-V accepts.
    """
    convergent = take_convergent_blocks(function)
    if not function.entry.successors:
        return {}
    demote_phis(function)
    end = unify_returns(function)
    regions = find_regions(function, convergent)
    break_blocks = adopt_break_blocks(regions, convergent, end)
    nesting = Nesting(regions, break_blocks, convergent, end)
    merges = rebuild_branches(function, nesting.body, nesting.flagged)
    end.erase()
    repair_dominance(function)
    return merges
