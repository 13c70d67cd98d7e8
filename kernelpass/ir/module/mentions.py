"""Find the users of a global, including users in text that has not been parsed.

A *part* is a piece of text that is parsed on demand: a header, a body or a run of metadata nodes.
A part *mentions* a global if its text has the global's name as a token.
"""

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
    """An index from each global's reference to the unread parts that mention it.

    In unread text, `@f` means whichever global has that name now. So the users of a global must be
    parsed before the global is renamed.
    """

    def __init__(self, module: Module) -> None:
        self._module = module
        self._globals_in: dict[Lazy, set[str]] = {}
        self._gep_types_in: dict[Lazy, dict[str, set[Type]]] = {}

    @cached_property
    def candidates(self) -> dict[str, list[Lazy]]:
        """Map each canonical reference to the unread parts that may mention it.

        The map is conservative, because it includes matches in strings and comments.
        """
        by_spelling = defaultdict(list)
        for entity in self._module._entities:
            if isinstance(entity, GlobalValue):
                parts = entity._parts()
            elif isinstance(entity, NodeRun):
                parts = (entity,)
            else:
                continue
            for part in parts:
                for name in scan.possible_globals(part.unread_text):
                    by_spelling[name].append(part)
        by_reference: dict[str, list[Lazy]] = {}
        for name in sorted(by_spelling):
            by_reference.setdefault(canonical(f"@{name}"), []).extend(by_spelling[name])
        return by_reference

    def add(self, part: Lazy) -> None:
        """Index a part that has become unread again."""
        for name in scan.possible_globals(part.unread_text):
            self.candidates.setdefault(canonical(f"@{name}"), []).append(part)

    def unread_parts_mentioning(self, reference: str) -> Iterator[Lazy]:
        """Yield the unread parts that mention `reference` outside strings and comments."""
        reference = canonical(reference)
        for part in self.candidates.get(reference, ()):
            if part.state is UNREAD and part.entity._is_placed:
                if part not in self._globals_in:
                    self._globals_in[part] = set(scan.globals_in(part.unread_text))
                if reference in self._globals_in[part]:
                    yield part

    def read_users_of(self, value: GlobalValue) -> None:
        """Parse every part that mentions `value`, which completes its use list."""
        for part in self.unread_parts_mentioning(value._reference):
            part.read()
        self.candidates.pop(canonical(value._reference), None)

    def all_users(self, value: GlobalValue) -> list[User]:
        """Return all users, including debug info, ordered by the entity that contains them."""
        self.read_users_of(value)
        users = list(value._uses)
        if len(users) > 1:
            users.sort(key=_position_in_module)
        return users

    def is_named(self, value: GlobalValue) -> bool:
        """Return whether anything refers to `value`, even debug info, without parsing."""
        return bool(value._uses) or any(self.unread_parts_mentioning(value._reference))

    def texts_with_users(
        self, value: GlobalValue, leave_unread: Container[object] = ()
    ) -> Iterator[Lazy | None]:
        """Yield the parts that use `value` outside debug info, parsing as little as possible.

        None stands for an instruction that is not in a block. The entities in `leave_unread` are
        never parsed, so a mention in their debug info may count as a use.
        """
        for user in list(value._uses):
            if not user.is_debug:
                yield user._containing_text()
        for part in self.unread_parts_mentioning(value._reference):
            debug_info_marker = "dbg" if isinstance(part, Body) else "!"
            if part.entity not in leave_unread and debug_info_marker in part.text:
                # Only parsing tells a real use from a mention in debug info.
                part.read()
                if not any(
                    user._containing_text() is part and not user.is_debug for user in value._uses
                ):
                    continue
            yield part

    def indexed_types(self, value: GlobalValue) -> set[Type]:
        """Return the source element types of all GEPs whose base pointer is `value`."""
        source_types: set[Type] = set()
        reader = self._module._reader
        for part in self.unread_parts_mentioning(value._reference):
            if part not in self._gep_types_in:
                self._gep_types_in[part] = reader.read_gep_source_types(part.unread_text)
            source_types.update(self._gep_types_in[part].get(canonical(value._reference), ()))
        for user in value._uses:
            if (
                isinstance(user, Instruction)
                and user.opcode == "getelementptr"
                and strip_casts(user._operands[0]) is value
            ):
                source_types.add(user._shape.element_type)
            source_types.update(_constant_gep_types(user._operands, value))
        return source_types


def _position_in_module(user: User) -> tuple[float, bool]:
    """Return a sort key that does not depend on the order in which entities were parsed."""
    part = user._containing_text()
    if not part:
        return float("inf"), False  # An instruction that is not in a block sorts last.
    return part.entity._rank, isinstance(part, Body)


def _constant_gep_types(operands: Iterable[Value], base: GlobalValue) -> Iterator[Type]:
    """Yield the source element type of each constant GEP on `base` within `operands`."""
    for operand in operands:
        if (
            isinstance(operand, ConstantExpression)
            and operand.opcode == "getelementptr"
            and strip_casts(operand._operands[0]) is base
        ):
            yield operand.source_type
        if isinstance(operand, Composite):
            yield from _constant_gep_types(operand._operands, base)
