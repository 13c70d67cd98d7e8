"""Edits of control flow, made for many places at once so that each phi is rewritten only once."""

from __future__ import annotations

from collections.abc import Mapping

from kernelpass import ir
from kernelpass.analysis.control_flow import reverse_postorder

_ONLY_IN_ENTRY = ("llvm.localescape", "llvm.experimental.convergence.entry")


def split_after(names: Mapping[ir.Instruction, str]) -> dict[ir.Instruction, ir.Block]:
    """Move what follows each instruction to a new block with the given name.

    Instructions of one block must come in order. Each is left last in its block, which the caller
    has to end. Static allocas stay in the entry block.
    """
    rests: dict[ir.Instruction, ir.Block] = {}
    ends: dict[ir.Block, ir.Block] = {}
    for instruction in reversed(list(names)):  # from the back, so that nothing moves twice
        block = instruction.block
        rest = rests[instruction] = block.function.add_block(names[instruction], block.next)
        while following := instruction.next:
            if _belongs_in_entry(following):
                following.move_before(instruction)
            else:
                rest.insert(following)
        ends.setdefault(block, rest)
    rename_predecessors(ends)
    return rests


def _belongs_in_entry(instruction: ir.Instruction) -> bool:
    if alloca := ir.Alloca.of(instruction):
        return alloca.is_static
    return ir.intrinsics.called_name(instruction) in _ONLY_IN_ENTRY


def rename_predecessors(renames: Mapping[ir.Block, ir.Block]) -> None:
    """For each pair, tell the phis of the new block's successors that it stands for the old."""
    by_successor: dict[ir.Block, dict[ir.Value, ir.Value]] = {}
    for old, new in renames.items():
        for successor in new.successors:
            by_successor.setdefault(successor, {})[old] = new
    for successor, mapping in by_successor.items():
        for phi in successor.phis:
            phi.map_operands(mapping)


def erase_unreachable_blocks(function: ir.Function) -> None:
    reachable = set(reverse_postorder(function))
    dead = [block for block in function.blocks if block not in reachable]
    may_be_named = function.module.dialect.has_block_addresses
    if dead and not (may_be_named and any(block.address_is_taken for block in dead)):
        function.erase_blocks(dead)
