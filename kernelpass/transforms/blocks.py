"""Split and erase blocks, many at a time so that each phi is rewritten only once."""

from __future__ import annotations

from collections.abc import Mapping

from kernelpass import ir
from kernelpass.analysis.control_flow import reverse_postorder

_ONLY_IN_ENTRY = ("llvm.localescape", "llvm.experimental.convergence.entry")


def split_after(names: Mapping[ir.Instruction, str]) -> dict[ir.Instruction, ir.Block]:
    """Move what follows each instruction to a new block with the given name.

    Return the new block for each instruction. Instructions of one block must be given in order.
    Each is left last in its block, to which the caller must add a terminator. Static allocas stay
    in the entry block.
    """
    new_blocks: dict[ir.Instruction, ir.Block] = {}
    last_parts: dict[ir.Block, ir.Block] = {}  # The last part of a block has its terminator.
    # Splitting from the back moves no instruction twice.
    for instruction in reversed(list(names)):
        block = instruction.block
        new_block = block.function.add_block(names[instruction], block.next)
        new_blocks[instruction] = new_block
        while following := instruction.next:
            if _belongs_in_entry(following):
                following.move_before(instruction)
            else:
                new_block.insert(following)
        last_parts.setdefault(block, new_block)
    rename_predecessors(last_parts)
    return new_blocks


def _belongs_in_entry(instruction: ir.Instruction) -> bool:
    if alloca := ir.Alloca.of(instruction):
        return alloca.is_static
    return ir.intrinsics.called_name(instruction) in _ONLY_IN_ENTRY


def rename_predecessors(renames: Mapping[ir.Block, ir.Block]) -> None:
    """Replace each old block with its new block in the phis of the new block's successors."""
    by_successor: dict[ir.Block, dict[ir.Value, ir.Value]] = {}
    for old, new in renames.items():
        for successor in new.successors:
            by_successor.setdefault(successor, {})[old] = new
    for successor, mapping in by_successor.items():
        for phi in successor.phis:
            phi.map_operands(mapping)


def erase_unreachable_blocks(function: ir.Function) -> None:
    """Erase the unreachable blocks. If a `blockaddress` names one of them, erase none."""
    reachable = set(reverse_postorder(function))
    dead = [block for block in function.blocks if block not in reachable]
    has_block_addresses = function.module.dialect.has_block_addresses
    if dead and not (has_block_addresses and any(block.address_is_taken for block in dead)):
        function.erase_blocks(dead)
