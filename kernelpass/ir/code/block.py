"""Basic blocks."""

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
    """A basic block. Its lists are copies, so you may edit while you walk them."""

    __slots__ = (*LINK_SLOTS, "_body", "_has_label", "_statements")

    def __init__(self, reference: str) -> None:
        self._init_link()
        self._reference = reference
        self._uses = {}
        self._body: Body | None = None
        self._has_label = True  # the source may leave a numbered block's label out
        self._statements: Chain[Instruction] = Chain()

    def __str__(self) -> str:
        return "\n  ".join([f"{self.reference[1:]}:", *map(str, self._statements)])

    @property
    def type(self) -> Type:
        return LABEL

    @property
    def instructions(self) -> list[Instruction]:
        found = []
        statement = self._statements.first
        while statement is not None:
            if not statement._shape.is_record:
                found.append(statement)
            statement = statement._next
        return found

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
        if last and (
            last.is_terminator or not (last.opcode in opcodes.ALL or last.is_debug_record)
        ):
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
            user._block
            for user, is_address in self._uses.items()
            if isinstance(user, Instruction)
            and user._block
            and user._block.terminator is user
            and (not is_address or self in user._operands)
        ]

    @property
    def address_is_taken(self) -> bool:
        """Whether a `blockaddress` names this block."""
        return any(self._uses.values())

    def insert(self, instruction: Instruction, before: Instruction | None = None) -> None:
        """Put `instruction` at the end or `before` another, taking it from where it was."""
        if not isinstance(instruction, Instruction):
            raise EditError(f"expected an instruction, not {instruction!r}")
        if before is not None and (before._block is not self or before is instruction):
            raise EditError(f"cannot insert before '{before}' in block {self.reference}")
        body = self._body or self.function._body
        if instruction._owner() is not body:
            instruction._enter(body.module)
        if instruction._block:
            instruction._block._remove(instruction)
        if "\n" not in instruction._lead:
            indent = "    " if instruction._shape.is_record else "  "
            instruction._lead = body.module.dialect.newline + indent + instruction._lead.strip()
        body.admit(instruction)
        self._statements.insert(instruction, before)
        instruction._block = self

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
        branch = self._branch_to(rest)
        if location := at.metadata.get("dbg"):
            branch.metadata["dbg"] = location
        return rest

    def _branch_to(self, target: Block) -> Instruction:
        branch = Instruction._make(self.function.module, "br", VOID, [" label ", target])
        self.insert(branch)
        return branch

    def split_edge(self, successor: Block, name: str = "") -> Block:
        """Put a new block between this one and `successor`."""
        from kernelpass.ir.code.edges import split_edges

        return split_edges([(self, successor)], name)[0]

    def move_before(self, other: Block) -> None:
        if other is not self:
            other.function._body.insert_block(self, other)

    def erase(self) -> None:
        """Take out a block that nothing branches to, and its entries in its successors' phis."""
        self.function.erase_blocks([self])

    def _remove(self, instruction: Instruction) -> None:
        if self._body:
            self._body.release(instruction)
        self._statements.remove(instruction)
        instruction._block = None

    def _owner(self) -> Body | None:
        return self._body
