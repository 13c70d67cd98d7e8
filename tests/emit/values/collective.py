"""This harness runs rows whose results depend on where a work-item is, or on its group.

The reference of such a row takes a `WorkItem`.
"""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product

from tests.emit.values import kernels
from tests.emit.values.elementwise import expected_results, operand_values
from tests.emit.values.expectations import agrees
from tests.emit.values.number_types import UINT
from tests.emit.values.rows import SUB_GROUPS, opencl

# The driver chooses the sub-groups of each kernel, so this row runs in each to find them.
FIND_SUB_GROUPS = opencl(
    "sub-groups", "r = get_sub_group_id(); s = get_sub_group_local_id();", [UINT, UINT], [], None
)


@dataclass(eq=False)
class WorkItem:
    grid: kernels.Grid
    global_id: tuple[int, ...]
    group_id: tuple[int, ...]
    local_id: tuple[int, ...]
    # These lists of work-items are in the order of their ids, and include this one.
    nd_range: list
    work_group: list
    sub_group: list = field(default_factory=list)
    sub_group_id: int = 0
    sub_group_local_id: int = 0
    # These are the operands of the row that is being checked.
    operands: tuple = ()

    @property
    def a(self):
        return self.operands[0]

    @property
    def b(self):
        return self.operands[1]


def work_items(grid):
    """Return the work-items in the order of their records."""
    items, groups = [], defaultdict(list)
    for reversed_id in product(*map(range, reversed(grid.global_size))):
        global_id = reversed_id[::-1]
        group_id, local_id = zip(*map(divmod, global_id, grid.local_size), strict=True)
        item = WorkItem(grid, global_id, group_id, local_id, items, groups[group_id])
        item.work_group.append(item)
        items.append(item)
    return items


def assign_sub_groups(items, ids):
    sub_groups = defaultdict(list)
    for item, (sub_group_id, local_id) in zip(items, ids, strict=True):
        item.sub_group_id, item.sub_group_local_id = sub_group_id, local_id
        item.sub_group = sub_groups[item.group_id, sub_group_id]
        item.sub_group.append(item)
    for members in sub_groups.values():
        members.sort(key=lambda member: member.sub_group_local_id)


def random_operands(row, count):
    generator, lists = random.Random(0), operand_values(row)
    return [tuple(map(generator.choice, lists)) for _ in range(count)]


def mismatches(device, rows, grid):
    """Yield each row that gives a wrong result, with a description of it."""
    items = work_items(grid)
    inputs = {row: random_operands(row, len(items)) for row in rows}
    if any(SUB_GROUPS in row.needs for row in rows):
        inputs[FIND_SUB_GROUPS] = [()] * len(items)
    outputs = kernels.run(device, inputs, grid)
    if FIND_SUB_GROUPS in outputs:
        assign_sub_groups(items, outputs[FIND_SUB_GROUPS])
    for row in rows:
        for item, operands in zip(items, inputs[row], strict=True):
            item.operands = operands
        expectations = [expected_results(row, [item]) for item in items]
        assert any(expectations), f"{row.name} is undefined for all work-items"
        for item, actual, expected in zip(items, outputs[row], expectations, strict=True):
            if expected is not None and not agrees(actual, expected):
                yield row, f"work-item {item.global_id} gives {actual}, not {expected}"
