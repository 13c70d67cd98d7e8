"""These references for reductions and scans serve work-groups and sub-groups."""

import operator
from functools import reduce
from math import inf

from tests.emit.values.expectations import ANY_ZERO, NONZERO
from tests.emit.values.kernels import Grid
from tests.emit.values.number_types import Float

# Each work-group has more than one sub-group, wherever those have at most 16 work-items.
GRID = Grid((32, 2), (16, 2))
STEPS = ("reduce", "scan_inclusive", "scan_exclusive")


def group_values(type_):
    """Sums and products of these floats are exact in any order, and the integers are odd."""
    if isinstance(type_, Float):
        return [1.0, -1.0, 0.5, -2.0, 4.0]
    return [type_.wrap(number) for number in (1, 3, 7, -1, -3, -9, 21)]


def operation(name, type_):
    """Return the function and its identity."""
    if isinstance(type_, Float):
        highest, lowest = inf, -inf
    else:
        highest, lowest = type_.max, type_.min
    table = {
        "add": (operator.add, 0),
        "mul": (operator.mul, 1),
        "min": (min, highest),
        "max": (max, lowest),
        "and": (operator.and_, -1),
        "or": (operator.or_, 0),
        "xor": (operator.xor, 0),
        "logical_and": (lambda a, b: bool(a) and bool(b), True),
        "logical_or": (lambda a, b: bool(a) or bool(b), False),
        "logical_xor": (lambda a, b: bool(a) != bool(b), False),
    }
    return table[name]


def truth(is_true):
    return NONZERO if is_true else 0


def combined(step, name, type_, item, group):
    """Return what a reduction or a scan of the operand `a` gives this member of the group."""
    position = group.index(item)
    ends = {"reduce": len(group), "scan_inclusive": position + 1, "scan_exclusive": position}
    function, identity = operation(name, type_)
    total = reduce(function, [member.a for member in group[: ends[step]]], identity)
    if name.startswith("logical"):
        return truth(total)
    return ANY_ZERO if total == 0 else total
