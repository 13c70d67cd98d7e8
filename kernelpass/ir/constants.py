"""Constants as they stand in the text. `literals` makes them from Python numbers."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Sequence

from kernelpass.errors import EditError
from kernelpass.ir.text.lexer import quote, unquote_bytes
from kernelpass.ir.types import (
    I8,
    ArrayType,
    FloatType,
    IntType,
    PointerType,
    StructType,
    Type,
    VectorType,
)
from kernelpass.ir.values import Composite, Local, Value, lay_out, typed

_FILLERS = ("zeroinitializer", "undef", "poison")


class Constant(Value):
    """A value that is known before the program runs."""


class Literal(Constant):
    """A constant with no operands: a number, `null`, `undef`, `zeroinitializer`, `c"text"`."""

    def __init__(self, type_: Type, text: str) -> None:
        self._type = type_
        self.text = text

    @property
    def reference(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Literal) and (self.text, self._type) == (other.text, other._type)

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def is_undefined(self) -> bool:
        return self.text in ("undef", "poison")

    @property
    def unsigned(self) -> int | None:
        """The bits of an integer, read as unsigned."""
        if not isinstance(self._type, IntType):
            return None
        number = _integer(self.text)
        return None if number is None else number % (1 << self._type.bits)

    @property
    def signed(self) -> int | None:
        """The bits of an integer, read as two's complement."""
        number = self.unsigned
        if number is None or not isinstance(self._type, IntType):
            return None
        return number - (number >> (self._type.bits - 1) << self._type.bits)

    @property
    def real(self) -> float | None:
        """The value of a `half`, `bfloat`, `float` or `double`."""
        if not isinstance(self._type, FloatType) or self._type.bits > 64:
            return None
        try:
            return _real(self.text)
        except (ValueError, OverflowError):
            return None

    @property
    def data(self) -> bytes | None:
        """The bytes of `c"text"`."""
        return unquote_bytes(self.text[1:]) if self.text.startswith('c"') else None

    @property
    def is_zero(self) -> bool:
        """Whether every bit is zero."""
        if self.text in ("zeroinitializer", "null") or self.unsigned == 0:
            return True
        return repr(self.real) == "0.0"


class InlineAsm(Literal):
    """The callee `asm "code", "constraints"`."""


class Aggregate(Composite, Constant):
    """An array, struct or vector, element by element."""


class ConstantExpression(Composite, Constant):
    """`bitcast (...)`, `getelementptr (...)`, `splat (...)`, `blockaddress(...)` and the like."""

    def __init__(
        self, opcode: str, type_: Type, layout: Sequence[str], operands: Iterable[Value]
    ) -> None:
        super().__init__(type_, layout, operands)
        self.opcode = opcode

    def _with_operands(self, operands: Sequence[Value]) -> Value:
        if self.opcode == "bitcast" and isinstance(self.type, PointerType):
            return pointer_cast(operands[0], self.type)
        if self.opcode == "blockaddress" and isinstance(block := operands[1], Local):
            return super()._with_operands([block.function, block])
        return super()._with_operands(operands)


def _integer(text: str) -> int | None:
    if text in ("true", "false", "zeroinitializer"):
        return int(text == "true")
    try:
        if text.startswith(("u0x", "s0x")):
            number = int(text[3:], 16)
            # LLVM takes the highest bit that is set for the sign.
            return number - (1 << number.bit_length()) if text[0] == "s" and number else number
        return int(text)
    except ValueError:
        return None


def _real(text: str) -> float:
    if not text.startswith("0x"):
        return 0.0 if text == "zeroinitializer" else float(text)
    if text[2:3] == "H":
        (number,) = struct.unpack(">e", int(text[3:], 16).to_bytes(2))
    elif text[2:3] == "R":
        (number,) = struct.unpack(">f", (int(text[3:], 16) << 16).to_bytes(4))
    else:
        (number,) = struct.unpack(">d", int(text, 16).to_bytes(8))
    return float(number)


def undef(type_: Type) -> Literal:
    return Literal(type_, "undef")


def poison(type_: Type) -> Literal:
    return Literal(type_, "poison")


def zero(type_: Type) -> Literal:
    """The value of `type_` whose bits are all zero."""
    if isinstance(type_, IntType):
        return Literal(type_, "false" if type_.bits == 1 else "0")
    if isinstance(type_, FloatType) and type_.bits <= 64:
        return Literal(type_, "0.000000e+00")
    return Literal(type_, "null" if isinstance(type_, PointerType) else "zeroinitializer")


def byte_string(data: bytes) -> Literal:
    """An array of `i8`. No NUL is added."""
    return Literal(ArrayType(I8, len(data)), f"c{quote(data)}")


def member_types(type_: Type) -> Sequence[Type]:
    if isinstance(type_, StructType):
        return type_.fields
    return [type_.element] * type_.count if isinstance(type_, ArrayType | VectorType) else ()


def aggregate(type_: Type, members: Sequence[Value]) -> Constant:
    """An array, struct or vector of the constants `members`."""
    if [member.type for member in members] != list(member_types(type_)):
        listed = ", ".join(str(member.type) for member in members)
        raise EditError(f"{type_} cannot be made of ({listed})")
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
    members = member_types(value.type)
    if value.is_undefined:
        return [Literal(member, value.text) for member in members]
    return [zero(member) for member in members]


def integer_value(value: Value) -> int | None:
    """The signed value of a constant integer, or of a vector that repeats one."""
    if isinstance(value.type, VectorType):
        lanes = {integer_value(lane) for lane in elements(value) or ()}
        return lanes.pop() if len(lanes) == 1 else None
    return value.signed if isinstance(value, Literal) else None


def constant_cast(opcode: str, value: Value, type_: Type) -> ConstantExpression:
    layout, operands = lay_out([f"{opcode} (", *typed(value), " to ", type_, ")"])
    return ConstantExpression(opcode, type_, layout, operands)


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
