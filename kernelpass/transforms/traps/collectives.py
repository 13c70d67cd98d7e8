"""Find out whether other work-items may wait at a collective operation for one that has trapped.

A collective operation is one that every work-item of a work-group or sub-group must reach. They
cut a kernel into regions. Within a region work-items may take different paths, so a trap is a
danger if any path from the start of its region leads to such an operation.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from kernelpass import ir
from kernelpass.analysis.calls import calls_in
from kernelpass.analysis.opencl.builtin_names import builtin_name
from kernelpass.analysis.opencl.memory_model import Scope
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.blocks import split_after
from kernelpass.transforms.refusal import RefusalError

_OF_WORK_GROUP = re.compile(r"barrier|(__|async_)?work_group_\w+|wait_group_events")
_OF_SUB_GROUP = re.compile(
    r"sub_group_(barrier|all|any|broadcast|reduce_\w+|scan_\w+)"
    r"|__sub_group_\w+_pipe|intel_sub_group_block_\w+"
)
# The first argument of these is the execution scope.
_OF_EITHER_GROUP = re.compile(r"__spirv_(ControlBarrier|Group(?!NonUniform)\w+)")


def is_collective(function: ir.Function | None) -> bool:
    name = builtin_name(function)
    return any(kind.fullmatch(name) for kind in (_OF_WORK_GROUP, _OF_SUB_GROUP, _OF_EITHER_GROUP))


def find_collectives(kernel: ir.Function, trap_blocks: Collection[ir.Block]) -> list[ir.Call]:
    """Return the work-group's collective operations if one may follow a trap, and otherwise none.

    Each collective operation is left at the start of a block with one predecessor. Raise an error
    if one that follows a trap cannot be made safe.
    """
    calls = [call for call in calls_in(kernel) if is_collective(call.target)]
    _start_blocks_at(calls)
    of_work_group = [call for call in calls if _is_of_work_group(call)]
    of_sub_group = [call for call in calls if not _is_of_work_group(call)]

    all_starts = {call.instruction.block for call in calls}
    trapping_starts = _region_starts(trap_blocks, all_starts)
    if call := _first_in_regions(of_sub_group, trapping_starts, all_starts):
        raise RefusalError(
            "a work-item may trap while the rest of its sub-group waits here;"
            " put a work-group barrier between the check and this operation",
            call.instruction,
        )

    starts = {call.instruction.block for call in of_work_group}
    trapping_starts = _region_starts(trap_blocks, starts)
    return of_work_group if _first_in_regions(of_work_group, trapping_starts, starts) else []


def _is_of_work_group(call: ir.Call) -> bool:
    name = builtin_name(call.target)
    if _OF_EITHER_GROUP.fullmatch(name):
        return bool(call.arguments) and ir.integer_value(call.arguments[0]) == Scope.WORKGROUP
    return _OF_WORK_GROUP.fullmatch(name) is not None


def _start_blocks_at(calls: list[ir.Call]) -> None:
    # A placeholder in front of each call is what the block is split after.
    placeholders = [ir.Builder.before(call.instruction).unreachable() for call in calls]
    for placeholder, rest in split_after(dict.fromkeys(placeholders, "collective")).items():
        ir.Builder.at_end(placeholder.block).branch(rest)
        placeholder.erase()


def _region_starts(blocks: Iterable[ir.Block], starts: set[ir.Block]) -> list[ir.Block]:
    """Return the first block of each region that has one of `blocks`."""
    leading = reachable(blocks, lambda block: () if block in starts else block.predecessors)
    return [block for block in leading if block in starts or block is block.function.entry]


def _first_in_regions(
    calls: list[ir.Call], first_blocks: list[ir.Block], starts: set[ir.Block]
) -> ir.Call | None:
    """Return one of the calls at which a region that begins with one of `first_blocks` ends."""
    successors = [successor for block in first_blocks for successor in block.successors]
    reached = reachable(successors, lambda block: () if block in starts else block.successors)
    return next((call for call in calls if call.instruction.block in reached), None)
