"""Define C structs that have the device's layout on any host, by spelling out all padding."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.memory_layout import Layout
from kernelpass.emit.c_header import spelling
from kernelpass.emit.c_header.spelling import Scope


class CType(NamedTuple):
    """A C type, whose variables are declared as `{base} name{dimensions}; /* {comment} */`."""

    base: str
    alignment: int  # This is the largest alignment that any C compiler gives the type.
    dimensions: str = ""
    comment: str = ""


class Member(NamedTuple):
    name: str
    type: CType
    offset: int
    size: int


class StructWriter:
    """Maps layouts to C types, and collects the definitions of their structs in `sections`."""

    def __init__(self) -> None:
        self.sections: list[str] = []
        self._structs: dict[Layout, CType] = {}

    def c_type(self, layout: Layout, is_signed: bool = True) -> CType:
        """Return a C type of the layout's size. A vector becomes an array."""
        size = layout.size
        type_ = layout.type
        if layout.element:
            element = self.c_type(layout.element, is_signed)
            length = size // layout.element.size
            comment = element.comment
            if length != layout.count:
                padding_comment = f"{layout.count} lanes and padding"
                comment = f"{padding_comment}, {comment}" if comment else padding_comment
            return element._replace(dimensions=f"[{length}]{element.dimensions}", comment=comment)
        if isinstance(type_, ir.StructType):
            if layout not in self._structs:
                self._structs[layout] = self._define(layout, type_.name)
            return self._structs[layout]
        if type_ in (ir.FLOAT, ir.DOUBLE):
            return CType(str(type_), size)
        if size not in (1, 2, 4, 8) or layout.kind == "opaque":
            return CType("uint8_t", 1, f"[{size}]", f"the bytes of {type_}")
        if isinstance(type_, ir.IntType) and type_.bits == 8 * size:
            prefix = "int" if is_signed else "uint"
            return CType(f"{prefix}{type_.bits}_t", size)
        comment = "a device pointer" if layout.kind == "pointer" else f"the bits of {type_}"
        return CType(f"uint{8 * size}_t", size, comment=comment)

    def _define(self, layout: Layout, ir_name: str) -> CType:
        """Add the section that defines a struct or a union, and return its type."""
        members = [
            Member(f"f{index}", self.c_type(field), offset, field.size)
            for index, (offset, field) in enumerate(layout.fields)
            if field.size
        ]
        keyword = "struct"
        if layout.kind == "union" and members:
            # The IR keeps only one member of a union, so an array of bytes stands for the others.
            keyword = "union"
            members[1:] = [Member("bytes", CType("uint8_t", 1, f"[{layout.size}]"), 0, layout.size)]
        stem = spelling.sanitize(ir_name.partition(".")[2] or ir_name) or "struct"
        return self.define(keyword, stem, members, layout.size, layout.alignment)

    def define(
        self,
        keyword: str,
        stem: str,
        members: Sequence[Member],
        size: int,
        max_alignment: int,
        scope: Scope | None = None,
    ) -> CType:
        """Add the section that defines a type with these members, whose names are in `scope`."""
        fingerprint = _fingerprint(members, size, max_alignment)
        # Modules may use one name for different structs, so the tag has a hash of the layout.
        base = f"{keyword} kernelpass_{stem}_{spelling.digest(fingerprint)}"
        # There is no `alignas`, since it overrides an outer struct's packing in Microsoft's ABI.
        natural_alignment = max((member.type.alignment for member in members), default=1)
        alignment = min(natural_alignment, max_alignment)
        lines = definition_lines(base, members, size, alignment, scope)
        self.sections.append(spelling.guarded(lines))
        return CType(base, 1 if _needs_packing(members, alignment) else natural_alignment)


def _fingerprint(members: Sequence[Member], size: int, alignment: int) -> str:
    """Return a text that differs between any two structs whose definitions differ."""
    descriptions = (
        f"{member.name} {member.offset} {' '.join(map(str, member.type))}" for member in members
    )
    return f"{size} {alignment} {' '.join(descriptions)}"


def _needs_packing(members: Sequence[Member], alignment: int) -> bool:
    """Return whether a member's own alignment would move it, or raise the struct's alignment."""
    return any(
        member.type.alignment > alignment or member.offset % member.type.alignment
        for member in members
    )


def definition_lines(
    base: str, members: Sequence[Member], size: int, alignment: int, scope: Scope | None = None
) -> list[str]:
    """Define the type `base`, such as `struct S`, and assert its size and its members' offsets.

    `scope` holds the names of the members, which the names of padding must avoid.
    """
    scope = scope or Scope()
    is_packed = _needs_packing(members, alignment)
    is_over_aligned = all(member.type.alignment < alignment for member in members)
    # C has no `alignas` for a struct as a whole, so the first member carries it.
    alignas = f"KERNELPASS_ALIGNAS({alignment}) " if is_over_aligned and not is_packed else ""
    lines = [f"{base} {{"]
    end = 0
    for member in members:
        if member.offset > end:
            lines.append(_padding_line(end, member.offset, scope))
        declaration = f"    {alignas}{member.type.base} {member.name}{member.type.dimensions};"
        lines.append(spelling.with_comment(declaration, member.type.comment))
        alignas = ""
        end = member.offset + member.size
    if size > end:
        lines.append(_padding_line(end, size, scope))
    lines.append("};")
    if is_packed:
        lines = ["#pragma pack(push, 1)", *lines, "#pragma pack(pop)"]
    for member in members:
        lines.append(f"KERNELPASS_ASSERT(offsetof({base}, {member.name}) == {member.offset});")
    lines.append(f"KERNELPASS_ASSERT(sizeof({base}) == {size});")
    return lines


def _padding_line(start: int, end: int, scope: Scope) -> str:
    name = scope.unique_name(f"padding{start}")
    return f"    uint8_t {name}[{end - start}];"
