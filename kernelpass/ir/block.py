"""Basic blocks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.chain import Chain, Link
from kernelpass.ir.instruction import Instruction
from kernelpass.ir.types import LABEL, VOID
from kernelpass.ir.values import Local, definitions_in

if TYPE_CHECKING:
    from kernelpass.ir.function import Function


class Block(Local, Link):
    """A basic block. Its lists are copies, so you may edit while you walk them."""

    _type = LABEL
    _function: Function | None = None
    _has_label = True
    _is_source_entry = False

    def __init__(self) -> None:
        super().__init__()
        self._statements: Chain[Instruction] = Chain()

    @property
    def instructions(self) -> list[Instruction]:
        return [each for each in self._statements if not each.is_debug_record]

    @property
    def statements(self) -> list[Instruction]:
        """The instructions, with the debug records between them."""
        return list(self._statements)

    @property
    def first(self) -> Instruction | None:
        return self._statements.first

    @property
    def terminator(self) -> Instruction | None:
        """None only while the block is being built."""
        last = self._statements.last
        if last and (last.is_terminator or last.opcode not in opcodes.ALL):
            return last
        return None

    @property
    def phis(self) -> list[Instruction]:
        found = []
        for instruction in self._statements:
            if instruction.opcode != "phi":
                break
            found.append(instruction)
        return found

    @property
    def next(self) -> Block | None:
        following: Block | None = self._next
        return following

    @property
    def successors(self) -> list[Block]:
        """One for each edge, so a block may be listed twice."""
        terminator = self.terminator
        operands = terminator._operands if terminator else ()
        return [operand for operand in operands if isinstance(operand, Block)]

    @property
    def predecessors(self) -> list[Block]:
        """Each block with an edge to this one, once."""
        return [
            user.block
            for user in self._uses
            if isinstance(user, Instruction)
            and user._block
            and user._block.terminator is user
            and self in user._operands
        ]

    @property
    def address_is_taken(self) -> bool:
        """Whether a `blockaddress` names this block."""
        return any(
            self in definitions_in(each for each in user._operands if not isinstance(each, Block))
            for user in self._uses
        )

    def insert(self, instruction: Instruction, before: Instruction | None = None) -> None:
        """Put `instruction` at the end or `before` another, taking it from where it was."""
        if before is not None and before._block is not self:
            raise EditError(f"'{before}' is not in block {self.reference}")
        function = self.function
        if instruction._block:
            instruction._block._remove(instruction)
        if "\n" not in instruction._lead:
            indent = "    " if instruction.is_debug_record else "  "
            instruction._lead = function.module.dialect.newline + indent + instruction._lead.strip()
        self._statements.insert(instruction, before)
        instruction._block = self
        function._claim_name(instruction)

    def split(self, at: Instruction, name: str = "") -> Block:
        """Move `at` and all after it to a new block, to which this one then branches."""
        if at.block is not self or at.opcode == "phi" or at.opcode in opcodes.EXCEPTION_PADS:
            raise EditError(f"cannot split block {self.reference} at '{at}'")
        rest = self.function.add_block(name, before=self.next)
        moving: Instruction | None = at
        while moving:
            following = moving.next
            self._statements.remove(moving)
            rest._statements.insert(moving)
            moving._block = rest
            moving = following
        for successor in dict.fromkeys(rest.successors):
            for phi in successor.phis:
                phi._set_operands([rest if each is self else each for each in phi._operands])
        branch = Instruction._make("br", VOID, [" label ", rest])
        if location := at.metadata.get("dbg"):
            branch.metadata["dbg"] = location
        self.insert(branch)
        return rest

    def move_before(self, other: Block) -> None:
        if other is not self:
            other.function._insert_block(self, other)

    def erase(self) -> None:
        """Take out a block that nothing branches to, and its entries in its successors' phis."""
        self.function.erase_blocks([self])

    def _remove(self, instruction: Instruction) -> None:
        self._statements.remove(instruction)
        instruction._block = None
        if self._function:
            self._function._release_name(instruction)

    def _owner(self) -> Function | None:
        return self._function
