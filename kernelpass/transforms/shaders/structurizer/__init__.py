"""Give any control-flow graph the structure that a shader must have."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir


class Merge(NamedTuple):
    """The operands of a header block's `OpSelectionMerge` or `OpLoopMerge`."""

    merge_block: ir.Block
    continue_target: ir.Block | None = None  # Only a loop has one.
    loop_hints: ir.MDNode | None = None  # This is the `!llvm.loop` of the original loop.


def structurize(function: ir.Function) -> dict[ir.Block, Merge]:
    """Rewrite a function, and return the merge instruction of each header block."""
    return {}
