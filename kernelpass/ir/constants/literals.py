"""Constants that have no operands, as they are spelled."""

from __future__ import annotations

import struct

from kernelpass.ir.constants import floats
from kernelpass.ir.constants.float_literals import portable_float
from kernelpass.ir.syntax.lexer import quote, unquote_bytes
from kernelpass.ir.types import I8, ArrayType, FloatType, IntType, PointerType, Type, check_type
from kernelpass.ir.values import Constant


class Literal(Constant):
    """A constant with no operands: a number, `null`, `undef`, `zeroinitializer`, `c"text"`."""

    __slots__ = ("_text", "_type")

    def __init__(self, type_: Type, text: str) -> None:
        check_type(type_, None)
        self._type = type_
        self._text = text

    @property
    def type(self) -> Type:
        return self._type

    @property
    def text(self) -> str:
        return self._text

    @property
    def reference(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Literal) and self._text == other._text and self._type == other._type
        )

    def __hash__(self) -> int:
        return hash(self._text)

    @property
    def is_undefined(self) -> bool:
        return self._text in ("undef", "poison")

    @property
    def is_poison(self) -> bool:
        return self._text == "poison"

    def with_type(self, type_: Type) -> Literal:
        """The `type_` that is all like this value, which is zero, `undef` or `poison`."""
        return Literal(type_, self._text) if self.is_undefined else zero(type_)

    @property
    def unsigned(self) -> int | None:
        """The bits of an integer, read as unsigned."""
        if not isinstance(self._type, IntType):
            return None
        number = _integer(self._text)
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
            return _real(portable_float(self._type, self._text))
        except (ValueError, OverflowError):
            return None

    @property
    def bits(self) -> int | None:
        """Those of an integer, or of a `half`, `bfloat`, `float` or `double`."""
        if isinstance(self._type, FloatType) and self.real is not None:
            return floats.bits_of(self._type, portable_float(self._type, self._text), self.real)
        return self.unsigned

    @property
    def data(self) -> bytes | None:
        """The bytes of `c"text"`."""
        return unquote_bytes(self._text[1:]) if self._text.startswith('c"') else None

    @property
    def is_zero(self) -> bool:
        """Whether every bit is zero."""
        if self._text in ("zeroinitializer", "null") or self.unsigned == 0:
            return True
        return repr(self.real) == "0.0"


class InlineAsm(Literal):
    """The callee `asm "code", "constraints"`."""

    __slots__ = ()

    @property
    def can_unwind(self) -> bool:
        return "unwind" in self._text.partition('"')[0]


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
