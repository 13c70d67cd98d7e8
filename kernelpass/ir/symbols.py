"""A module's globals by name, and an index of the unparsed text that mentions each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.entity import Entity
from kernelpass.ir.function import Function
from kernelpass.ir.globals import GlobalValue
from kernelpass.ir.instruction import Instruction
from kernelpass.ir.text import scan
from kernelpass.ir.text.lexer import NAME, STRING, canonical, pattern, spell_name
from kernelpass.ir.types import Type
from kernelpass.ir.values import User, Value

if TYPE_CHECKING:
    from kernelpass.ir.module import Module

_GLOBAL = pattern(f"@{NAME}")
# Also matches inside strings. The look-ahead keeps a string that ends in `@` from hiding code.
_POSSIBLE_GLOBAL = pattern(rf"@(?=(\d++|[-a-zA-Z0-9_$.]++|{STRING}))")


class Symbols:
    """In unparsed text `@f` is whatever has that name now, so a rename first parses its users."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self.by_reference: dict[str, GlobalValue] = {}
        self.numbers_are_stale = False
        self._next_number = 1 << 32  # above any in the source; printing gives the real ones
        self._last_suffix: dict[str, int] = {}
        self._has_all_intrinsics = False
        self._mentions: dict[str, dict[str, None]] = {}
        self._indexings: dict[str, dict[str, set[Type]]] = {}

    def get(self, name: str) -> GlobalValue | None:
        return self.by_reference.get(spell_name("@", name))

    @staticmethod
    def as_function(value: Value) -> Function | None:
        return value if isinstance(value, Function) else None

    def fresh_name(self, stem: str) -> str:
        name = stem
        while self.get(name):
            self._last_suffix[stem] = self._last_suffix.get(stem, 0) + 1
            name = f"{stem}.{self._last_suffix[stem]}"
        return name

    def claim(self, name: str) -> str:
        """The reference for a new global called `name`."""
        if not name:
            self.numbers_are_stale = True
            self._next_number += 1
            return f"@{self._next_number}"
        reference = spell_name("@", name)
        if reference in self.by_reference:
            raise EditError(f"the module already has a global named {reference}")
        return reference

    def rename(self, value: GlobalValue, name: str) -> None:
        reference = self.claim(name)
        self._release(value)
        value._name, value._reference = name, reference
        self.by_reference[reference] = value

    def renumber(self) -> None:
        """Close the gaps among `@0`, `@1`, ..., which LLVM 14 to 16 refuse."""
        self.numbers_are_stale = False
        unnamed = [
            each
            for each in self._module._entities
            if isinstance(each, GlobalValue) and not each.name
        ]
        moved = {each: f"@{n}" for n, each in enumerate(unnamed) if each._reference != f"@{n}"}
        for value in moved:
            self.read_users_of(value)
            value._read_properties()
        for value in moved:
            self._release(value)
        for value, reference in moved.items():
            value._reference = reference
            self.by_reference[reference] = value
        self.numbers_are_stale = False

    def _release(self, value: GlobalValue) -> None:
        for user in value._all_users():
            user._touch()
        value._touch_clause("comdat" if value.comdat else "name")
        self.forget(value)

    def forget(self, value: GlobalValue) -> None:
        del self.by_reference[canonical(value._reference)]
        self.numbers_are_stale |= not value._name

    def read_users_of(self, value: GlobalValue) -> None:
        for entity in list(self._unread_users(canonical(value._reference))):
            entity._read()
        self._index.pop(canonical(value._reference), None)

    def is_used(self, value: GlobalValue, besides: Collection[Entity] = ()) -> bool:
        parsed = (user for user in value._uses if not user.is_debug)
        return any(_home_of(user) not in besides for user in parsed) or any(
            entity not in besides for entity in self._unread_users(canonical(value._reference))
        )

    def references_in(self, value: GlobalValue) -> list[GlobalValue]:
        text = "".join(value._render())
        after_name = text[scan.find(text, "@") + len(value._reference) :]
        named = dict.fromkeys(canonical(each[0]) for each in scan.matches(_GLOBAL, after_name))
        return [self.by_reference[each] for each in named if each in self.by_reference]

    def homes_of_users(self, value: GlobalValue) -> set[Entity]:
        """The entities in which `value` is used. Parses nothing."""
        unread = self._unread_users(canonical(value._reference))
        return {*unread, *filter(None, map(_home_of, value._uses))}

    def indexed_types(self, value: GlobalValue) -> set[Type]:
        found: set[Type] = set()
        for home in self.homes_of_users(value):
            found |= self._indexings_in(home).get(canonical(value._reference), set())
        return found

    def find_undeclared_intrinsics(self) -> None:
        """Newer LLVMs need no declaration of an intrinsic, and only a call tells its type."""
        if not self._has_all_intrinsics:
            self._has_all_intrinsics = True
            for reference in list(self._index):
                if reference.startswith("@llvm.") and reference not in self.by_reference:
                    for entity in islice(self._unread_users(reference), 1):
                        entity._read()

    @cached_property
    def _index(self) -> dict[str, list[Entity]]:
        index = defaultdict(list)
        for entity in self._module._entities:
            for text in entity._unread_texts():
                for name in set(_POSSIBLE_GLOBAL.findall(text)):
                    index[name].append(entity)
        by_reference: dict[str, list[Entity]] = defaultdict(list)
        for name in sorted(index):
            by_reference[canonical(f"@{name}")] += index[name]
        return by_reference

    def _unread_users(self, reference: str) -> Iterator[Entity]:
        for indexed in self._index.get(reference, ()):
            entity: Entity | None = indexed
            while entity:
                texts = () if entity._erased else entity._unread_texts()
                if any(reference in self._mentions_in(text) for text in texts):
                    yield entity
                entity = entity._heir

    def _mentions_in(self, text: str) -> dict[str, None]:
        if text not in self._mentions:
            found = (canonical(match[0]) for match in scan.matches(_GLOBAL, text))
            self._mentions[text] = dict.fromkeys(found)
        return self._mentions[text]

    def _indexings_in(self, entity: Entity) -> dict[str, set[Type]]:
        text = _body_of(entity) if isinstance(entity, Function) else entity._render()[0]
        if text not in self._indexings:
            self._indexings[text] = self._module._reader.read_indexings(text)
        return self._indexings[text]


def _body_of(function: Entity) -> str:
    pieces = function._render()
    return pieces[-2] if len(pieces) > 1 else ""


def _home_of(user: User) -> Entity | None:
    if isinstance(user, Instruction):
        return user._owner()
    return user if isinstance(user, Entity) else None
