"""Give constant tables the type that they are indexed as, and remove unused ones.

A table is a variable in the constant address space. clang gives one with many trailing zeros a type
such as `<{ i32, [99 x i32] }>`, while the code indexes it as `[100 x i32]`. The leaves of a type or
a constant are its members at any depth that are neither arrays nor structs.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator
from functools import cache

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE
from kernelpass.errors import KernelpassError
from kernelpass.report import Report

_MAX_NEW_ELEMENTS = 1 << 20
_AGGREGATE_TYPES = (ir.ArrayType, ir.StructType)
_KEPT_FOR_CLSPV = "clspv.clustered_constants"


def normalize_tables(module: ir.Module, report: Report, whole_program: bool = False) -> None:
    """Retype the tables, and remove the unused ones. `whole_program` removes exported ones too."""
    tables = [
        variable for variable in module.global_variables if variable.address_space == CONSTANT_SPACE
    ]
    shapes = _Shapes()
    report.count("tables retyped", sum(_retype(table, shapes, report) for table in tables))
    _remove_unused(tables, report, whole_program)


def _remove_unused(tables: list[ir.GlobalVariable], report: Report, whole_program: bool) -> None:
    removable = {
        table: None
        for table in tables
        if (whole_program or table.is_local) and table.name != _KEPT_FOR_CLSPV
    }
    pending = list(removable)
    while pending:
        table = pending.pop()
        if table in removable and not table.is_used:
            pending += (value for value in table.references if isinstance(value, ir.GlobalVariable))
            del removable[table]
            table.erase()
            report.count("constants removed")


class _Shapes:
    """Measures types. Without its caches, nested structs could take exponential time."""

    def __init__(self) -> None:
        self.leaf_counts = cache(self._leaf_counts)
        self.longest_array = cache(self._longest_array)

    def _leaf_counts(self, type_: ir.Type) -> Counter[ir.Type]:
        """Count the leaves of each type in `type_`."""
        if isinstance(type_, ir.ArrayType):
            inner = self.leaf_counts(type_.element)
            return +Counter({leaf: count * type_.count for leaf, count in inner.items()})
        if not isinstance(type_, ir.StructType):
            return Counter([type_])
        counts: Counter[ir.Type] = Counter()
        for field in type_.fields:
            counts.update(self.leaf_counts(field))
        return counts

    def _longest_array(self, type_: ir.Type) -> int:
        """Return the length of the longest array at any depth in `type_`."""
        if isinstance(type_, ir.ArrayType):
            return max(type_.count, self.longest_array(type_.element))
        fields = type_.fields if isinstance(type_, ir.StructType) else ()
        return max(map(self.longest_array, fields), default=0)


def _retype(table: ir.GlobalVariable, shapes: _Shapes, report: Report) -> bool:
    """Give a table the type that it is indexed as, and return whether its type changed."""
    current = table.value_type
    layout = table.module.data_layout
    if table.is_declaration or not _is_aggregate(current):
        return False
    wanted = _indexed_type(table, shapes)
    if wanted is None or wanted == current:
        return False
    leaves = shapes.leaf_counts(current)
    if len(leaves) != 1 or leaves != shapes.leaf_counts(wanted) or table.initializer is None:
        return False
    ((leaf, count),) = leaves.items()
    if layout.is_known and count * layout.size_of(leaf) != layout.size_of(current):
        return False  # Padding could put the leaves at other offsets.
    runs = deque(_runs(table.initializer, leaf, shapes))
    if len(runs) > 1 and shapes.longest_array(wanted) - len(runs) > _MAX_NEW_ELEMENTS:
        report.warn(
            f"{table.reference} keeps its type, since {wanted} would spell out too many zeros"
        )
        return False
    if layout.is_known and not table.align and layout.align_of(wanted) < layout.align_of(current):
        table.align = layout.align_of(current)
    table.initializer = _regroup(wanted, runs, shapes)
    return True


def _indexed_type(table: ir.GlobalVariable, shapes: _Shapes) -> ir.Type | None:
    """Return the type through which GEPs index the whole table, if there is exactly one."""
    current = table.value_type
    candidates = [
        type_
        for type_ in table.indexed_types
        if _is_aggregate(type_) and _same_size(table, type_, shapes)
    ]
    # Constant folding spells `&table[3]` in the table's own struct type, so an array type wins over
    # that. In any other case the current type counts too, or a second run would undo the change.
    is_indexed_as_array = any(isinstance(type_, ir.ArrayType) for type_ in candidates)
    if isinstance(current, ir.StructType) and is_indexed_as_array:
        candidates = [type_ for type_ in candidates if type_ != current]
    return candidates[0] if len(candidates) == 1 else None


def _is_aggregate(type_: ir.Type) -> bool:
    return isinstance(type_, _AGGREGATE_TYPES)


def _same_size(table: ir.GlobalVariable, type_: ir.Type, shapes: _Shapes) -> bool:
    """Return whether `type_` has the table's size or, without a data layout, the same leaves."""
    layout = table.module.data_layout
    if type_ == table.value_type or not layout.is_known:
        return shapes.leaf_counts(type_) == shapes.leaf_counts(table.value_type)
    return layout.size_of(type_) == layout.size_of(table.value_type)


def _runs(value: ir.Value, leaf: ir.Type, shapes: _Shapes) -> Iterator[tuple[ir.Value, int]]:
    """Yield the leaves of `value` with repeat counts, so that zeros are never spelled out."""
    if not _is_aggregate(value.type):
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
    """Build a constant of `type_` from leaves that are taken off the front of `runs`."""
    needed = shapes.leaf_counts(type_).total() if _is_aggregate(type_) else 1
    if not needed:
        return ir.zero(type_)
    value, count = runs[0]
    if _is_aggregate(type_) and (count < needed or count == 1):
        return ir.aggregate(
            type_, [_regroup(member, runs, shapes) for member in ir.member_types(type_)]
        )
    runs.popleft()
    if count > needed:
        runs.appendleft((value, count - needed))
    if not _is_aggregate(type_):
        return value
    return value.with_type(type_) if isinstance(value, ir.Literal) else ir.zero(type_)
