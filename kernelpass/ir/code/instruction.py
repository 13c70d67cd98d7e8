"""The single class for all instructions. `views.py` and `call.py` add accessors by opcode."""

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
from kernelpass.ir.syntax.lexer import SPACE_OR_COMMENT, UNNUMBERED, is_numbered, pattern
from kernelpass.ir.types import VOID, PointerType, Type, check_type
from kernelpass.ir.values import (
    Definition,
    Local,
    Piece,
    Value,
    check_same_type,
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

_ALIGNMENT = pattern(rf"{SPACE_OR_COMMENT},{SPACE_OR_COMMENT}align{SPACE_OR_COMMENT}\d++")
_ADDRESS_SPACE_AT_END = pattern(rf",{SPACE_OR_COMMENT}addrspace\b")
ACCESSES = ("load", "store", "cmpxchg", "atomicrmw")
# LLVM requires these flags to come before `volatile`.
_BEFORE_VOLATILE = ("atomic", "weak")

Operand = Value | int | float


def as_value(operand: Operand, type_: Type) -> Value:
    """Return `operand`, converted to a constant of `type_` if it is a Python number."""
    return operand if isinstance(operand, Value) else constant(type_, operand)


class Instruction(Local, Annotated, Link):
    """An instruction, or a debug record with an opcode such as `#dbg_value`.

    There are no subclasses. Views such as `Call` and `Load` name the operands of one kind of
    instruction, and the pattern `Instruction(kind, inputs)` works in a `match` statement.
    """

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
        """Create an instruction that is not in a block yet.

        `pieces` is its text after the opcode and flags, and `details` are fields of `Shape`.
        """
        check_type(type_, module)
        for piece in pieces:
            if not isinstance(piece, (str, Value)):
                check_type(piece, module)
        layout, operands = lay_out(pieces)
        instruction = cls(Shape(opcode, type_, layout, module, **details))
        instruction._check_operands(operands, module)
        instruction._set_operands(operands)
        return instruction

    def __str__(self) -> str:
        if self._is_erased:
            return f"<erased {self._shape.opcode}>"
        return self._spell(self.reference, [operand.reference for operand in self._operands])

    def _spell(self, reference: str, operands: Iterable[str]) -> str:
        """Print the instruction, given the references of its result and of its operands."""
        shape = self._shape
        assignment, _, attachment_layout = shape.spelling
        text = shape.template % tuple(operands)
        if attachment_layout:
            text += fill((*attachment_layout, ""), [node for _, node in self._attached])
        elif self._attached:
            text += spell_attachments(self._attached, ", ")
        if shape.type is VOID or (not assignment and is_numbered(reference)):
            return text
        return f"{reference}{assignment or ' = '}{text}"

    def __repr__(self) -> str:
        return f"<Instruction {self}>"

    @property
    def type(self) -> Type:
        """The type of the result, or `void` if there is none."""
        return self._shape.type

    @property
    def opcode(self) -> str:
        """The opcode as it is spelled, such as `add` or `getelementptr`."""
        return self._shape.opcode

    @property
    def kind(self) -> str:
        """The opcode, or for an intrinsic call the name without type suffixes, as `llvm.fshl`."""
        opcode = self._shape.opcode
        if opcode == "call" and isinstance(callee := self._operands[0], Definition):
            return intrinsic_base(callee._reference) or opcode
        return opcode

    @property
    def inputs(self) -> tuple[Value, ...]:
        """The arguments of a call, or the operands of any other instruction."""
        signature = self._shape.signature
        if signature is None:
            return self._operands
        return self._operands[1 : 1 + len(signature.argument_attributes)]

    @property
    def name(self) -> str:
        """The name without the `%`, or "" if numbered. Assigning a name in use adds a suffix."""
        return super().name

    @name.setter
    def name(self, name: str) -> None:
        if name and self._shape.type is VOID:
            raise EditError(f"'{self}' has no result to name")
        self._rename(name)

    @property
    def block(self) -> Block:
        """The block that contains this instruction. Reading it raises unless `is_placed`."""
        if self._block is None:
            raise EditError(f"'{self}' is in no block")
        return self._block

    @property
    def is_placed(self) -> bool:
        """Whether the instruction is in a block: it has been inserted and not erased."""
        return self._block is not None

    @property
    def flags(self) -> tuple[str, ...]:
        """The keywords after the opcode, such as `nsw`, `fast`, `volatile` or a predicate."""
        return self._shape.flags

    @flags.setter
    def flags(self, flags: Iterable[str]) -> None:
        self._reshape(flags=as_flags(flags))

    @property
    def volatile(self) -> bool:
        """Whether this is a volatile `load`, `store`, `cmpxchg` or `atomicrmw`."""
        return "volatile" in self._shape.flags

    @volatile.setter
    def volatile(self, volatile: bool) -> None:
        if self.opcode not in ACCESSES:
            raise EditError(f"'{self}' cannot be volatile")
        before = [flag for flag in self.flags if flag in _BEFORE_VOLATILE]
        after = [flag for flag in self.flags if flag not in (*before, "volatile")]
        self.flags = [*before, "volatile", *after] if volatile else [*before, *after]

    @property
    def predicate(self) -> str:
        """The predicate of an `icmp` or `fcmp`, or "" for other opcodes."""
        return self._shape.predicate

    @property
    def align(self) -> int | None:
        """The explicit alignment in bytes of an `alloca` or memory access, or None."""
        return self._shape.align

    @align.setter
    def align(self, align: int | None) -> None:
        if self.opcode not in ("alloca", *ACCESSES):
            raise EditError(f"'{self}' has no alignment")
        *layout, last = self._shape.layout
        last = scan.substitute(_ALIGNMENT, lambda _: "", last)
        # The alignment goes last, except that it precedes the address space of an `alloca`.
        space = next(scan.matches(_ADDRESS_SPACE_AT_END, last), None)
        position = space.start() if space and self.opcode == "alloca" else len(last)
        last = last[:position] + spell_alignment(align) + last[position:]
        self._reshape(layout=(*layout, last), align=align)

    @property
    def indices(self) -> tuple[int, ...]:
        """The indices of an `extractvalue` or `insertvalue`."""
        return self._shape.indices

    @property
    def operation(self) -> str:
        """A key that is equal for instructions that differ only in operands, flags or metadata."""
        return self._shape.operation

    @property
    def is_terminator(self) -> bool:
        """Whether the opcode is one that ends a block."""
        return self._shape.is_terminator

    @property
    def is_debug_record(self) -> bool:
        """Whether this is a debug record such as `#dbg_value`."""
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
        """The next instruction or debug record in the block, or None."""
        following: Instruction | None = self._next
        return following

    @property
    def previous(self) -> Instruction | None:
        """The previous instruction or debug record in the block, or None."""
        preceding: Instruction | None = self._previous
        return preceding

    def clone(self, mapping: Mapping[Value, Value] | None = None) -> Instruction:
        """Return a copy that is not in a block yet, with its operands mapped through `mapping`.

        Raise `EditError` if an operand is mapped to a value of another type.
        """
        self._check_not_erased()
        copy = Instruction(self._shape, self._reference)
        copy._attached = self._attached
        copy._trail = self._trail
        operands = self._operands
        if mapping:
            mapped = [substitute(operand, mapping, checks_types=True) for operand in operands]
            copy._set_operands(mapped)
        else:
            copy._set_operands(operands)
        return copy

    def set_operand(self, index: int, value: Operand) -> None:
        """Replace the operand at `index` with a value of the same type, or with a number.

        To give a memory access a pointer of another type, use `set_access_pointer`.
        """
        old = self._operand_at(index)
        new = as_value(value, old.type)
        if self.opcode in ACCESSES and isinstance(new.type, PointerType):
            is_address = index % len(self._operands) == (1 if self.opcode == "store" else 0)
            if is_address:
                check_same_type(old, new, "; use ir.set_access_pointer(access, pointer)")
        super().set_operand(index, new)

    def move_before(self, other: Instruction) -> None:
        """Move or insert this instruction directly before `other`."""
        if other is not self:
            other.block.insert(self, before=other)

    def move_after(self, other: Instruction) -> None:
        """Move or insert this instruction directly after `other`."""
        if other is not self and other.next is not self:
            other.block.insert(self, before=other.next)

    def replace_with(self, value: Operand) -> None:
        """Replace every use with `value`, and erase this instruction."""
        if value is self:
            raise EditError(f"cannot replace {self.reference} with itself")
        self.replace_uses_with(as_value(value, self.type))
        self.erase()

    def erase(self) -> None:
        """Erase this instruction. Raise if it is still used; uses in debug info become `undef`."""
        for user in self._uses:
            if user is not self and not user.is_debug:
                raise EditError(f"cannot erase {self.reference}: '{user}' still uses it")
        self._discard()

    @property
    def location(self) -> Location | None:
        """The debug location in the source program, or None if there is none."""
        node = self.metadata.get("dbg")
        return Location.of(node) if node else None

    def error(self, message: str) -> KernelpassError:
        """Create an error that points at this instruction in the input."""
        return self.function.error(message, self)

    def _discard(self) -> None:
        """Erase this instruction without checking for users, which get `undef` instead."""
        self._set_operands(())
        if self._uses:
            self.replace_uses_with(undef(self.type))
        if self._block:
            self._block._remove(self)
        self._is_erased = True

    def _reshape(self, **changes: Any) -> None:
        """Replace the shape with a copy in which the given fields are changed."""
        self._touch()
        self._shape = self._shape.replace(**changes)

    def _lay_out(self, pieces: Iterable[Piece], **changes: Any) -> None:
        """Replace the operands and their layout with `pieces`, and change other shape fields."""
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

    _containing_text = _owner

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

    def _prepare_for(self, module: Module) -> None:
        """Prepare for insertion into `module`. Raise if the text would change its meaning there."""
        self._check_not_erased()
        self._check_operands((*self._operands, *[node for _, node in self._attached]), module)
        if self._shape.module is not module:
            if not self._shape.is_usable_in(module):
                raise EditError(f"'{self}' has types or attributes that belong to another module")
            self._shape = self._shape.replace(module=module)


def spell_alignment(align: int | None) -> str:
    """Spell the suffix `, align N`, or "" if there is no alignment."""
    check_alignment(align)
    return f", align {align:d}" if align else ""
