"""A sample plugin that shows how to use the loop analysis."""

from kernelpass import Pass, analysis, ir

SPECULATABLE = {"add", "sub", "mul", "and", "or", "xor", "shl", "icmp", "zext", "sext", "trunc"}


class Hoist(Pass):
    """Move loop-invariant arithmetic out of each loop that has a single entering block."""

    name = "hoist"

    def run(self, module, report):
        for function in module.functions:
            for loop in reversed(analysis.loops(function)):  # Inner loops come first.
                if len(loop.entries) > 1:
                    continue
                body = [instruction for block in loop.blocks for instruction in block.instructions]
                for instruction in body:
                    defs = [op for op in instruction.operands if isinstance(op, ir.Instruction)]
                    # Nothing can be inserted after a terminator that has a result, like `invoke`.
                    must_stay = any(op.block in loop or op.is_terminator for op in defs)
                    if instruction.opcode in SPECULATABLE and not must_stay:
                        instruction.move_before(loop.entries[0].terminator)
                        report.count("instructions moved")
