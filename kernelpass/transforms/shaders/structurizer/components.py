"""Find the cycles among some blocks, with Tarjan's algorithm for strongly connected components."""

from __future__ import annotations

from collections.abc import Collection

from kernelpass import ir


def cyclic_components(blocks: Collection[ir.Block]) -> list[list[ir.Block]]:
    """Return the components that have a cycle. Edges to other blocks do not count."""
    components = []
    numbers: dict[ir.Block, int] = {}
    low_links: dict[ir.Block, int] = {}  # A block is a key while it is on the stack.
    for root in blocks:
        if root in numbers:
            continue
        numbers[root] = low_links[root] = len(numbers)
        path = [(root, iter(root.successors))]
        while path:
            block, successors = path[-1]
            for successor in successors:
                if successor in low_links:
                    low_links[block] = min(low_links[block], numbers[successor])
                elif successor in blocks and successor not in numbers:
                    numbers[successor] = low_links[successor] = len(numbers)
                    path.append((successor, iter(successor.successors)))
                    break
            else:
                path.pop()
                if low_links[block] < numbers[block]:
                    parent = path[-1][0]
                    low_links[parent] = min(low_links[parent], low_links[block])
                    continue
                component = []
                while block in low_links:
                    component.append(low_links.popitem()[0])
                if len(component) > 1 or block in block.successors:
                    components.append(component[::-1])
    return components
