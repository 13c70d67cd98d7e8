"""How a value that a host passes is laid out in the device's memory."""

from __future__ import annotations

from dataclasses import dataclass

from kernelpass import ir


@dataclass(frozen=True, eq=False)
class Layout:
    """`kind` is `integer`, `float`, `pointer`, `vector`, `array`, `struct`, `union` or `opaque`."""

    kind: str
    type: ir.Type
    size: int
    alignment: int
    element: Layout | None = None  # of a vector or an array
    count: int = 0
    fields: tuple[tuple[int, Layout], ...] = ()  # of a struct or a union, each after its offset


class Layouts:
    """Makes one `Layout` for each type, so that structs can be told apart by identity."""

    def __init__(self, data_layout: ir.DataLayout) -> None:
        self._sizes = data_layout
        self._known: dict[ir.Type, Layout] = {}

    def of(self, type_: ir.Type) -> Layout:
        if type_ not in self._known:
            self._known[type_] = self._make(type_)
        return self._known[type_]

    def _make(self, type_: ir.Type) -> Layout:
        size, alignment = self._sizes.size_of(type_), self._sizes.align_of(type_)
        if isinstance(type_, ir.StructType):
            offsets = self._sizes.offsets_of(type_)
            fields = tuple(zip(offsets, map(self.of, type_.fields), strict=True))
            # Clang keeps one member of a union, and only the name tells that there were more.
            kind = "union" if type_.name.startswith("union.") else "struct"
            return Layout(kind, type_, size, alignment, fields=fields)
        if isinstance(type_, ir.ArrayType):
            return Layout("array", type_, size, alignment, self.of(type_.element), type_.count)
        if isinstance(type_, ir.VectorType):
            lane = self.of(type_.element)
            if 8 * lane.size == self._sizes.bits_of(lane.type):  # `<8 x i1>` has no byte per lane
                return Layout("vector", type_, size, alignment, lane, type_.count)
        return Layout(_PLAIN_KINDS.get(type(type_), "opaque"), type_, size, alignment)


_PLAIN_KINDS: dict[type, str] = {
    ir.IntType: "integer",
    ir.FloatType: "float",
    ir.PointerType: "pointer",
}
