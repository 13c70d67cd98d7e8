"""Build a module for a device, and set up its globals."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyopencl as cl

from kernelpass import emit
from kernelpass.analysis.opencl.metadata import address_arguments, globals_argument
from kernelpass.emit import abi_json, spirv
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.files.bitcode import is_bitcode
from kernelpass.host.device import (
    Json,
    check_needs,
    check_shared_memory,
    language_option,
    refusal,
    spirv_versions,
)
from kernelpass.host.elements import Array
from kernelpass.host.kernel import Kernel, reporting
from kernelpass.host.memory import allocate
from kernelpass.ir import Module
from kernelpass.pipeline.runner import run
from kernelpass.transforms.versions.convert import copy_of

_SPIRV_MAGIC = b"\x03\x02\x23\x07"
_FORMAT = ("kernelpass-abi", abi_json.VERSION)
_KEYS = {"target", "kernels", "structs"}
# Bitcode's list, and the `OpExecutionMode Initializer` that llvm-spirv makes of it.
_RUN_BY_DRIVER = re.compile(rb"llvm\.global_ctors|\x10\0\x03\0....\x21\0\0\0", re.DOTALL)


class Program:
    """`program.saxpy`, or `program["saxpy"]`, is a kernel. It belongs to one thread at a time.

    `code` is a module, or with the JSON `abi`, SPIR-V or SPIR bitcode as bytes or a path.
    `options` go to the driver's compiler.
    """

    def __init__(
        self,
        queue: cl.CommandQueue,
        code: Module | bytes | str | os.PathLike[str],
        abi: Json | bytes | str | os.PathLike[str] | None = None,
        *,
        options: str | Sequence[str] | None = None,
    ) -> None:
        self._kernels: dict[str, Kernel] = {}
        if not isinstance(queue, cl.CommandQueue):
            raise KernelpassError(f"expected a pyopencl.CommandQueue, not {queue!r}")
        with reporting("cannot use the queue, whose Context must be kept in a variable"):
            self._context, device = queue.context, queue.device
        check_shared_memory(device)
        if isinstance(code, Module) != (abi is None):
            raise KernelpassError("expected a Module alone, or SPIR-V with its JSON")
        if isinstance(code, Module):
            code, abi = _translated(code, device)
        described = _description(abi)
        check_needs(device, described)
        code, initializers = _content(code), _initializers(described)
        if initializers and _RUN_BY_DRIVER.search(code):
            raise KernelpassError(
                "only some drivers run the C++ initializers of this code;"
                " run physical-globals on its module"
            )
        options = options if isinstance(options, str) else " ".join(options or ())
        with reporting("cannot build the program"):
            built, options = self._load(device, code, described, options)
            built.build(options, [device])
            block = self._fill_block(queue, described.get("globals"))
            for each in described["kernels"]:
                kernel = cl.Kernel(built, each["name"])
                if kernel.num_args != len(each["arguments"]):
                    raise KernelpassError(f"the JSON does not describe its kernel '{each['name']}'")
                self._kernels[each["name"]] = Kernel(
                    queue, kernel, each, described["structs"], block
                )
        for name in initializers:
            self[name](1, None)

    def __getitem__(self, name: str) -> Kernel:
        if name not in self._kernels:
            raise _NoKernelError(
                f"the program has no kernel '{name}'{suggestion(name, self._kernels)}"
            )
        return self._kernels[name]

    def __getattr__(self, name: str) -> Kernel:
        if name == "_kernels":  # while it is being copied
            raise AttributeError(name)
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._kernels)

    def __dir__(self) -> list[str]:
        return ["variables", *self._kernels]

    def __repr__(self) -> str:
        return f"<Program {', '.join(map(repr, self._kernels.values()))}>"

    def _load(
        self, device: cl.Device, code: bytes, abi: Json, options: str
    ) -> tuple[cl.Program, str]:
        """The program, and all options to build it with."""
        if is_bitcode(code):
            return cl.Program(self._context, [device], [code]), f"-x spir -spir-std=1.2 {options}"
        if not code.startswith(_SPIRV_MAGIC) or len(code) < 20:
            raise KernelpassError("it is neither SPIR-V nor bitcode")
        if (version := f"{code[6]}.{code[5]}") not in spirv_versions(device):
            raise refusal(device, f"does not read SPIR-V {version}")
        if (abi.get("opencl_version") or "1") >= "2" and "-cl-std" not in options:
            options += f" {language_option(device)}"
        return cl.Program(self._context, code), options

    def _fill_block(self, queue: cl.CommandQueue, described: Json | None) -> Array:
        """There is always one, so that each launch has memory to declare."""
        described = described or {
            "size": 1,
            "alignment": 1,
            "data": "",
            "variables": [],
            "relocations": [],
        }
        block = allocate(self._context, described["size"], described["alignment"])
        data = bytearray.fromhex(described["data"]).ljust(block.size, b"\0")
        for each in described["relocations"]:
            place = slice(each["offset"], each["offset"] + each["size"])
            address = int.from_bytes(data[place], "little") + block.ctypes.data
            data[place] = (address % 256 ** each["size"]).to_bytes(each["size"], "little")
        cl.enqueue_copy(queue, cl.SVM(block), np.frombuffer(data, "u1"), is_blocking=True)
        self.variables = {
            each["name"]: cl.SVM(block[each["offset"] :][: each["size"]])
            for each in described["variables"]
            if each["name"]
        }
        return block


class _NoKernelError(KernelpassError, AttributeError):
    pass


def _translated(module: Module, device: cl.Device) -> tuple[bytes, bytes]:
    versions = [each for each in spirv_versions(device) if each <= spirv.DEFAULT_VERSION]
    if not versions:
        raise refusal(device, "reads no SPIR-V")
    copy = copy_of(module)
    # One that was rewritten stays as it is, since its author may have used `skip=`.
    is_rewritten = any(
        address_arguments(each).keys() - {globals_argument(each)} for each in copy.functions
    )
    run(copy, [] if is_rewritten else "physical-pointer-args")
    settings = emit.Settings(spirv_version=versions[-1])
    return emit.render(copy, "spirv", settings), emit.render(copy, "abi-json", settings)


def _initializers(abi: Json) -> list[str]:
    """The first files of version 1 lack the key, and then clang's names tell."""
    named = [each["name"] for each in abi["kernels"] if each["name"].startswith("_GLOBAL__")]
    return list(abi.get("initializers", named))


def _content(given: bytes | str | os.PathLike[str]) -> bytes:
    try:
        return bytes(given) if isinstance(given, bytes | bytearray) else Path(given).read_bytes()
    except OSError as error:
        raise KernelpassError(f"cannot read '{given!s:.200}': {error.strerror}") from None


def _description(abi: Json | bytes | str | os.PathLike[str] | None) -> Json:
    is_text = isinstance(abi, str) and abi.lstrip().startswith("{")
    try:
        loaded = (
            abi
            if abi is None or isinstance(abi, dict)
            else json.loads(str(abi) if is_text else _content(abi))
        )
    except ValueError as error:
        raise KernelpassError(f"the ABI is no JSON: {error}") from None
    if (
        isinstance(loaded, dict)
        and (loaded.get("format"), loaded.get("version")) == _FORMAT
        and loaded.keys() >= _KEYS
    ):
        return loaded
    raise KernelpassError(f"expected what --emit=abi-json writes, in version {abi_json.VERSION}")
