"""The one class of instruction. `views` and `call` take particular kinds apart."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.attachments import Annotated, Attached, spell_attachments
from kernelpass.ir.chain import Link
from kernelpass.ir.constants import undef
from kernelpass.ir.numbers.constant import constant
from kernelpass.ir.text import scan
from kernelpass.ir.text.lexer import TOKEN, TRIVIA, pattern
from kernelpass.ir.types import VOID, Type
from kernelpass.ir.values import Definition, Local, Piece, User, Value, fill, lay_out, substitute

if TYPE_CHECKING:
    from kernelpass.ir.block import Block
    from kernelpass.ir.call import CallSignature
    from kernelpass.ir.function import Function

_TOKENS = pattern(rf"{TRIVIA}({TOKEN}|\Z)")
_ALIGNMENT = pattern(rf"{TRIVIA},{TRIVIA}align{TRIVIA}\d++")
_ADDRESS_SPACE_AT_END = pattern(rf",{TRIVIA}addrspace\b")

Operand = Value | int | float


def as_value(operand: Operand, type_: Type) -> Value:
    return operand if isinstance(operand, Value) else constant(type_, operand)


class Instruction(Local, User, Annotated, Link):
    """An instruction, or a debug record (whose opcode is, say, `#dbg_value`).

    It keeps the text around its operands, so all that no view explains passes through.
    """

    _opcode = ""
    _block: Block | None = None
    _flags: tuple[str, ...] = ()
    _tail_marker = ""
    _assignment = " = "  # empty where the text gives a result no number
    _head: str | None = None  # the source text of marker, opcode and flags
    _layout: Sequence[str] = ("",)
    _attached_text: str | None = None
    _element_type: Type = VOID  # of an alloca or GEP
    _align: int | None = None
    _indices: tuple[int, ...] = ()  # of extractvalue and insertvalue
    _signature: CallSignature

    @classmethod
    def _make(
        cls, opcode: str, type_: Type, pieces: Iterable[Piece], flags: Iterable[str] = ()
    ) -> Instruction:
        instruction = cls()
        instruction._opcode, instruction._type, instruction._flags = opcode, type_, tuple(flags)
        instruction._lay_out(pieces)
        return instruction

    def __str__(self) -> str:
        head = self._head
        if head is None:
            head = " ".join(filter(None, (self._tail_marker, self._opcode, *self._flags)))
        attached = self._attached_text
        if attached is None:
            attached = spell_attachments(self._attached, ", ")
        text = head + fill(self._layout, self._operands) + attached
        if self._type is VOID or not (self._assignment or self._name):
            return text
        return f"{self.reference}{self._assignment or ' = '}{text}"

    def __repr__(self) -> str:
        return f"<Instruction {self}>"

    @property
    def opcode(self) -> str:
        return self._opcode

    @property
    def block(self) -> Block:
        if self._block is None:
            raise EditError(f"'{self}' is in no block")
        return self._block

    @property
    def is_placed(self) -> bool:
        """False before it is inserted and after it is erased."""
        return self._block is not None

    @property
    def flags(self) -> tuple[str, ...]:
        """The words after the opcode: `nsw`, `fast`, `inbounds`, `volatile`, a predicate."""
        return self._flags

    @flags.setter
    def flags(self, flags: Iterable[str]) -> None:
        self._flags = tuple(flags.split() if isinstance(flags, str) else flags)
        self._head = None
        self._touch()

    @property
    def predicate(self) -> str:
        """The condition of an `icmp` or `fcmp`; empty for other opcodes."""
        return self._flags[-1] if self._opcode in opcodes.COMPARISONS and self._flags else ""

    @property
    def align(self) -> int | None:
        return self._align

    @align.setter
    def align(self, align: int) -> None:
        if self._opcode not in ("alloca", "load", "store", "cmpxchg", "atomicrmw"):
            raise EditError(f"'{self}' has no alignment")
        rest = scan.substitute(_ALIGNMENT, lambda _: "", self._layout[-1])
        space = (
            next(scan.matches(_ADDRESS_SPACE_AT_END, rest), None)
            if self._opcode == "alloca"
            else None
        )
        at = space.start() if space else len(rest)
        self._layout = (*self._layout[:-1], f"{rest[:at]}, align {align:d}{rest[at:]}")
        self._align = align
        self._touch()

    @property
    def indices(self) -> tuple[int, ...]:
        """The indices of an `extractvalue` or `insertvalue`."""
        return self._indices

    @property
    def operation(self) -> tuple[object, ...]:
        """Equal for two instructions that differ at most in operands, flags and metadata."""
        words = tuple(filter(None, _TOKENS.findall(" ".join(self._layout))))
        return self._opcode, self.predicate, words

    @property
    def is_terminator(self) -> bool:
        return self._opcode in opcodes.TERMINATORS

    @property
    def is_debug_record(self) -> bool:
        return self._opcode.startswith("#")

    @property
    def is_debug(self) -> bool:
        """Whether this is a debug record or a call of an `llvm.dbg` intrinsic."""
        if self._opcode == "call":
            callee = self._operands[0]
            return isinstance(callee, Definition) and callee._reference.startswith("@llvm.dbg.")
        return self.is_debug_record

    @property
    def next(self) -> Instruction | None:
        """The following instruction or debug record of the block."""
        following: Instruction | None = self._next
        return following

    @property
    def previous(self) -> Instruction | None:
        preceding: Instruction | None = self._previous
        return preceding

    def clone(self, mapping: Mapping[Value, Value] | None = None) -> Instruction:
        """A copy that is in no block yet, with the operands that are keys of `mapping` replaced."""
        copy = Instruction()
        copy.__dict__.update(self.__dict__)
        copy._uses, copy._operands = {}, ()
        copy._block = copy._previous = copy._next = None
        copy._lead = ""
        copy._set_operands([substitute(operand, mapping or {}) for operand in self._operands])
        return copy

    def set_operand(self, index: int, value: Operand) -> None:
        super().set_operand(index, as_value(value, self._operands[index].type))

    def move_before(self, other: Instruction) -> None:
        if other is not self:
            other.block.insert(self, before=other)

    def move_after(self, other: Instruction) -> None:
        if other is not self and other.next is not self:
            other.block.insert(self, before=other.next)

    def replace_with(self, value: Operand) -> None:
        """Replace every use with `value`, and erase this instruction."""
        self.replace_uses_with(as_value(value, self._type))
        self.erase()

    def erase(self) -> None:
        """Take this out for good. Raises if it is still used; debug info loses the value."""
        user = next((each for each in self._uses if each is not self and not each.is_debug), None)
        if user is not None:
            raise EditError(f"cannot erase {self.reference}: '{user}' still uses it")
        self._discard()

    def _discard(self) -> None:
        if self._uses:
            self.replace_uses_with(undef(self._type))
        if self._block:
            self._block._remove(self)
        self._set_operands(())
        self._layout = (" <erased>",)

    def _lay_out(self, pieces: Iterable[Piece]) -> None:
        self._layout, operands = lay_out(pieces)
        self._set_operands(operands)
        self._touch()

    def _owner(self) -> Function | None:
        return self._block._function if self._block else None

    def _attach(self, attached: Attached) -> None:
        self._attached, self._attached_text = attached, None
        self._touch()

    def _touch(self) -> None:
        if owner := self._owner():
            owner._touch_body()
