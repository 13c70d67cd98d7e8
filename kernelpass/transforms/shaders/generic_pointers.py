"""TODO"""

from kernelpass import ir


def lower_generic_pointers(function: ir.Function) -> None:
    pass
