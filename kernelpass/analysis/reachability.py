"""Walk a graph that is given by a function from a node to its neighbours."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)


def reachable(
    roots: Iterable[Node], successors: Callable[[Node], Iterable[Node]]
) -> dict[Node, None]:
    """Return the roots and all nodes that they lead to, as a set in breadth-first order."""
    reached = dict.fromkeys(roots)
    queue = list(reached)
    for node in queue:  # The list grows during the loop.
        for successor in successors(node):
            if successor not in reached:
                reached[successor] = None
                queue.append(successor)
    return reached


def postorder(
    root: Node, successors: Callable[[Node], Iterable[Node]], done: Container[Node]
) -> Iterator[Node]:
    """Yield each node after its successors, except on a cycle. The walk avoids nodes in `done`."""
    if root in done:
        return
    seen = {root}
    path = [(root, iter(successors(root)))]
    while path:
        for successor in path[-1][1]:
            if successor not in seen and successor not in done:
                seen.add(successor)
                path.append((successor, iter(successors(successor))))
                break
        else:
            yield path.pop()[0]


class BitsReached(Generic[Node]):
    """A function from a node of an acyclic graph to the union of the bit masks that it reaches.

    Each edge is visited only once, however many nodes are asked about.
    """

    def __init__(
        self, successors: Callable[[Node], Iterable[Node]], own_bits: Callable[[Node], int]
    ) -> None:
        self._successors = successors
        self._own_bits = own_bits
        self._unions: dict[Node, int] = {}

    def __call__(self, root: Node) -> int:
        for node in postorder(root, self._successors, self._unions):
            union = self._own_bits(node)
            for successor in self._successors(node):
                union |= self._unions[successor]
            self._unions[node] = union
        return self._unions[root]
