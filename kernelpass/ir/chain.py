"""Ordered nodes that keep the white space and comments around them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar


class Link:
    """A node owns the comments above it, and the one that ends its last line."""

    _previous: Any = None
    _next: Any = None
    _lead = ""
    _trail = ""


LinkT = TypeVar("LinkT", bound=Link)


class Chain(Generic[LinkT]):
    """A doubly linked list, so that an edit costs the same in a list of any length."""

    first: LinkT | None = None
    last: LinkT | None = None

    def __iter__(self) -> Iterator[LinkT]:
        node = self.first
        while node is not None:
            yield node
            node = node._next

    def insert(self, node: LinkT, before: LinkT | None = None) -> None:
        previous = self.last if before is None else before._previous
        self._connect(previous, node)
        self._connect(node, before)

    def remove(self, node: LinkT) -> None:
        self._connect(node._previous, node._next)
        node._previous = node._next = None

    def _connect(self, left: LinkT | None, right: LinkT | None) -> None:
        if left is None:
            self.first = right
        else:
            left._next = right
        if right is None:
            self.last = left
        else:
            right._previous = left


def print_links(
    nodes: Iterable[LinkT], render: Callable[[LinkT], Iterable[str]], ending: str, newline: str
) -> Iterator[str]:
    """The pieces of text of `nodes`, kept apart wherever an edit gave one a new neighbour."""
    last = ""
    in_comment = False
    for node in nodes:
        lead = node._lead
        if in_comment and not lead.startswith(("\n", "\r")):
            lead = newline + lead
        elif last and not lead and not last.endswith(("}", ":", ")")):
            lead = " "
        yield lead
        for last in render(node):
            yield last
        in_comment = bool(node._trail)
        if in_comment:
            yield node._trail
    if in_comment and ending and not ending.startswith(("\n", "\r")):
        yield newline
    yield ending
