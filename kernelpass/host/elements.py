"""Check that the elements of a NumPy array have the type and layout that a kernel expects."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kernelpass.errors import KernelpassError

Array = NDArray[Any]

WIDEST_ALIGNMENT = 128  # This is the alignment of a `long16`.

_NUMPY_TYPES = {
    "char": "int8",
    "short": "int16",
    "int": "int32",
    "long": "int64",
    "uchar": "uint8",
    "ushort": "uint16",
    "uint": "uint32",
    "ulong": "uint64",
    "half": "float16",
    "float": "float32",
    "double": "float64",
}
# This matches a pointer to a scalar, an atomic or a vector, as `kernel_arg_base_type` spells it.
_POINTER_TYPE = re.compile(
    r"(?:_Atomic\(|atomic_)?(?P<unsigned>unsigned )?(?P<scalar>[a-z]+)\)?(?P<lanes>\d*)"
    r"(?: __attribute__\(\(ext_vector_type\((?P<attribute_lanes>\d+)\)\)\))?\*"
)


class Pointee(NamedTuple):
    """The scalar or vector type that a pointer argument points to. A scalar has one lane."""

    scalar: np.dtype[Any]
    lanes: int

    @staticmethod
    def of(base_type: str | None) -> Pointee | None:
        """Parse a pointer type such as `uint4*`. Return None unless it points to numbers."""
        match = _POINTER_TYPE.fullmatch(base_type or "")
        if not match:
            return None
        name = f"u{match['scalar']}" if match["unsigned"] else match["scalar"]
        if name not in _NUMPY_TYPES:
            return None
        lanes = int(match["lanes"] or match["attribute_lanes"] or 1)
        return Pointee(np.dtype(_NUMPY_TYPES[name]), lanes)

    @property
    def alignment(self) -> int:
        """Return the alignment, which is also the size. Three lanes are laid out like four."""
        lanes = 4 if self.lanes == 3 else self.lanes
        return self.scalar.itemsize * lanes


def element_type(base_type: str | None) -> np.dtype[Any] | None:
    """Return the NumPy type of the scalars that a pointer such as `float*` or `uint4*` points to.

    Return None for any other type, such as a pointer to a struct.
    """
    pointee = Pointee.of(base_type)
    return pointee.scalar if pointee else None


def mismatch(expected: str, value: object) -> KernelpassError:
    """Return the error for a user's `value` that is not what `expected` describes."""
    actual = f"an array of {value.dtype}" if isinstance(value, np.ndarray) else f"{value!r:.60}"
    return KernelpassError(f"expected {expected}, not {actual}")


def check_elements(array: Array, pointee: Pointee | None) -> None:
    """Raise an error unless a kernel can read `array` as consecutive values of type `pointee`.

    If `pointee` is None, the array only has to hold plain data in the machine's byte order.
    """
    fields = list(scalar_fields(array.dtype))
    if pointee is None:
        return
    scalar = pointee.scalar
    for _, field_type in fields:
        # All one-byte types are interchangeable.
        if field_type != scalar and not field_type.itemsize == scalar.itemsize == 1:
            raise mismatch(f"an array of {scalar}", array)
    if pointee.lanes == 3 and _lacks_fourth_lane(array, pointee):
        raise KernelpassError(
            "a vector of three takes the room of four, so the rows need four elements"
        )
    offsets = [offset for offset, _ in fields]
    dense_offsets = list(range(0, array.itemsize, scalar.itemsize))
    is_padded_vector = (
        pointee.lanes == 3 and array.itemsize == pointee.alignment and offsets == dense_offsets[:3]
    )
    if offsets != dense_offsets and not is_padded_vector:
        raise mismatch(f"an array of {scalar} without gaps", array)


def _lacks_fourth_lane(array: Array, pointee: Pointee) -> bool:
    """Return whether `array` seems to hold three-lane vectors without their padding."""
    if array.dtype.names:
        return array.itemsize % pointee.alignment != 0
    return array.shape[-1:] == (3,)


def scalar_fields(dtype: np.dtype[Any], offset: int = 0) -> Iterator[tuple[int, np.dtype[Any]]]:
    """Yield the offset and the type of each scalar in `dtype`, which itself starts at `offset`.

    Raise an error if `dtype` holds Python objects or is not in the machine's byte order.
    """
    if dtype.hasobject or not dtype.isnative:
        raise KernelpassError(f"expected numbers in the machine's byte order, not {dtype}")
    element = _repeated_element(dtype)
    if element is not None:
        for element_offset in range(0, dtype.itemsize, element.itemsize or 1):
            yield from scalar_fields(element, offset + element_offset)
    elif dtype.fields:
        for name in dtype.names or ():
            field_type, field_offset, *_ = dtype.fields[name]
            yield from scalar_fields(field_type, offset + field_offset)
    else:
        yield offset, dtype


def _repeated_element(dtype: np.dtype[Any]) -> np.dtype[Any] | None:
    """Return the element type of a subarray, a byte string or a complex number, or else None."""
    if dtype.shape:
        return dtype.base
    if dtype.kind == "S":
        return np.dtype("u1")
    if dtype.kind == "c":
        return np.dtype(f"f{dtype.itemsize // 2}")
    return None
