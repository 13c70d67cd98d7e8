"""Python values as the bytes of a by-value argument."""

from __future__ import annotations

import math
import numbers
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json
from kernelpass.host.elements import leaves, mismatch

_FLOATS = {"half": "<e", "float": "<f", "double": "<d"}


class Packer:
    def __init__(
        self, structs: Sequence[Json], address_of: Callable[[object], int], argument: Json
    ) -> None:
        self._structs, self._address_of, self._argument = structs, address_of, argument

    def pack(self, value: object, layout: Json) -> bytes:
        kind, size = layout["kind"], layout["size"]
        if kind == "pointer":
            return self._address_of(value).to_bytes(size, "little")
        if isinstance(value, np.ndarray) and (
            not value.ndim or (value.dtype.names and value.size == 1)
        ):
            value = value.flat[0]
        if kind == "integer":
            return _integer(value, int(layout["type"][1:]), self._argument["signed"]).to_bytes(
                size, "little"
            )
        if kind == "float" and layout["type"] in _FLOATS:
            return _real(value, layout["type"])
        if isinstance(value, np.void) and kind == "vector" and value.itemsize == size:
            value = value.tolist()[: layout["count"]]  # one of pyopencl.cltypes
        if isinstance(value, np.void) and value.itemsize == size:
            self._check_fields(value.dtype, layout)
            return value.tobytes()
        if isinstance(value, bytes | bytearray) and len(value) == size:
            return bytes(value)
        return self._members(value, layout)

    def _members(self, value: object, layout: Json) -> bytes:
        fields = self._fields(layout)
        unpadded = fields[:-1] if self._ends_with_padding(fields, layout) else fields
        members = value.tolist() if isinstance(value, np.ndarray) else value
        if not isinstance(members, list | tuple) or len(members) not in (
            len(fields),
            len(unpadded),
        ):
            counts = " or ".join(map(str, sorted({len(unpadded), len(fields)})))
            raise mismatch(f"{counts} members, or {layout['size']} bytes", value)
        data = bytearray(layout["size"])
        for (offset, field), member in zip(fields, members, strict=False):
            data[offset : offset + field["size"]] = self.pack(member, field)
        return bytes(data)

    def _fields(self, layout: Json) -> list[tuple[int, Json]]:
        if "struct" in layout:
            return [
                (each["offset"], each["layout"])
                for each in self._structs[layout["struct"]]["fields"]
            ]
        return [
            (index * layout["element"]["size"], layout["element"])
            for index in range(layout.get("count", 0))
        ]

    def _ends_with_padding(self, fields: list[tuple[int, Json]], whole: Json) -> bool:
        """Clang may spell it as an array of bytes, which is shorter than the alignment."""
        alignment = math.gcd(whole["size"], self._argument["alignment"])
        return "struct" in whole and any(
            _is_bytes(each) and each["size"] < alignment for _, each in fields[-1:]
        )

    def _check_fields(self, type_: np.dtype[Any], layout: Json) -> None:
        given = dict(leaves(type_))
        raw = [range(at, at + each.itemsize) for at, each in given.items() if each.kind == "V"]
        for offset, number in self._numbers(layout, 0):
            leaf = given.get(offset)
            fits = leaf is not None and (leaf.itemsize, leaf.kind == "f") == (
                number["size"],
                number["kind"] == "float",
            )
            if not (fits or any(offset in each for each in raw)):
                wanted, found = number.get("type", "a pointer"), "nothing" if leaf is None else leaf
                raise KernelpassError(
                    f"the struct has {wanted} at byte {offset}, and this has {found}"
                )

    def _numbers(self, layout: Json, offset: int) -> Iterator[tuple[int, Json]]:
        """The IR keeps only one member of a union, and an array of bytes may be anything."""
        if layout["kind"] in ("integer", "float", "pointer"):
            yield offset, layout
        elif layout["kind"] != "union" and not _is_bytes(layout):
            for start, field in self._fields(layout):
                yield from self._numbers(field, offset + start)


def _is_bytes(layout: Json) -> bool:
    return bool(layout["kind"] == "array" and layout["element"].get("type") == "i8")


def _integer(value: object, bits: int, signed: bool | None) -> int:
    """`signed` is None where the module does not say, and either range will do."""
    if not isinstance(value, numbers.Integral | np.bool_):
        raise mismatch("an integer", value)
    least, most = 0 if signed is False else -(1 << bits - 1), (1 << bits - bool(signed)) - 1
    if not least <= int(value) <= most:
        raise mismatch(f"an integer from {least} to {most}", value)
    return int(value) % (1 << bits)


def _real(value: object, type_: str) -> bytes:
    if not isinstance(value, numbers.Real | np.bool_):
        raise mismatch("a number", value)
    try:
        return struct.pack(_FLOATS[type_], float(value))
    except OverflowError:
        raise mismatch(f"a number that a {type_} can hold", value) from None
