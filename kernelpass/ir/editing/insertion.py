"""Track the position at which a builder inserts instructions."""

from __future__ import annotations

from typing import Self

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.metadata import MDNode
from kernelpass.ir.module.module import Module
from kernelpass.ir.types import VOID


class InsertionPoint:
    """A position in a block, which is the base class of `Builder`.

    New instructions go before the instruction `position`, or at the end of `block` if that is None.
    They get `debug_location` as their `!dbg` attachment, unless it is None.
    """

    __slots__ = ("block", "debug_location", "position")

    def __init__(self, block: Block, position: Instruction | None = None) -> None:
        """Insert before `position`, or at the end of `block` if `position` is None."""
        if not isinstance(block, Block):
            raise EditError(f"expected a block, not {block!r}")
        self.block = block
        self.position = position
        self.debug_location: MDNode | None = None

    def __repr__(self) -> str:
        place = (
            f"before {self.position}" if self.position else f"at the end of {self.block.reference}"
        )
        return f"<Builder {place}>"

    @classmethod
    def at_end(cls, block: Block) -> Self:
        """Return a builder that appends to `block`."""
        return cls(block)

    @classmethod
    def at_start(cls, block: Block) -> Self:
        """Return a builder that inserts at the start of `block`, after phis and exception pads."""
        position = block.first
        while position and (position.opcode == "phi" or position.opcode in opcodes.EXCEPTION_PADS):
            position = position.next
        return cls(block, position)

    @classmethod
    def before(cls, instruction: Instruction) -> Self:
        """Return a builder that inserts before `instruction`, with its debug location."""
        builder = cls(instruction.block, instruction)
        builder.debug_location = instruction.metadata.get("dbg")
        return builder

    @classmethod
    def after(cls, instruction: Instruction) -> Self:
        """Return a builder that inserts after `instruction`, with its debug location.

        If `instruction` is a phi, the position is the same as for `at_start`.
        """
        if instruction.is_terminator:
            raise EditError(f"nothing can follow the terminator '{instruction}'")
        builder = cls.before(instruction)
        if instruction.opcode == "phi":
            builder.position = cls.at_start(instruction.block).position
        else:
            builder.position = instruction.next
        return builder

    @property
    def function(self) -> Function:
        """Return the function that the builder inserts into."""
        return self.block.function

    @property
    def module(self) -> Module:
        """Return the module that the builder inserts into."""
        return self.function.module

    def move_to_end(self, block: Block) -> None:
        """Append to `block` from now on, keeping the debug location."""
        self.block = block
        self.position = None

    def insert(self, instruction: Instruction, name: str = "") -> Instruction:
        """Insert and return an instruction that is not yet in a block, such as a clone."""
        if not isinstance(instruction, Instruction):
            raise EditError(f"expected an instruction, not {instruction!r}")
        if name and instruction.type is not VOID:
            instruction.name = name
        if self.debug_location and not instruction.is_debug_record:
            instruction.metadata.setdefault("dbg", self.debug_location)
        block = self.position.block if self.position else self.block
        block.insert(instruction, self.position)
        return instruction
