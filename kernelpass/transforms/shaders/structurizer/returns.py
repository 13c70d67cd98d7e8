"""Give a function a single, empty block that returns."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.control_flow import depth_first_walk


def unify_returns(function: ir.Function) -> ir.Block:
    """Lead every path that ends to one new block, and return that. There must be no phis.

    Reaching `unreachable` is undefined behavior. So a branch avoids a block that has nothing else,
    if it has another successor, and otherwise the function returns.
    """
    postorder = depth_first_walk(function).postorder
    end = function.add_block("end")
    ir.Builder.at_end(end).ret()
    returning: dict[ir.Block, None] = {}  # These blocks do nothing but return.
    undefined: set[ir.Block] = set()  # These of them stand for `unreachable`.
    for block in postorder:
        terminator = block.terminator
        assert terminator
        successors = block.successors
        defined = [successor for successor in successors if successor not in undefined]
        if all(successor in returning for successor in successors):
            if block.first is terminator and block is not function.entry:
                returning[block] = None
                if not defined and terminator.opcode != "ret":
                    undefined.add(block)
            terminator.erase()
            ir.Builder.at_end(block).branch(end)
        elif any(successor in returning for successor in successors):
            targets: dict[ir.Value, ir.Value] = {}
            for successor in successors:
                target = defined[-1] if successor in undefined else successor
                targets[successor] = end if target in returning else target
            terminator.map_operands(targets)
    function.erase_blocks(returning)
    return end
