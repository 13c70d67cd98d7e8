"""Give constant tables the type that they are indexed as, and remove unused ones."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator
from functools import cache

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE
from kernelpass.errors import KernelpassError
from kernelpass.report import Report

_MOST_NEW_ELEMENTS = 1 << 20
_GROUPINGS = (ir.ArrayType, ir.StructType)
_KEPT_FOR_CLSPV = "clspv.clustered_constants"


def normalize_tables(module: ir.Module, report: Report, whole_program: bool = False) -> None:
    tables = [each for each in module.global_variables if each.address_space == CONSTANT_SPACE]
    shapes = _Shapes()
    report.count("tables retyped", sum(_retype(table, shapes, report) for table in tables))
    removable = {
        table: None
        for table in tables
        if (whole_program or table.is_local) and table.name != _KEPT_FOR_CLSPV
    }
    pending = list(removable)
    while pending:
        table = pending.pop()
        if table in removable and not table.is_used:
            pending += (each for each in table.references if isinstance(each, ir.GlobalVariable))
            del removable[table]
            table.erase()
            report.count("constants removed")


class _Shapes:
    """Each type is measured once: structs that each hold another twice would take for ever."""

    def __init__(self) -> None:
        self.leaf_counts = cache(self._leaf_counts)
        self.longest_row = cache(self._longest_row)

    def _leaf_counts(self, type_: ir.Type) -> Counter[ir.Type]:
        if isinstance(type_, ir.ArrayType):
            inner = self.leaf_counts(type_.element)
            return +Counter({leaf: count * type_.count for leaf, count in inner.items()})
        if not isinstance(type_, ir.StructType):
            return Counter([type_])
        counts: Counter[ir.Type] = Counter()
        for field in type_.fields:
            counts.update(self.leaf_counts(field))
        return counts

    def _longest_row(self, type_: ir.Type) -> int:
        if isinstance(type_, ir.ArrayType):
            return max(type_.count, self.longest_row(type_.element))
        fields = type_.fields if isinstance(type_, ir.StructType) else ()
        return max(map(self.longest_row, fields), default=0)


def _retype(table: ir.GlobalVariable, shapes: _Shapes, report: Report) -> bool:
    current, layout = table.value_type, table.module.data_layout
    if table.is_declaration or not _is_grouping(current):
        return False
    wholes = [
        each
        for each in table.indexed_types
        if _is_grouping(each) and _same_size(table, each, shapes)
    ]
    if isinstance(current, ir.StructType) and any(
        isinstance(each, ir.ArrayType) for each in wholes
    ):
        # Constant folding spells `&table[3]` in the struct's type, and that stays right.
        # Otherwise the present type has a vote, or a second run would change the table back.
        wholes = [each for each in wholes if each != current]
    if len(wholes) != 1 or wholes[0] == current:
        return False
    (wanted,) = wholes
    leaves = shapes.leaf_counts(current)
    if len(leaves) != 1 or leaves != shapes.leaf_counts(wanted) or table.initializer is None:
        return False
    ((leaf, count),) = leaves.items()
    if layout.is_known and count * layout.size_of(leaf) != layout.size_of(current):
        return False  # padding could put the leaves at other offsets
    runs = deque(_runs(table.initializer, leaf, shapes))
    if len(runs) > 1 and shapes.longest_row(wanted) - len(runs) > _MOST_NEW_ELEMENTS:
        report.warn(
            f"{table.reference} keeps its type, since {wanted} would spell out too many zeros"
        )
        return False
    if layout.is_known and not table.align and layout.align_of(wanted) < layout.align_of(current):
        table.align = layout.align_of(current)
    table.initializer = _regroup(wanted, runs, shapes)
    return True


def _is_grouping(type_: ir.Type) -> bool:
    return isinstance(type_, _GROUPINGS)


def _same_size(table: ir.GlobalVariable, type_: ir.Type, shapes: _Shapes) -> bool:
    layout = table.module.data_layout
    if type_ == table.value_type or not layout.is_known:
        return shapes.leaf_counts(type_) == shapes.leaf_counts(table.value_type)
    return layout.size_of(type_) == layout.size_of(table.value_type)


def _runs(value: ir.Value, leaf: ir.Type, shapes: _Shapes) -> Iterator[tuple[ir.Value, int]]:
    """The leaves of `value` with how often each repeats, so that zeros are never spelled out."""
    if not _is_grouping(value.type):
        yield value, 1
    elif isinstance(value, ir.Literal) and (value.is_zero or value.is_undefined):
        if count := shapes.leaf_counts(value.type).total():
            yield value.with_type(leaf), count
    else:
        members = ir.elements(value)
        if members is None:
            raise KernelpassError(f"cannot regroup the constant {value.reference[:80]}")
        for member in members:
            yield from _runs(member, leaf, shapes)


def _regroup(type_: ir.Type, runs: deque[tuple[ir.Value, int]], shapes: _Shapes) -> ir.Value:
    needed = shapes.leaf_counts(type_).total() if _is_grouping(type_) else 1
    if not needed:
        return ir.zero(type_)
    value, count = runs[0]
    if _is_grouping(type_) and (count < needed or count == 1):
        return ir.aggregate(
            type_, [_regroup(member, runs, shapes) for member in ir.member_types(type_)]
        )
    runs.popleft()
    if count > needed:
        runs.appendleft((value, count - needed))
    if not _is_grouping(type_):
        return value
    return value.with_type(type_) if isinstance(value, ir.Literal) else ir.zero(type_)
