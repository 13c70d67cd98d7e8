"""An intrusive linked list, like LLVM's `ilist`, whose nodes keep the comments around them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from kernelpass.ir.syntax.slots import NO_SLOTS


class Link:
    """A node of a `Chain`: a top-level entity, a block or an instruction.

    A node owns the text around it, which the printer writes back. Its "lead" is the white space
    and comments before it, and its "trail" is the comment that ends its last line.
    """

    __slots__ = NO_SLOTS
    _previous: Any
    _next: Any
    _lead: str
    _trail: str

    def _init_link(self) -> None:
        self._previous = self._next = None
        self._lead = self._trail = ""


LINK_SLOTS = ("_lead", "_next", "_previous", "_trail")


LinkT = TypeVar("LinkT", bound=Link)


class Chain(Generic[LinkT]):
    """A doubly linked list, so that inserting and removing a node take constant time."""

    __slots__ = ("first", "last")

    def __init__(self) -> None:
        self.first: LinkT | None = None
        self.last: LinkT | None = None

    def __iter__(self) -> Iterator[LinkT]:
        node = self.first
        while node is not None:
            yield node
            node = node._next

    def insert(self, node: LinkT, before: LinkT | None = None) -> None:
        """Insert `node` in front of `before`, or at the end if `before` is None."""
        previous = self.last if before is None else before._previous
        self._connect(previous, node)
        self._connect(node, before)

    def remove(self, node: LinkT) -> None:
        self._connect(node._previous, node._next)
        node._previous = node._next = None

    def _connect(self, left: LinkT | None, right: LinkT | None) -> None:
        """Make two nodes neighbours. None stands for the start or the end of the list."""
        if left is None:
            self.first = right
        else:
            left._next = right
        if right is None:
            self.last = left
        else:
            right._previous = left
