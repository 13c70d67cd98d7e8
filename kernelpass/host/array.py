"""Give a range of device memory a shape and an element type."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from kernelpass.errors import KernelpassError
from kernelpass.host.elements import WIDEST_ALIGNMENT, Array, check_elements, mismatch

if TYPE_CHECKING:
    from kernelpass.host.device import Device, Memory


class DeviceArray:
    """An array in C order that stays on a device. `device.array` and `device.empty` make one.

    The memory is freed when the array, its slices and the launches that use them are all gone.
    """

    __slots__ = (
        "__weakref__",
        "address",
        "address_bytes",
        "category",
        "device",
        "dtype",
        "memory",
        "shape",
    )

    def __init__(
        self, device: Device, memory: Memory, shape: tuple[int, ...], dtype: np.dtype[Any]
    ) -> None:
        self.device = device
        self.memory = memory
        self.address = memory.address
        self.shape = shape
        self.dtype = dtype
        # These two spare a launch its checks and its conversion.
        self.address_bytes = memory.address.to_bytes(8, "little")
        checked = (dtype, shape[-1:] == (3,), math.gcd(memory.address, WIDEST_ALIGNMENT))
        self.category = device.array_categories.setdefault(checked, object())

    @staticmethod
    def allocate(device: Device, shape: int | Sequence[int], dtype: DTypeLike) -> DeviceArray:
        """Allocate an array whose contents are undefined."""
        extents = tuple(shape) if isinstance(shape, Sequence) else (shape,)
        for extent in extents:
            if not isinstance(extent, numbers.Integral) or extent < 0:
                raise mismatch("a shape of integers, each 0 or more", shape)
        try:
            # NumPy moves the dimensions of a subarray type into the shape.
            template = np.empty(0, dtype)
        except (TypeError, ValueError, SyntaxError):
            raise mismatch("a NumPy type", dtype) from None
        check_elements(template, None)
        full_shape = (*map(int, extents), *template.shape[1:])
        size = math.prod(full_shape) * template.itemsize
        with device.error_context("cannot allocate the array"):
            memory = device.allocate(size)
        if not size:
            memory = memory.part(0, 0)
        return DeviceArray(device, memory, full_shape, template.dtype)

    @property
    def size(self) -> int:
        """Return the number of elements."""
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.memory.size

    def __repr__(self) -> str:
        return f"<DeviceArray of {self.dtype}, shape {self.shape}, at {self.address:#x}>"

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("an array with no dimensions has no length")
        return self.shape[0]

    def __bool__(self) -> bool:
        # Without this, `while changed:` would test the length, and never end.
        raise KernelpassError("a device array has no truth value; copy it to the host with .get()")

    def __array__(self, dtype: object = None, copy: object = None) -> Array:
        # Without this, NumPy would take the array for a sequence of objects.
        raise KernelpassError("a device array is no NumPy array; copy it to the host with .get()")

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a device array cannot be copied or pickled; use .get()")

    def get(self) -> Array:
        """Wait for the earlier launches, and return a copy of the elements."""
        values = np.empty(self.shape, self.dtype)
        if values.nbytes:
            # A loop may read a count after each launch, so plain numbers take a short cut.
            is_plain = self.dtype.kind in "iuf"
            try:
                self.memory.read(values if is_plain else values.reshape(-1).view(np.uint8))
            except (KernelpassError, self.device.driver_error) as error:
                raise self.device.error_in("cannot read the array", error) from None
        if self.device.wait_hooks:
            self.device.run_wait_hooks()
        return values

    def set(self, values: ArrayLike) -> None:
        """Overwrite the elements after the earlier launches. `values` is broadcast to the shape."""
        source = converted(values, self.shape, self.dtype, self)
        if source.nbytes:
            with self.device.error_context("cannot write the array"):
                self.memory.write(source.reshape(-1).view(np.uint8))

    def __getitem__(self, index: int | slice | tuple[int | slice, ...]) -> DeviceArray:
        """Return a view of contiguous elements, such as `a[2:5]`, `a[3]` or `a[1, 4:]`."""
        indices = index if isinstance(index, tuple) else (index,)
        if len(indices) > len(self.shape):
            raise _IndexError(f"{len(indices)} indices for the shape {self.shape}")
        first = 0
        shape: list[int] = []
        for axis, extent in enumerate(self.shape):
            item = indices[axis] if axis < len(indices) else slice(None)
            selected = _selected(item, extent)
            # After an axis of which several elements are selected, all others must be whole.
            has_gaps = math.prod(shape) > 1 and 0 < len(selected) < extent
            if has_gaps or (selected.step != 1 and len(selected) > 1):
                raise _IndexError(f"the elements at {index!r} are not contiguous")
            first = first * extent + selected.start
            if isinstance(item, slice):
                shape.append(len(selected))
        size = math.prod(shape) * self.dtype.itemsize
        offset = min(max(first, 0) * self.dtype.itemsize, self.nbytes)
        return DeviceArray(self.device, self.memory.part(offset, size), tuple(shape), self.dtype)


def converted(
    values: ArrayLike, shape: tuple[int, ...], dtype: np.dtype[Any], target: object
) -> Array:
    """Return `values` in the shape and type of `target`, if it has their kind and range."""
    has_shape = isinstance(values, np.ndarray) and values.shape == shape
    if has_shape and np.asarray(values).dtype == dtype:
        return np.ascontiguousarray(values)
    result = np.empty(shape, dtype)
    try:
        if not isinstance(values, np.ndarray | np.generic):
            np.copyto(result, _from_python(values, dtype))
        elif dtype.kind in "iu" and values.dtype.kind in "iu":
            if values.size:
                _check_range((values.min(), values.max()), dtype)
            np.copyto(result, values, "unsafe")
        else:
            np.copyto(result, values, "same_kind")
    except (TypeError, ValueError, OverflowError) as error:
        raise KernelpassError(f"the values do not fit {target!r}: {error}") from None
    return result


def _from_python(values: ArrayLike, dtype: np.dtype[Any]) -> Array:
    """Convert Python's numbers and lists. NumPy alone would take 1.5 for 1, and None for NaN."""
    if dtype.kind in "iufc":
        items = np.array(values, object).ravel().tolist()
        is_integer = dtype.kind in "iu"
        expected = (numbers.Integral if is_integer else numbers.Number, np.bool_)
        # One item of each type stands for the others, since a list may be long.
        for item in {type(item): item for item in items}.values():
            if not isinstance(item, expected):
                raise TypeError(f"{item!r:.60} is no {'integer' if is_integer else 'number'}")
        if is_integer and items:
            _check_range((min(items), max(items)), dtype)
    return np.array(values, dtype)


def _check_range(integers: Iterable[Any], dtype: np.dtype[Any]) -> None:
    limits = np.iinfo(dtype)
    allowed = range(limits.min, limits.max + 1)
    for integer in map(int, integers):
        if integer not in allowed:
            raise OverflowError(f"{integer} lies outside the range of {dtype}")


class _IndexError(KernelpassError, IndexError):
    """The error for a wrong index, which is an `IndexError` so that iteration ends."""


def _selected(item: object, extent: int) -> range:
    """Return the positions that an integer or a slice selects on an axis."""
    try:
        if isinstance(item, slice):
            return range(extent)[item]
        if isinstance(item, numbers.Integral) and not isinstance(item, bool):
            position = range(extent)[int(item)]
            return range(position, position + 1)
    except IndexError:
        raise _IndexError(f"the index {item} lies outside an axis of {extent}") from None
    except (TypeError, ValueError):
        pass
    raise _IndexError(f"expected an integer or a slice of integers, not {item!r:.60}")
