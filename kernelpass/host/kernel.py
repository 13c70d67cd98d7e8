"""Check all arguments of a launch, and only then launch."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.copies import Copies
from kernelpass.host.device import Device, DeviceKernel, Json, LocalMemory, Memory, Sizes
from kernelpass.host.elements import Pointee, check_elements, mismatch
from kernelpass.host.values import Packer

Size = int | Sequence[int]


class Kernel:
    """A kernel of a `Program`. Calling it launches it, and returns when the results are there."""

    def __init__(
        self,
        device: Device,
        built: DeviceKernel,
        abi: Json,
        structs: Sequence[Json],
        globals_block: Memory,
    ) -> None:
        self._device = device
        self._built = built
        self._abi = abi
        self._structs = structs
        self._globals_block = globals_block
        self._arguments = [
            argument
            for argument in abi["arguments"]
            if argument["position"] != abi.get("globals_argument")
        ]

    def __repr__(self) -> str:
        listed = (
            f"{argument['type'] or argument['kind']} {argument['name'] or ''}".strip()
            for argument in self._arguments
        )
        return f"{self._abi['name']}({', '.join(listed)})"

    def __call__(
        self,
        global_size: Size,
        local_size: Size | None,
        *values: object,
        uses: Iterable[object] = (),
    ) -> None:
        """Launch the kernel. `uses` are the allocations that it reaches by pointers it loads."""
        device, name = self._device, self._abi["name"]
        launch = _Launch(device, self._structs)
        globals_block = self._globals_block.as_argument()
        with device.reporting(name):
            if len(values) != len(self._arguments):
                raise KernelpassError(f"{len(values)} arguments after the two sizes, for {self!r}")
            sizes = self._checked_sizes(global_size, local_size)
            is_list = isinstance(uses, Iterable) and not device.is_memory(uses)
            for memory in (globals_block, *(uses if is_list else [uses])):
                launch.address_of(memory)
        checked = {self._abi.get("globals_argument"): globals_block}
        for argument, value in zip(self._arguments, values, strict=True):
            with device.reporting(f"{name}, argument {argument['name'] or argument['position']}"):
                checked[argument["position"]] = launch.checked_value(argument, value)
        with device.reporting(name):
            self._check_local_memory(checked.values())
            launch.copies.copy_in()
            passed = [
                launch.passed_value(argument, checked[argument["position"]])
                for argument in self._abi["arguments"]
            ]
            self._built.launch(sizes, passed, launch.addresses)
            launch.copies.copy_back()

    def _check_local_memory(self, values: Iterable[object]) -> None:
        needed = sum(value.size for value in values if isinstance(value, LocalMemory))
        available = self._device.local_memory_size
        if needed > available:
            raise KernelpassError(f"{needed} bytes of local memory, and the device has {available}")

    def _checked_sizes(self, given_global: object, given_local: object) -> Sizes:
        global_size, work_group = _as_size(given_global, 0), self._abi["work_group"]
        local_size = None if given_local is None else _as_size(given_local, 1)
        if local_size and len(local_size) != len(global_size):
            raise KernelpassError(
                f"the sizes {global_size} and {local_size} differ in their dimensions"
            )
        if required := work_group["required_size"]:
            required = (*required, 1, 1)[:3]
            local_size = local_size or required[: len(global_size)]
            if (*local_size, 1, 1)[:3] != required:
                raise mismatch(f"the local size {required}", local_size)
        if local_size and work_group["uniform"]:
            for items, per_group in zip(global_size, local_size, strict=True):
                if items % per_group:
                    raise KernelpassError(
                        f"the global size {global_size} is no multiple"
                        f" of the local size {local_size}"
                    )
        return Sizes(global_size, local_size)


class _Launch:
    """The arrays that one launch copies, and the addresses that it may reach."""

    def __init__(self, device: Device, structs: Sequence[Json]) -> None:
        self._device = device
        self._structs = structs
        self.copies = Copies(device)
        self.addresses: list[int] = []

    def address_of(self, value: object) -> int:
        """Return the address of the device's memory, and note it. That of None is zero."""
        if value is None:
            return 0
        self.addresses.append(self._device.address_of(value))
        return self.addresses[-1]

    def checked_value(self, argument: Json, value: object) -> object:
        """Check the user's value for an argument. Return it, or the bytes or size that it means."""
        if argument["kind"] in ("scalar", "struct"):
            return Packer(self._structs, self.address_of, argument).pack(value, argument["layout"])
        if argument["kind"] == "local":
            size = self._device.local_size_of(value)
            if not (isinstance(size, numbers.Integral) and 0 < int(size) < 1 << 63):
                raise mismatch("a size of local memory in bytes", size)
            return LocalMemory(int(size))
        if self._device.accepts_object(argument, value):
            return value
        return self._checked_buffer(argument, value)

    def _checked_buffer(self, argument: Json, value: object) -> object:
        pointee = Pointee.of(argument["base_type"])
        if value is None or self._device.is_memory(value):
            array = self._device.array_behind(value)
            if array is not None and array.dtype != np.uint8:  # Bytes pass for any type.
                check_elements(array, pointee)
            # A typedef may have a smaller alignment than its base type.
            declared = Pointee.of(argument["type"])
            if self.address_of(value) % (declared.alignment if declared else 1):
                raise KernelpassError(f"the address is not aligned for a {argument['type']}")
            return value
        if not isinstance(value, np.ndarray):
            raise mismatch("a NumPy array, shared virtual memory or None", value)
        array = np.asarray(value)
        check_elements(array, pointee)
        is_const = "const" in argument["qualifiers"] or argument["space"] == "constant"
        self.copies.add(array, not is_const, pointee.alignment if pointee else None)
        return array

    def passed_value(self, argument: Json, value: object) -> object:
        """Return what the driver gets for a checked value, once the arrays are copied in."""
        if copy := self.copies.copy_of(value):
            value = copy.as_argument()
        if argument["kind"] == "address":
            return self.address_of(value).to_bytes(8, "little")
        return value


def _as_size(given: object, least: int) -> tuple[int, ...]:
    given = given.tolist() if isinstance(given, np.ndarray) else given
    parts: Sequence[Any] = given if isinstance(given, Sequence) else [given]
    if not 1 <= len(parts) <= 3 or not all(
        isinstance(part, numbers.Integral) and least <= int(part) < 1 << 63 for part in parts
    ):
        raise mismatch(f"a size of one to three integers, each {least} or more", given)
    return tuple(map(int, parts))
