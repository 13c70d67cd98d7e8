"""Base classes for the top-level entities of a module, and for text that is parsed on demand."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING

from kernelpass.ir.syntax.chain import LINK_SLOTS, Link
from kernelpass.ir.syntax.slots import NO_SLOTS

if TYPE_CHECKING:
    from kernelpass.ir.code.metadata import MDNode
    from kernelpass.ir.module.module import Module


class State(Enum):
    """How far a `Lazy` has moved from its source text to objects."""

    UNREAD = "only the text exists"
    READ = "the text and the objects exist, and agree"
    CHANGED = "only the objects are up to date"


UNREAD, READ, CHANGED = State


class Entity(Link):
    """A top-level entity: a global, a run of metadata nodes, or a `Verbatim`."""

    __slots__ = NO_SLOTS
    _module: Module
    _kind: str
    _rank: int  # This is the order of creation, by which the users of a global are sorted.
    _is_placed: bool  # This is true while the entity is in the module's list.

    def _init_entity(self, module: Module, kind: str) -> None:
        self._init_link()
        self._module = module
        self._kind = kind
        self._is_placed = False
        self._rank = next(module._entities.ranks)


ENTITY_SLOTS = (*LINK_SLOTS, "_is_placed", "_kind", "_module", "_rank")


class Verbatim(Entity):
    """An entity that is only kept as text, such as a type, comdat, attribute group or triple.

    `label` is the name that it defines, such as `%pair` or `#0`.
    """

    __slots__ = (*ENTITY_SLOTS, "label", "offset", "text")

    def __init__(
        self, module: Module, kind: str, text: str, label: str = "", offset: int | None = None
    ) -> None:
        self._init_entity(module, kind)
        self.text = text
        self.label = label
        self.offset = offset


class Lazy:
    """Text that is parsed on demand and printed verbatim until it changes.

    The subclasses are a global's `Header`, a function's `Body` and a `NodeRun`. `offset` is where
    the text starts in the module's source, or None if the text did not come from there.
    """

    __slots__ = NO_SLOTS
    state: State
    text: str
    offset: int | None

    @property
    def entity(self) -> Entity:
        """The entity that this text is part of."""
        raise NotImplementedError

    @property
    def module(self) -> Module:
        return self.entity._module

    @property
    def unread_text(self) -> str:
        """The text that may hold uses which the use lists lack. It is empty once parsed."""
        return self.text if self.state is UNREAD else ""

    def read(self) -> None:
        """Parse the text, unless it has been parsed already."""
        raise NotImplementedError

    def touch(self) -> None:
        """Parse the text and mark it as changed. Every edit must call this first."""
        self.module._advance_revision()
        if self.state is not CHANGED:
            self.read()
            self.state = CHANGED

    def offset_of(self, node: MDNode) -> int | None:
        """Return the source offset to report for a metadata node in this text."""
        return self.offset

    def renumber_if_stale(self) -> None:
        """Renumber the unnamed values if an edit left them out of sequence, before printing."""

    def touch_node(self) -> None:
        """Mark the text as changed before an edit of a metadata node that is written in it."""
        self.touch()


LAZY_SLOTS = ("offset", "state", "text")
