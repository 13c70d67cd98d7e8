"""The one class of instruction. `views` and `call` take particular kinds apart."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from kernelpass.errors import EditError, KernelpassError
from kernelpass.ir.code.attachments import Annotated, Attached, spell_attachments
from kernelpass.ir.code.locations import Location
from kernelpass.ir.code.shape import Shape, as_flags, check_alignment
from kernelpass.ir.constants.literals import undef
from kernelpass.ir.constants.numbers import constant
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.chain import LINK_SLOTS, Link
from kernelpass.ir.syntax.lexer import TRIVIA, UNNUMBERED, is_numbered, pattern
from kernelpass.ir.types import VOID, Type, check_type
from kernelpass.ir.values import (
    Definition,
    Local,
    Piece,
    Value,
    check_value,
    fill,
    lay_out,
    substitute,
)
from kernelpass.ir.versions.dialect import intrinsic_base

if TYPE_CHECKING:
    from kernelpass.ir.code.block import Block
    from kernelpass.ir.code.body import Body
    from kernelpass.ir.module.module import Module

_ALIGNMENT = pattern(rf"{TRIVIA},{TRIVIA}align{TRIVIA}\d++")
_ADDRESS_SPACE_AT_END = pattern(rf",{TRIVIA}addrspace\b")
_ACCESSES = ("load", "store", "cmpxchg", "atomicrmw")
_BEFORE_VOLATILE = ("atomic", "weak")

Operand = Value | int | float


def as_value(operand: Operand, type_: Type) -> Value:
    return operand if isinstance(operand, Value) else constant(type_, operand)


class Instruction(Local, Annotated, Link):
    """An instruction, or a debug record (whose opcode is, say, `#dbg_value`)."""

    __slots__ = (*LINK_SLOTS, "_attached", "_block", "_is_erased", "_operands", "_shape")
    __match_args__ = ("kind", "inputs")

    def __init__(self, shape: Shape, reference: str = UNNUMBERED, lead: str = "") -> None:
        self._shape = shape
        self._reference = reference
        self._uses = {}
        self._operands = self._attached = ()
        self._block: Block | None = None
        self._is_erased = False
        self._previous = self._next = None
        self._lead = lead
        self._trail = ""

    @classmethod
    def _make(
        cls, module: Module, opcode: str, type_: Type, pieces: Sequence[Piece], **details: Any
    ) -> Instruction:
        check_type(type_, module)
        for each in pieces:
            if not isinstance(each, (str, Value)):
                check_type(each, module)
        layout, operands = lay_out(pieces)
        instruction = cls(Shape(opcode, type_, layout, module, **details))
        instruction._check_operands(operands, module)
        instruction._set_operands(operands)
        return instruction

    def __str__(self) -> str:
        if self._is_erased:
            return f"<erased {self._shape.opcode}>"
        return self._spell(self.reference, [each.reference for each in self._operands])

    def _spell(self, reference: str, operands: Iterable[str]) -> str:
        shape = self._shape
        assignment, _, before_nodes = shape.spelling
        text = shape.template % tuple(operands)
        if before_nodes:
            text += fill((*before_nodes, ""), [node for _, node in self._attached])
        elif self._attached:
            text += spell_attachments(self._attached, ", ")
        if shape.type is VOID or (not assignment and is_numbered(reference)):
            return text
        return f"{reference}{assignment or ' = '}{text}"

    def __repr__(self) -> str:
        return f"<Instruction {self}>"

    @property
    def type(self) -> Type:
        return self._shape.type

    @property
    def opcode(self) -> str:
        return self._shape.opcode

    @property
    def kind(self) -> str:
        """The opcode, or for the call of an intrinsic its name without types: `llvm.fshl`."""
        opcode = self._shape.opcode
        if opcode == "call" and isinstance(callee := self._operands[0], Definition):
            return intrinsic_base(callee._reference) or opcode
        return opcode

    @property
    def inputs(self) -> tuple[Value, ...]:
        """The operands, or of a call the arguments."""
        signature = self._shape.signature
        if signature is None:
            return self._operands
        return self._operands[1 : 1 + len(signature.argument_attributes)]

    @property
    def name(self) -> str:
        """Empty for a numbered value. A name that is taken gets a suffix."""
        return super().name

    @name.setter
    def name(self, name: str) -> None:
        if name and self._shape.type is VOID:
            raise EditError(f"'{self}' has no result to name")
        self._rename(name)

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
        return self._shape.flags

    @flags.setter
    def flags(self, flags: Iterable[str]) -> None:
        self._reshape(flags=as_flags(flags))

    @property
    def volatile(self) -> bool:
        return "volatile" in self._shape.flags

    @volatile.setter
    def volatile(self, volatile: bool) -> None:
        if self.opcode not in _ACCESSES:
            raise EditError(f"'{self}' cannot be volatile")
        before = [flag for flag in self.flags if flag in _BEFORE_VOLATILE]
        after = [flag for flag in self.flags if flag not in (*before, "volatile")]
        self.flags = [*before, *["volatile"] * bool(volatile), *after]

    @property
    def predicate(self) -> str:
        """The condition of an `icmp` or `fcmp`; empty for other opcodes."""
        return self._shape.predicate

    @property
    def align(self) -> int | None:
        return self._shape.align

    @align.setter
    def align(self, align: int | None) -> None:
        if self.opcode not in ("alloca", *_ACCESSES):
            raise EditError(f"'{self}' has no alignment")
        *layout, last = self._shape.layout
        last = scan.substitute(_ALIGNMENT, lambda _: "", last)
        space = next(scan.matches(_ADDRESS_SPACE_AT_END, last), None)
        at = space.start() if space and self.opcode == "alloca" else len(last)
        self._reshape(layout=(*layout, last[:at] + spell_alignment(align) + last[at:]), align=align)

    @property
    def indices(self) -> tuple[int, ...]:
        """The indices of an `extractvalue` or `insertvalue`."""
        return self._shape.indices

    @property
    def operation(self) -> str:
        """Equal for two instructions that differ at most in operands, flags and metadata."""
        return self._shape.operation

    @property
    def is_terminator(self) -> bool:
        return self._shape.is_terminator

    @property
    def is_debug_record(self) -> bool:
        return self._shape.is_record

    @property
    def is_debug(self) -> bool:
        """Whether this is a debug record or a call of an `llvm.dbg` intrinsic."""
        if self._shape.opcode == "call" and self._operands:
            callee = self._operands[0]
            return isinstance(callee, Definition) and callee._reference.startswith("@llvm.dbg.")
        return self._shape.is_record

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
        self._check_not_erased()
        copy = Instruction(self._shape, self._reference)
        copy._attached, copy._trail = self._attached, self._trail
        operands = self._operands
        copy._set_operands(
            [substitute(each, mapping) for each in operands] if mapping else operands
        )
        return copy

    def set_operand(self, index: int, value: Operand) -> None:
        super().set_operand(index, as_value(value, self._operand_at(index).type))

    def move_before(self, other: Instruction) -> None:
        if other is not self:
            other.block.insert(self, before=other)

    def move_after(self, other: Instruction) -> None:
        if other is not self and other.next is not self:
            other.block.insert(self, before=other.next)

    def replace_with(self, value: Operand) -> None:
        """Replace every use with `value`, and erase this instruction."""
        if value is self:
            raise EditError(f"cannot replace {self.reference} with itself")
        self.replace_uses_with(as_value(value, self.type))
        self.erase()

    def erase(self) -> None:
        """Take this out for good. Raises if it is still used; debug info loses the value."""
        for user in self._uses:
            if user is not self and not user.is_debug:
                raise EditError(f"cannot erase {self.reference}: '{user}' still uses it")
        self._discard()

    @property
    def location(self) -> Location | None:
        """Its place in the source program, if debug info tells."""
        node = self.metadata.get("dbg")
        return Location.of(node) if node else None

    def error(self, message: str) -> KernelpassError:
        """An error that points at this instruction in the user's file."""
        return self.function.error(message, self)

    def _discard(self) -> None:
        self._set_operands(())
        if self._uses:
            self.replace_uses_with(undef(self.type))
        if self._block:
            self._block._remove(self)
        self._is_erased = True

    def _reshape(self, **changes: Any) -> None:
        self._touch()
        self._shape = self._shape.replace(**changes)

    def _lay_out(self, pieces: Iterable[Piece], **changes: Any) -> None:
        layout, operands = lay_out(pieces)
        self._edit_operands(operands)
        self._reshape(layout=layout, **changes)

    def _attach(self, attached: Attached) -> None:
        self._touch()
        if self._shape.spelling.attachments:
            self._reshape(spelling=self._shape.spelling._replace(attachments=None))
        self._attached = attached

    def _owner(self) -> Body | None:
        return self._block._body if self._block else None

    _home = _owner

    def _touch(self) -> None:
        self._check_not_erased()
        if body := self._owner():
            body.touch()

    def _check_not_erased(self) -> None:
        if self._is_erased:
            raise EditError(f"this {self._shape.opcode} was erased; look its function up anew")

    @staticmethod
    def _check_operands(operands: Iterable[Value], module: Module) -> None:
        for operand in operands:
            if not isinstance(operand, Local):
                check_value(operand)._check_usable_in(module)

    def _enter(self, module: Module) -> None:
        """Raise unless this instruction means in `module` what it did where it was made."""
        self._check_not_erased()
        self._check_operands((*self._operands, *[node for _, node in self._attached]), module)
        if self._shape.module is not module:
            if not self._shape.is_usable_in(module):
                raise EditError(f"'{self}' has types or attributes that belong to another module")
            self._shape = self._shape.replace(module=module)


def spell_alignment(align: int | None) -> str:
    check_alignment(align)
    return f", align {align:d}" if align else ""
