"""Describe how a value that the host passes is laid out in the device's memory."""

from __future__ import annotations

from dataclasses import dataclass

from kernelpass import ir


def align_to(offset: int, alignment: int) -> int:
    """Round an offset up to a multiple of the alignment."""
    return offset + -offset % alignment


@dataclass(frozen=True, eq=False)
class Layout:
    """The size, alignment and members of a type, in bytes.

    `kind` is `integer`, `float`, `pointer`, `vector`, `array`, `struct`, `union` or `opaque`.
    A vector or an array has `element` and `count`. A struct or a union has `fields`, which are
    pairs of an offset and a layout.
    """

    kind: str
    type: ir.Type
    size: int
    alignment: int
    element: Layout | None = None
    count: int = 0
    fields: tuple[tuple[int, Layout], ...] = ()


_SCALAR_KINDS: dict[type, str] = {
    ir.IntType: "integer",
    ir.FloatType: "float",
    ir.PointerType: "pointer",
}


class Layouts:
    """A cache with one `Layout` for each type, so that layouts can be compared by identity."""

    def __init__(self, data_layout: ir.DataLayout) -> None:
        self._data_layout = data_layout
        self._by_type: dict[ir.Type, Layout] = {}

    def of(self, type_: ir.Type) -> Layout:
        if type_ not in self._by_type:
            self._by_type[type_] = self._compute(type_)
        return self._by_type[type_]

    def _compute(self, type_: ir.Type) -> Layout:
        size = self._data_layout.size_of(type_)
        alignment = self._data_layout.align_of(type_)
        if isinstance(type_, ir.StructType):
            offsets = self._data_layout.offsets_of(type_)
            fields = tuple(zip(offsets, map(self.of, type_.fields), strict=True))
            # Clang keeps one member of a union, and only the name tells that there were more.
            kind = "union" if type_.name.startswith("union.") else "struct"
            return Layout(kind, type_, size, alignment, fields=fields)
        if isinstance(type_, ir.ArrayType):
            return Layout("array", type_, size, alignment, self.of(type_.element), type_.count)
        if isinstance(type_, ir.VectorType):
            lane = self.of(type_.element)
            # A vector such as `<8 x i1>`, whose lanes are packed as bits, counts as opaque.
            if 8 * lane.size == self._data_layout.bits_of(lane.type):
                return Layout("vector", type_, size, alignment, lane, type_.count)
        return Layout(_SCALAR_KINDS.get(type(type_), "opaque"), type_, size, alignment)
