"""Define the structs that debug info describes, with the names that the source gives their fields.

These are added beside the structs with the members `f0`, `f1` and so on, which stay as they are.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.memory_layout import Layout
from kernelpass.analysis.opencl.abi import KernelAbi
from kernelpass.analysis.opencl.source_arguments import source_types_of
from kernelpass.analysis.reachability import postorder, reachable
from kernelpass.analysis.source_types import SourceType, SourceTypes
from kernelpass.emit.c_header import spelling
from kernelpass.emit.c_header.spelling import Scope
from kernelpass.emit.c_header.structs import CType, Member, StructWriter, definition_lines


def source_sections(kernels: Sequence[KernelAbi], scope: Scope) -> list[str]:
    """Return the sections for the structs that the kernels reach, and then each kernel's names."""
    types = SourceTypes()
    writer = _SourceStructWriter()
    sections = []
    for kernel in kernels:
        if lines := _kernel_lines(kernel, source_types_of(kernel, types), writer, scope):
            sections.append(spelling.guarded(lines))
    return writer.structs.sections + sections


def _kernel_lines(
    kernel: KernelAbi, arguments: dict[int, SourceType], writer: _SourceStructWriter, scope: Scope
) -> list[str]:
    prefix = spelling.prefix_for(kernel.name)
    stems = spelling.argument_stems(argument.name for argument in kernel.arguments)
    aliases = []
    for position, type_ in arguments.items():
        if (struct := type_.pointee or type_).is_struct:
            aliases.append((f"{prefix}_{stems[position]}_source_type", struct))
    roots = [type_.innermost for type_ in arguments.values()]
    for type_ in reachable(roots, _types_of_fields):
        if type_.is_struct and (name := spelling.sanitize(type_.name)):
            aliases.append((f"{prefix}_type_{name}", type_))
    lines = [
        f"typedef {writer.c_type(struct).base} {scope.unique_name(alias)};"
        for alias, struct in aliases
        if struct.size
    ]
    if any(type_.is_struct and type_.size for type_ in arguments.values()):
        tag = scope.unique_name(f"{prefix}_source_args")
        lines += _argument_struct_lines(tag, kernel, stems, arguments, writer)
    return lines


def _types_of_fields(struct: SourceType) -> list[SourceType]:
    return [field.type.innermost for field in struct.fields]


def _argument_struct_lines(
    tag: str,
    kernel: KernelAbi,
    stems: list[str],
    arguments: dict[int, SourceType],
    writer: _SourceStructWriter,
) -> list[str]:
    """Define a struct with the layout and the members of `NAME_args`, but the source's structs."""
    members = []
    scope = Scope()
    for name, argument in zip(spelling.member_names(stems, scope), kernel.arguments, strict=True):
        if argument.offset is None or not argument.layout.size:
            continue
        source_type = arguments.get(argument.position)
        if source_type and source_type.is_struct:
            type_ = writer.c_type(source_type)
        else:
            type_ = writer.structs.c_type(argument.layout, argument.is_signed is not False)
        members.append(Member(name, type_, argument.offset, argument.layout.size))
    return definition_lines(
        f"struct {tag}", members, kernel.block_size, kernel.block_alignment, scope
    )


class _SourceStructWriter:
    """Maps source types to C types. `structs` collects the definitions."""

    def __init__(self) -> None:
        self.structs = StructWriter()
        self._types: dict[SourceType, CType] = {}
        self._members: dict[SourceType, list[Member]] = {}

    def c_type(self, type_: SourceType) -> CType:
        """Return the C type for a type that has a size, after defining the structs in it."""
        for inner in postorder(type_, _parts_of, self._types):
            self._types[inner] = self._convert(inner)
        return self._types[type_]

    def _convert(self, type_: SourceType) -> CType:
        if type_.is_struct:
            return self._define(type_)
        if type_.element:
            element = self._converted(type_.element)
            length = type_.size // type_.element.size
            return element._replace(dimensions=f"[{length}]{element.dimensions}")
        if type_.kind == "opaque":
            return _bytes(type_.size)
        scalar = type_.scalar or ir.PointerType(None, 0)
        layout = Layout(type_.kind, scalar, type_.size, type_.size)
        return self.structs.c_type(layout, bool(type_.is_signed))

    def _converted(self, type_: SourceType) -> CType:
        # A part is missing only if faulty debug info says that a struct contains itself.
        return self._types.get(type_) or _bytes(type_.size)

    def _define(self, struct: SourceType) -> CType:
        members = self._members[struct] = self._members_of(struct)
        scope = Scope()
        stems = spelling.argument_stems(member.name for member in members)
        names = spelling.member_names(stems, scope, "field")
        members = [member._replace(name=name) for member, name in zip(members, names, strict=True)]
        if struct.kind == "union":
            # The last member gives the union its size, which may include padding.
            members.append(Member(scope.unique_name("bytes"), _bytes(struct.size), 0, struct.size))
        # Debug info does not record the alignment, but that divides the size.
        alignment = struct.size & -struct.size
        stem = f"source_{spelling.sanitize(struct.name) or 'struct'}"
        return self.structs.define(struct.kind, stem, members, struct.size, alignment, scope)

    def _members_of(self, struct: SourceType) -> list[Member]:
        """Return what C can declare, with the members of base classes and anonymous structs."""
        candidates = []
        for field in struct.fields:
            type_ = field.type
            is_empty = not type_.size or (type_.is_struct and not type_.fields)
            if is_empty or field.bit_size is not None:
                continue
            if not field.name and type_.kind == struct.kind:
                for member in self._members.get(type_, ()):
                    candidates.append(member._replace(offset=field.offset + member.offset))
            else:
                name = field.name or "unnamed"
                candidates.append(Member(name, self._converted(type_), field.offset, type_.size))
        members = []
        end = 0
        for member in sorted(candidates, key=lambda member: member.offset):
            is_free = member.offset == 0 if struct.kind == "union" else member.offset >= end
            if is_free and member.offset + member.size <= struct.size:
                members.append(member)
                end = member.offset + member.size
        return members


def _parts_of(type_: SourceType) -> list[SourceType]:
    """Return the types that have a size and lie inside this one."""
    parts = [type_.element] if type_.element else [field.type for field in type_.fields]
    return [part for part in parts if part.size]


def _bytes(size: int) -> CType:
    return CType("uint8_t", 1, f"[{size}]")
