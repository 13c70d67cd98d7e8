"""Convert a user's value for one parameter of a kernel to what the driver takes.

Each parameter has a converter, which has read the ABI JSON once. Those for numbers test first for
the plain types that a loop of launches passes.
"""

from __future__ import annotations

import numbers
import struct
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.array import DeviceArray
from kernelpass.host.copies import Copies
from kernelpass.host.device import Device, DeviceObject, Json, LocalMemory, UsedMemory
from kernelpass.host.elements import Array, Pointee, check_elements, mismatch
from kernelpass.host.values import FLOAT_FORMATS, Packer, integer_range

_PLAIN_INTEGERS = {int, *(np.dtype(code).type for code in "bBhHiIlLqQ")}
_PLAIN_NUMBERS = {float, np.float32, np.float64, int}


class Launch(UsedMemory):
    """What the converters of one launch collect."""

    copies: Copies | None = None

    def address_of(self, device: Device, value: object) -> int:
        """Return the address of device memory, and record its use. Return 0 for None."""
        if value is None:
            return 0
        if isinstance(value, DeviceArray):
            if value.device is not device:
                raise KernelpassError("the array belongs to another device")
            address = value.address
        elif memory := device.native_memory(value):
            address, _ = memory
            self.native.append(value)
        else:
            raise mismatch(f"{device.memory_names} or None", value)
        self.addresses.append(address)
        return address


Converter = Callable[[Any, Launch], object]


def converter_for(device: Device, structs: Sequence[Json], argument: Json) -> Converter:
    """Return the function that checks a value, and converts it for `DeviceKernel.enqueue`.

    The exception is a NumPy array, which stays as it is until `Launch.copies` has copied it.
    """
    if argument["kind"] == "local":
        return _Local(device, argument).convert
    if argument["kind"] not in ("scalar", "struct"):
        return _Buffer(device, argument).convert
    by_value, layout = _ByValue(device, structs, argument), argument["layout"]
    if layout["kind"] == "integer":
        return _integer_converter(argument, by_value.convert)
    if layout["kind"] == "float" and layout["type"] in FLOAT_FORMATS:
        return _float_converter(argument, by_value.convert)
    return by_value.convert


def _integer_converter(argument: Json, convert_other: Converter) -> Converter:
    size, bits = argument["layout"]["size"], int(argument["layout"]["type"].removeprefix("i"))
    minimum, maximum = integer_range(bits, argument["signed"])
    mask = (1 << bits) - 1

    def convert(value: Any, launch: Launch) -> object:
        if type(value) in _PLAIN_INTEGERS and minimum <= (number := int(value)) <= maximum:
            return (number & mask).to_bytes(size, "little")
        return convert_other(value, launch)

    return convert


def _float_converter(argument: Json, convert_other: Converter) -> Converter:
    pack = struct.Struct(FLOAT_FORMATS[argument["layout"]["type"]]).pack

    def convert(value: Any, launch: Launch) -> object:
        if type(value) in _PLAIN_NUMBERS:
            try:
                return pack(float(value))
            except OverflowError:
                pass  # The general converter words the error.
        return convert_other(value, launch)

    return convert


class _Parameter:
    def __init__(self, device: Device, argument: Json) -> None:
        self._device = device
        self._argument = argument

    def _value_of_object(self, value: DeviceObject) -> object:
        if value.device is not self._device:
            raise KernelpassError(f"{value!r:.60} belongs to another device")
        return value.value_for(self._argument)


class _ByValue(_Parameter):
    """A number, a vector or a struct."""

    def __init__(self, device: Device, structs: Sequence[Json], argument: Json) -> None:
        super().__init__(device, argument)
        self._structs = structs

    def convert(self, value: object, launch: Launch) -> object:
        if isinstance(value, DeviceObject):
            return self._value_of_object(value)

        def address_of(member: object) -> int:
            return launch.address_of(self._device, member)

        packer = Packer(self._structs, address_of, self._argument)
        return packer.pack(value, self._argument["layout"])


class _Local(_Parameter):
    """A pointer to local memory, whose value is a size."""

    def convert(self, value: object, _launch: Launch) -> object:
        size = value if type(value) is int else self._device.local_size_of(value)
        if not (isinstance(size, int | numbers.Integral) and 0 < int(size) < 1 << 63):
            raise mismatch("a size of local memory in bytes", size)
        return LocalMemory(int(size))


class _Buffer(_Parameter):
    """A pointer to global or constant memory, or an object of the API such as an image."""

    def __init__(self, device: Device, argument: Json) -> None:
        super().__init__(device, argument)
        self._is_address = argument["kind"] == "address"
        self._pointee = Pointee.of(argument["base_type"])
        # A typedef may have a smaller alignment than its base type.
        declared_pointee = Pointee.of(argument["type"])
        self._alignment = declared_pointee.alignment if declared_pointee else 1
        self._is_const = "const" in argument["qualifiers"] or argument["space"] == "constant"
        # These element types have passed the check. Plain bytes are accepted for any type.
        self._accepted_types: set[np.dtype[Any]] = {np.dtype(np.uint8)}

    def convert(self, value: Any, launch: Launch) -> object:
        device = self._device
        if isinstance(value, DeviceObject):
            return self._value_of_object(value)
        if not self._is_address and device.accepts_object(self._argument, value):
            return value
        if value is None or isinstance(value, DeviceArray):
            address, elements = launch.address_of(device, value), value
        elif memory := device.native_memory(value):
            address, elements = memory
            launch.addresses.append(address)
            launch.native.append(value)
        elif isinstance(value, np.ndarray):
            return self._register_copy(np.asarray(value), launch)
        else:
            raise mismatch(f"a NumPy array, {device.memory_names} or None", value)
        if elements is not None and elements.dtype not in self._accepted_types:
            self._check_elements(elements.dtype, elements.shape)
        if address % self._alignment:
            raise KernelpassError(f"the address is not aligned for a {self._argument['type']}")
        return driver_pointer(device, self._is_address, address)

    def _check_elements(self, dtype: np.dtype[Any], shape: tuple[int, ...]) -> None:
        check_elements(np.empty((0, *shape[-1:]), dtype), self._pointee)
        # For vectors of three lanes, the check depends on the shape too.
        if not (self._pointee and self._pointee.lanes == 3):
            self._accepted_types.add(dtype)

    def _register_copy(self, array: Array, launch: Launch) -> Array:
        check_elements(array, self._pointee)
        launch.copies = launch.copies or Copies(self._device)
        alignment = self._pointee.alignment if self._pointee else None
        launch.copies.add(array, not self._is_const, alignment)
        return array


def driver_pointer(device: Device, is_address: bool, address: int) -> object:
    """Return what the driver takes for an address, or for an argument that is still a pointer."""
    return address.to_bytes(8, "little") if is_address else device.pointer_to(address)
