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
    """Answers queries about the reachable blocks of one function."""

    def __init__(self, tree: Dominators) -> None:
        self._parents = tree.parents
        self._blocks = list(tree.children)[:1]  # The loop appends the others, level by level.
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
        """The blocks that need a phi. `uses` read the variable before they define it."""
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

        # The heap yields the deepest block first, so no subtree needs a second visit.
        roots = [-self._numbers[block] for block in definitions]
        heapq.heapify(roots)
        found: set[ir.Block] = set()
        while roots:
            root = self._blocks[-heapq.heappop(roots)]
            subtree = [root]
            while subtree:
                block = subtree.pop()
                subtree += children.pop(block, ())
                for successor in successors.pop(block, ()):
                    if self._levels[successor] <= self._levels[root] and successor not in found:
                        found.add(successor)
                        heapq.heappush(roots, -self._numbers[successor])
        return sorted(found, key=self._numbers.__getitem__)

    def _find_blocks_with_frontier(self) -> set[ir.Block]:
        """A frontier is not empty if an edge from the subtree goes to the root's level or above."""
        levels = self._levels
        least_target = dict.fromkeys(self._blocks, len(self._blocks))
        for block in reversed(self._blocks):
            for successor in block.successors:
                least_target[block] = min(least_target[block], levels[successor])
            if parent := self._parents.get(block):
                least_target[parent] = min(least_target[parent], least_target[block])
        return {block for block in self._blocks if least_target[block] <= levels[block]}

    def _live_in_blocks(
        self, definitions: Collection[ir.Block], uses: Collection[ir.Block]
    ) -> set[ir.Block]:
        live = set(uses)
        pending = list(uses)
        while pending:
            for block in self._predecessors[pending.pop()]:
                if block not in live and block not in definitions:
                    live.add(block)
                    pending.append(block)
        return live
