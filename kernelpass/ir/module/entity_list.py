"""Keep the top-level entities in order, with the comments and blank lines between them.

The `_lead` of an entity is the white space and comments before it.
"""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from kernelpass.ir.code.entity import Entity
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.chain import Chain
from kernelpass.ir.syntax.lexer import pattern

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module

# LLVM prints the kinds of entities in this order.
_KINDS = (
    "source_filename",
    "datalayout",
    "triple",
    "module",
    "type",
    "comdat",
    "variable",
    "alias",
    "function",
    "attributes",
    "metadata",
)
_UP_TO_BLANK_LINE = pattern(r"(?s:.*)\n\r?\n")


class EntityList(Chain[Entity]):
    """The linked list of a module's entities."""

    def __init__(self, module: Module) -> None:
        super().__init__()
        self._module = module
        self.ranks = count()
        self.last_of_kind: dict[str, Entity] = {}
        self.ending = ""  # This has the white space and comments after the last entity.

    def append(self, entity: Entity) -> None:
        """Append an entity that was read from the source, which does not count as an edit."""
        self.insert(entity)
        entity._is_placed = True
        self.last_of_kind[entity._kind] = entity

    def place(self, entity: Entity, after: Entity | None = None) -> None:
        """Insert a new entity after `after`, or by default where LLVM would print its kind."""
        newline = self._module.dialect.newline
        if after is None or not after._is_placed:
            after = self._default_predecessor(entity._kind)
        following = after._next if after else self.first
        if after is not None:
            needs_blank_line = after._kind != entity._kind or entity._kind == "function"
            entity._lead = newline * 2 if needs_blank_line else newline
        elif following:
            # The comments at the top of the file stay there.
            entity._lead, following._lead = _split_lead(following._lead, newline * 2)
        else:
            entity._lead = self.ending + newline if self.ending else ""
            self.ending = newline
        self.insert(entity, following)
        entity._is_placed = True
        if self.last_of_kind.get(entity._kind, after) is after:
            self.last_of_kind[entity._kind] = entity
        self._module._advance_revision()

    def _default_predecessor(self, kind: str) -> Entity | None:
        """Return the entity that a new one of `kind` follows, or None for the top of the file."""
        if kind == "metadata":
            return self.last
        if kind == "type":
            # LLVM needs a type's body before any use of its size, and the target before both.
            candidates = [
                self.last_of_kind.get(earlier_kind)
                for earlier_kind in ("source_filename", "datalayout", "triple", "type")
            ]
            predecessor = None
            for entity in self:
                if entity._kind in ("variable", "alias", "function"):
                    break
                if entity in candidates:
                    predecessor = entity
            return predecessor
        for earlier_kind in reversed(_KINDS[: _KINDS.index(kind) + 1]):
            if earlier_kind in self.last_of_kind:
                return self.last_of_kind[earlier_kind]
        return None

    def erase(self, entity: Entity) -> None:
        """Remove an entity, together with the comments that belong to it."""
        previous, following = entity._previous, entity._next
        if self.last_of_kind.get(entity._kind) is entity:
            del self.last_of_kind[entity._kind]
            if previous:
                self.last_of_kind[entity._kind] = previous
        # Comments that a blank line sets apart from the entity are not about it, and stay.
        detached, _ = _split_lead(entity._lead, "")
        next_lead = following._lead if following else self.ending
        keeps_blank_line = detached and following and not _split_lead(next_lead, "")[0]
        if detached.strip() or previous is None or keeps_blank_line:
            next_lead = detached + next_lead.lstrip("\r\n")
        if following:
            following._lead = next_lead
        else:
            self.ending = next_lead
        self.remove(entity)
        entity._is_placed = False
        self._module._advance_revision()


def _split_lead(lead: str, separator: str) -> tuple[str, str]:
    """Split `lead` after its last blank line, and prefix the second part with `separator`."""
    cut = scan.end_of(_UP_TO_BLANK_LINE, lead, 0)
    if "*/" in lead[cut:]:  # The blank line may be inside a block comment.
        cut = len(lead)
    return lead[:cut], separator + lead[cut:]
