"""Walk a graph that is given by a function from a node to its neighbours."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reachable(
    roots: Iterable[Node], successors: Callable[[Node], Iterable[Node]]
) -> dict[Node, None]:
    """Return the roots and all nodes that they lead to, as a set in breadth-first order."""
    found = dict.fromkeys(roots)
    queue = list(found)
    for node in queue:
        for successor in successors(node):
            if successor not in found:
                found[successor] = None
                queue.append(successor)
    return found
