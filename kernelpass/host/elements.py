"""Whether NumPy's data is laid out as a kernel expects it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kernelpass.errors import KernelpassError

Array = NDArray[Any]

WIDEST_ALIGNMENT = 128  # This is the alignment of a `long16`.

_NUMBERS = {
    **{"char": "int8", "short": "int16", "int": "int32", "long": "int64"},
    **{"uchar": "uint8", "ushort": "uint16", "uint": "uint32", "ulong": "uint64"},
    **{"half": "float16", "float": "float32", "double": "float64"},
}
_POINTER = re.compile(
    r"(?:_Atomic\(|atomic_)?(unsigned )?([a-z]+)\)?(\d*)"
    r"(?: __attribute__\(\(ext_vector_type\((\d+)\)\)\))?\*"
)


class Pointee(NamedTuple):
    number: np.dtype[Any]
    lanes: int

    @staticmethod
    def of(base_type: str | None) -> Pointee | None:
        found = _POINTER.fullmatch(base_type or "")
        number = found and _NUMBERS.get("u" * bool(found[1]) + found[2])
        return (
            Pointee(np.dtype(number), int(found[3] or found[4] or 1)) if found and number else None
        )

    @property
    def alignment(self) -> int:
        return self.number.itemsize * (self.lanes + (self.lanes == 3))


def element_type(base_type: str | None) -> np.dtype[Any] | None:
    """The numbers behind a pointer such as `float*` or `uint4*`; None for anything else."""
    pointee = Pointee.of(base_type)
    return pointee.number if pointee else None


def mismatch(wanted: str, value: object) -> KernelpassError:
    shown = f"an array of {value.dtype}" if isinstance(value, np.ndarray) else f"{value!r:.60}"
    return KernelpassError(f"expected {wanted}, not {shown}")


def check_elements(array: Array, pointee: Pointee | None) -> None:
    found, size = list(leaves(array.dtype)), array.itemsize
    if pointee is None:
        return
    number = pointee.number
    if any(leaf != number and not leaf.itemsize == number.itemsize == 1 for _, leaf in found):
        raise mismatch(f"an array of {number}", array)
    is_short = size % pointee.alignment if array.dtype.names else array.shape[-1:] == (3,)
    if pointee.lanes == 3 and is_short:
        raise KernelpassError(
            "a vector of three takes the room of four, so the rows need four elements"
        )
    offsets, dense = [offset for offset, _ in found], list(range(0, size, number.itemsize))
    is_padded_vector = pointee.lanes == 3 and size == pointee.alignment and offsets == dense[:3]
    if offsets != dense and not is_padded_vector:
        raise mismatch(f"an array of {number} without gaps", array)


def leaves(type_: np.dtype[Any], offset: int = 0) -> Iterator[tuple[int, np.dtype[Any]]]:
    """Each number in it, after its offset."""
    if type_.hasobject or not type_.isnative:
        raise KernelpassError(f"expected numbers in the machine's byte order, not {type_}")
    if type_.shape or type_.kind in "cS":
        part = (
            type_.base
            if type_.shape
            else np.dtype("u1" if type_.kind == "S" else f"f{type_.itemsize // 2}")
        )
        for start in range(0, type_.itemsize, part.itemsize or 1):
            yield from leaves(part, offset + start)
    elif type_.fields:
        for member, start, *_ in map(type_.fields.__getitem__, type_.names or ()):
            yield from leaves(member, offset + start)
    else:
        yield offset, type_
