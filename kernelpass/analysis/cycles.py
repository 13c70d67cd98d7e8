"""Find the cycles of a graph, and show them in a message."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import networkx

Node = TypeVar("Node", bound=Hashable)

_LONGEST_PATH_SHOWN = 12


def nodes_on_cycles(graph: networkx.DiGraph[Node]) -> set[Node]:
    """Return the nodes from which a path leads back to the same node."""
    import networkx

    return {
        node
        for component in networkx.strongly_connected_components(graph)
        for node in component
        if len(component) > 1 or node in graph[node]
    }


def cycle_through(graph: networkx.DiGraph[Node], node: Node) -> list[Node]:
    """Return a shortest path that starts and ends at `node`, which must be on a cycle."""
    import networkx

    # Find the nearest node that has an edge back to `node`, and follow its parents from there.
    parents = dict(networkx.bfs_predecessors(graph, node))
    nearest_first = (node, *parents)
    path = [next(source for source in nearest_first if node in graph[source])]
    while path[-1] != node:
        path.append(parents[path[-1]])
    return [*reversed(path), node]


def spell_path(names: Iterable[str]) -> str:
    """Join the names with arrows for a message, and elide the middle of a long path."""
    shown = list(names)
    if len(shown) > _LONGEST_PATH_SHOWN:
        shown[_LONGEST_PATH_SHOWN - 2 : -2] = ["..."]
    return " -> ".join(shown)


def count_on_cycles(successors: Mapping[Node, Collection[Node]]) -> int:
    """Return the number of nodes that are on a cycle."""
    if _is_acyclic(successors):
        return 0  # This is the usual case, and it avoids the slow import of networkx.
    import networkx

    edges = ((node, target) for node, targets in successors.items() for target in targets)
    return len(nodes_on_cycles(networkx.DiGraph(edges)))


def _is_acyclic(successors: Mapping[Node, Collection[Node]]) -> bool:
    """Return whether a topological sort removes all edges (Kahn's algorithm)."""
    in_degrees = Counter(target for targets in successors.values() for target in targets)
    ready = [node for node in successors if not in_degrees[node]]
    for node in ready:  # The list grows during the loop.
        for target in successors.get(node, ()):
            in_degrees[target] -= 1
            if not in_degrees[target]:
                ready.append(target)
    return not any(in_degrees.values())
