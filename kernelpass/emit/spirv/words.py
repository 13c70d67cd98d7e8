"""A SPIR-V binary in the making: its ids, its sections, and what it asks of a driver."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import TYPE_CHECKING

from kernelpass.emit.spirv.grammar import CAPABILITIES, EXTENDED, INSTRUCTIONS

if TYPE_CHECKING:
    from kernelpass.ir import GlobalValue, Instruction

MOST_OPERANDS = 0xFFFE
_MAGIC = 0x07230203
_SECTIONS = (
    "model",
    "entry points",
    "modes",
    "strings",
    "names",
    "decorations",
    "globals",
    "imports",
    "functions",
)


class RefusalError(Exception):
    """What has no rule. Whoever knows best where it is sets the `place`."""

    def __init__(self, reason: str, place: Instruction | GlobalValue | None = None) -> None:
        super().__init__(reason)
        self.place = place


def string_words(text: str) -> Sequence[int]:
    """Names may hold any byte, and SPIR-V's strings are UTF-8 up to a NUL."""
    data = text.encode(errors="replace").partition(b"\0")[0][: 1 << 16]
    count = len(data) // 4 + 1
    return struct.unpack(f"<{count}I", data.ljust(4 * count, b"\0"))


class Binary:
    def __init__(self, version: str) -> None:
        self.minor = int(version.removeprefix("1."))
        self.sections: dict[str, list[int]] = {name: [] for name in _SECTIONS}
        self.capabilities: set[str] = set()
        self.extensions: set[str] = set()
        self.bound = 1
        self._extended_set = self.new_id()
        self._opcodes: dict[str, int] = {}
        self._interned: dict[tuple[object, ...], int] = {}

    def new_id(self) -> int:
        self.bound += 1
        return self.bound - 1

    def require(self, capability: str) -> None:
        if capability not in self.capabilities:
            _, since, extension = CAPABILITIES[capability]
            if since is None or self.minor < since:
                if not extension:
                    self.require_version(since or 0, f"the capability {capability}")
                self.extensions.add(extension)
            self.capabilities.add(capability)

    def require_version(self, minor: int, what: str) -> None:
        if self.minor < minor:
            raise RefusalError(f"{what} needs SPIR-V 1.{minor}: raise --spirv-version")

    def add(self, words: list[int], name: str, *operands: int) -> None:
        """Append an instruction to `words`."""
        opcode = self._opcodes.get(name)
        if opcode is None:
            opcode, capability = INSTRUCTIONS[name]
            if capability:
                self.require(capability)
            self._opcodes[name] = opcode
        if len(operands) > MOST_OPERANDS:
            raise RefusalError(f"an Op{name} would have more than {MOST_OPERANDS} operands")
        words.append(len(operands) + 1 << 16 | opcode)
        words += operands

    def put(self, section: str, name: str, *operands: int) -> None:
        self.add(self.sections[section], name, *operands)

    def extended(self, name: str) -> tuple[int, int]:
        """How `OpExtInst` names one of OpenCL's functions."""
        return self._extended_set, EXTENDED[name]

    def type(self, name: str, *operands: int) -> int:
        key = (name, *operands)
        if key not in self._interned:
            self._interned[key] = self.new_id()
            self.put("globals", name, self._interned[key], *operands)
        return self._interned[key]

    def constant(self, name: str, type_: int, *operands: int) -> int:
        key = (name, type_, *operands)
        if key not in self._interned:
            self._interned[key] = self.new_id()
            self.put("globals", name, type_, self._interned[key], *operands)
        return self._interned[key]

    def string(self, text: str) -> int:
        key = ("String", text)
        if key not in self._interned:
            self._interned[key] = self.new_id()
            self.put("strings", "String", self._interned[key], *string_words(text))
        return self._interned[key]

    def name(self, target: int, name: str) -> None:
        if name:
            self.put("names", "Name", target, *string_words(name))

    def decorate(self, target: int, decoration: int, *operands: int) -> None:
        key = ("Decorate", target, decoration, *operands)
        if key not in self._interned:
            self._interned[key] = target
            self.put("decorations", "Decorate", target, decoration, *operands)

    def to_bytes(self) -> bytes:
        words = [_MAGIC, 1 << 16 | self.minor << 8, 0, self.bound, 0]
        for number in sorted(CAPABILITIES[each][0] for each in self.capabilities):
            self.add(words, "Capability", number)
        for extension in sorted(self.extensions):
            self.add(words, "Extension", *string_words(extension))
        self.add(words, "ExtInstImport", self._extended_set, *string_words("OpenCL.std"))
        for section in self.sections.values():
            words += section
        return struct.pack(f"<{len(words)}I", *words)
