"""Basic blocks, and the edits that insert instructions into them and split them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.syntax.chain import LINK_SLOTS, Chain, Link
from kernelpass.ir.types import LABEL, VOID, Type
from kernelpass.ir.values import Local

if TYPE_CHECKING:
    from kernelpass.ir.code.body import Body


class Block(Local, Link):
    """A basic block. Its list properties return copies, so you may edit while iterating.

    A "statement" is an instruction or a debug record. Both are `Instruction` objects.
    """

    __slots__ = (*LINK_SLOTS, "_body", "_has_label", "_statements")

    def __init__(self, reference: str) -> None:
        self._init_link()
        self._reference = reference
        self._uses = {}
        self._body: Body | None = None
        self._has_label = True  # The source may omit the label of a numbered block.
        self._statements: Chain[Instruction] = Chain()

    def __str__(self) -> str:
        return "\n  ".join([f"{self.reference[1:]}:", *map(str, self._statements)])

    @property
    def type(self) -> Type:
        """The type `label`."""
        return LABEL

    @property
    def instructions(self) -> list[Instruction]:
        """The instructions in order, without debug records."""
        # This is a hot path, so it follows the links itself instead of iterating over the chain.
        instructions = []
        statement = self._statements.first
        while statement is not None:
            if not statement._shape.is_record:
                instructions.append(statement)
            statement = statement._next
        return instructions

    @property
    def statements(self) -> list[Instruction]:
        """The instructions and the debug records between them, in order."""
        return list(self._statements)

    @property
    def first(self) -> Instruction | None:
        """The first instruction or debug record, or None if the block is empty."""
        return self._statements.first

    @property
    def terminator(self) -> Instruction | None:
        """The terminator, or None while the block is being built.

        A last instruction with an unknown opcode is assumed to be a terminator.
        """
        last = self._statements.last
        if last and (
            last.is_terminator or not (last.opcode in opcodes.ALL or last.is_debug_record)
        ):
            return last
        return None

    @property
    def phis(self) -> list[Instruction]:
        """The phi nodes at the start of the block."""
        phis = []
        for instruction in self._statements:
            if instruction.opcode != "phi":
                break
            phis.append(instruction)
        return phis

    @property
    def next(self) -> Block | None:
        """The block that follows this one in the function's text, or None for the last."""
        following: Block | None = self._next
        return following

    @property
    def successors(self) -> list[Block]:
        """The target of each outgoing edge, so a block may be listed more than once."""
        terminator = self.terminator
        operands = terminator._operands if terminator else ()
        return [operand for operand in operands if isinstance(operand, Block)]

    @property
    def predecessors(self) -> list[Block]:
        """The blocks that branch to this one, without duplicates."""
        # A terminator may mention this block in a `blockaddress` without branching to it.
        return [
            user._block
            for user, is_address in self._uses.items()
            if isinstance(user, Instruction)
            and user._block
            and user._block.terminator is user
            and (not is_address or self in user._operands)
        ]

    @property
    def address_is_taken(self) -> bool:
        """Whether a `blockaddress` constant refers to this block."""
        return any(self._uses.values())

    def insert(self, instruction: Instruction, before: Instruction | None = None) -> None:
        """Insert or move `instruction` in front of `before`, or by default to the end."""
        if not isinstance(instruction, Instruction):
            raise EditError(f"expected an instruction, not {instruction!r}")
        if before is not None and (before._block is not self or before is instruction):
            raise EditError(f"cannot insert before '{before}' in block {self.reference}")
        body = self._body or self.function._body
        if instruction._owner() is not body:
            instruction._prepare_for(body.module)
        if instruction._block:
            instruction._block._remove(instruction)
        if "\n" not in instruction._lead:
            indent = "    " if instruction._shape.is_record else "  "
            instruction._lead = body.module.dialect.newline + indent + instruction._lead.strip()
        body.register(instruction)
        self._statements.insert(instruction, before)
        instruction._block = self

    def split(self, at: Instruction, name: str = "") -> Block:
        """Move `at` and all that follows it to a new block, branch to that block, and return it.

        The phis in the successors are updated.
        """
        if at.block is not self or at.opcode == "phi" or at.opcode in opcodes.EXCEPTION_PADS:
            raise EditError(f"cannot split block {self.reference} at '{at}'")
        new_block = self.function.add_block(name, before=self.next)
        statement: Instruction | None = at
        while statement:
            following = statement.next
            self._statements.remove(statement)
            new_block._statements.insert(statement)
            statement._block = new_block
            statement = following
        for successor in dict.fromkeys(new_block.successors):
            for phi in successor.phis:
                operands = [new_block if value is self else value for value in phi._operands]
                phi._set_operands(operands)
        branch = self._branch_to(new_block)
        if location := at.metadata.get("dbg"):
            branch.metadata["dbg"] = location
        return new_block

    def _branch_to(self, target: Block) -> Instruction:
        """Append an unconditional branch to `target`, and return it."""
        branch = Instruction._make(self.function.module, "br", VOID, [" label ", target])
        self.insert(branch)
        return branch

    def split_edge(self, successor: Block, name: str = "") -> Block:
        """Insert a new block on the edges from this block to `successor`, and return it."""
        from kernelpass.ir.code.edges import split_edges

        return split_edges([(self, successor)], name)[0]

    def move_before(self, other: Block) -> None:
        """Move this block in front of `other`, without changing any branch."""
        if other is not self:
            other.function._body.insert_block(self, other)

    def erase(self) -> None:
        """Erase this block and its entries in phis. Raise if it or its values are still used."""
        self.function.erase_blocks([self])

    def _remove(self, instruction: Instruction) -> None:
        """Unlink `instruction` from this block, leaving its operands and users as they are."""
        if self._body:
            self._body.release(instruction)
        self._statements.remove(instruction)
        instruction._block = None

    def _owner(self) -> Body | None:
        return self._body
