"""Build a module for a device, and set up its globals."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from kernelpass import ir
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.host.device import Device, Json, Memory
from kernelpass.host.inputs import PathOrBytes, read_abi, read_bytes
from kernelpass.host.kernel import Kernel
from kernelpass.host.opencl.device import OpenCLDevice

if TYPE_CHECKING:
    import pyopencl as cl

# This finds initializers that are left to the driver: `llvm.global_ctors` in bitcode, or the
# `OpExecutionMode Initializer` that llvm-spirv translates it to.
_INITIALIZERS_FOR_DRIVER = re.compile(rb"llvm\.global_ctors|\x10\0\x03\0....\x21\0\0\0", re.DOTALL)
# A program always has a block of globals, so that the list of allocations that a launch declares
# to the driver is never empty.
_NO_GLOBALS: Json = {"size": 1, "alignment": 1, "data": "", "variables": [], "relocations": []}


class Program:
    """A built module, whose kernels are `program.saxpy` or `program["saxpy"]`.

    `code` is a module, or else SPIR-V or SPIR bitcode with its JSON in `abi`, as bytes or paths.
    `options` go to the driver's compiler. Only one thread at a time may use a program.

    `variables` maps the name of each variable in the block of globals to its device memory.
    """

    def __init__(
        self,
        queue: cl.CommandQueue,
        code: ir.Module | PathOrBytes,
        abi: Json | PathOrBytes | None = None,
        *,
        options: str | Sequence[str] | None = None,
    ) -> None:
        """Build `code` for the device of `queue`, set up its globals and run their initializers."""
        self._kernels: dict[str, Kernel] = {}
        device = OpenCLDevice(queue)
        if isinstance(code, ir.Module) and abi is None:
            code, abi = device.translate(code)
        if isinstance(code, ir.Module) or abi is None:
            raise KernelpassError("expected a Module alone, or SPIR-V with its JSON")
        abi = read_abi(abi)
        device.check_requirements(abi)
        code = read_bytes(code)
        initializers = _initializers(abi)
        if initializers and _INITIALIZERS_FOR_DRIVER.search(code):
            raise KernelpassError(
                "only some drivers run the C++ initializers of this code;"
                " run physical-globals on its module"
            )
        options = options if isinstance(options, str) else " ".join(options or ())
        globals_abi = abi.get("globals") or _NO_GLOBALS
        with device.error_context("cannot build the program"):
            device_kernels = device.build(code, abi, options)
            block = _set_up_globals(device, globals_abi)
            for kernel_abi in abi["kernels"]:
                name = kernel_abi["name"]
                device_kernel = device_kernels[name]
                if device_kernel.argument_count != len(kernel_abi["arguments"]):
                    raise KernelpassError(f"the JSON does not describe its kernel '{name}'")
                self._kernels[name] = Kernel(
                    device, device_kernel, kernel_abi, abi["structs"], block
                )
        self.variables = {
            variable["name"]: block.part(variable["offset"], variable["size"]).as_argument()
            for variable in globals_abi["variables"]
            if variable["name"]
        }
        for name in initializers:
            self[name](1, None)

    def __getitem__(self, name: str) -> Kernel:
        """Return the kernel called `name`, or raise `KernelpassError` if there is none."""
        if name not in self._kernels:
            raise _NoKernelError(
                f"the program has no kernel '{name}'{suggestion(name, self._kernels)}"
            )
        return self._kernels[name]

    def __getattr__(self, name: str) -> Kernel:
        """Return the kernel called `name`, as `program[name]` does."""
        if name == "_kernels":  # The attribute is missing while `copy` builds a new object.
            raise AttributeError(name)
        return self[name]

    def __iter__(self) -> Iterator[str]:
        """Iterate over the names of the kernels."""
        return iter(self._kernels)

    def __dir__(self) -> list[str]:
        return ["variables", *self._kernels]

    def __repr__(self) -> str:
        return f"<Program {', '.join(map(repr, self._kernels.values()))}>"


class _NoKernelError(KernelpassError, AttributeError):
    """The error for an unknown kernel, which is an `AttributeError` so that `hasattr` works."""


def _set_up_globals(device: Device, globals_abi: Json) -> Memory:
    """Allocate the block of globals, and fill it with its relocated data."""
    block = device.allocate(globals_abi["size"], globals_abi["alignment"])
    data = bytearray.fromhex(globals_abi["data"]).ljust(block.size, b"\0")
    for relocation in globals_abi["relocations"]:
        offset, size = relocation["offset"], relocation["size"]
        address = int.from_bytes(data[offset : offset + size], "little") + block.address
        data[offset : offset + size] = (address % 256**size).to_bytes(size, "little")
    block.write(np.frombuffer(data, "u1"))
    return block


def _initializers(abi: Json) -> list[str]:
    """Return the names of the kernels that run the constructors of globals."""
    if "initializers" in abi:
        return list(abi["initializers"])
    # Older JSON has no such list, so recognize the kernels by the names that clang gives them.
    return [kernel["name"] for kernel in abi["kernels"] if kernel["name"].startswith("_GLOBAL__")]
