"""Python values as the bytes of a by-value argument."""

from __future__ import annotations

import numbers
import struct
from collections.abc import Callable, Sequence

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json

_FLOATS = {"half": "<e", "float": "<f", "double": "<d"}


def mismatch(wanted: str, value: object) -> KernelpassError:
    shown = f"an array of {value.dtype}" if isinstance(value, np.ndarray) else f"{value!r:.60}"
    return KernelpassError(f"expected {wanted}, not {shown}")


class Packer:
    def __init__(self, structs: Sequence[Json], address_of: Callable[[object], int]) -> None:
        self._structs, self._address_of = structs, address_of

    def pack(self, value: object, layout: Json, signed: bool | None = None) -> bytes:
        """`signed` is None where the module does not say, and either range will do."""
        kind, size = layout["kind"], layout["size"]
        if kind == "integer":
            return _integer(value, int(layout["type"][1:]), signed).to_bytes(size, "little")
        if kind == "float" and layout["type"] in _FLOATS:
            return _real(value, layout["type"])
        if kind == "pointer":
            return self._address_of(value).to_bytes(size, "little")
        if isinstance(value, np.ndarray) and value.dtype.names and value.size == 1:
            value = value.flat[0]
        if isinstance(value, np.void) and kind == "vector" and value.itemsize == size:
            value = value.tolist()[: layout["count"]]  # one of pyopencl.cltypes
        if (
            isinstance(value, np.void | bytes | bytearray)
            and len(data := value.tobytes() if isinstance(value, np.void) else bytes(value)) == size
        ):
            return data
        return self._members(value, layout, signed)

    def _members(self, value: object, layout: Json, signed: bool | None) -> bytes:
        fields = []
        if "struct" in layout:
            fields = [
                (each["offset"], each["layout"])
                for each in self._structs[layout["struct"]]["fields"]
            ]
        elif element := layout.get("element"):
            fields = [(index * element["size"], element) for index in range(layout["count"])]
        listed = value.tolist() if isinstance(value, np.ndarray) else value
        members = listed if isinstance(listed, list | tuple) else None
        if members is not None and len(members) < len(fields) and "struct" in layout:
            fields = [each for each in fields if not _may_be_padding(each[1])]
        if members is None or len(members) != len(fields):
            raise mismatch(f"{len(fields)} members, or {layout['size']} bytes", value)
        data = bytearray(layout["size"])
        for (offset, field), member in zip(fields, members, strict=True):
            data[offset : offset + field["size"]] = self.pack(member, field, signed)
        return bytes(data)


def _may_be_padding(layout: Json) -> bool:
    return bool(layout["kind"] == "array" and layout["element"].get("type") == "i8")


def _integer(value: object, bits: int, signed: bool | None) -> int:
    if not isinstance(value, numbers.Integral | np.bool_):
        raise mismatch("an integer", value)
    least, most = 0 if signed is False else -(1 << bits - 1), (1 << bits - bool(signed)) - 1
    if not least <= int(value) <= most:
        raise mismatch(f"an integer from {least} to {most}", value)
    return int(value) % (1 << bits)


def _real(value: object, type_: str) -> bytes:
    if not isinstance(value, numbers.Real):
        raise mismatch("a number", value)
    try:
        return struct.pack(_FLOATS[type_], float(value))
    except OverflowError:
        raise mismatch(f"a number that a {type_} can hold", value) from None
