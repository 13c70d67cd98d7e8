"""Read from debug info how the source program lays out its types, with the names of the fields."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from kernelpass import ir

# Arrays and pointers that nest deeper than this count as opaque.
_MAX_DEPTH = 32
_ALIAS_TAGS = (
    "DW_TAG_typedef",
    "DW_TAG_const_type",
    "DW_TAG_volatile_type",
    "DW_TAG_restrict_type",
    "DW_TAG_atomic_type",
    "DW_TAG_template_alias",
    "DW_TAG_enumeration_type",
)
_POINTER_TAGS = ("DW_TAG_pointer_type", "DW_TAG_reference_type", "DW_TAG_rvalue_reference_type")
_STRUCT_KINDS = {
    "DW_TAG_structure_type": "struct",
    "DW_TAG_class_type": "struct",
    "DW_TAG_union_type": "union",
}
_IS_SIGNED = {
    "DW_ATE_signed": True,
    "DW_ATE_signed_char": True,
    "DW_ATE_unsigned": False,
    "DW_ATE_unsigned_char": False,
    "DW_ATE_boolean": False,
    "DW_ATE_UTF": False,
}
_FLOATS_BY_SIZE = {2: ir.HALF, 4: ir.FLOAT, 8: ir.DOUBLE}


class SourceField(NamedTuple):
    """A field of a struct. A base class, or an anonymous struct or union, has an empty name."""

    name: str
    offset: int
    type: SourceType
    bit_offset: int | None = None  # A bit-field starts this many bits after `offset`.
    bit_size: int | None = None


@dataclass(eq=False)
class SourceType:
    """A type of the source program. Its size is in bytes, and its kind is that of a `Layout`."""

    kind: str
    size: int
    name: str = ""  # Only a struct or a union has a name.
    scalar: ir.Type | None = None  # This is the IR type of an integer or a float.
    is_signed: bool | None = None
    element: SourceType | None = None
    count: int = 0
    pointee: SourceType | None = None  # This is None if the debug info does not define it.
    fields: list[SourceField] = field(default_factory=list)

    @property
    def is_struct(self) -> bool:
        """Whether this is a struct or a union."""
        return self.kind in ("struct", "union")

    @property
    def innermost(self) -> SourceType:
        """The type that remains without arrays, vectors and pointers."""
        type_ = self
        while inner := type_.element or type_.pointee:
            type_ = inner
        return type_


class SourceTypes:
    """A reader of types, which has one `SourceType` for each struct."""

    def __init__(self) -> None:
        self._structs: dict[ir.MDNode, SourceType] = {}
        self._without_fields: list[ir.MDNode] = []

    def of(self, node: ir.MDNode | None) -> SourceType | None:
        """Return the type that a node describes, or None for `void` and for an incomplete type."""
        type_ = self._read(node, 0)
        # Fields are read in a loop, since a chain of structs may be long or circular.
        while self._without_fields:
            struct = self._without_fields.pop()
            fields = map(self._read_field, _elements(struct))
            self._structs[struct].fields = [member for member in fields if member]
        return type_

    def _read(self, node: ir.MDNode | None, depth: int) -> SourceType | None:
        node, names = resolve_aliases(node)
        if node is None or "DIFlagFwdDecl" in _flags(node) or depth > _MAX_DEPTH:
            return None
        tag = _text(node, "tag")
        size = _number(node, "size") // 8
        if tag in _STRUCT_KINDS:
            if node not in self._structs:
                name = names[-1] if names else ""
                self._structs[node] = SourceType(_STRUCT_KINDS[tag], size, name)
                self._without_fields.append(node)
            return self._structs[node]
        if tag == "DW_TAG_array_type":
            return self._read_array(node, size, depth)
        if not size:
            return None
        if tag in _POINTER_TAGS:
            return SourceType("pointer", size, pointee=self._read(node.node("baseType"), depth + 1))
        return _read_scalar(node, size)

    def _read_array(self, node: ir.MDNode, size: int, depth: int) -> SourceType | None:
        counts = [_number(subrange, "count") for subrange in _elements(node)]
        type_ = self._read(node.node("baseType"), depth + max(len(counts), 1))
        if type_ is None:
            return None
        if "DIFlagVector" in _flags(node):
            # The lanes of a vector of `bool` are bits.
            if len(counts) != 1 or not 0 < counts[0] * type_.size <= size:
                return SourceType("opaque", size)
            return SourceType("vector", size, element=type_, count=counts[0])
        for count in reversed(counts):
            type_ = SourceType("array", count * type_.size, element=type_, count=count)
        return type_ if type_.size == size else SourceType("opaque", size)

    def _read_field(self, node: ir.MDNode) -> SourceField | None:
        """Return None for what has no fixed place in the struct, such as a method."""
        flags = _flags(node)
        is_data = _text(node, "tag") in ("DW_TAG_member", "DW_TAG_inheritance")
        if not is_data or "DIFlagStaticMember" in flags or "DIFlagVirtual" in flags:
            return None
        name = _text(node, "name")
        bits = _number(node, "size")
        offset, bit_offset = divmod(_number(node, "offset"), 8)
        type_ = self._read(node.node("baseType"), 0) or SourceType("opaque", bits // 8)
        if "DIFlagBitField" in flags:
            return SourceField(name, offset, type_, bit_offset, bits)
        if bits and bits != 8 * type_.size:  # `_Atomic` may pad a type.
            type_ = SourceType("opaque", bits // 8)
        return SourceField(name, offset, type_)


def resolve_aliases(node: ir.MDNode | None) -> tuple[ir.MDNode | None, list[str]]:
    """Look through typedefs, qualifiers and enums. Return the type, and the names on the way."""
    names = []
    seen = set()
    while node and node not in seen:
        seen.add(node)
        if name := _text(node, "name"):
            names.append(name)
        if _text(node, "tag") not in _ALIAS_TAGS:
            return node, names
        node = node.node("baseType")
    return None, names


def _read_scalar(node: ir.MDNode, size: int) -> SourceType:
    encoding = _text(node, "encoding")
    if encoding in _IS_SIGNED and size <= 16:
        integer = ir.IntType(8 * size)
        return SourceType("integer", size, scalar=integer, is_signed=_IS_SIGNED[encoding])
    if encoding == "DW_ATE_float" and size in _FLOATS_BY_SIZE:
        scalar = ir.BFLOAT if _text(node, "name") == "__bf16" else _FLOATS_BY_SIZE[size]
        return SourceType("float", size, scalar=scalar)
    return SourceType("opaque", size)


def _elements(node: ir.MDNode) -> list[ir.MDNode]:
    elements = node.node("elements")
    operands = elements.operands if elements else ()
    return [operand for operand in operands if isinstance(operand, ir.MDNode)]


def _text(node: ir.MDNode, key: str) -> str:
    value = node.fields.get(key)
    return value.string if isinstance(value, ir.MDWord) else ""


def _flags(node: ir.MDNode) -> list[str]:
    return _text(node, "flags").replace("|", " ").split()


def _number(node: ir.MDNode, key: str) -> int:
    """Return a field that is a size, offset or count, or 0 if it is absent or not a constant."""
    text = _text(node, key)
    return int(text) if text.isdecimal() else 0
