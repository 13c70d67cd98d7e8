"""A sample plugin that shows how to use the loop analysis."""

from kernelpass import Pass, analysis, ir

SPECULATABLE = {"add", "sub", "mul", "and", "or", "xor", "shl", "icmp", "zext", "sext", "trunc"}


class Hoist(Pass):
    """Move loop-invariant arithmetic out of each loop that has a single entering block."""

    name = "hoist"

    def run(self, module, report):
        for function in module.functions:
            for loop in reversed(analysis.loops(function)):  # Inner loops come first.
                if len(loop.entries) == 1:
                    hoist_out_of(loop, report)


def hoist_out_of(loop, report):
    """Move the invariant arithmetic of `loop` to the end of its entering block."""
    (entering_block,) = loop.entries
    for block in loop.blocks:
        for instruction in block.instructions:
            if instruction.opcode not in SPECULATABLE:
                continue
            if all(is_available_before(loop, operand) for operand in instruction.operands):
                instruction.move_before(entering_block.terminator)
                report.count("instructions moved")


def is_available_before(loop, value):
    """Return whether `value` can be used before the terminator of the block that enters `loop`."""
    if not isinstance(value, ir.Instruction):
        return True
    # The result of a terminator, such as `invoke`, is available only in later blocks.
    return value.block not in loop and not value.is_terminator
