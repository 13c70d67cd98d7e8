"""The rules for the terminators that are the same for every client API."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.emit.spirv.core.functions import FunctionWriter


def branch(writer: FunctionWriter, terminator: ir.Instruction) -> None:
    operands = terminator.operands
    if len(operands) == 3 and operands[1] is not operands[2]:
        writer.emit_void("BranchConditional", *operands)
    else:
        writer.emit_void("Branch", operands[-1])


def switch(writer: FunctionWriter, terminator: ir.Instruction) -> None:
    selector, default, *cases = terminator.operands
    operands: list[ir.Value | int] = []
    for value, target in zip(cases[::2], cases[1::2], strict=True):
        assert isinstance(value, ir.Literal)
        operands += (*writer.constants.literal_words(value), target)
    writer.emit_void("Switch", selector, default, *operands)


def unreachable(writer: FunctionWriter, terminator: ir.Instruction) -> None:
    writer.emit_void("Unreachable")
