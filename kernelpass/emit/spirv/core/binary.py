"""Collect the ids, sections and requirements of a SPIR-V module, and encode it."""

from __future__ import annotations

import struct
from collections.abc import Mapping, Sequence

from kernelpass.emit.spirv.core.grammar import CAPABILITIES, INSTRUCTIONS
from kernelpass.transforms.refusal import RefusalError

_MAX_OPERANDS = 0xFFFE
_MAX_STRING_BYTES = 1 << 16
_MAGIC = 0x07230203
_SECTIONS = (
    "memory model",
    "entry points",
    "execution modes",
    "strings",
    "names",
    "decorations",
    "globals",
    "function declarations",
    "function definitions",
)


def string_words(text: str) -> Sequence[int]:
    """Encode a literal string. An LLVM name may hold any byte, so it is cut at the first NUL."""
    data = text.encode(errors="replace").partition(b"\0")[0][:_MAX_STRING_BYTES]
    count = len(data) // 4 + 1
    return struct.unpack(f"<{count}I", data.ljust(4 * count, b"\0"))


class Binary:
    """A SPIR-V module under construction, which imports one extended instruction set."""

    def __init__(
        self, version: str, extended_set: str, extended_instructions: Mapping[str, int]
    ) -> None:
        self.minor_version = int(version.removeprefix("1."))
        self.sections: dict[str, list[int]] = {name: [] for name in _SECTIONS}
        self.capabilities: set[str] = set()
        self.extensions: set[str] = set()
        self._bound = 1
        self._extended_set = extended_set
        self._extended_set_id = self.new_id()
        self._extended_instructions = extended_instructions
        self._opcodes: dict[str, int] = {}
        self._unique_ids: dict[tuple[object, ...], int] = {}
        self._decorations: set[tuple[int, ...]] = set()

    def new_id(self) -> int:
        self._bound += 1
        return self._bound - 1

    def require(self, capability: str) -> None:
        """Declare a capability, with the extension that this version needs for it."""
        if capability in self.capabilities:
            return
        if capability == "BitInstructions" and "Shader" in self.capabilities:
            return  # A shader has those instructions anyway.
        _, core_since, extension = CAPABILITIES[capability]
        if core_since is None or self.minor_version < core_since:
            if not extension:
                raise RefusalError(
                    f"the capability {capability} needs SPIR-V 1.{core_since}:"
                    " raise --spirv-version"
                )
            self.extensions.add(extension)
        self.capabilities.add(capability)

    def append(self, words: list[int], name: str, *operands: int) -> None:
        """Append the instruction `Op<name>` to `words`, and declare the capability for it."""
        opcode = self._opcodes.get(name)
        if opcode is None:
            opcode, capability = INSTRUCTIONS[name]
            if capability:
                self.require(capability)
            self._opcodes[name] = opcode
        if len(operands) > _MAX_OPERANDS:
            raise RefusalError(f"an Op{name} would have more than {_MAX_OPERANDS} operands")
        words.append((len(operands) + 1) << 16 | opcode)
        words += operands

    def append_to_section(self, section: str, name: str, *operands: int) -> None:
        self.append(self.sections[section], name, *operands)

    def extended_instruction(self, name: str) -> tuple[int, int]:
        """Return the two operands by which `OpExtInst` names an extended instruction."""
        return self._extended_set_id, self._extended_instructions[name]

    def type(self, name: str, *operands: int) -> int:
        """Return the id of a type, which is declared on first use."""
        key = (name, *operands)
        if key not in self._unique_ids:
            self._unique_ids[key] = self.new_id()
            self.append_to_section("globals", name, self._unique_ids[key], *operands)
        return self._unique_ids[key]

    def constant(self, name: str, type_id: int, *operands: int) -> int:
        """Return the id of a constant, which is declared on first use."""
        key = (name, type_id, *operands)
        if key not in self._unique_ids:
            self._unique_ids[key] = self.new_id()
            self.append_to_section("globals", name, type_id, self._unique_ids[key], *operands)
        return self._unique_ids[key]

    def string(self, text: str) -> int:
        """Return the id of an `OpString`, which is declared on first use."""
        key = ("String", text)
        if key not in self._unique_ids:
            self._unique_ids[key] = self.new_id()
            self.append_to_section("strings", "String", self._unique_ids[key], *string_words(text))
        return self._unique_ids[key]

    def name(self, target: int, name: str) -> None:
        """Give an id a debug name, unless the name is empty."""
        if name:
            self.append_to_section("names", "Name", target, *string_words(name))

    def decorate(self, target: int, decoration: int, *operands: int) -> None:
        """Decorate an id, unless it has that decoration already."""
        key = (target, decoration, *operands)
        if key not in self._decorations:
            self._decorations.add(key)
            self.append_to_section("decorations", "Decorate", *key)

    def to_bytes(self) -> bytes:
        version = 1 << 16 | self.minor_version << 8
        words = [_MAGIC, version, 0, self._bound, 0]
        for number in sorted(CAPABILITIES[name][0] for name in self.capabilities):
            self.append(words, "Capability", number)
        for extension in sorted(self.extensions):
            self.append(words, "Extension", *string_words(extension))
        set_name = string_words(self._extended_set)
        self.append(words, "ExtInstImport", self._extended_set_id, *set_name)
        for section in self.sections.values():
            words += section
        return struct.pack(f"<{len(words)}I", *words)
