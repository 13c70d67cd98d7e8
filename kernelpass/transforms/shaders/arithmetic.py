"""TODO"""

from kernelpass import ir


def lower_arithmetic(module: ir.Module) -> None:
    pass
