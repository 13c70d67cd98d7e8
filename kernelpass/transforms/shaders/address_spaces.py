"""TODO"""

from kernelpass import ir


def infer_address_spaces(function: ir.Function) -> None:
    pass
