"""A plugin: kernelpass -load-pass-plugin drop_calls.py -passes=drop-calls in.ll"""

from kernelpass import Module, Pass, Report, ir, parameter


class DropCalls(Pass):
    """Remove the calls of some functions, such as the printf left over from debugging."""

    name = "drop-calls"
    callee: tuple[str, ...] = parameter(default=("printf",), metavar="NAME", help="default printf")

    def run(self, module: Module, report: Report) -> None:
        for function in filter(None, map(module.get_function, self.callee)):
            for call in ir.calls_of(function):
                instruction = call.instruction
                if instruction.opcode == "invoke":
                    report.warn(f"left an invoke in {instruction.function.reference}")
                else:
                    instruction.replace_with(ir.zero(instruction.type))
                    report.count("calls dropped")
