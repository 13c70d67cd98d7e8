"""Serialize constants to the bytes that they have in memory, with relocations for addresses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal as OneOf, NamedTuple

from kernelpass import ir
from kernelpass.errors import KernelpassError

# These casts keep the low bits of their operand.
_BIT_PRESERVING_CASTS = ("bitcast", "addrspacecast", "ptrtoint", "ptrtoaddr", "inttoptr", "trunc")


class Relocation(NamedTuple):
    """An integer or pointer in an image, to which the image's base address must be added."""

    offset: int
    size: int


class _Relocatable(NamedTuple):
    """The value `addend + base_factor * base`, where `base` is the address of the image."""

    addend: int
    base_factor: int = 0


class Image:
    """The initial contents of a block of memory, whose base address is not known yet.

    `offsets` says where in the block each global lies. `data` leaves out trailing zeros.
    """

    def __init__(
        self, layout: ir.DataLayout, offsets: Mapping[ir.Value, int], data: bytes = b""
    ) -> None:
        self._layout = layout
        self._offsets = offsets
        self._byte_order: OneOf["big", "little"] = "big" if layout.is_big_endian else "little"
        self.data = bytearray(data)
        self.relocations: list[Relocation] = []

    def put(self, offset: int, value: ir.Value) -> None:
        """Store a constant at an offset where the image still holds zeros."""
        type_ = value.type
        layout = self._layout
        if isinstance(value, ir.Literal) and (value.is_zero or value.is_undefined):
            return
        if isinstance(value, ir.Literal) and value.data is not None:
            self._write(offset, value.data)
        elif (members := ir.elements(value)) is None:
            self._put_scalar(offset, value)
        elif isinstance(type_, ir.StructType):
            for start, member in zip(layout.offsets_of(type_), members, strict=True):
                self.put(offset + start, member)
        elif isinstance(type_, ir.VectorType) and layout.bits_of(type_.element) % 8:
            self._put_packed_vector(offset, type_, members)
        else:
            assert isinstance(type_, ir.ArrayType | ir.VectorType)
            if isinstance(type_, ir.ArrayType):
                stride = layout.size_of(type_.element)
            else:
                stride = layout.store_size_of(type_.element)
            for index, member in enumerate(members):
                self.put(offset + index * stride, member)

    def _put_packed_vector(
        self, offset: int, type_: ir.VectorType, lanes: Sequence[ir.Value]
    ) -> None:
        """Store a vector whose lanes are not whole bytes, as the integer that it bitcasts to."""
        bits = self._layout.bits_of(type_.element)
        if self._byte_order == "big":
            lanes = lanes[::-1]
        packed = 0
        for index, lane in enumerate(lanes):
            packed |= (self._evaluate(lane).addend % 2**bits) << (index * bits)
        self._write(offset, packed.to_bytes(self._layout.store_size_of(type_), self._byte_order))

    def _put_scalar(self, offset: int, value: ir.Value) -> None:
        addend, base_factor = self._evaluate(value)
        bits = self._layout.bits_of(value.type)
        if base_factor:
            if base_factor != 1 or bits not in (32, 64):
                raise _unknown_bytes_error(value)
            self.relocations.append(Relocation(offset, bits // 8))
        self._write(offset, (addend % 2**bits).to_bytes((bits + 7) // 8, self._byte_order))

    def _evaluate(self, value: ir.Value) -> _Relocatable:
        """Fold a scalar constant as far as is possible without the base address."""
        if isinstance(value, ir.Literal) and (
            value.bits is not None or value.is_zero or value.is_undefined
        ):
            return _Relocatable(value.bits or 0)
        if isinstance(value, ir.GlobalValue) and value in self._offsets:
            return _Relocatable(self._offsets[value], 1)
        if not isinstance(value, ir.ConstantExpression) or isinstance(value.type, ir.VectorType):
            raise _unknown_bytes_error(value)
        first, *rest = value.operands
        if value.opcode in _BIT_PRESERVING_CASTS:
            addend, base_factor = self._evaluate(first)
            source_bits = self._layout.bits_of(first.type)
            result_bits = self._layout.bits_of(value.type)
            is_widened = source_bits < result_bits
            if base_factor and is_widened and not isinstance(first.type, ir.PointerType):
                raise _unknown_bytes_error(value)
            return _Relocatable(addend % 2 ** min(source_bits, result_bits), base_factor)
        if value.opcode in ("add", "sub"):
            left, right = self._evaluate(first), self._evaluate(rest[0])
            sign = 1 if value.opcode == "add" else -1
            return _Relocatable(
                left.addend + sign * right.addend, left.base_factor + sign * right.base_factor
            )
        indices = [index for index in map(ir.integer_value, rest) if index is not None]
        if value.opcode == "getelementptr" and len(indices) == len(rest):
            addend, base_factor = self._evaluate(first)
            offset = self._layout.offset_of(ir.ArrayType(value.source_type, 0), *indices)
            return _Relocatable(addend + offset, base_factor)
        raise _unknown_bytes_error(value)

    def _write(self, offset: int, data: bytes) -> None:
        if data := data.rstrip(b"\0"):
            self.data += bytes(max(0, offset - len(self.data)))
            self.data[offset : offset + len(data)] = data


def _unknown_bytes_error(value: ir.Value) -> KernelpassError:
    return KernelpassError(f"a host cannot know the bytes of {value.reference[:80]}")
