"""The place in a block at which a builder inserts."""

from __future__ import annotations

from typing import Self

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.metadata import MDNode
from kernelpass.ir.module.module import Module
from kernelpass.ir.types import (
    VOID,
)


class InsertionPoint:
    """A position in a block, with the debug location that new instructions get there."""

    __slots__ = ("block", "debug_location", "position")

    def __init__(self, block: Block, position: Instruction | None = None) -> None:
        if not isinstance(block, Block):
            raise EditError(f"expected a block, not {block!r}")
        self.block = block
        self.position = position  # what new instructions go before; None for the end
        self.debug_location: MDNode | None = None

    def __repr__(self) -> str:
        place = (
            f"before {self.position}" if self.position else f"at the end of {self.block.reference}"
        )
        return f"<Builder {place}>"

    @classmethod
    def at_end(cls, block: Block) -> Self:
        return cls(block)

    @classmethod
    def at_start(cls, block: Block) -> Self:
        """After the block's phis and exception pad."""
        position = block.first
        while position and (position.opcode == "phi" or position.opcode in opcodes.EXCEPTION_PADS):
            position = position.next
        return cls(block, position)

    @classmethod
    def before(cls, instruction: Instruction) -> Self:
        """New instructions take the debug location of `instruction`."""
        builder = cls(instruction.block, instruction)
        builder.debug_location = instruction.metadata.get("dbg")
        return builder

    @classmethod
    def after(cls, instruction: Instruction) -> Self:
        if instruction.is_terminator:
            raise EditError(f"nothing can follow the terminator '{instruction}'")
        builder = cls.before(instruction)
        is_phi = instruction.opcode == "phi"
        builder.position = cls.at_start(instruction.block).position if is_phi else instruction.next
        return builder

    @property
    def function(self) -> Function:
        return self.block.function

    @property
    def module(self) -> Module:
        return self.function.module

    def move_to_end(self, block: Block) -> None:
        self.block, self.position = block, None

    def insert(self, instruction: Instruction, name: str = "") -> Instruction:
        """Place an instruction that is in no block, such as a clone."""
        if not isinstance(instruction, Instruction):
            raise EditError(f"expected an instruction, not {instruction!r}")
        if name and instruction.type is not VOID:
            instruction.name = name
        if self.debug_location and not instruction.is_debug_record:
            instruction.metadata.setdefault("dbg", self.debug_location)
        block = self.position.block if self.position else self.block
        block.insert(instruction, self.position)
        return instruction
