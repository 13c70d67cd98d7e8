"""Implement `Device` for a pyopencl command queue."""

from __future__ import annotations

import json
import re
import types
import weakref

import numpy as np
import pyopencl as cl

from kernelpass import emit, ir
from kernelpass.analysis.opencl.metadata import address_arguments, globals_argument, is_kernel
from kernelpass.emit import spirv
from kernelpass.errors import KernelpassError
from kernelpass.files.bitcode import is_bitcode
from kernelpass.host.array import DeviceArray
from kernelpass.host.device import Code, Device, DeviceKernel, Json, Memory, NativeMemory
from kernelpass.host.elements import mismatch
from kernelpass.host.image_formats import ImageFormat, SamplerModes
from kernelpass.host.images import Image, Sampler
from kernelpass.host.inputs import initializers
from kernelpass.host.opencl import features
from kernelpass.host.opencl.images import OpenCLImage, opencl_sampler
from kernelpass.host.opencl.kernel import OpenCLKernel
from kernelpass.host.opencl.memory import SharedMemory
from kernelpass.host.opencl.native_memory import native_memory
from kernelpass.host.opencl.queue import Queue
from kernelpass.pipeline.runner import run
from kernelpass.transforms.versions.convert import copy_of

_SPIRV_MAGIC = b"\x03\x02\x23\x07"
_SPIRV_HEADER_BYTES = 20
# This finds initializers that are left to the driver: `llvm.global_ctors` in bitcode, or the
# `OpExecutionMode Initializer` that llvm-spirv translates it to.
_INITIALIZERS_FOR_DRIVER = re.compile(rb"llvm\.global_ctors|\x10\0\x03\0....\x21\0\0\0", re.DOTALL)
_WITHOUT_SPIRV = (
    "use a VulkanDevice, or an OpenCL driver that reads it, such as PoCL 7 (pocl-cpu on"
    " conda-forge), Intel's runtime or Mesa's Rusticl, or give Program SPIR bitcode with its JSON"
)
# These kinds of argument take only a pyopencl object of the given class.
_OBJECT_TYPES: dict[str, type] = {
    "image": cl.Image,
    "sampler": cl.Sampler,
    "pipe": cl.Pipe,
    "handle": cl.CommandQueue,
}
_ACCESS_FLAGS = {"read_only": cl.mem_flags.READ_ONLY, "write_only": cl.mem_flags.WRITE_ONLY}

# This maps the address of a queue to its device, so that the programs of one queue share arrays.
_devices: weakref.WeakValueDictionary[int, OpenCLDevice] = weakref.WeakValueDictionary()


class OpenCLDevice(Device):
    """The device of a command queue, which must support shared virtual memory (SVM)."""

    driver_error = cl.Error
    memory_names = "a device array, shared virtual memory"

    @staticmethod
    def of(queue: cl.CommandQueue) -> OpenCLDevice:
        """Return the one device of a queue."""
        if not isinstance(queue, cl.CommandQueue):
            raise KernelpassError(
                f"expected a pyopencl.CommandQueue or a VulkanDevice, not {queue!r}"
            )
        return _devices.get(queue.int_ptr) or _devices.setdefault(
            queue.int_ptr, OpenCLDevice(queue)
        )

    def __init__(self, queue: cl.CommandQueue) -> None:
        super().__init__()
        self._queue = queue
        with self.error_context("cannot use the queue, whose Context must be kept in a variable"):
            self._context = queue.context
            self._device = queue.device
        features.check_shared_memory(self._device)
        self._commands = Queue(queue)
        self.name = self._device.name.strip()
        self.local_memory_size = self._device.local_mem_size

    def __repr__(self) -> str:
        return f"<OpenCLDevice '{self.name}'>"

    def translate(self, module: ir.Module) -> tuple[Code, Json]:
        supported = features.spirv_versions(self._device)
        versions = [version for version in supported if version <= spirv.DEFAULT_VERSION]
        if not versions:
            raise features.device_error(self._device, f"reads no SPIR-V; {_WITHOUT_SPIRV}")
        copy = copy_of(module)
        # A driver fails on an undefined function even if no kernel reaches the call.
        if any(is_kernel(function) and not function.is_declaration for function in copy.functions):
            run(copy, "extract")
        # Do not run `physical-pointer-args` a second time, since the first may have had `skip=`.
        is_rewritten = any(
            address_arguments(function).keys() - {globals_argument(function)}
            for function in copy.functions
        )
        run(copy, [] if is_rewritten else "physical-pointer-args")
        settings = emit.Settings(spirv_version=versions[-1])
        code = emit.render(copy, "spirv", settings)
        abi = json.loads(emit.render(copy, "abi-json", settings))
        self.check_requirements(abi)
        return code, abi

    def check_requirements(self, abi: Json) -> None:
        if abi.get("vulkan"):
            raise KernelpassError(
                "the JSON is for Vulkan, and the device is OpenCL's; pass a VulkanDevice,"
                " or write the SPIR-V and the JSON without --target-env"
            )
        features.check_requirements(self._device, abi)

    def build(
        self, code: Code, abi: Json, options: str, globals_block: Memory
    ) -> dict[str, DeviceKernel]:
        assert isinstance(code, bytes)
        if initializers(abi) and _INITIALIZERS_FOR_DRIVER.search(code):
            raise KernelpassError(
                "only some drivers run the C++ initializers of this code;"
                " run physical-globals on its module"
            )
        is_uniform = _has_uniform_groups(abi)
        if is_bitcode(code):
            program = cl.Program(self._context, [self._device], [code])
            options = f"-x spir -spir-std=1.2 {options}"
        else:
            self._check_spirv(code)
            program = cl.Program(self._context, code)
            # HIP has the version 0.0, and its atomics are those of OpenCL 2 too.
            if not (abi.get("opencl_version") or "").startswith("1") and "-cl-std" not in options:
                options += f" {features.language_option(self._device)}"
            # A device without non-uniform groups needs no option, and PoCL warns of it.
            if is_uniform and features.has_non_uniform_groups(self._device):
                options += " -cl-uniform-work-group-size"
        program.build(options, [self._device])
        kernels: dict[str, DeviceKernel] = {}
        for kernel in abi["kernels"]:
            built = cl.Kernel(program, kernel["name"])
            work_group = kernel["work_group"]
            kernels[kernel["name"]] = OpenCLKernel(self._commands, built, work_group, is_uniform)
        return kernels

    def _check_spirv(self, code: bytes) -> None:
        """Raise an error unless `code` is SPIR-V of a version that the device supports."""
        if not code.startswith(_SPIRV_MAGIC) or len(code) < _SPIRV_HEADER_BYTES:
            raise KernelpassError("it is neither SPIR-V nor bitcode")
        # The second word of the header has the major and the minor version.
        version = f"{code[6]}.{code[5]}"
        supported = features.spirv_versions(self._device)
        if not supported:
            raise features.device_error(self._device, f"reads no SPIR-V; {_WITHOUT_SPIRV}")
        if version not in supported:
            raise features.device_error(
                self._device,
                f"does not read SPIR-V {version}; write it with --spirv-version={supported[-1]}",
            )

    def allocate_now(self, size: int, alignment: int) -> Memory:
        limit = self._device.max_mem_alloc_size
        if size >= limit:
            raise KernelpassError(
                f"cannot allocate {size} bytes, since the device '{self.name}' allows {limit} in"
                " one piece; split the array"
            )
        return SharedMemory.allocate(self._commands, size, alignment)

    def create_image(self, format_: ImageFormat, array: DeviceArray | None) -> Image:
        return OpenCLImage(self, self._queue, format_, array)

    def create_sampler(self, modes: SamplerModes) -> Sampler:
        return opencl_sampler(self, self._queue, modes)

    def submit(self) -> None:
        self._queue.flush()

    def wait_until_idle(self) -> None:
        self._commands.marker().wait()

    def native_memory(self, value: object) -> NativeMemory | None:
        return native_memory(self._queue, value)

    def pointer_to(self, address: int) -> object:
        if not address:
            return None
        # pyopencl takes an address only as that of an array, which is never read here.
        interface = {"version": 3, "shape": (1,), "typestr": "|u1", "data": (address, False)}
        return cl.SVM(np.asarray(types.SimpleNamespace(__array_interface__=interface)))

    def local_size_of(self, value: object) -> object:
        return value.size if isinstance(value, cl.LocalMemory) else value

    def accepts_object(self, argument: Json, value: object) -> bool:
        object_type = _OBJECT_TYPES.get(argument["kind"])
        if object_type is None:
            return isinstance(value, cl.Buffer) and argument["kind"] != "address"
        if not isinstance(value, object_type):
            raise mismatch(f"a pyopencl.{object_type.__name__}", value)
        if isinstance(value, cl.Image):
            _check_image(argument, value)
        return True


def _has_uniform_groups(abi: Json) -> bool:
    """Return whether all kernels assume uniform groups. An initializer has one work-item."""
    skipped = initializers(abi)
    kernels = [kernel for kernel in abi["kernels"] if kernel["name"] not in skipped]
    return all(kernel["work_group"]["uniform"] for kernel in kernels)


def _check_image(argument: Json, image: cl.Image) -> None:
    """Raise an error unless the type and the access flags of `image` match the argument."""
    image_type = (argument["base_type"] or "").removesuffix("_t")
    image_type = image_type.replace("_depth", "").replace("_msaa", "")
    # A name such as `image2d` now matches a constant of pyopencl. An unknown name is not checked.
    if image.type != getattr(cl.mem_object_type, image_type.upper(), image.type):
        raise mismatch(f"an {argument['base_type']}", image)
    for access, flag in _ACCESS_FLAGS.items():
        if image.flags & flag and argument["access"] not in (None, access):
            raise KernelpassError(
                f"the image is {access}, and the kernel takes it as {argument['access']}"
            )
