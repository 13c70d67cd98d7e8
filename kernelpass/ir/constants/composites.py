"""Constants that have operands: aggregates and constant expressions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.constants.literals import Literal, zero
from kernelpass.ir.syntax.lexer import tokens_of
from kernelpass.ir.types import (
    I8,
    I64,
    VOID,
    ArrayType,
    PointerType,
    StructType,
    Type,
    VectorType,
    check_type,
    member_types,
)
from kernelpass.ir.values import Composite, Constant, Local, Value, check_value, lay_out, typed

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module

# These literals give every member of an aggregate the same value.
_UNIFORM_LITERALS = ("zeroinitializer", "undef", "poison")


class Aggregate(Composite, Constant):
    """A constant array, struct or vector that is written out member by member."""

    __slots__ = ()


class ConstantExpression(Composite, Constant):
    """A constant expression, such as `bitcast`, `getelementptr`, `splat` or `blockaddress`."""

    __slots__ = ("_opcode", "_source_type")

    def __init__(
        self,
        opcode: str,
        type_: Type,
        layout: Sequence[str],
        operands: Iterable[Value],
        source_type: Type = VOID,
    ) -> None:
        super().__init__(type_, layout, operands)
        self._opcode = opcode
        self._source_type = source_type

    @property
    def opcode(self) -> str:
        """The keyword that starts the expression, such as `bitcast`."""
        return self._opcode

    @property
    def source_type(self) -> Type:
        """The source element type of a `getelementptr`, or `void` for other opcodes."""
        return self._source_type

    @property
    def flags(self) -> tuple[str, ...]:
        """The keywords after the opcode, such as `inbounds` or a predicate."""
        words = tokens_of(self._layout[0])[1:]
        return tuple(takewhile(lambda word: word not in ("(", "inrange"), words))

    @property
    def indices(self) -> tuple[int, ...]:
        """The indices of an `extractvalue` or `insertvalue`."""
        return tuple([int(word) for word in tokens_of(self._layout[-1]) if word.isdigit()])

    def _copy_with(self, operands: Iterable[Value]) -> Composite:
        return ConstantExpression(
            self._opcode, self._type, self._layout, operands, self._source_type
        )

    def _with_operands(self, operands: Sequence[Value]) -> Value:
        """Fold redundant pointer casts, and make a `blockaddress` name its block's function."""
        if self._opcode == "bitcast" and isinstance(self._type, PointerType):
            return pointer_cast(operands[0], self._type)
        if self._opcode == "blockaddress" and isinstance(block := operands[1], Local):
            return self._copy_with([block.function, block])
        return self._copy_with(operands)

    def _check_usable_in(self, module: Module) -> None:
        check_type(self._source_type, module)
        super()._check_usable_in(module)


def aggregate(type_: Type, members: Sequence[Value]) -> Constant:
    """Build a constant array, struct or vector. If all members are zero, return `zero(type_)`."""
    if [check_value(member).type for member in members] != list(member_types(type_)):
        types = ", ".join(str(member.type) for member in members)
        raise EditError(f"{type_} cannot be made of ({types})")
    for member in members:
        if isinstance(member, Local):
            raise EditError(f"{member.reference} is not a constant")
    if all(isinstance(member, Literal) and member.is_zero for member in members):
        return zero(type_)
    if isinstance(type_, StructType):
        opener, closer = ("<{ ", " }>") if type_.packed else ("{ ", " }")
    elif isinstance(type_, ArrayType):
        opener, closer = "[", "]"
    else:
        opener, closer = "<", ">"
    return Aggregate(type_, *lay_out([opener, *typed(*members), closer]))


def elements(value: Value) -> Sequence[Value] | None:
    """Return the members of a constant array, struct or vector, or None for any other value.

    This also expands `zeroinitializer`, `undef`, `poison`, `splat (...)` and `c"text"`.
    """
    if isinstance(value, Aggregate):
        return value.operands
    if not isinstance(value.type, ArrayType | VectorType | StructType):
        return None
    if isinstance(value, ConstantExpression) and value.opcode == "splat":
        return value.operands * len(member_types(value.type))
    if not isinstance(value, Literal):
        return None
    if (data := value.data) is not None:
        return [Literal(I8, str(byte - 256 if byte > 127 else byte)) for byte in data]
    if value.text not in _UNIFORM_LITERALS:
        return None
    return [value.with_type(member) for member in member_types(value.type)]


def integer_value(value: Value) -> int | None:
    """Return the signed value of a constant integer or integer splat, or else None."""
    if isinstance(value.type, VectorType):
        lanes = {integer_value(lane) for lane in elements(value) or ()}
        return lanes.pop() if len(lanes) == 1 else None
    return value.signed if isinstance(value, Literal) else None


def constant_cast(opcode: str, value: Value, type_: Type) -> ConstantExpression:
    """Build the constant expression `opcode (value to type_)`, without folding it."""
    layout, operands = lay_out([f"{opcode} (", *typed(value), " to ", type_, ")"])
    return ConstantExpression(opcode, type_, layout, operands)


def constant_offset(pointer: Value, offset: int, type_: Type) -> Value:
    """Build a constant pointer of type `type_` that points `offset` bytes past `pointer`."""
    assert isinstance(pointer.type, PointerType)
    byte_pointer = pointer_cast(pointer, pointer.type.pointing_to(I8))
    pieces = ["getelementptr (i8, ", *typed(byte_pointer, Literal(I64, str(offset))), ")"]
    gep = ConstantExpression("getelementptr", byte_pointer.type, *lay_out(pieces), I8)
    return pointer_cast(gep if offset else pointer, type_)


def strip_casts(value: Value, opcodes: Sequence[str] = ("bitcast", "addrspacecast")) -> Value:
    """Return the value inside any constant casts with these opcodes, pointer casts by default."""
    while isinstance(value, ConstantExpression) and value.opcode in opcodes:
        value = value.operands[0]
    return value


def pointer_cast(value: Value, type_: Type) -> Value:
    """Cast the constant pointer `value` to `type_`, adding no cast if none is needed."""
    value = strip_casts(value, ("bitcast",))
    if value.type == type_:
        return value
    return constant_cast(pointer_cast_opcode(value.type, type_), value, type_)


def pointer_cast_opcode(source: Type, target: Type) -> str:
    """Return `addrspacecast` for pointers in different address spaces, or else `bitcast`."""
    spaces = {type_.address_space for type_ in (source, target) if isinstance(type_, PointerType)}
    return "addrspacecast" if len(spaces) == 2 else "bitcast"
