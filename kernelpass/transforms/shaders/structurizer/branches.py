"""Replace the branches of a function with those that its tree of statements stands for."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.structurizer.slots import add_slot
from kernelpass.transforms.shaders.structurizer.statements import (
    Break,
    Code,
    Guard,
    If,
    Repeat,
    Return,
    Sequence,
    SetFlag,
    Statement,
    Switch,
)

_MAX_CASES = 16_383  # This is one of SPIR-V's universal limits.
_TRUE = ir.constant(ir.I1, 1)
_FALSE = ir.constant(ir.I1, 0)


class Merge(NamedTuple):
    """The operands of a header block's `OpSelectionMerge` or `OpLoopMerge`."""

    merge_block: ir.Block
    continue_target: ir.Block | None = None  # Only a loop has one.
    loop_hints: ir.MDNode | None = None  # This is the `!llvm.loop` of the original loop.


def rebuild_branches(
    function: ir.Function, body: Sequence, flagged: set[ir.Block]
) -> dict[ir.Block, Merge]:
    """Connect the blocks and put them in the tree's order. Return the merge of each header."""
    for block in function.blocks:
        assert block.terminator
        block.terminator.erase()
    writer = _BranchWriter(function, flagged)
    writer.add_sequence(body)
    if writer.is_open:
        writer.builder.ret()
    function.reorder_blocks(writer.order)
    return writer.merges


class _BranchWriter:
    """Appends statements to the current block. The next statement's block can be a merge block."""

    def __init__(self, function: ir.Function, flagged: set[ir.Block]) -> None:
        self._function = function
        self._flags = {
            block: add_slot(function, ir.I1, "flag")
            for block in function.blocks
            if block in flagged
        }
        self._loop_merges: list[ir.Block] = []
        self.builder = ir.Builder.at_end(function.entry)
        self.order = [function.entry]
        self.merges: dict[ir.Block, Merge] = {}

    @property
    def is_open(self) -> bool:
        """Whether control can reach the end of what has been written."""
        return self.builder.block.terminator is None

    def _start(self, block: ir.Block) -> None:
        self.order.append(block)
        self.builder.move_to_end(block)

    def _start_merge_block(self, block: ir.Block) -> None:
        self._start(block)
        if not block.is_used:
            self.builder.unreachable()

    def _statements_of(self, sequence: Sequence) -> list[Statement]:
        """Return the statements that have an effect."""
        return [
            statement
            for statement in sequence.statements
            if not isinstance(statement, SetFlag) or statement.target in self._flags
        ]

    def _block_for(self, statements: list[Statement], name: str) -> ir.Block:
        """Return the block in which some statements start, which is new unless they bring one."""
        if statements and isinstance(statements[0], Code):
            return statements[0].block
        return self._function.add_block(name)

    def add_sequence(self, sequence: Sequence) -> None:
        statements = self._statements_of(sequence)
        # A flag that a guard here tests may still be set from an earlier iteration.
        for statement in statements:
            for target in statement.targets if isinstance(statement, Guard) else ():
                self.builder.store(_FALSE, self._flags[target])
        for index, statement in enumerate(statements):
            self._add_statement(statement, statements[index + 1 : index + 2])

    def _add_statement(self, statement: Statement, following: list[Statement]) -> None:
        match statement:
            case Code(block):
                if block is not self.builder.block:
                    self.builder.branch(block)
                    self._start(block)
            case SetFlag(target):
                self.builder.store(_TRUE, self._flags[target])
            case Break():
                self.builder.branch(self._loop_merges[-1])
            case Return():
                self.builder.ret()
            case If():
                self._add_if(statement, following)
            case Guard(targets, body):
                self._add_if(If(self._is_any_flag_set(targets), body, Sequence()), following)
            case Switch():
                self._add_switch(statement, following)
            case Repeat():
                self._add_loop(statement, following)

    def _is_any_flag_set(self, targets: list[ir.Block]) -> ir.Value:
        condition, *others = [self.builder.load(ir.I1, self._flags[target]) for target in targets]
        for other in others:
            condition = self.builder.binary("or", condition, other)
        return condition

    def _add_if(self, statement: If, following: list[Statement]) -> None:
        condition, arms = statement.condition, [statement.if_true, statement.if_false]
        match arms[0].statements, arms[1].statements:
            case [SetFlag(if_true)], [SetFlag(if_false)]:
                # The flags can take the condition itself, so there is no need to branch.
                if if_true in self._flags:
                    self.builder.store(condition, self._flags[if_true])
                if if_false in self._flags:
                    negation = self.builder.binary("xor", condition, _TRUE)
                    self.builder.store(negation, self._flags[if_false])
            case _:
                merge_block, starts = self._open_selection(arms, following)
                self.builder.branch_if(condition, *starts)
                self._add_arms(arms, starts, merge_block)

    def _add_switch(self, statement: Switch, following: list[Statement]) -> None:
        arms = [case.body for case in statement.cases]
        merge_block, starts = self._open_selection(arms, following)
        cases = [
            (value, start)
            for case, start in zip(statement.cases, starts, strict=True)
            if start is not starts[0]
            for value in case.values
        ]
        if len(cases) > _MAX_CASES:
            raise RefusalError(f"a switch may have at most {_MAX_CASES:,} cases", self._function)
        self.builder.switch(statement.selector, starts[0], cases)
        self._add_arms(arms, starts, merge_block)

    def _open_selection(
        self, arms: list[Sequence], following: list[Statement]
    ) -> tuple[ir.Block, list[ir.Block]]:
        """Make the current block a header. Return its merge block, and where each arm starts."""
        merge_block = self._block_for(following, "merge")
        self.merges[self.builder.block] = Merge(merge_block)
        starts = []
        for statements in map(self._statements_of, arms):
            starts.append(self._block_for(statements, "arm") if statements else merge_block)
        return merge_block, starts

    def _add_arms(
        self, arms: list[Sequence], starts: list[ir.Block], merge_block: ir.Block
    ) -> None:
        for arm, start in zip(arms, starts, strict=True):
            if start is not merge_block:
                self._start(start)
                self.add_sequence(arm)
                if self.is_open:
                    self.builder.branch(merge_block)
        self._start_merge_block(merge_block)

    def _add_loop(self, statement: Repeat, following: list[Statement]) -> None:
        header = self._function.add_block("loop")
        continue_target = self._function.add_block("continue")
        merge_block = self._block_for(following, "merge")
        self.merges[header] = Merge(merge_block, continue_target, statement.hints)
        body = self._block_for(statement.body.statements, "body")
        for block in (header, body):
            self.builder.branch(block)
            self._start(block)
        self._loop_merges.append(merge_block)
        self.add_sequence(statement.body)
        self._loop_merges.pop()
        self.builder.branch(continue_target)
        self._start(continue_target)
        self.builder.branch(header)
        self._start_merge_block(merge_block)
