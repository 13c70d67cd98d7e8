"""A sample plugin that shows a pass class with a parameter.

Usage: kernelpass -load-pass-plugin drop_calls.py -passes=drop-calls in.ll
"""

from kernelpass import Module, Pass, Report, ir, parameter


class DropCalls(Pass):
    """Remove the calls of the named functions, such as a printf left over from debugging."""

    name = "drop-calls"
    callee: tuple[str, ...] = parameter(default=("printf",), metavar="NAME", help="default printf")

    def run(self, module: Module, report: Report) -> None:
        for callee_name in self.callee:
            function = module.get_function(callee_name)
            if function is None:
                continue
            for call in ir.calls_of(function):
                instruction = call.instruction
                if instruction.opcode == "invoke":
                    report.warn(f"left an invoke in {instruction.function.reference}")
                else:
                    instruction.replace_with(ir.zero(instruction.type))
                    report.count("calls dropped")
