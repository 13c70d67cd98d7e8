"""Constants without operands. Each keeps its spelling, and decodes it only on demand."""

from __future__ import annotations

import struct

from kernelpass.ir.constants import floats
from kernelpass.ir.constants.float_literals import portable_float
from kernelpass.ir.syntax.lexer import quote, unquote_bytes
from kernelpass.ir.types import I8, ArrayType, FloatType, IntType, PointerType, Type, check_type
from kernelpass.ir.values import Constant


class Literal(Constant):
    """A constant without operands: a number, `null`, `undef`, `zeroinitializer` or `c"text"`.

    Two literals are equal if they have the same type and spelling.
    """

    __slots__ = ("_text", "_type")

    def __init__(self, type_: Type, text: str) -> None:
        check_type(type_, None)
        self._type = type_
        self._text = text

    @property
    def type(self) -> Type:
        """The type of the constant."""
        return self._type

    @property
    def text(self) -> str:
        """The constant as it is spelled, without its type."""
        return self._text

    @property
    def reference(self) -> str:
        """The constant as an operand spells it, which is the same as `text`."""
        return self._text

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Literal) and self._text == other._text and self._type == other._type
        )

    def __hash__(self) -> int:
        return hash(self._text)

    @property
    def is_undefined(self) -> bool:
        """Whether this is `undef` or `poison`."""
        return self._text in ("undef", "poison")

    @property
    def is_poison(self) -> bool:
        """Whether this is `poison`."""
        return self._text == "poison"

    def with_type(self, type_: Type) -> Literal:
        """Return the zero, undef or poison of `type_`, whichever of the three `self` is."""
        return Literal(type_, self._text) if self.is_undefined else zero(type_)

    @property
    def unsigned(self) -> int | None:
        """The value of an integer, read as unsigned. It is None for other literals."""
        if not isinstance(self._type, IntType):
            return None
        number = _decode_integer(self._text)
        return None if number is None else number % (1 << self._type.bits)

    @property
    def signed(self) -> int | None:
        """The value of an integer, read as two's complement. It is None for other literals."""
        number = self.unsigned
        if number is None or not isinstance(self._type, IntType):
            return None
        is_negative = number >> (self._type.bits - 1)
        return number - (1 << self._type.bits) if is_negative else number

    @property
    def real(self) -> float | None:
        """The value of a `half`, `bfloat`, `float` or `double`. It is None for other literals."""
        if not isinstance(self._type, FloatType) or self._type.bits > 64:
            return None
        try:
            return _decode_float(portable_float(self._type, self._text))
        except (ValueError, OverflowError):
            return None

    @property
    def bits(self) -> int | None:
        """The bit pattern of an integer or of a float of up to 64 bits, or else None."""
        if isinstance(self._type, FloatType) and self.real is not None:
            return floats.bits_of(self._type, portable_float(self._type, self._text), self.real)
        return self.unsigned

    @property
    def data(self) -> bytes | None:
        """The bytes of a `c"text"` string. It is None for other literals."""
        return unquote_bytes(self._text[1:]) if self._text.startswith('c"') else None

    @property
    def is_zero(self) -> bool:
        """Whether every bit is known to be zero, which excludes `-0.0`."""
        if self._text in ("zeroinitializer", "null") or self.unsigned == 0:
            return True
        return repr(self.real) == "0.0"  # Comparing numbers would accept -0.0 too.


class InlineAsm(Literal):
    """Inline assembly, `asm "code", "constraints"`, as the callee of a call."""

    __slots__ = ()

    @property
    def can_unwind(self) -> bool:
        """Whether the assembly has the `unwind` keyword, and so may throw."""
        return "unwind" in self._text.partition('"')[0]


def _decode_integer(text: str) -> int | None:
    """Decode an integer literal, or return None for text such as `undef`."""
    if text in ("true", "false", "zeroinitializer"):
        return 1 if text == "true" else 0
    try:
        if text.startswith(("u0x", "s0x")):
            number = int(text[3:], 16)
            # In an `s0x` literal, LLVM takes the highest set bit as the sign bit.
            return number - (1 << number.bit_length()) if text[0] == "s" and number else number
        return int(text)
    except ValueError:
        return None


def _decode_float(text: str) -> float:
    """Decode a floating-point literal of up to 64 bits. Raise `ValueError` for other text."""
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
    """Return the `undef` value of `type_`."""
    return Literal(type_, "undef")


def poison(type_: Type) -> Literal:
    """Return the `poison` value of `type_`."""
    return Literal(type_, "poison")


def zero(type_: Type) -> Literal:
    """Return the value of `type_` whose bits are all zero, like LLVM's `getNullValue`."""
    if isinstance(type_, IntType):
        return Literal(type_, "false" if type_.bits == 1 else "0")
    if isinstance(type_, FloatType) and type_.bits <= 64:
        return Literal(type_, "0.000000e+00")
    return Literal(type_, "null" if isinstance(type_, PointerType) else "zeroinitializer")


def byte_string(data: bytes) -> Literal:
    """Return `data` as a constant array of `i8`, without adding a terminating NUL."""
    return Literal(ArrayType(I8, len(data)), f"c{quote(data)}")
