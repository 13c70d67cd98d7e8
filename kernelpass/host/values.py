"""Convert a Python value to the bytes of an argument that is passed by value.

A *layout* is the object in the ABI JSON that describes a type, such as its kind and its size.
"""

from __future__ import annotations

import math
import numbers
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json
from kernelpass.host.elements import mismatch, scalar_fields

FLOAT_FORMATS = {"half": "<e", "float": "<f", "double": "<d"}


class Packer:
    """The converter for one kernel argument.

    `structs` and `argument` come from the ABI JSON. `address_of` converts a value that is given
    for a pointer.
    """

    def __init__(
        self, structs: Sequence[Json], address_of: Callable[[object], int], argument: Json
    ) -> None:
        self._structs = structs
        self._address_of = address_of
        self._argument = argument

    def pack(self, value: object, layout: Json) -> bytes:
        """Return `value` as bytes in `layout`, or raise an error if it does not match that type."""
        kind = layout["kind"]
        size = layout["size"]
        if kind == "pointer":
            return self._address_of(value).to_bytes(size, "little")
        # An array with no dimensions, or with a single struct, stands for its only element.
        if isinstance(value, np.ndarray) and (
            not value.ndim or (value.dtype.names and value.size == 1)
        ):
            value = value.flat[0]
        if kind == "integer":
            bits = int(layout["type"].removeprefix("i"))
            return _integer_bits(value, bits, self._argument["signed"]).to_bytes(size, "little")
        if kind == "float" and layout["type"] in FLOAT_FORMATS:
            return _pack_float(value, layout["type"])
        if isinstance(value, np.void) and kind == "vector" and value.itemsize == size:
            # A vector from `pyopencl.cltypes` is a struct, which may end with a padding field.
            value = value.tolist()[: layout["count"]]
        if isinstance(value, np.void) and value.itemsize == size:
            self._check_fields(value.dtype, layout)
            return value.tobytes()
        if isinstance(value, bytes | bytearray) and len(value) == size:
            return bytes(value)
        return self._pack_members(value, layout)

    def _pack_members(self, value: object, layout: Json) -> bytes:
        """Pack a sequence with one item for each member. Padding at the end may be left out."""
        fields = self._fields(layout)
        allowed_counts = [len(fields)]
        if self._ends_with_padding(fields, layout):
            allowed_counts = [len(fields) - 1, len(fields)]
        members = value.tolist() if isinstance(value, np.ndarray) else value
        if not isinstance(members, list | tuple) or len(members) not in allowed_counts:
            counts = " or ".join(map(str, allowed_counts))
            raise mismatch(f"{counts} members, or {layout['size']} bytes", value)
        data = bytearray(layout["size"])
        for (offset, field), member in zip(fields, members, strict=False):
            data[offset : offset + field["size"]] = self.pack(member, field)
        return bytes(data)

    def _fields(self, layout: Json) -> list[tuple[int, Json]]:
        """Return the offset and the layout of each member of a struct, array or vector."""
        if "struct" in layout:
            fields = self._structs[layout["struct"]]["fields"]
            return [(field["offset"], field["layout"]) for field in fields]
        return [
            (index * layout["element"]["size"], layout["element"])
            for index in range(layout.get("count", 0))
        ]

    def _ends_with_padding(self, fields: list[tuple[int, Json]], layout: Json) -> bool:
        """Return whether the last field of a struct may be padding that clang made explicit.

        Such padding is an array of bytes that is shorter than the struct's alignment.
        """
        alignment = math.gcd(layout["size"], self._argument["alignment"])
        if "struct" not in layout or not fields:
            return False
        _, last_field = fields[-1]
        return _is_byte_array(last_field) and last_field["size"] < alignment

    def _check_fields(self, dtype: np.dtype[Any], layout: Json) -> None:
        """Raise an error unless `dtype` has a matching scalar wherever `layout` has a scalar."""
        dtype_scalars = dict(scalar_fields(dtype))
        # A field of raw bytes, which NumPy calls void, matches anything.
        raw_ranges = [
            range(offset, offset + scalar.itemsize)
            for offset, scalar in dtype_scalars.items()
            if scalar.kind == "V"
        ]
        for offset, expected in self._scalars(layout, 0):
            actual = dtype_scalars.get(offset)
            if actual is not None and _scalar_matches(actual, expected):
                continue
            if any(offset in raw_range for raw_range in raw_ranges):
                continue
            expected_name = expected.get("type", "a pointer")
            actual_name = "nothing" if actual is None else actual
            raise KernelpassError(
                f"the struct has {expected_name} at byte {offset}, and this has {actual_name}"
            )

    def _scalars(self, layout: Json, offset: int) -> Iterator[tuple[int, Json]]:
        """Yield the offset and the layout of each scalar in `layout` whose type is certain.

        Unions are skipped, since the IR keeps only one of their members. Arrays of bytes are
        skipped too, since they may hold anything.
        """
        if layout["kind"] in ("integer", "float", "pointer"):
            yield offset, layout
        elif layout["kind"] != "union" and not _is_byte_array(layout):
            for field_offset, field in self._fields(layout):
                yield from self._scalars(field, offset + field_offset)


def _scalar_matches(dtype: np.dtype[Any], layout: Json) -> bool:
    """Return whether two scalar types have the same size, and both or neither are floats."""
    if dtype.itemsize != layout["size"]:
        return False
    return bool((dtype.kind == "f") == (layout["kind"] == "float"))


def _is_byte_array(layout: Json) -> bool:
    return bool(layout["kind"] == "array" and layout["element"].get("type") == "i8")


def integer_range(bits: int, signed: bool | None) -> tuple[int, int]:
    """Return the least and the greatest value of an integer type.

    `signed` is None if the module does not record the signedness. Both ranges are then accepted.
    """
    minimum = 0 if signed is False else -(1 << (bits - 1))
    maximum = (1 << (bits - 1)) - 1 if signed else (1 << bits) - 1
    return minimum, maximum


def _integer_bits(value: object, bits: int, signed: bool | None) -> int:
    """Check that an integer is in range, and return its two's complement bit pattern."""
    if not isinstance(value, numbers.Integral | np.bool_):
        raise mismatch("an integer", value)
    minimum, maximum = integer_range(bits, signed)
    if not minimum <= int(value) <= maximum:
        raise mismatch(f"an integer from {minimum} to {maximum}", value)
    return int(value) % (1 << bits)


def _pack_float(value: object, type_name: str) -> bytes:
    if not isinstance(value, numbers.Real | np.bool_):
        raise mismatch("a number", value)
    try:
        return struct.pack(FLOAT_FORMATS[type_name], float(value))
    except OverflowError:
        raise mismatch(f"a number that a {type_name} can hold", value) from None
