"""Pass values between blocks through stack slots, as LLVM's `reg2mem` does.

A rewrite may then add edges without regard to dominance, and `promote_slots` restores SSA form.
"""

from __future__ import annotations

from kernelpass import ir


def demote_values(function: ir.Function) -> None:
    """Give a slot to each value that another block uses. Phis and the entry block's values stay.

    An incoming value of a phi counts as used at the end of the block that it comes from.
    """
    entry = function.entry
    slots: dict[ir.Instruction, ir.Instruction] = {}

    def reload(value: ir.Value, position: ir.Instruction) -> ir.Value:
        """Load `value` from its slot before `position`, if it has to pass through memory."""
        if not isinstance(value, ir.Instruction) or value.block in (entry, position.block):
            return value
        if value not in slots:
            slots[value] = ir.Builder(entry, entry.first).alloca(value.type, value.name)
            ir.Builder.after(value).store(value, slots[value])
        return ir.Builder.before(position).load(value.type, slots[value])

    for instruction in function.instructions:
        if phi := ir.Phi.of(instruction):
            reloaded = {}
            for value, block in dict.fromkeys(phi.incoming):
                assert block.terminator
                reloaded[block] = reload(value, block.terminator)
            phi.incoming = [(reloaded[block], block) for _, block in phi.incoming]
        elif not instruction.is_debug:
            for index, operand in enumerate(instruction.operands):
                if (replacement := reload(operand, instruction)) is not operand:
                    instruction.set_operand(index, replacement)
