"""Arrange the blocks of a reducible graph as a tree of statements.

Within a region, each inner loop counts as one node, so the graph has no cycle. A node with one
predecessor is nested in an arm of that block's branch. Any other node follows its immediate
dominator, in reverse postorder, under a guard. The guard is left out if no work-item can be heading
elsewhere, as after an ordinary `if`.

So every path to a node passes through the same place in the tree, and work-items meet there. An
exit of a loop follows the loop, and a back edge leads to the end of the loop's body.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.control_flow import depth_first_walk
from kernelpass.analysis.dominance import immediate_dominators
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.shaders.structurizer.convergence import ConvergentBlocks
from kernelpass.transforms.shaders.structurizer.regions import Region, innermost_regions
from kernelpass.transforms.shaders.structurizer.statements import (
    Break,
    Case,
    Code,
    Guard,
    If,
    Repeat,
    Return,
    Sequence,
    SetFlag,
    Switch,
)

# From this depth on, nodes follow each other under guards, and only loops nest further. This limit
# and that on loops bound the recursion, and keep below the 80 nested ifs that lavapipe can run.
_MAX_DEPTH = 16
# Mesa nests all that follows an early return, so further ones skip to the end as other edges do.
_MAX_EARLY_RETURNS = 8


class _Place(NamedTuple):
    """A position in the tree."""

    region: Region
    depth: int  # This is the number of selections around it.
    is_last: bool  # Whether nothing follows it in the function.

    def nested(self) -> _Place:
        return self._replace(depth=self.depth + 1)

    def before(self, nodes: list[ir.Block]) -> _Place:
        return self._replace(is_last=False) if nodes else self


class Nesting:
    """The tree of a function, as `body`, and the blocks whose flags it tests, as `flagged`.

    A loop is known by its header in the region around it. The block `end` is not in the tree.
    """

    def __init__(
        self,
        regions: list[Region],
        break_blocks: set[ir.Block],
        convergent: ConvergentBlocks,
        end: ir.Block,
    ) -> None:
        root = regions[0]
        self._break_blocks = break_blocks
        self._end = end
        self._innermost = innermost_regions(regions)
        self._early_returns = 0
        self._break_targets: dict[Region, dict[ir.Block, None]] = defaultdict(dict)
        self._loops_that_only_return = {loop for loop in regions[1:] if loop.exits() == [end]}
        self._children: dict[ir.Block | Region, list[ir.Block]] = defaultdict(list)
        self._joins: set[ir.Block] = set()
        dominators = immediate_dominators(end.function)
        self._dominating_convergent = reachable(
            convergent, lambda block: [dominators.get(block, block)]
        )
        self._find_children_and_joins(end.function, dominators)
        self.flagged: set[ir.Block] = set()
        self.body = self._sequence(root.header, _Place(root, 0, True))

    def _find_children_and_joins(
        self, function: ir.Function, dominators: dict[ir.Block, ir.Block]
    ) -> None:
        """Build each region's dominator tree, and find the nodes with several predecessors."""
        _, postorder, predecessors = depth_first_walk(function)
        visited = {function.entry}
        for block in reversed(postorder[:-1]):
            if len(visited.intersection(predecessors[block])) > 1:
                self._joins.add(block)
            visited.add(block)
            if block is self._end:
                continue
            own = self._innermost[block]
            region = own.parent if block is own.header else own
            parent: ir.Block | Region = dominators[block]
            around: Region | None = self._innermost[dominators[block]]
            while around and around is not region:
                parent, around = around, around.parent
            self._children[parent].append(block)

    def _sequence(self, first: ir.Block, place: _Place) -> Sequence:
        """Arrange a node and all that it dominates in its region."""
        sequence = Sequence(pending={first})
        waiting = [first]
        while waiting:
            node = waiting.pop()
            sequence.pending.remove(node)
            here = place.before(waiting)
            if not sequence.pending:
                waiting += reversed(self._add_node(node, sequence, here))
                continue
            if place.depth < _MAX_DEPTH:
                body = self._sequence(node, here.nested())
            else:
                body = Sequence()
                waiting += reversed(self._add_node(node, body, here.nested()))
            self._add_guard([node], body, sequence)
        return sequence

    def _add_guard(self, targets: list[ir.Block], body: Sequence, sequence: Sequence) -> None:
        self.flagged.update(targets)
        sequence.statements.append(Guard(targets, body))
        sequence.pending |= body.pending

    def _add_node(self, node: ir.Block, sequence: Sequence, place: _Place) -> list[ir.Block]:
        """Append a block or a loop, and return the nodes that must follow it."""
        region = self._innermost[node]
        if region is not place.region:
            self._add_loop(region, sequence, place)
            return self._children[region]
        sequence.statements.append(Code(node))
        targets = list(dict.fromkeys(node.successors))
        if len(targets) == 1:
            self._add_edge(targets[0], sequence, place.before(self._children[node]))
            return self._children[node]
        nested = self._targets_to_nest(node, targets, place)
        followers = [child for child in self._children[node] if child not in nested]
        inside = place.before(followers).nested()
        arms = {}
        for target in targets:
            if target in nested:
                arms[target] = self._sequence(target, inside)
            else:
                arms[target] = Sequence()
                self._add_edge(target, arms[target], inside)
            sequence.pending |= arms[target].pending
        sequence.statements.append(_selection(node, arms))
        return followers

    def _targets_to_nest(
        self, block: ir.Block, targets: list[ir.Block], place: _Place
    ) -> set[ir.Block]:
        region = place.region
        children = set(self._children[block])
        breaking = children.intersection(targets) & self._break_blocks
        staying = [
            target for target in targets if target in region.blocks and target not in breaking
        ]
        # What comes after `if (c) break;` is no `else`.
        if len(staying) == 1 or place.depth >= _MAX_DEPTH:
            return breaking
        nested = children.intersection(staying) - self._joins
        assert block.terminator
        if block.terminator.opcode == "switch":
            # Work-items with different selectors need not meet in a case, but they do after it.
            default, *cases = block.successors
            shared = [target for target, count in Counter(cases).items() if count > 1]
            for target in (default, *shared):
                if target in self._dominating_convergent:
                    nested.discard(target)
        return breaking | nested

    def _add_edge(self, target: ir.Block, sequence: Sequence, place: _Place) -> None:
        """Append what sends a work-item to a block that is not nested here."""
        if target is self._end and self._should_return_early(place):
            self._early_returns += 1
            sequence.statements.append(Return())
            return
        sequence.statements.append(SetFlag(target))
        if target in place.region.blocks:
            sequence.pending.add(target)
        else:
            self._break_targets[place.region][target] = None
            sequence.statements.append(Break())

    def _should_return_early(self, place: _Place) -> bool:
        if place.is_last or place.region in self._loops_that_only_return:
            return False
        return self._early_returns < _MAX_EARLY_RETURNS

    def _add_loop(self, loop: Region, sequence: Sequence, place: _Place) -> None:
        body = self._sequence(loop.header, _Place(loop, place.depth, False))
        sequence.statements.append(Repeat(body, loop.hints()))
        outside = []
        for target in self._break_targets[loop]:
            if target in place.region.blocks:
                sequence.pending.add(target)
            else:
                outside.append(target)
        if outside:
            self._break_targets[place.region].update(dict.fromkeys(outside))
            self._add_guard(outside, Sequence([Break()]), sequence)


def _selection(block: ir.Block, arms: dict[ir.Block, Sequence]) -> If | Switch:
    """Return the statement for a block's terminator, given the sequence of each successor."""
    assert block.terminator
    selector, *operands = block.terminator.operands
    if block.terminator.opcode == "br":
        return If(selector, *arms.values())
    cases = {target: Case([], arm) for target, arm in arms.items()}
    for value, target in zip(operands[1::2], block.successors[1:], strict=True):
        cases[target].values.append(value)
    return Switch(selector, list(cases.values()))
