"""Describe the types from debug info in the ABI JSON. docs/abi.md defines the format."""

from __future__ import annotations

from kernelpass.analysis.source_types import SourceType

Json = dict[str, object]


class SourceStructTable:
    """The document's `source_structs`, which source layouts refer to by index."""

    def __init__(self) -> None:
        self._structs: list[SourceType] = []
        self._indices: dict[SourceType, int] = {}

    def describe(self, type_: SourceType | None) -> Json | None:
        """Return the source layout of a type, and add any struct that it names to the table."""
        if type_ is None:
            return None
        description: Json = {"kind": type_.kind, "size": type_.size}
        if type_.element:
            description |= {"count": type_.count, "element": self.describe(type_.element)}
        elif type_.is_struct:
            if type_ not in self._indices:
                self._indices[type_] = len(self._structs)
                self._structs.append(type_)
            description["struct"] = self._indices[type_]
        elif type_.kind == "pointer":
            description["pointee"] = self.describe(type_.pointee)
        elif type_.scalar:
            description |= {"type": str(type_.scalar), "signed": type_.is_signed}
        return description

    def entries(self) -> list[Json]:
        """Describe the structs in the table, and all that their fields lead to."""
        entries: list[Json] = []
        for struct in self._structs:  # The list grows during the loop.
            fields = [
                {
                    "name": field.name or None,
                    "offset": field.offset,
                    "layout": self.describe(field.type),
                    "bit_offset": field.bit_offset,
                    "bit_size": field.bit_size,
                }
                for field in struct.fields
            ]
            entries.append({"name": struct.name or None, "size": struct.size, "fields": fields})
        return entries
