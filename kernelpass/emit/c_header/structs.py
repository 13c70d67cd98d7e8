"""C structs that have the device's layout on any host: all padding is spelled out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.memory_layout import Layout
from kernelpass.emit.c_header.spelling import Scope, cleaned, comment, digest, guarded


class CType(NamedTuple):
    base: str
    alignment: int  # the most that a C compiler gives it
    dimensions: str = ""
    remark: str = ""


class Member(NamedTuple):
    name: str
    type: CType
    offset: int
    size: int


class StructWriter:
    """Collects in `sections` the definitions of the structs that it was asked about."""

    def __init__(self) -> None:
        self.sections: list[str] = []
        self._structs: dict[Layout, CType] = {}

    def c_type(self, layout: Layout, is_signed: bool = True) -> CType:
        size, type_ = layout.size, layout.type
        if layout.element:
            element = self.c_type(layout.element, is_signed)
            slots = size // layout.element.size
            remark = element.remark
            if slots != layout.count:
                remark = ", ".join(filter(None, (f"{layout.count} lanes and padding", remark)))
            return element._replace(dimensions=f"[{slots}]{element.dimensions}", remark=remark)
        if isinstance(type_, ir.StructType):
            if layout not in self._structs:
                self._structs[layout] = self._define(layout, type_.name)
            return self._structs[layout]
        if type_ in (ir.FLOAT, ir.DOUBLE):
            return CType(str(type_), size)
        if size not in (1, 2, 4, 8) or layout.kind == "opaque":
            return CType("uint8_t", 1, f"[{size}]", f"the bytes of {type_}")
        if isinstance(type_, ir.IntType) and type_.bits == 8 * size:
            return CType(f"{'' if is_signed else 'u'}int{type_.bits}_t", size)
        remark = "a device pointer" if layout.kind == "pointer" else f"the bits of {type_}"
        return CType(f"uint{8 * size}_t", size, remark=remark)

    def _define(self, layout: Layout, ir_name: str) -> CType:
        members = [
            Member(f"f{index}", self.c_type(field), offset, field.size)
            for index, (offset, field) in enumerate(layout.fields)
            if field.size
        ]
        is_union = layout.kind == "union" and bool(members)
        if is_union:
            members[1:] = [Member("bytes", CType("uint8_t", 1, f"[{layout.size}]"), 0, layout.size)]
        keyword = "union" if is_union else "struct"
        # Modules reuse a name for different structs, so the layout is part of the tag.
        stem = cleaned(ir_name.partition(".")[2] or ir_name) or "struct"
        base = f"{keyword} kernelpass_{stem}_{digest(_fingerprint(members, layout))}"
        # No `alignas` here: under Microsoft's rules it would beat the packing of an outer struct.
        natural = max((each.type.alignment for each in members), default=1)
        alignment = min(natural, layout.alignment)
        self.sections.append(guarded(definition(base, members, layout.size, alignment)))
        return CType(base, 1 if _needs_packing(members, alignment) else natural)


def _fingerprint(members: Sequence[Member], layout: Layout) -> str:
    described = (f"{each.name} {each.offset} {' '.join(map(str, each.type))}" for each in members)
    return f"{layout.size} {layout.alignment} {' '.join(described)}"


def _needs_packing(members: Sequence[Member], alignment: int) -> bool:
    return any(
        each.type.alignment > alignment or each.offset % each.type.alignment for each in members
    )


def definition(
    base: str, members: Sequence[Member], size: int, alignment: int, scope: Scope | None = None
) -> list[str]:
    """The lines that define `base` and assert its layout. `scope` has the members' names."""
    scope = scope or Scope()
    is_packed = _needs_packing(members, alignment)
    is_over_aligned = all(each.type.alignment < alignment for each in members)
    aligned = f"KERNELPASS_ALIGNAS({alignment}) " if is_over_aligned and not is_packed else ""
    lines, end = [f"{base} {{"], 0
    for member in members:
        if member.offset > end:
            lines.append(f"    uint8_t {scope.claim(f'padding{end}')}[{member.offset - end}];")
        type_ = member.type
        remark = f" {comment(type_.remark)}" if type_.remark else ""
        lines.append(f"    {aligned}{type_.base} {member.name}{type_.dimensions};{remark}")
        end, aligned = member.offset + member.size, ""
    if size > end:
        lines.append(f"    uint8_t {scope.claim(f'padding{end}')}[{size - end}];")
    lines.append("};")
    if is_packed:
        lines = ["#pragma pack(push, 1)", *lines, "#pragma pack(pop)"]
    lines += (f"KERNELPASS_ASSERT(offsetof({base}, {m.name}) == {m.offset});" for m in members)
    return [*lines, f"KERNELPASS_ASSERT(sizeof({base}) == {size});"]
