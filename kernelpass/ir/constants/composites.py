"""Constants that are made of others: aggregates and constant expressions."""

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

_FILLERS = ("zeroinitializer", "undef", "poison")


class Aggregate(Composite, Constant):
    """An array, struct or vector, element by element."""

    __slots__ = ()


class ConstantExpression(Composite, Constant):
    """`bitcast (...)`, `getelementptr (...)`, `splat (...)`, `blockaddress(...)` and the like."""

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
        self._opcode, self._source_type = opcode, source_type

    @property
    def opcode(self) -> str:
        return self._opcode

    @property
    def source_type(self) -> Type:
        """What a `getelementptr` indexes."""
        return self._source_type

    @property
    def flags(self) -> tuple[str, ...]:
        """The words after the opcode, such as `inbounds` or a predicate."""
        words = tokens_of(self._layout[0])[1:]
        return tuple(takewhile(lambda word: word not in ("(", "inrange"), words))

    @property
    def indices(self) -> tuple[int, ...]:
        """Those of an `extractvalue` or `insertvalue`."""
        return tuple([int(word) for word in tokens_of(self._layout[-1]) if word.isdigit()])

    def _copy_with(self, operands: Iterable[Value]) -> Composite:
        return ConstantExpression(
            self._opcode, self._type, self._layout, operands, self._source_type
        )

    def _with_operands(self, operands: Sequence[Value]) -> Value:
        if self._opcode == "bitcast" and isinstance(self._type, PointerType):
            return pointer_cast(operands[0], self._type)
        if self._opcode == "blockaddress" and isinstance(block := operands[1], Local):
            return self._copy_with([block.function, block])
        return self._copy_with(operands)

    def _check_usable_in(self, module: Module) -> None:
        check_type(self._source_type, module)
        super()._check_usable_in(module)


def aggregate(type_: Type, members: Sequence[Value]) -> Constant:
    """An array, struct or vector of the constants `members`."""
    if [check_value(member).type for member in members] != list(member_types(type_)):
        listed = ", ".join(str(member.type) for member in members)
        raise EditError(f"{type_} cannot be made of ({listed})")
    if local := next((each for each in members if isinstance(each, Local)), None):
        raise EditError(f"{local.reference} is no constant")
    if all(isinstance(member, Literal) and member.is_zero for member in members):
        return zero(type_)
    if isinstance(type_, StructType):
        opener, closer = ("<{ ", " }>") if type_.packed else ("{ ", " }")
    else:
        opener, closer = "[]" if isinstance(type_, ArrayType) else "<>"
    return Aggregate(type_, *lay_out([opener, *typed(*members), closer]))


def elements(value: Value) -> Sequence[Value] | None:
    """The members of a constant array, struct or vector, however it is spelled."""
    if isinstance(value, Aggregate):
        return value.operands
    if not isinstance(value.type, ArrayType | VectorType | StructType):
        return None
    if isinstance(value, ConstantExpression) and value.opcode == "splat":
        return value.operands * len(member_types(value.type))
    if not isinstance(value, Literal):
        return None
    if (data := value.data) is not None:
        return [Literal(I8, str(byte - 256 * (byte > 127))) for byte in data]
    if value.text not in _FILLERS:
        return None
    return [value.with_type(member) for member in member_types(value.type)]


def integer_value(value: Value) -> int | None:
    """The signed value of a constant integer, or of a vector that repeats one."""
    if isinstance(value.type, VectorType):
        lanes = {integer_value(lane) for lane in elements(value) or ()}
        return lanes.pop() if len(lanes) == 1 else None
    return value.signed if isinstance(value, Literal) else None


def constant_cast(opcode: str, value: Value, type_: Type) -> ConstantExpression:
    layout, operands = lay_out([f"{opcode} (", *typed(value), " to ", type_, ")"])
    return ConstantExpression(opcode, type_, layout, operands)


def constant_offset(pointer: Value, offset: int, type_: Type) -> Value:
    """The constant `pointer`, `offset` bytes further on, as a `type_`."""
    assert isinstance(pointer.type, PointerType)
    start = pointer_cast(pointer, pointer.type.pointing_to(I8))
    pieces = ["getelementptr (i8, ", *typed(start, Literal(I64, str(offset))), ")"]
    moved = ConstantExpression("getelementptr", start.type, *lay_out(pieces), I8)
    return pointer_cast(moved if offset else pointer, type_)


def strip_casts(value: Value, opcodes: Sequence[str] = ("bitcast", "addrspacecast")) -> Value:
    """What a chain of constant pointer casts starts from."""
    while isinstance(value, ConstantExpression) and value.opcode in opcodes:
        value = value.operands[0]
    return value


def pointer_cast(value: Value, type_: Type) -> Value:
    """The constant pointer `value` as a `type_`, with no cast where none is needed."""
    value = strip_casts(value, ("bitcast",))
    if value.type == type_:
        return value
    return constant_cast(pointer_cast_opcode(value.type, type_), value, type_)


def pointer_cast_opcode(source: Type, target: Type) -> str:
    spaces = {end.address_space for end in (source, target) if isinstance(end, PointerType)}
    return "addrspacecast" if len(spaces) == 2 else "bitcast"
