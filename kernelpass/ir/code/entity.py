"""What stands at the top level of a module, and the text that is parsed only on demand."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING

from kernelpass.ir.syntax.chain import LINK_SLOTS, Link
from kernelpass.ir.syntax.slots import NO_SLOTS

if TYPE_CHECKING:
    from kernelpass.ir.code.metadata import MDNode
    from kernelpass.ir.module.module import Module


class State(Enum):
    UNREAD = "only the text exists"
    READ = "the text and the objects exist, and agree"
    CHANGED = "only the objects count"


UNREAD, READ, CHANGED = State


class Entity(Link):
    """A global, a run of metadata nodes, or something that is only kept as text."""

    __slots__ = NO_SLOTS
    _module: Module
    _kind: str
    _rank: int  # entities are counted as they are made, which orders a global's users
    _is_placed: bool

    def _init_entity(self, module: Module, kind: str) -> None:
        self._init_link()
        self._module, self._kind, self._is_placed = module, kind, False
        self._rank = next(module._entities.ranks)


ENTITY_SLOTS = (*LINK_SLOTS, "_is_placed", "_kind", "_module", "_rank")


class Verbatim(Entity):
    """A type, comdat, attribute group, target or the like. `label` is its `%name`, `#0`, ..."""

    __slots__ = (*ENTITY_SLOTS, "label", "offset", "text")

    def __init__(
        self, module: Module, kind: str, text: str, label: str = "", offset: int | None = None
    ) -> None:
        self._init_entity(module, kind)
        self.text, self.label, self.offset = text, label, offset


class Lazy:
    """Part of an entity that keeps its text until it changes: a header, a body, a run of nodes."""

    __slots__ = NO_SLOTS
    state: State
    text: str
    offset: int | None  # in the module's source; None for text that is not the user's

    @property
    def entity(self) -> Entity:
        raise NotImplementedError

    @property
    def module(self) -> Module:
        return self.entity._module

    @property
    def unread_text(self) -> str:
        """What may name a global that does not know of it yet."""
        return self.text if self.state is UNREAD else ""

    def read(self) -> None:
        """Parse it, if that is still to do."""
        raise NotImplementedError

    def touch(self) -> None:
        """To be called before each edit."""
        self.module._advance_revision()
        if self.state is not CHANGED:
            self.read()
            self.state = CHANGED

    def offset_of(self, node: MDNode) -> int | None:
        return self.offset

    def settle_numbers(self) -> None:
        """To be called before it is printed."""

    def touch_node(self) -> None:
        """To be called before an edit of a metadata node that is written in this text."""
        self.touch()


LAZY_SLOTS = ("offset", "state", "text")
