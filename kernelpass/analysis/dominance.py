"""Which blocks always run before which.

This is Lengauer and Tarjan's method. That of networkx takes quadratic time on long chains of exits.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.control_flow import walk


class Dominators:
    """Those of a function as it was when they were asked for."""

    def __init__(self, function: ir.Function) -> None:
        self.children = {} if function.is_declaration else dominator_tree(function)
        self.parents = {each: block for block, below in self.children.items() for each in below}
        preorder, pending = [], list(self.children)[:1]
        while pending:
            preorder.append(pending.pop())
            pending += self.children[preorder[-1]]
        self._numbers = {block: number for number, block in enumerate(preorder)}
        self._sizes = dict.fromkeys(preorder, 1)
        for block in reversed(preorder[1:]):
            self._sizes[self.parents[block]] += self._sizes[block]

    def __repr__(self) -> str:
        edges = (f"{parent.reference} > {each.reference}" for each, parent in self.parents.items())
        return f"<Dominators {', '.join(edges)}>"

    def dominates(self, first: ir.Block, second: ir.Block) -> bool:
        """Whether each path to `second` goes through `first`, as is so if there is no path."""
        if second not in self._numbers or first not in self._numbers:
            return second not in self._numbers
        return 0 <= self._numbers[second] - self._numbers[first] < self._sizes[first]


def dominators(function: ir.Function) -> Dominators:
    return Dominators(function)


def dominator_tree(function: ir.Function) -> dict[ir.Block, list[ir.Block]]:
    """The blocks that each reachable block immediately dominates, in the function's order."""
    parents = immediate_dominators(function)
    tree: dict[ir.Block, list[ir.Block]] = {function.entry: [], **{block: [] for block in parents}}
    for block in function.blocks:
        if block in parents:
            tree[parents[block]].append(block)
    return tree


def immediate_dominators(function: ir.Function) -> dict[ir.Block, ir.Block]:
    """That of each reachable block but the entry."""
    parents, _, predecessors = walk(function)
    blocks = list(parents)
    numbers = {block: number for number, block in enumerate(blocks)}
    forest = _Forest(len(blocks))
    semi, dominators = forest.semi, [0] * len(blocks)
    waiting: list[list[int]] = [[] for _ in blocks]  # by their semidominator
    for number in range(len(blocks) - 1, 0, -1):
        block = blocks[number]
        for predecessor in predecessors[block]:
            semi[number] = min(semi[number], semi[forest.least_above(numbers[predecessor])])
        waiting[semi[number]].append(number)
        parent = forest.ancestors[number] = numbers[parents[block] or block]
        while waiting[parent]:
            each = waiting[parent].pop()
            least = forest.least_above(each)
            dominators[each] = least if semi[least] < semi[each] else parent
    for number in range(1, len(blocks)):
        if dominators[number] != semi[number]:
            dominators[number] = dominators[dominators[number]]
    return {blocks[number]: blocks[dominators[number]] for number in range(1, len(blocks))}


class _Forest:
    """The part of the depth-first tree that is done, by numbers in preorder."""

    def __init__(self, size: int) -> None:
        self.semi = list(range(size))
        self.ancestors = [-1] * size
        self._least = list(range(size))

    def least_above(self, number: int) -> int:
        """The node with the least semidominator on the way to its root, which this shortens."""
        ancestors, least, semi = self.ancestors, self._least, self.semi
        path = []
        node = number
        while ancestors[node] >= 0 and ancestors[ancestors[node]] >= 0:
            path.append(node)
            node = ancestors[node]
        for node in reversed(path):
            above = ancestors[node]
            if semi[least[above]] < semi[least[node]]:
                least[node] = least[above]
            ancestors[node] = ancestors[above]
        return least[number]
