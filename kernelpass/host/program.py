"""Build a module for a device, and set up its globals."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from kernelpass import ir
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.host.device import FENCE_WORD_SIZE, Code, Device, Json, Memory
from kernelpass.host.elements import mismatch
from kernelpass.host.inputs import PathOrBytes, initializers, read_abi, read_bytes
from kernelpass.host.kernel import Kernel
from kernelpass.host.names import source_names

if TYPE_CHECKING:
    import pyopencl as cl

# A program always has a block of globals, so that the list of allocations that a launch declares
# to the driver is never empty.
_NO_GLOBALS: Json = {"size": 0, "alignment": 1, "data": "", "variables": [], "relocations": []}


class Program:
    """A built module, whose kernels are `program.saxpy` or `program["saxpy"]`.

    `code` is a module, or else SPIR-V or SPIR bitcode with its JSON in `abi`, as bytes or paths.
    `options` go to the driver's compiler. Only one thread at a time may use a program.

    `device` is the device that it runs on, and `variables` maps the name of each variable in the
    block of globals to its device memory.
    """

    def __init__(
        self,
        queue: cl.CommandQueue | Device,
        code: ir.Module | PathOrBytes,
        abi: Json | PathOrBytes | None = None,
        *,
        options: str | Sequence[str] | None = None,
    ) -> None:
        """Build `code` for an OpenCL queue or a `VulkanDevice`, and initialize its globals."""
        self._kernels: dict[str, Kernel] = {}
        self._source_names: dict[str, list[str]] = {}
        self.device = device = _as_device(queue)
        code, abi = _read_inputs(device, code, abi)
        options = _joined(options)
        globals_abi = abi.get("globals") or _NO_GLOBALS
        with device.error_context("cannot build the program"):
            block = _set_up_globals(device, globals_abi)
            device_kernels = device.build(code, abi, options, block)
            for kernel_abi in abi["kernels"]:
                name = kernel_abi["name"]
                device_kernel = device_kernels[name]
                if device_kernel.argument_count != len(kernel_abi["arguments"]):
                    raise KernelpassError(f"the JSON does not describe its kernel '{name}'")
                self._kernels[name] = Kernel(
                    device, device_kernel, kernel_abi, abi["structs"], block
                )
            # The user may read `variables` through another queue.
            device.wait_until_idle()
        self._source_names = source_names(self._kernels)
        self.variables = {
            variable["name"]: block.part(variable["offset"], variable["size"]).as_argument()
            for variable in globals_abi["variables"]
            if variable["name"]
        }
        for name in initializers(abi):
            self[name](1, None)

    def __getitem__(self, name: str) -> Kernel:
        """Return the kernel with this symbol or source name, or raise `KernelpassError`."""
        if name in self._kernels:
            return self._kernels[name]
        symbols = self._source_names.get(name, [])
        if len(symbols) > 1:
            raise _NoKernelError(
                f"several kernels are called '{name}'; choose from {', '.join(symbols)}"
            )
        if not symbols:
            known = [*self._kernels, *self._source_names]
            raise _NoKernelError(
                f"the program has no kernel '{name}'{suggestion(str(name), known)}"
            )
        return self._kernels[symbols[0]]

    def __contains__(self, name: object) -> bool:
        return name in self._kernels or name in self._source_names

    def __getattr__(self, name: str) -> Kernel:
        """Return the kernel called `name`, as `program[name]` does."""
        if name == "_kernels":  # The attribute is missing while `copy` builds a new object.
            raise AttributeError(name)
        kernel = self[name]
        setattr(self, name, kernel)  # The next lookup takes a tenth of the time.
        return kernel

    def __iter__(self) -> Iterator[str]:
        """Iterate over the names of the kernels."""
        return iter(self._kernels)

    def __dir__(self) -> list[str]:
        return ["device", "variables", *self._kernels, *self._source_names]

    def __repr__(self) -> str:
        return f"<Program {', '.join(map(repr, self._kernels.values()))}>"


class _NoKernelError(KernelpassError, AttributeError):
    """The error for an unknown kernel, which is an `AttributeError` so that `hasattr` works."""


def _as_device(queue: cl.CommandQueue | Device) -> Device:
    if isinstance(queue, Device):
        return queue
    # Only a caller that has imported pyopencl can have a queue, and others must not need it.
    if not sys.modules.get("pyopencl"):
        raise KernelpassError(f"expected a pyopencl.CommandQueue or a VulkanDevice, not {queue!r}")
    from kernelpass.host.opencl.device import OpenCLDevice

    return OpenCLDevice.of(queue)


def _joined(options: str | Sequence[str] | None) -> str:
    try:
        return options if isinstance(options, str) else " ".join(options or ())
    except TypeError:
        raise mismatch("options as a string or a list of strings", options) from None


def _read_inputs(
    device: Device, code: ir.Module | PathOrBytes, abi: Json | PathOrBytes | None
) -> tuple[Code, Json]:
    """Return the code and the ABI JSON for `Device.build`."""
    if isinstance(code, ir.Module) and abi is None:
        return device.translate(code)
    if isinstance(code, ir.Module) or abi is None:
        raise KernelpassError(
            "expected a Module alone, or SPIR-V with its JSON; kernelpass.read(path) and"
            " kernelpass.compile_opencl(source) return a Module"
        )
    abi = read_abi(abi)
    device.check_requirements(abi)
    return read_bytes(code), abi


def _set_up_globals(device: Device, globals_abi: Json) -> Memory:
    """Allocate the block of globals, and fill it with its relocated data."""
    # On Vulkan, sequentially consistent fences use a zeroed word after the variables.
    size = globals_abi["size"] + -globals_abi["size"] % FENCE_WORD_SIZE + FENCE_WORD_SIZE
    block = device.allocate(size, globals_abi["alignment"])
    data = bytearray.fromhex(globals_abi["data"]).ljust(block.size, b"\0")
    for relocation in globals_abi["relocations"]:
        offset, size = relocation["offset"], relocation["size"]
        address = int.from_bytes(data[offset : offset + size], "little") + block.address
        data[offset : offset + size] = (address % 256**size).to_bytes(size, "little")
    block.write(np.frombuffer(data, "u1"))
    return block
