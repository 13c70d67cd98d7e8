"""Launch a kernel, after checking its work sizes and all its arguments."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.array import DeviceArray
from kernelpass.host.copies import Copies
from kernelpass.host.device import (
    Device,
    DeviceKernel,
    DeviceObject,
    Json,
    LocalMemory,
    Memory,
    Sizes,
)
from kernelpass.host.elements import Pointee, check_elements, mismatch
from kernelpass.host.values import Packer

Size = int | Sequence[int]


class Kernel:
    """A kernel of a `Program`. A call launches the kernel and waits for its results."""

    def __init__(
        self,
        device: Device,
        device_kernel: DeviceKernel,
        abi: Json,
        structs: Sequence[Json],
        globals_block: Memory,
    ) -> None:
        self._device = device
        self._device_kernel = device_kernel
        self._abi = abi
        self._structs = structs
        self._globals_block = globals_block
        # The user passes every argument except the address of the block of globals.
        self._arguments = [
            argument
            for argument in abi["arguments"]
            if argument["position"] != abi.get("globals_argument")
        ]

    def __repr__(self) -> str:
        parameters = (
            f"{argument['type'] or argument['kind']} {argument['name'] or ''}".strip()
            for argument in self._arguments
        )
        return f"{self._abi['name']}({', '.join(parameters)})"

    def __call__(
        self,
        global_size: Size,
        local_size: Size | None,
        *values: object,
        uses: Iterable[object] = (),
        global_offset: Size | None = None,
    ) -> None:
        """Launch the kernel with the arguments `values`, and wait until it has finished.

        A size is one to three integers. If `local_size` is None, it is the kernel's required size
        or the device's choice. `uses` lists the allocations that the kernel accesses only through
        pointers that it loads from memory. `global_offset` is the global id of the first work-item.
        """
        self._device_kernel.compile()
        device = self._device
        name = self._abi["name"]
        launch = _Launch(device, self._structs)
        globals_block = self._globals_block.as_argument()
        with device.error_context(name):
            if len(values) != len(self._arguments):
                raise KernelpassError(f"{len(values)} arguments after the two sizes, for {self!r}")
            sizes = self._checked_sizes(global_size, local_size, global_offset)
            # `uses` may be a single allocation, which is iterable too if it is an array.
            is_collection = isinstance(uses, Iterable) and not device.is_memory(uses)
            allocations = uses if is_collection else [uses]
            for memory in (globals_block, *allocations):
                launch.record_address(memory)
        by_position = {self._abi.get("globals_argument"): globals_block}
        for argument, value in zip(self._arguments, values, strict=True):
            position = argument["position"]
            with device.error_context(f"{name}, argument {argument['name'] or position}"):
                by_position[position] = launch.checked_value(argument, value)
        with device.error_context(name):
            self._check_local_memory(by_position.values())
            launch.copies.copy_in()
            driver_values = [
                launch.driver_value(argument, by_position[argument["position"]])
                for argument in self._abi["arguments"]
            ]
            self._device_kernel.launch(sizes, driver_values, launch.addresses)
            launch.copies.copy_back()
        if self._device_kernel.wait_hook:
            device.wait_hooks[self._device_kernel.wait_hook] = None
        device.run_wait_hooks()

    def _check_local_memory(self, values: Iterable[object]) -> None:
        needed = sum(value.size for value in values if isinstance(value, LocalMemory))
        available = self._device.local_memory_size
        if needed > available:
            raise KernelpassError(f"{needed} bytes of local memory, and the device has {available}")

    def _checked_sizes(
        self, global_value: object, local_value: object, offset_value: object
    ) -> Sizes:
        """Convert the user's work sizes, and check them against the kernel's requirements."""
        work_group = self._abi["work_group"]
        global_size = _as_size(global_value, minimum=0)
        local_size = None if local_value is None else _as_size(local_value, minimum=1)
        if local_size and len(local_size) != len(global_size):
            raise KernelpassError(
                f"the sizes {global_size} and {local_size} differ in their dimensions"
            )
        offset = None if offset_value is None else _as_size(offset_value, minimum=0)
        if offset and len(offset) != len(global_size):
            raise KernelpassError(
                f"the size {global_size} and the offset {offset} differ in their dimensions"
            )
        if required := work_group["required_size"]:
            required = _in_three_dimensions(required)
            local_size = local_size or required[: len(global_size)]
            if _in_three_dimensions(local_size) != required:
                raise mismatch(f"the local size {required}", local_size)
        if local_size and work_group["uniform"]:
            for items, per_group in zip(global_size, local_size, strict=True):
                if items % per_group:
                    raise KernelpassError(
                        f"the global size {global_size} is not a multiple"
                        f" of the local size {local_size}"
                    )
        return Sizes(global_size, local_size, offset)


class _Launch:
    """The state of one launch: the arrays to copy, and the addresses that the kernel may access."""

    def __init__(self, device: Device, structs: Sequence[Json]) -> None:
        self._device = device
        self._structs = structs
        self.copies = Copies(device)
        self.addresses: list[int] = []

    def record_address(self, value: object) -> int:
        """Return the address of device memory, and add it to `addresses`. Return 0 for None."""
        if value is None:
            return 0
        if isinstance(value, DeviceArray):
            if value.device is not self._device:
                raise KernelpassError("the array belongs to another device")
            value = value.memory.as_argument()
        self.addresses.append(self._device.address_of(value))
        return self.addresses[-1]

    def checked_value(self, argument: Json, value: object) -> object:
        """Check the user's value for an argument, and return it in the form for `driver_value`."""
        if isinstance(value, DeviceObject):
            return value.value_for(argument)
        if argument["kind"] in ("scalar", "struct"):
            packer = Packer(self._structs, self.record_address, argument)
            return packer.pack(value, argument["layout"])
        if argument["kind"] == "local":
            size = self._device.local_size_of(value)
            if not (isinstance(size, numbers.Integral) and 0 < int(size) < 1 << 63):
                raise mismatch("a size of local memory in bytes", size)
            return LocalMemory(int(size))
        if self._device.accepts_object(argument, value):
            return value
        return self._checked_buffer(argument, value)

    def _checked_buffer(self, argument: Json, value: object) -> object:
        """Check device memory, None or a NumPy array. Register an array to be copied."""
        pointee = Pointee.of(argument["base_type"])
        if isinstance(value, DeviceArray):
            self.record_address(value)
            return value.memory.as_argument()
        if value is None or self._device.is_memory(value):
            array = self._device.as_array(value)
            if array is not None and array.dtype != np.uint8:  # Bytes are accepted for any type.
                check_elements(array, pointee)
            # A typedef may have a smaller alignment than its base type.
            declared_pointee = Pointee.of(argument["type"])
            alignment = declared_pointee.alignment if declared_pointee else 1
            if self.record_address(value) % alignment:
                raise KernelpassError(f"the address is not aligned for a {argument['type']}")
            return value
        if not isinstance(value, np.ndarray):
            raise mismatch(f"a NumPy array, {self._device.memory_name} or None", value)
        array = np.asarray(value)
        check_elements(array, pointee)
        is_const = "const" in argument["qualifiers"] or argument["space"] == "constant"
        self.copies.add(array, not is_const, pointee.alignment if pointee else None)
        return array

    def driver_value(self, argument: Json, value: object) -> object:
        """Convert a checked value to what the driver takes. The arrays must be copied in first."""
        if copy := self.copies.copy_of(value):
            value = copy.as_argument()
        if argument["kind"] == "address" and not isinstance(value, bytes):
            return self.record_address(value).to_bytes(8, "little")
        return value


def _as_size(value: object, minimum: int) -> tuple[int, ...]:
    """Convert a user's work size to a tuple of one to three extents, each at least `minimum`."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    extents: Sequence[Any] = value if isinstance(value, Sequence) else [value]
    if not 1 <= len(extents) <= 3 or not all(
        isinstance(extent, numbers.Integral) and minimum <= int(extent) < 1 << 63
        for extent in extents
    ):
        raise mismatch(f"a size of one to three integers, each {minimum} or more", value)
    return tuple(map(int, extents))


def _in_three_dimensions(size: Sequence[int]) -> tuple[int, ...]:
    """Pad a work size with ones."""
    return (*size, 1, 1)[:3]
