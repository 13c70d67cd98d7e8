"""Tell which blocks have an operation that work-items must reach together."""

from __future__ import annotations

from enum import IntEnum

from kernelpass import ir
from kernelpass.analysis.opencl.memory_model import Scope
from kernelpass.transforms.shaders.operations import operation_of


class Convergence(IntEnum):
    """The kinds of convergent operations. More work-items must meet at a later kind."""

    NONE = 0
    SUB_GROUP_OPERATION = 1
    SUB_GROUP_BARRIER = 2
    WORK_GROUP_BARRIER = 3


def convergence_of(block: ir.Block) -> Convergence:
    """Return the most demanding kind of operation in a block."""
    calls = [instruction for instruction in block.instructions if instruction.opcode == "call"]
    return max(map(_convergence_of_call, calls), default=Convergence.NONE)


def _convergence_of_call(instruction: ir.Instruction) -> Convergence:
    call = ir.Call(instruction)
    operation = operation_of(call.called_function)
    if operation is None:
        return Convergence.NONE
    if operation.name == "ControlBarrier":
        if ir.integer_value(call.arguments[0]) == Scope.SUBGROUP:
            return Convergence.SUB_GROUP_BARRIER
        return Convergence.WORK_GROUP_BARRIER
    if operation.name.startswith("Group"):
        return Convergence.SUB_GROUP_OPERATION
    return Convergence.NONE
