"""Who uses a global, including the users whose text was never parsed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from kernelpass.ir.code.body import Body
from kernelpass.ir.code.entity import UNREAD, Lazy
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.node_run import NodeRun
from kernelpass.ir.constants.composites import ConstantExpression, strip_casts
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import canonical
from kernelpass.ir.types import Type
from kernelpass.ir.values import Composite, User, Value

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


class Mentions:
    """In unread text `@f` is whatever has that name now, so a rename first parses its users."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._named: dict[Lazy, set[str]] = {}
        self._indexings: dict[Lazy, dict[str, set[Type]]] = {}

    @cached_property
    def candidates(self) -> dict[str, list[Lazy]]:
        """For each reference, the unread text that has it, if only in a string or comment."""
        by_spelling = defaultdict(list)
        for entity in self._module._entities:
            lone = (entity,) if isinstance(entity, NodeRun) else ()
            for part in entity._parts() if isinstance(entity, GlobalValue) else lone:
                for name in scan.possible_globals(part.unread_text):
                    by_spelling[name].append(part)
        found: dict[str, list[Lazy]] = {}
        for name in sorted(by_spelling):
            found.setdefault(canonical(f"@{name}"), []).extend(by_spelling[name])
        return found

    def add(self, part: Lazy) -> None:
        """`part` has become unread again."""
        for name in scan.possible_globals(part.unread_text):
            self.candidates.setdefault(canonical(f"@{name}"), []).append(part)

    def unread_holders(self, reference: str) -> Iterator[Lazy]:
        reference = canonical(reference)
        for part in self.candidates.get(reference, ()):
            if part.state is UNREAD and part.entity._is_placed:
                if part not in self._named:
                    self._named[part] = set(scan.globals_in(part.unread_text))
                if reference in self._named[part]:
                    yield part

    def read_users_of(self, value: GlobalValue) -> None:
        for part in self.unread_holders(value._reference):
            part.read()
        self.candidates.pop(canonical(value._reference), None)

    def all_users(self, value: GlobalValue) -> list[User]:
        """In an order that does not depend on the order of parsing."""
        self.read_users_of(value)
        return sorted(value._uses, key=_place_of) if len(value._uses) > 1 else [*value._uses]

    def is_named(self, value: GlobalValue) -> bool:
        """Whether anything names it, be it debug info. Parses nothing."""
        return bool(value._uses) or any(self.unread_holders(value._reference))

    def homes_of_users(
        self, value: GlobalValue, unparsed: Container[object] = ()
    ) -> Iterator[Lazy | None]:
        """Where it is used other than by debug info. None is for an instruction in no block.

        In the entities `unparsed`, debug info may count as a use.
        """
        yield from (user._home() for user in list(value._uses) if not user.is_debug)
        for part in self.unread_holders(value._reference):
            mark = "dbg" if isinstance(part, Body) else "!"
            if part.entity not in unparsed and mark in part.text:
                part.read()
                if not any(user._home() is part and not user.is_debug for user in value._uses):
                    continue
            yield part

    def indexed_types(self, value: GlobalValue) -> set[Type]:
        found: set[Type] = set()
        for part in self.unread_holders(value._reference):
            if part not in self._indexings:
                self._indexings[part] = self._module._reader.read_gep_source_types(part.unread_text)
            found.update(self._indexings[part].get(canonical(value._reference), ()))
        for user in value._uses:
            is_gep = isinstance(user, Instruction) and user.opcode == "getelementptr"
            if isinstance(user, Instruction) and is_gep and strip_casts(user._operands[0]) is value:
                found.add(user._shape.element_type)
            found.update(_constant_indexings(user._operands, value))
        return found


def _place_of(user: User) -> tuple[float, bool]:
    home = user._home()
    return (home.entity._rank, isinstance(home, Body)) if home else (float("inf"), False)


def _constant_indexings(operands: Iterable[Value], base: GlobalValue) -> Iterator[Type]:
    for each in operands:
        if isinstance(each, Composite):
            is_gep = isinstance(each, ConstantExpression) and each.opcode == "getelementptr"
            if isinstance(each, ConstantExpression) and is_gep:
                yield from [each.source_type] * (strip_casts(each._operands[0]) is base)
            yield from _constant_indexings(each._operands, base)
