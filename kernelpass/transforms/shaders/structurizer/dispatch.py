"""Lead edges through a new block that switches to their targets."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.shaders.structurizer.regions import Edge
from kernelpass.transforms.shaders.structurizer.slots import add_slot


class Dispatch:
    """A new `block`, which `finish` ends with a switch over the targets of the redirected edges."""

    def __init__(self, function: ir.Function) -> None:
        self.block = function.add_block("dispatch")
        self._slot = add_slot(function, ir.I32, "next")
        self._numbers: dict[ir.Block, int] = {}

    def redirect(self, edges: list[Edge], destination: ir.Block) -> list[ir.Block]:
        """Make each edge store its target's number and go to a block that leads to the switch.

        Return the new blocks that hold the stores.
        """
        new_blocks = ir.split_edges(edges)
        for block, (_, target) in zip(new_blocks, edges, strict=True):
            assert block.terminator
            number = self._numbers.setdefault(target, len(self._numbers))
            ir.Builder.before(block.terminator).store(ir.constant(ir.I32, number), self._slot)
            block.terminator.set_operand(0, destination)
        return new_blocks

    def finish(self) -> None:
        builder = ir.Builder.at_end(self.block)
        default, *targets = self._numbers
        cases = [(self._numbers[target], target) for target in targets]
        builder.switch(builder.load(ir.I32, self._slot), default, cases)
