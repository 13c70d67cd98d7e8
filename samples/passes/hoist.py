from kernelpass import Pass, analysis, ir

NEVER_TRAP = {"add", "sub", "mul", "and", "or", "xor", "shl", "icmp", "zext", "sext", "trunc"}


class Hoist(Pass):
    """Move arithmetic that does not change in a loop to before it."""

    name = "hoist"

    def run(self, module, report):
        for function in module.functions:
            for loop in reversed(analysis.loops(function)):
                before, *others = loop.entries
                for each in (each for block in loop.blocks for each in block.instructions):
                    made = [value for value in each.operands if isinstance(value, ir.Instruction)]
                    varies = any(value.block in loop or value.is_terminator for value in made)
                    if each.opcode in NEVER_TRAP and not (varies or others):
                        each.move_before(before.terminator)
                        report.count("instructions moved")
