"""Keep in stack slots the values that cannot stay in SSA form."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.dominance import dominators


def add_slot(function: ir.Function, type_: ir.Type, name: str) -> ir.Instruction:
    return ir.Builder.at_start(function.entry).alloca(type_, name)


def demote_phis(function: ir.Function) -> None:
    """Replace each phi with a load, and store its incoming values at the end of the predecessors.

    No edge needs splitting, since nothing but the phi's own block reads the slot.
    """
    for block in function.blocks:
        phis = block.phis
        if not phis:
            continue
        builder = ir.Builder.at_start(block)
        for phi in phis:
            slot = add_slot(function, phi.type, phi.name)
            for value, predecessor in dict.fromkeys(ir.Phi(phi).incoming):
                assert predecessor.terminator
                ir.Builder.before(predecessor.terminator).store(value, slot)
            phi.replace_with(builder.load(phi.type, slot))


def repair_dominance(function: ir.Function) -> None:
    """Pass a value through a slot to the users that its definition no longer dominates."""
    tree = dominators(function)
    for block in function.blocks[1:]:
        definitions = block.instructions
        for definition in definitions:
            users = [
                user
                for user in definition.users
                if isinstance(user, ir.Instruction) and not tree.dominates(block, user.block)
            ]
            if isinstance(definition.type, ir.StructType):
                # A slot holds no struct, so the members travel instead.
                members = [user for user in users if user.opcode == "extractvalue"]
                for member in members:
                    member.move_after(definition)
                definitions += members
                users = [user for user in users if user.opcode != "extractvalue"]
            if users:
                _demote(definition, users)


def _demote(definition: ir.Instruction, users: list[ir.Instruction]) -> None:
    slot = add_slot(definition.function, definition.type, definition.name)
    ir.Builder.after(definition).store(definition, slot)
    loads: dict[ir.Block, ir.Instruction] = {}
    for user in users:
        if user.block not in loads:
            loads[user.block] = ir.Builder.at_start(user.block).load(definition.type, slot)
        user.map_operands({definition: loads[user.block]})
