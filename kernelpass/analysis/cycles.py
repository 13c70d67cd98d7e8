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
    import networkx

    groups = networkx.strongly_connected_components(graph)
    return {each for group in groups for each in group if len(group) > 1 or each in graph[each]}


def cycle_through(graph: networkx.DiGraph[Node], node: Node) -> list[Node]:
    """A shortest way from `node`, which is on a cycle, back to it."""
    import networkx

    parents = dict(networkx.bfs_predecessors(graph, node))
    path = [next(each for each in (node, *parents) if node in graph[each])]
    while path[-1] != node:
        path.append(parents[path[-1]])
    return [*reversed(path), node]


def spell_path(names: Iterable[str]) -> str:
    shown = list(names)
    if len(shown) > _LONGEST_PATH_SHOWN:
        shown[_LONGEST_PATH_SHOWN - 2 : -2] = ["..."]
    return " -> ".join(shown)


def count_on_cycles(successors: Mapping[Node, Collection[Node]]) -> int:
    """Mostly there are none, which is told without loading networkx."""
    waiting = Counter(each for targets in successors.values() for each in targets)
    free = [each for each in successors if not waiting[each]]
    for node in free:
        for each in successors.get(node, ()):
            waiting[each] -= 1
            free += [each] * (not waiting[each])
    if not +waiting:
        return 0
    import networkx

    edges = ((node, each) for node, targets in successors.items() for each in targets)
    return len(nodes_on_cycles(networkx.DiGraph(edges)))
