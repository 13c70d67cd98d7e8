"""The top-level entities in order: where a new one goes, and what an erased one leaves."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from kernelpass.ir.code.entity import Entity
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.chain import Chain
from kernelpass.ir.syntax.lexer import pattern

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module

# The order in which LLVM prints them. New entities go after the last of their own kind.
_KINDS = (
    *("source_filename", "datalayout", "triple", "module", "type", "comdat", "variable", "alias"),
    *("function", "attributes", "metadata"),
)
_UP_TO_BLANK_LINE = pattern(r"(?s:.*)\n\r?\n")


class EntityList(Chain[Entity]):
    def __init__(self, module: Module) -> None:
        super().__init__()
        self._module = module
        self.ranks = count()
        self.last_of_kind: dict[str, Entity] = {}
        self.ending = ""  # the trivia after the last entity

    def append(self, entity: Entity) -> None:
        """Add what was read from the source."""
        self.insert(entity)
        entity._is_placed, self.last_of_kind[entity._kind] = True, entity

    def place(self, entity: Entity, after: Entity | None = None) -> None:
        newline = self._module.dialect.newline
        after = after if after and after._is_placed else self._usual_place(entity._kind)
        following = after._next if after else self.first
        apart = after is None or after._kind != entity._kind or entity._kind == "function"
        entity._lead = newline * (2 if apart else 1)
        if after is None:
            # The comments at the top of the file stay there.
            top, entity._lead = entity._lead, ""
            if following:
                entity._lead, following._lead = _split_lead(following._lead, top)
            else:
                entity._lead, self.ending = self.ending and self.ending + newline, newline
        self.insert(entity, following)
        entity._is_placed = True
        if self.last_of_kind.get(entity._kind, after) is after:
            self.last_of_kind[entity._kind] = entity
        self._module._advance_revision()

    def _usual_place(self, kind: str) -> Entity | None:
        if kind == "metadata":
            return self.last
        if kind == "type":
            # LLVM wants a type's body before the first use of its size, and the target before both.
            targets = [self.last_of_kind.get(each) for each in _KINDS[:3]]
            after = self.last_of_kind.get("type")
            before_code = None
            for entity in self:
                if entity._kind in ("variable", "alias", "function"):
                    break
                if entity is after or entity in targets:
                    before_code = entity
            return before_code
        earlier = reversed(_KINDS[: _KINDS.index(kind) + 1])
        return next(filter(None, map(self.last_of_kind.get, earlier)), None)

    def erase(self, entity: Entity) -> None:
        previous, following = entity._previous, entity._next
        if self.last_of_kind.get(entity._kind) is entity:
            del self.last_of_kind[entity._kind]
            if previous:
                self.last_of_kind[entity._kind] = previous
        # Comments that a blank line sets apart from the entity are not about it, and stay.
        apart, _ = _split_lead(entity._lead, "")
        successor_lead = following._lead if following else self.ending
        keeps_blank_line = apart and following and not _split_lead(successor_lead, "")[0]
        if apart.strip() or previous is None or keeps_blank_line:
            successor_lead = apart + successor_lead.lstrip("\r\n")
        if following:
            following._lead = successor_lead
        else:
            self.ending = successor_lead
        self.remove(entity)
        entity._is_placed = False
        self._module._advance_revision()


def _split_lead(lead: str, separator: str) -> tuple[str, str]:
    """The trivia up to the last blank line, and `separator` with the rest."""
    cut = scan.end_of(_UP_TO_BLANK_LINE, lead, 0)
    if "*/" in lead[cut:]:
        cut = len(lead)
    return lead[:cut], separator + lead[cut:]
