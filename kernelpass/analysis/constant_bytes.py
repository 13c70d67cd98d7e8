"""The bytes that a constant is in memory, with the places that hold an address."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal as OneOf, NamedTuple

from kernelpass import ir
from kernelpass.errors import KernelpassError

_SAME_NUMBER = ("bitcast", "addrspacecast", "ptrtoint", "ptrtoaddr", "inttoptr", "trunc")


class Relocation(NamedTuple):
    """An integer or pointer to which the address of the whole is to be added."""

    offset: int
    size: int


class _Sum(NamedTuple):
    number: int
    addresses: int = 0  # how often the address of the whole is added to it


class Image:
    """Memory in which the globals `offsets` lie. `data` leaves out the zeros at its end."""

    def __init__(
        self, layout: ir.DataLayout, offsets: Mapping[ir.Value, int], data: bytes = b""
    ) -> None:
        self._layout, self._offsets = layout, offsets
        self._order: OneOf["big", "little"] = "big" if layout.is_big_endian else "little"
        self.data = bytearray(data)
        self.relocations: list[Relocation] = []

    def put(self, offset: int, value: ir.Value) -> None:
        type_, layout = value.type, self._layout
        if isinstance(value, ir.Literal) and (value.is_zero or value.is_undefined):
            return
        if isinstance(value, ir.Literal) and value.data is not None:
            self._write(offset, value.data)
        elif (members := ir.elements(value)) is None:
            self._put_number(offset, value)
        elif isinstance(type_, ir.StructType):
            for start, member in zip(layout.offsets_of(type_), members, strict=True):
                self.put(offset + start, member)
        elif isinstance(type_, ir.VectorType) and (bits := layout.bits_of(type_.element)) % 8:
            lanes = members if self._order == "little" else members[::-1]
            packed = sum(
                self._sum(each).number % 2**bits << at * bits for at, each in enumerate(lanes)
            )
            self._write(offset, packed.to_bytes(layout.store_size_of(type_), self._order))
        else:
            assert isinstance(type_, ir.ArrayType | ir.VectorType)
            measure = layout.size_of if isinstance(type_, ir.ArrayType) else layout.store_size_of
            stride = measure(type_.element)
            for index, member in enumerate(members):
                self.put(offset + index * stride, member)

    def _put_number(self, offset: int, value: ir.Value) -> None:
        number, addresses = self._sum(value)
        bits = self._layout.bits_of(value.type)
        if addresses:
            if addresses != 1 or bits not in (32, 64):
                raise _refusal(value)
            self.relocations.append(Relocation(offset, bits // 8))
        self._write(offset, (number % 2**bits).to_bytes(-(-bits // 8), self._order))

    def _sum(self, value: ir.Value) -> _Sum:
        if isinstance(value, ir.Literal) and (
            value.bits is not None or value.is_zero or value.is_undefined
        ):
            return _Sum(value.bits or 0)
        if isinstance(value, ir.GlobalValue) and value in self._offsets:
            return _Sum(self._offsets[value], 1)
        if not isinstance(value, ir.ConstantExpression) or isinstance(value.type, ir.VectorType):
            raise _refusal(value)
        first, *rest = value.operands
        if value.opcode in _SAME_NUMBER:
            number, addresses = self._sum(first)
            narrowest = min(map(self._layout.bits_of, (first.type, value.type)))
            is_widened = narrowest < self._layout.bits_of(value.type)
            if addresses and is_widened and not isinstance(first.type, ir.PointerType):
                raise _refusal(value)
            return _Sum(number % 2**narrowest, addresses)
        if value.opcode in ("add", "sub"):
            left, right, sign = (
                self._sum(first),
                self._sum(rest[0]),
                1 - 2 * (value.opcode == "sub"),
            )
            return _Sum(left.number + sign * right.number, left.addresses + sign * right.addresses)
        indices = [each for each in map(ir.integer_value, rest) if each is not None]
        if value.opcode == "getelementptr" and len(indices) == len(rest):
            number, addresses = self._sum(first)
            return _Sum(
                number + self._layout.offset_of(ir.ArrayType(value.source_type, 0), *indices),
                addresses,
            )
        raise _refusal(value)

    def _write(self, offset: int, data: bytes) -> None:
        if data := data.rstrip(b"\0"):
            self.data += bytes(max(0, offset - len(self.data)))
            self.data[offset : offset + len(data)] = data


def _refusal(value: ir.Value) -> KernelpassError:
    return KernelpassError(f"a host cannot know the bytes of {value.reference[:80]}")
