"""Compute the dominator tree of a function.

This is Lengauer and Tarjan's algorithm. The one in networkx takes quadratic time on a long chain
of early exits.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.control_flow import depth_first_walk


class Dominators:
    """The dominator tree of a function's reachable blocks. Later edits do not update it.

    `parents` maps each block but the entry to its immediate dominator. `children` maps each
    block to the blocks that it immediately dominates, and its first key is the entry.
    """

    def __init__(self, function: ir.Function) -> None:
        self.children = {} if function.is_declaration else dominator_tree(function)
        self.parents = {
            child: parent for parent, children in self.children.items() for child in children
        }
        # A subtree is a range of preorder numbers, so `dominates` takes constant time.
        preorder = []
        pending = [] if function.is_declaration else [function.entry]
        while pending:
            block = pending.pop()
            preorder.append(block)
            pending += self.children[block]
        self._numbers = {block: number for number, block in enumerate(preorder)}
        self._subtree_sizes = dict.fromkeys(preorder, 1)
        for block in reversed(preorder[1:]):
            self._subtree_sizes[self.parents[block]] += self._subtree_sizes[block]

    def __repr__(self) -> str:
        edges = (
            f"{parent.reference} > {child.reference}" for child, parent in self.parents.items()
        )
        return f"<Dominators {', '.join(edges)}>"

    def dominates(self, first: ir.Block, second: ir.Block) -> bool:
        """Return whether every path from the entry to `second` goes through `first`.

        As in LLVM, a block dominates itself, and every block dominates an unreachable one.
        """
        if second not in self._numbers:
            return True
        if first not in self._numbers:
            return False
        return 0 <= self._numbers[second] - self._numbers[first] < self._subtree_sizes[first]


def dominators(function: ir.Function) -> Dominators:
    """Compute the dominator tree of a function. The tree of a declaration is empty."""
    return Dominators(function)


def dominator_tree(function: ir.Function) -> dict[ir.Block, list[ir.Block]]:
    """Map each reachable block to the blocks that it immediately dominates, in function order."""
    parents = immediate_dominators(function)
    tree: dict[ir.Block, list[ir.Block]] = {block: [] for block in (function.entry, *parents)}
    for block in function.blocks:
        if block in parents:
            tree[parents[block]].append(block)
    return tree


def immediate_dominators(function: ir.Function) -> dict[ir.Block, ir.Block]:
    """Map each reachable block, except for the entry, to its immediate dominator."""
    parents, _, predecessors = depth_first_walk(function)
    blocks = list(parents)
    # From here on a block is known by its preorder number, which also indexes the lists.
    numbers = {block: number for number, block in enumerate(blocks)}
    forest = _Forest(len(blocks))
    semi = forest.semidominators
    idom = [0] * len(blocks)
    buckets: list[list[int]] = [[] for _ in blocks]  # A block waits at its semidominator.
    for number in range(len(blocks) - 1, 0, -1):
        block = blocks[number]
        for predecessor in predecessors[block]:
            semi[number] = min(semi[number], semi[forest.evaluate(numbers[predecessor])])
        buckets[semi[number]].append(number)
        parent_block = parents[block]
        assert parent_block is not None
        parent = numbers[parent_block]
        forest.ancestors[number] = parent
        while buckets[parent]:
            waiting = buckets[parent].pop()
            least = forest.evaluate(waiting)
            idom[waiting] = least if semi[least] < semi[waiting] else parent
    # An entry that is not the semidominator names a block with the same immediate dominator.
    for number in range(1, len(blocks)):
        if idom[number] != semi[number]:
            idom[number] = idom[idom[number]]
    return {blocks[number]: blocks[idom[number]] for number in range(1, len(blocks))}


class _Forest:
    """The edges of the depth-first tree that have been processed. A node is a preorder number."""

    def __init__(self, size: int) -> None:
        self.semidominators = list(range(size))
        self.ancestors = [-1] * size  # A root has -1.
        self._least = list(range(size))

    def evaluate(self, number: int) -> int:
        """Return the node with the least semidominator on the path from `number` up to its root.

        This is EVAL of the paper. It compresses the path, and does not count the root.
        """
        ancestors = self.ancestors
        least = self._least
        semi = self.semidominators
        path = []
        node = number
        while ancestors[node] >= 0 and ancestors[ancestors[node]] >= 0:
            path.append(node)
            node = ancestors[node]
        for node in reversed(path):
            ancestor = ancestors[node]
            if semi[least[ancestor]] < semi[least[node]]:
                least[node] = least[ancestor]
            ancestors[node] = ancestors[ancestor]
        return least[number]
