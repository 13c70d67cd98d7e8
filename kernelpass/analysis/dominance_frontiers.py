"""Find where a variable needs phis: its iterated dominance frontier, limited to where it is live.

This is Sreedhar and Gao's method. It never builds the frontiers themselves, whose total size is
quadratic in a nest of loops. The level of a block is its depth in the dominator tree.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Collection

from kernelpass import ir
from kernelpass.analysis.dominance import Dominators


class DominanceFrontiers:
    """The dominance frontiers of one function's reachable blocks, computed on demand."""

    def __init__(self, tree: Dominators) -> None:
        self._parents = tree.parents
        # The list starts with the entry, and the loop appends the other blocks level by level.
        self._blocks = list(tree.children)[:1]
        self._levels = dict.fromkeys(self._blocks, 0)
        for block in self._blocks:
            for child in tree.children[block]:
                self._levels[child] = self._levels[block] + 1
                self._blocks.append(child)
        self._numbers = {block: number for number, block in enumerate(self._blocks)}
        self._predecessors: dict[ir.Block, list[ir.Block]] = {block: [] for block in self._blocks}
        for block in self._blocks:
            for successor in block.successors:
                self._predecessors[successor].append(block)
        self._with_frontier = self._find_blocks_with_frontier()

    def phi_blocks(
        self, definitions: Collection[ir.Block], uses: Collection[ir.Block]
    ) -> list[ir.Block]:
        """Return the blocks in which a variable needs a phi.

        `definitions` are the blocks that write it. `uses` are the blocks that read it before any
        write of their own.
        """
        if self._with_frontier.isdisjoint(definitions):
            return []
        # Only the edges into live blocks matter, in the dominator tree as in the control flow.
        children: dict[ir.Block, list[ir.Block]] = defaultdict(list)
        successors: dict[ir.Block, list[ir.Block]] = defaultdict(list)
        for block in self._live_in_blocks(definitions, uses):
            if block in self._parents:
                children[self._parents[block]].append(block)
            for predecessor in self._predecessors[block]:
                successors[predecessor].append(block)

        # Negated numbers make the heap yield the deepest block first. So no subtree needs a
        # second visit.
        roots = [-self._numbers[block] for block in definitions]
        heapq.heapify(roots)
        frontier: set[ir.Block] = set()
        while roots:
            root = self._blocks[-heapq.heappop(roots)]
            subtree = [root]
            while subtree:
                block = subtree.pop()
                subtree += children.pop(block, ())
                for successor in successors.pop(block, ()):
                    if self._levels[successor] <= self._levels[root] and successor not in frontier:
                        frontier.add(successor)
                        heapq.heappush(roots, -self._numbers[successor])
        return sorted(frontier, key=self._numbers.__getitem__)

    def _find_blocks_with_frontier(self) -> set[ir.Block]:
        """Return the blocks whose dominance frontier is not empty.

        Those are the blocks with an edge from their subtree to their own level or a smaller one.
        """
        levels = self._levels
        least_level = dict.fromkeys(self._blocks, len(self._blocks))
        for block in reversed(self._blocks):
            for successor in block.successors:
                least_level[block] = min(least_level[block], levels[successor])
            if parent := self._parents.get(block):
                least_level[parent] = min(least_level[parent], least_level[block])
        return {block for block in self._blocks if least_level[block] <= levels[block]}

    def _live_in_blocks(
        self, definitions: Collection[ir.Block], uses: Collection[ir.Block]
    ) -> set[ir.Block]:
        """Return the blocks at whose start the variable is live."""
        # This runs once for each variable, so it avoids the call per block of `reachable`.
        live = set(uses)
        pending = list(uses)
        while pending:
            for block in self._predecessors[pending.pop()]:
                if block not in live and block not in definitions:
                    live.add(block)
                    pending.append(block)
        return live
