"""Tell which blocks have an operation that work-items must reach together.

OpenCL has sub-group functions that the whole sub-group must reach, and others that act on the
work-items that happen to be there. Both become the same instructions, so a call of the first kind
gets a marker, which is a call that stays until the function is structurized.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from enum import IntEnum

from kernelpass import ir
from kernelpass.analysis.opencl.builtin_names import builtin_name
from kernelpass.analysis.opencl.memory_model import Scope
from kernelpass.transforms.shaders.operations import Operation, call_operation, operation_of

_MARKER = Operation("Marker", "WholeSubGroup")
_UNIFORM_PREFIXES = (
    "sub_group_all",
    "sub_group_any",
    "sub_group_reduce_",
    "sub_group_scan_",
    "intel_sub_group_block_",
    "__spirv_SubgroupBlock",
)


class Convergence(IntEnum):
    """Who takes part in an operation. A later member is a stronger demand."""

    NONE = 0
    ACTIVE_WORK_ITEMS = 1
    SUB_GROUP = 2
    WORK_GROUP = 3


ConvergentBlocks = Mapping[ir.Block, Convergence]


def mark_uniform_group_calls(module: ir.Module) -> None:
    """Mark the calls that a whole sub-group must reach. The built-ins must not be lowered yet."""
    for function in module.functions:
        if _is_uniform_group_function(builtin_name(function)):
            for call in ir.calls_of(function):
                call_operation(ir.Builder.before(call.instruction), _MARKER, ir.VOID)


def _is_uniform_group_function(name: str) -> bool:
    if name.startswith("__spirv_Group"):
        return not name.startswith("__spirv_GroupNonUniform")
    return name == "sub_group_broadcast" or name.startswith(_UNIFORM_PREFIXES)


def take_convergent_blocks(function: ir.Function) -> ConvergentBlocks:
    """Map each block with a convergent operation to its strongest demand, and erase the markers."""
    blocks: dict[ir.Block, Convergence] = {}
    for instruction in function.instructions:
        if instruction.opcode != "call":
            continue
        call, block = ir.Call(instruction), instruction.block
        operation = operation_of(call.called_function)
        if operation and (convergence := _convergence_of(operation, call)):
            blocks[block] = max(convergence, blocks.get(block, convergence))
        if operation == _MARKER:
            instruction.erase()
    return blocks


def _convergence_of(operation: Operation, call: ir.Call) -> Convergence:
    if operation == _MARKER:
        return Convergence.SUB_GROUP
    if operation.name == "ControlBarrier":
        is_of_sub_group = ir.integer_value(call.arguments[0]) == Scope.SUBGROUP
        return Convergence.SUB_GROUP if is_of_sub_group else Convergence.WORK_GROUP
    if operation.name.startswith("Group"):
        return Convergence.ACTIVE_WORK_ITEMS
    return Convergence.NONE


def most_demanding(
    blocks: Collection[ir.Block], convergent: ConvergentBlocks, at_least: Convergence
) -> list[ir.Block]:
    """Return those of the blocks that make the strongest demand, if it is strong enough."""
    demands = {block: convergent[block] for block in blocks if block in convergent}
    strongest = max([at_least, *demands.values()])
    return [block for block, demand in demands.items() if demand == strongest]
