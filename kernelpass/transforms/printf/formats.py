"""Parse the format of a call of `printf`, and pair each conversion with its arguments.

The syntax is the union of OpenCL C's, which has vectors, and C99's, which has `*` and more length
modifiers. A call whose behaviour is undefined is refused.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.pinned_variables import is_printf
from kernelpass.transforms.printf.literals import string_literal
from kernelpass.transforms.refusal import RefusalError

_CONVERSION = re.compile(
    r"%(?P<flags>[-+ #0]*)(?P<width>\*|[0-9]{1,9})?(?:\.(?P<precision>\*|[0-9]{0,9}))?"
    r"(?:v(?P<lanes>16|[2348]))?(?P<length>hh|hl|h|ll|l|j|z|t)?(?P<specifier>.?)",
    re.DOTALL,
)
_INTEGER_SPECIFIERS = tuple("diouxX")
_FLOAT_SPECIFIERS = tuple("fFeEgGaA")
_INTEGER_TYPES = (ir.I8, ir.I16, ir.I32, ir.I64)
_FLOAT_TYPES = (ir.HALF, ir.FLOAT, ir.DOUBLE)
# The other length modifiers take the whole argument.
_BITS_OF_LENGTH = {"hh": 8, "h": 16, "hl": 32}


class Conversion(NamedTuple):
    """A conversion with its arguments. A `*` is replaced by its argument."""

    flags: str
    width: int | ir.Value  # This is 0 if the format gives none.
    precision: int | ir.Value  # This is -1 if the format gives none.
    specifier: str
    value: ir.Value
    bits: int  # So many of the low bits of each lane are printed. A string has 0.

    @property
    def lanes(self) -> int:
        type_ = self.value.type
        return type_.count if isinstance(type_, ir.VectorType) else 1

    @property
    def starred(self) -> list[ir.Value]:
        """The width and the precision, as far as they are only known at run time."""
        return [part for part in (self.width, self.precision) if isinstance(part, ir.Value)]


# A string is text that is printed as it is.
Piece = str | Conversion


def printf_calls(module: ir.Module) -> list[ir.Call]:
    calls = []
    for function in filter(is_printf, module.functions):
        for call in ir.calls_of(function):
            has_format = bool(call.arguments) and isinstance(call.arguments[0].type, ir.PointerType)
            if has_format and call.instruction.opcode == "call" and call.instruction.type == ir.I32:
                calls.append(call)
    return calls


def parse_format(call: ir.Call, format_: str | None = None) -> list[Piece]:
    """Parse a format for this call, by default its own constant one.

    A string literal that is printed with `%s` becomes text.
    """
    if format_ is None:
        literal = string_literal(call.arguments[0])
        assert literal
        format_ = literal.text
    arguments = iter(call.arguments[1:])
    pieces: list[Piece] = []
    end = 0
    for match in _CONVERSION.finditer(format_):
        pieces.append(format_[end : match.start()])
        end = match.end()
        try:
            pieces.append(_piece_for(match, arguments, call.instruction.function.module))
        except RefusalError as refusal:
            message = f"in the format of printf, {match[0]!r} {refusal}"
            raise RefusalError(message, call.instruction) from None
    pieces.append(format_[end:])
    return pieces


def _piece_for(match: re.Match[str], arguments: Iterator[ir.Value], module: ir.Module) -> Piece:
    if match[0] == "%%":
        return "%"
    flags, specifier = match["flags"], match["specifier"]
    is_number = specifier in (*_INTEGER_SPECIFIERS, *_FLOAT_SPECIFIERS)
    if not is_number and (specifier not in ("c", "s", "p") or match["lanes"] or match["length"]):
        raise RefusalError("is not a conversion that OpenCL has")
    width = _number(match["width"] or "0", arguments)
    if isinstance(width, int) and width < 0:
        flags, width = f"{flags}-", -width
    precision = -1 if match["precision"] is None else _number(match["precision"] or "0", arguments)
    if isinstance(precision, int):
        precision = max(precision, -1)
    value = _next_argument(arguments)
    bits = _printed_bits(match, value.type, module.data_layout)
    conversion = Conversion("".join(dict.fromkeys(flags)), width, precision, specifier, value, bits)
    if conversion.lanes != int(match["lanes"] or 1):
        raise RefusalError(f"cannot print {value.type}")
    return _as_text(conversion) if specifier == "s" else conversion


def _next_argument(arguments: Iterator[ir.Value]) -> ir.Value:
    argument = next(arguments, None)
    if argument is None:
        raise RefusalError("has no argument")
    return argument


def _number(spelled: str, arguments: Iterator[ir.Value]) -> int | ir.Value:
    if spelled != "*":
        return int(spelled)
    argument = _next_argument(arguments)
    if argument.type != ir.I32:
        raise RefusalError(f"takes an int for '*', and not {argument.type}")
    constant = ir.integer_value(argument)
    return argument if constant is None else constant


def _printed_bits(match: re.Match[str], type_: ir.Type, layout: ir.DataLayout) -> int:
    specifier, length = match["specifier"], match["length"]
    if specifier == "s":
        is_printable = isinstance(type_, ir.PointerType)
    elif specifier in _FLOAT_SPECIFIERS:
        is_printable = type_.scalar in _FLOAT_TYPES
    else:
        is_printable = type_.scalar in _INTEGER_TYPES or isinstance(type_, ir.PointerType)
    if not is_printable:
        raise RefusalError(f"cannot print {type_}")
    if specifier == "s":
        return 0
    if specifier == "c":
        return 8
    bits = layout.bits_of(type_.scalar)
    if specifier not in _INTEGER_SPECIFIERS:
        return bits
    if not length and not match["lanes"]:
        return min(bits, 32)
    return min(bits, _BITS_OF_LENGTH.get(length, bits))


def _as_text(conversion: Conversion) -> Piece:
    """Return what a `%s` prints if that is known, and otherwise the conversion."""
    width, precision = conversion.width, conversion.precision
    literal = string_literal(conversion.value)
    if not (literal and isinstance(width, int) and isinstance(precision, int)):
        return conversion
    data = ir.encode(literal.text)
    if precision >= 0:
        data = data[:precision]
    return ir.decode(data.ljust(width) if "-" in conversion.flags else data.rjust(width))
