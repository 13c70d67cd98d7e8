"""Look up and name a module's globals, types and comdats.

A reference is *dangling* if the text uses it without defining it, as in a truncated file. Giving
that name to something new is an error, because it would silently change what the text means.
"""

from __future__ import annotations

from functools import cached_property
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
    """The symbol tables of a module. Their keys are canonical spellings with a sigil, as `@f`."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self.by_reference: dict[str, GlobalValue] = {}
        self.types: dict[str, Verbatim] = {}
        self.comdats: dict[str, Verbatim] = {}
        # This caches what each alias resolves to, and is cleared when any alias changes.
        self.resolutions: dict[GlobalAlias, Resolution] = {}
        self.alias_spaces: dict[GlobalAlias, int] = {}  # This caches the address spaces of aliases.
        self.numbers_are_stale = False
        # A new unnamed global has a temporary number, above any in the source, until `renumber`.
        self._next_number = 1 << 32
        self._last_suffix: dict[str, int] = {}
        self._undeclared: list[Function] = []

    def find(self, reference: str) -> GlobalValue | None:
        """Return the global with this canonical reference, or None."""
        if reference.startswith("@llvm.") and reference not in self.by_reference:
            # Newer LLVMs need no declaration of an intrinsic, and only a call tells its type.
            part = next(self._module._mentions.unread_parts_mentioning(reference), None)
            if part is not None:
                part.read()
        return self.by_reference.get(reference)

    def holds(self, value: GlobalValue) -> bool:
        """Return whether `value` is in the table, which is false once it has been erased."""
        return self.by_reference.get(canonical(value._reference)) is value

    def named_by(self, value: GlobalValue) -> list[GlobalValue]:
        """Return the globals that the text of `value` refers to, without duplicates."""
        _own_name, *references = scan.globals_in(printing.text_of(value))
        return [other for other in map(self.find, dict.fromkeys(references)) if other is not None]

    def add_undeclared_intrinsic(self, token: str) -> Function:
        """Create a declaration for an intrinsic, which is printed only after it is edited."""
        function = self.by_reference[canonical(token)] = Function(self._module, token)
        function._header = Header(function)
        self._undeclared.append(function)
        return function

    def undeclared_intrinsics(self) -> list[Function]:
        """Return the intrinsics that are used but not declared in the text, sorted by name."""
        mentions = self._module._mentions
        for reference in self._intrinsics_in_source:
            self.find(reference)  # This creates the declaration if there is none.
        intrinsics = [
            function
            for function in self._undeclared
            if not function._is_placed and self.holds(function) and mentions.is_named(function)
        ]
        return sorted(intrinsics, key=lambda function: function.name)

    @cached_property
    def _intrinsics_in_source(self) -> list[str]:
        references = self._module._mentions.candidates
        return [reference for reference in references if reference.startswith("@llvm.")]

    def fresh_name(self, stem: str) -> str:
        name = stem
        while self.find(spell_name("@", name)):
            self._last_suffix[stem] = self._last_suffix.get(stem, 0) + 1
            name = f"{stem}.{self._last_suffix[stem]}"
        return name

    def claim(self, name: str) -> str:
        """Return the reference for a new global called `name`, or raise if the name is taken.

        An empty name yields a temporary number. The caller adds the global to `by_reference`.
        """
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
        self._release_name(value)
        value._reference = reference
        self.by_reference[reference] = value

    def renumber(self) -> None:
        """Number the unnamed globals consecutively, because LLVM 14 to 16 reject gaps."""
        unnamed = [
            entity
            for entity in self._module._entities
            if isinstance(entity, GlobalValue) and is_numbered(entity._reference)
        ]
        new_references = {
            value: f"@{number}"
            for number, value in enumerate(unnamed)
            if value._reference != f"@{number}"
        }
        for value in new_references:
            self._module._mentions.read_users_of(value)
            value._header.read()
        for reference in new_references.values():
            self._refuse_if_dangling(reference)
        for value in new_references:
            self._touch_mentions_of(value)
        for value in new_references:
            self.forget(value)
        for value, reference in new_references.items():
            value._reference = reference
            self.by_reference[reference] = value
        self.numbers_are_stale = False

    def forget(self, value: GlobalValue) -> None:
        """Remove a global from the table, which frees its name."""
        del self.by_reference[canonical(value._reference)]
        if is_numbered(value._reference):
            self.numbers_are_stale = True

    def add_type(self, spelling: str, body: str) -> None:
        self.types[spelling] = Verbatim(self._module, "type", f"{spelling} = type {body}", spelling)
        self._module._entities.place(self.types[spelling])

    def forget_declaration(self, label: str) -> None:
        """Remove a named type or comdat from the tables. The caller erases its entity."""
        if self.types.pop(label, None):
            self._module._reader._types.pop(label, None)
        self.comdats.pop(label, None)

    def declare_comdat(self, name: str) -> Verbatim:
        """Return the comdat `name`, adding it with the selection kind `any` if necessary."""
        label = spell_name("$", name)
        if label not in self.comdats:
            if (member := self._members_of_dangling_comdats.get(name)) and member._is_placed:
                raise member.error(f"use of undefined comdat '{label}'")
            self.comdats[label] = Verbatim(self._module, "comdat", f"{label} = comdat any", label)
            self._module._entities.place(self.comdats[label])
        return self.comdats[label]

    @cached_property
    def _members_of_dangling_comdats(self) -> dict[str, GlobalValue]:
        """Map the name of each comdat that is used but not defined to one global that uses it."""
        return {
            value.comdat: value
            for value in self.by_reference.values()
            if "comdat" in value._header.text and spell_name("$", value.comdat) not in self.comdats
        }

    def _release_name(self, value: GlobalValue) -> None:
        self._touch_mentions_of(value)
        self.forget(value)

    @staticmethod
    def _touch_mentions_of(value: GlobalValue) -> None:
        """Mark all text that names `value` as changed, so that it prints with the new name."""
        for user in value._all_users():
            user._touch()
        value._header.touch()
        if value.comdat:
            value._header.change_tail()  # A bare `comdat` would follow the global's new name.

    def _refuse_if_dangling(self, reference: str) -> None:
        if part := next(self._module._mentions.unread_parts_mentioning(reference), None):
            part.read()  # Parsing normally raises this error itself, with the exact position.
            message = f"use of undefined value '{reference}'"
            raise self._module.source.error(ParseError, message, part.offset)
