"""Launch a kernel, after checking its work sizes and all its arguments."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from kernelpass.errors import KernelpassError, suggestion
from kernelpass.host.array import DeviceArray
from kernelpass.host.device import Device, DeviceKernel, Json, LocalMemory, Memory
from kernelpass.host.event import Event
from kernelpass.host.names import argument_name
from kernelpass.host.parameters import Launch, converter_for, driver_pointer
from kernelpass.host.sizes import checked_sizes

Size = int | Sequence[int]

_MAX_CACHED_PLANS = 1024


class Kernel:
    """A kernel of a `Program`. A call launches it and waits, and `enqueue` only launches it."""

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
        self._name: str = abi["name"]
        self._globals_block = globals_block
        # The user passes every argument except the address of the block of globals.
        self._globals_position: int | None = abi.get("globals_argument")
        self._arguments = [
            {**argument, "name": argument_name(argument["name"])}
            for argument in abi["arguments"]
            if argument["position"] != self._globals_position
        ]
        self._argument_names = [argument["name"] for argument in self._arguments]
        self._converters = [
            converter_for(device, structs, argument) for argument in self._arguments
        ]
        # For each argument, these are the categories of device arrays that have passed the checks.
        self._accepted: list[set[object]] = [set() for _ in self._arguments]
        self._has_local_arguments = any(argument["kind"] == "local" for argument in self._arguments)
        # This maps the sizes of a launch, as the user wrote them, to `DeviceKernel.plan`'s result.
        self._plans: dict[object, object] = {}

    def __repr__(self) -> str:
        parameters = (
            f"{argument['type'] or argument['kind']} {argument['name'] or ''}".strip()
            for argument in self._arguments
        )
        return f"{self._name}({', '.join(parameters)})"

    def __call__(
        self,
        /,
        global_size: Size,
        local_size: Size | None,
        *values: object,
        uses: Iterable[object] = (),
        global_offset: Size | None = None,
        **named: object,
    ) -> None:
        """Launch the kernel with the arguments `values` and `named`, and wait for it.

        A size is one to three integers. If `local_size` is None, it is the kernel's required size
        or the device's choice. `uses` lists the allocations that the kernel accesses only through
        pointers that it loads from memory. `global_offset` is the global id of the first work-item.
        """
        self._launch(global_size, local_size, global_offset, values, named, uses, False).wait()

    def enqueue(
        self,
        /,
        global_size: Size,
        local_size: Size | None,
        *values: object,
        uses: Iterable[object] = (),
        global_offset: Size | None = None,
        **named: object,
    ) -> Event:
        """Launch the kernel as a call does, and return an event without waiting.

        It does wait if the kernel may write to a NumPy array, which must then be copied back.
        """
        return self._launch(global_size, local_size, global_offset, values, named, uses, True)

    def _launch(
        self,
        global_size: object,
        local_size: object,
        global_offset: object,
        values: Sequence[object],
        named: Mapping[str, object],
        uses: object,
        is_timed: bool,
    ) -> Event:
        device, device_kernel = self._device, self._device_kernel
        # The types are in the key because 4.0 is equal to 4, and is not a size.
        key = (global_size, local_size, global_offset, type(global_size), type(local_size))
        try:
            plan = self._plans[key]
        except (KeyError, TypeError):
            plan = None
        if plan is None:
            plan = self._make_plan(key, global_size, local_size, global_offset)
        if named or len(values) != len(self._converters):
            values = self._in_order(values, named)

        launch = Launch()
        launch.addresses = addresses = [self._globals_block.address]
        launch.native = []
        driver_values: list[object] = []
        try:
            for index, value in enumerate(values):
                if type(value) is not DeviceArray:
                    driver_values.append(self._converters[index](value, launch))
                elif value.category in self._accepted[index]:
                    addresses.append(value.address)
                    driver_values.append(value.address_bytes)
                else:
                    driver_values.append(self._converters[index](value, launch))
                    if self._arguments[index]["kind"] == "address":
                        self._accepted[index].add(value.category)
        except (KernelpassError, device.driver_error) as error:
            argument = self._arguments[len(driver_values)]
            context = f"{self._name}, argument {argument['name'] or argument['position']}"
            raise device.error_in(context, error) from None

        try:
            if type(uses) is not tuple or uses:
                uses = self._record_uses(uses, launch)
            if self._has_local_arguments:
                self._check_local_memory(driver_values)
            if launch.copies:
                self._copy_in(driver_values, launch)
            if self._globals_position is not None:
                address = self._globals_block.address.to_bytes(8, "little")
                driver_values.insert(self._globals_position, address)
            queued = device_kernel.enqueue(plan, driver_values, launch, is_timed)
            if device_kernel.wait_hook:
                device.wait_hooks[device_kernel.wait_hook] = None
            if launch.copies:
                launch.copies.copy_back()
        except (KernelpassError, device.driver_error) as error:
            raise device.error_in(self._name, error) from None
        return Event(device, self._name, queued)

    def _make_plan(
        self, key: object, global_size: object, local_size: object, global_offset: object
    ) -> object:
        self._device_kernel.compile()
        with self._device.error_context(self._name):
            sizes = checked_sizes(self._abi["work_group"], global_size, local_size, global_offset)
            self._check_local_memory(())
            plan = self._device_kernel.plan(sizes)
        if len(self._plans) == _MAX_CACHED_PLANS:
            self._plans.clear()
        with suppress(TypeError):  # A list or an array may change, so it cannot be a key.
            self._plans[key] = plan
        return plan

    def _in_order(self, values: Sequence[object], named: Mapping[str, object]) -> list[object]:
        """Return all arguments by position."""
        missing_names = self._argument_names[len(values) :]
        for name in named:
            if name not in missing_names:
                raise KernelpassError(f"{self._name}: {self._reason_against_name(name)}")
        count = len(values) + len(named)
        if count != len(self._arguments):
            raise KernelpassError(
                f"{self._name}: {count} arguments after the two sizes, for {self!r}"
            )
        return [*values, *[named[name] for name in missing_names]]

    def _reason_against_name(self, name: str) -> str:
        known = [known for known in self._argument_names if known]
        if name in known:
            return f"the argument '{name}' is given twice"
        if self._arguments and not known:
            return (
                f"the module has no names of arguments, such as '{name}'; pass them by position,"
                " or compile with -cl-kernel-arg-info or -fno-discard-value-names"
            )
        return f"there is no argument '{name}'{suggestion(name, known)}"

    def _record_uses(self, uses: object, launch: Launch) -> list[object]:
        """Return the allocations, of which an iterator may have had the only references."""
        # `uses` may be a single allocation, which is iterable too if it is an array.
        is_memory = isinstance(uses, DeviceArray) or self._device.native_memory(uses)
        allocations = list(uses) if isinstance(uses, Iterable) and not is_memory else [uses]
        for memory in allocations:
            launch.address_of(self._device, memory)
        return allocations

    def _check_local_memory(self, values: Iterable[object]) -> None:
        needed = sum([value.size for value in values if type(value) is LocalMemory])
        needed += self._device_kernel.local_variables_size
        available = self._device.local_memory_size
        if needed > available:
            raise KernelpassError(f"{needed} bytes of local memory, and the device has {available}")

    def _copy_in(self, driver_values: list[object], launch: Launch) -> None:
        """Copy the NumPy arrays to the device, and replace each with its copy."""
        assert launch.copies
        launch.copies.copy_in()
        for index, argument in enumerate(self._arguments):
            if copy := launch.copies.copy_of(driver_values[index]):
                launch.addresses.append(copy.address)
                is_address = argument["kind"] == "address"
                driver_values[index] = driver_pointer(self._device, is_address, copy.address)
