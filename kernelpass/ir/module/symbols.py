"""A module's globals, types and comdats by name.

A new name never gives a meaning to one that the text leaves undefined, as in a truncated file.
"""

from __future__ import annotations

from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from kernelpass.errors import EditError, ParseError
from kernelpass.ir.code.entity import Verbatim
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.header import Header
from kernelpass.ir.printing import entities as printing
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import canonical, is_numbered, spell_name

if TYPE_CHECKING:
    from kernelpass.ir.code.variables import GlobalAlias, Resolution
    from kernelpass.ir.module.module import Module


class Symbols:
    def __init__(self, module: Module) -> None:
        self._module = module
        self.by_reference: dict[str, GlobalValue] = {}
        self.types: dict[str, Verbatim] = {}
        self.comdats: dict[str, Verbatim] = {}
        self.resolutions: dict[GlobalAlias, Resolution] = {}  # forgotten when any alias changes
        self.alias_spaces: dict[GlobalAlias, int] = {}  # the address spaces that are known so far
        self.numbers_are_stale = False
        self._next_number = 1 << 32  # above any in the source; printing gives the real ones
        self._last_suffix: dict[str, int] = {}
        self._undeclared: list[Function] = []

    def find(self, reference: str) -> GlobalValue | None:
        if reference.startswith("@llvm.") and reference not in self.by_reference:
            # Newer LLVMs need no declaration of an intrinsic, and only a call tells its type.
            for holder in islice(self._module._mentions.unread_holders(reference), 1):
                holder.read()
        return self.by_reference.get(reference)

    def holds(self, value: GlobalValue) -> bool:
        return self.by_reference.get(canonical(value._reference)) is value

    def named_by(self, value: GlobalValue) -> list[GlobalValue]:
        _own_name, *named = scan.globals_in(printing.text_of(value))
        return list(filter(None, map(self.find, dict.fromkeys(named))))

    def add_undeclared_intrinsic(self, token: str) -> Function:
        """A declaration that is printed only once it is edited."""
        function = self.by_reference[canonical(token)] = Function(self._module, token)
        function._header = Header(function)
        self._undeclared.append(function)
        return function

    def undeclared_intrinsics(self) -> list[Function]:
        mentions = self._module._mentions
        for reference in self._intrinsics_in_source:
            self.find(reference)
        found = (each for each in self._undeclared if not each._is_placed and self.holds(each))
        return sorted(filter(mentions.is_named, found), key=lambda each: each.name)

    @cached_property
    def _intrinsics_in_source(self) -> list[str]:
        return [each for each in self._module._mentions.candidates if each.startswith("@llvm.")]

    def fresh_name(self, stem: str) -> str:
        name = stem
        while self.find(spell_name("@", name)):
            self._last_suffix[stem] = self._last_suffix.get(stem, 0) + 1
            name = f"{stem}.{self._last_suffix[stem]}"
        return name

    def claim(self, name: str) -> str:
        """The reference for a new global called `name`."""
        if name == "":
            self.numbers_are_stale = True
            self._next_number += 1
            return f"@{self._next_number}"
        reference = spell_name("@", name)
        if self.find(reference):
            raise EditError(f"the module already has a global named {reference}")
        self._refuse_if_dangling(reference)
        return reference

    def rename(self, value: GlobalValue, name: str) -> None:
        value._check_not_erased()
        reference = self.claim(name)
        self._release(value)
        value._reference = reference
        self.by_reference[reference] = value

    def renumber(self) -> None:
        """Close the gaps among `@0`, `@1`, ..., which LLVM 14 to 16 refuse."""
        unnamed = [
            each
            for each in self._module._entities
            if isinstance(each, GlobalValue) and is_numbered(each._reference)
        ]
        moved = {each: f"@{n}" for n, each in enumerate(unnamed) if each._reference != f"@{n}"}
        for value in moved:
            self._module._mentions.read_users_of(value)
            value._header.read()
        for reference in moved.values():
            self._refuse_if_dangling(reference)
        for value in moved:
            self._touch_mentions_of(value)
        for value in moved:
            self.forget(value)
        for value, reference in moved.items():
            value._reference = reference
            self.by_reference[reference] = value
        self.numbers_are_stale = False

    def forget(self, value: GlobalValue) -> None:
        del self.by_reference[canonical(value._reference)]
        self.numbers_are_stale |= is_numbered(value._reference)

    def add_type(self, spelling: str, body: str) -> None:
        self.types[spelling] = Verbatim(self._module, "type", f"{spelling} = type {body}", spelling)
        self._module._entities.place(self.types[spelling])

    def forget_declaration(self, label: str) -> None:
        if self.types.pop(label, None):
            self._module._reader._types.pop(label, None)
        self.comdats.pop(label, None)

    def declare_comdat(self, name: str) -> Verbatim:
        label = spell_name("$", name)
        if label not in self.comdats:
            if (member := self._members_of_dangling_comdats.get(name)) and member._is_placed:
                raise member.error(f"use of undefined comdat '{label}'")
            self.comdats[label] = Verbatim(self._module, "comdat", f"{label} = comdat any", label)
            self._module._entities.place(self.comdats[label])
        return self.comdats[label]

    @cached_property
    def _members_of_dangling_comdats(self) -> dict[str, GlobalValue]:
        members = (each for each in self.by_reference.values() if "comdat" in each._header.text)
        return {
            each.comdat: each
            for each in members
            if spell_name("$", each.comdat) not in self.comdats
        }

    def _release(self, value: GlobalValue) -> None:
        self._touch_mentions_of(value)
        self.forget(value)

    @staticmethod
    def _touch_mentions_of(value: GlobalValue) -> None:
        for user in value._all_users():
            user._touch()
        value._header.touch()
        if value.comdat:
            value._header.change_tail()  # a bare `comdat` stands for the name

    def _refuse_if_dangling(self, reference: str) -> None:
        if holder := next(self._module._mentions.unread_holders(reference), None):
            holder.read()  # which fails at the very place
            message = f"use of undefined value '{reference}'"
            raise self._module.source.error(ParseError, message, holder.offset)
