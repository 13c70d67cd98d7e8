"""Implement `Device` for Vulkan."""

from __future__ import annotations

import json
from functools import partial

from kernelpass import emit, ir
from kernelpass.analysis.opencl.abi import IMAGE_KINDS
from kernelpass.emit import abi_json
from kernelpass.errors import KernelpassError
from kernelpass.formats import VULKAN_PASSES
from kernelpass.host.array import DeviceArray
from kernelpass.host.device import Code, Device, DeviceKernel, Json, Memory, NativeMemory
from kernelpass.host.elements import mismatch
from kernelpass.host.image_formats import ImageFormat, SamplerModes
from kernelpass.host.images import Image, Sampler
from kernelpass.host.vulkan.entry_points import check_entry_points
from kernelpass.host.vulkan.images import VulkanImage, vulkan_sampler
from kernelpass.host.vulkan.kernel import VulkanKernel
from kernelpass.host.vulkan.loader import VulkanError
from kernelpass.host.vulkan.logical_device import LogicalDevice
from kernelpass.host.vulkan.memory import Allocator, VulkanMemory
from kernelpass.host.vulkan.physical_device import choose_device
from kernelpass.host.vulkan.printf_buffer import DEFAULT_SIZE, PrintfBuffer
from kernelpass.host.vulkan.queue import Queue
from kernelpass.host.vulkan.shader import Shader, ShaderModule
from kernelpass.host.vulkan.subgroup_probe import SubgroupProbe
from kernelpass.pipeline.runner import run
from kernelpass.transforms.versions.convert import copy_of

_TARGET_ENV = "vulkan1.3"


class VulkanDevice(Device):
    """The best Vulkan device, or the one with an index or with a part of a name.

    With `force_staging`, all copies go through a staging buffer, as they do on a discrete GPU.
    `printf_buffer_size` is the number of bytes that `printf` can record between two waits.
    """

    driver_error = VulkanError
    memory_names = "a device array"

    def __init__(
        self,
        selector: int | str | None = None,
        *,
        force_staging: bool = False,
        printf_buffer_size: int = DEFAULT_SIZE,
    ) -> None:
        super().__init__()
        self._physical = choose_device(selector)
        self._logical = LogicalDevice(self._physical)
        self._queue = Queue(self._logical)
        self._allocator = Allocator(self._logical, self._queue, force_staging)
        self._subgroup_probe = SubgroupProbe(self._logical, self._queue, self._allocator)
        self._printf_buffer = PrintfBuffer(self._allocator.allocate, printf_buffer_size)
        self.name = self._physical.name
        self.local_memory_size = self._physical.limits.maxComputeSharedMemorySize

    def __repr__(self) -> str:
        return f"<VulkanDevice '{self.name}'>"

    def translate(self, module: ir.Module) -> tuple[Code, Json]:
        copy = copy_of(module)
        run(copy, VULKAN_PASSES)
        return copy, abi_json.describe(copy, for_vulkan=True)

    def check_requirements(self, abi: Json) -> None:
        if not abi.get("vulkan"):
            raise KernelpassError(
                "the JSON is for OpenCL, and the device is a VulkanDevice;"
                f" write the SPIR-V and the JSON with --target-env={_TARGET_ENV}"
            )
        if missing := self._physical.missing(abi["vulkan"]):
            advice = "use another device or a newer driver"
            if len(abi["kernels"]) > 1:
                advice += ", or give Program the module, so that it compiles each kernel alone"
            raise KernelpassError(f"the device '{self.name}' lacks {', '.join(missing)}; {advice}")

    def build(
        self, code: Code, abi: Json, options: str, globals_block: Memory
    ) -> dict[str, DeviceKernel]:
        if options:
            raise KernelpassError("a Vulkan driver's compiler takes no options")
        if isinstance(code, ir.Module):
            create_shader = partial(self._compile_alone, code)
        else:
            check_entry_points(code, (kernel["name"] for kernel in abi["kernels"]))
            create_shader = partial(self._shader, ShaderModule(self._logical, code, abi["vulkan"]))
        kernels: dict[str, DeviceKernel] = {}
        for kernel in abi["kernels"]:
            kernels[kernel["name"]] = VulkanKernel(
                self._queue,
                self._allocator,
                self._subgroup_probe,
                self._printf_buffer,
                globals_block,
                len(kernel["arguments"]),
                partial(create_shader, kernel),
            )
        return kernels

    def _compile_alone(self, module: ir.Module, kernel: Json) -> Shader:
        """Write SPIR-V for one kernel, so that it needs only the features that it uses."""
        settings = emit.Settings(target_env=_TARGET_ENV, kernels=(kernel["name"],))
        code = emit.render(module, "spirv", settings)
        abi = json.loads(emit.render(module, "abi-json", settings))
        with self.error_context(kernel["name"]):
            self.check_requirements(abi)
            shader_module = ShaderModule(self._logical, code, abi["vulkan"])
        return self._shader(shader_module, abi["kernels"][0])

    def _shader(self, module: ShaderModule, kernel: Json) -> Shader:
        with self.error_context(kernel["name"]):
            return Shader(module, kernel)

    def allocate_now(self, size: int, alignment: int) -> VulkanMemory:
        return self._allocator.allocate(size, alignment)

    def create_image(self, format_: ImageFormat, array: DeviceArray | None) -> Image:
        return VulkanImage(self, format_, array)

    def create_sampler(self, modes: SamplerModes) -> Sampler:
        return vulkan_sampler(self, modes)

    def submit(self) -> None:
        self._queue.flush()

    def wait_until_idle(self) -> None:
        self._queue.finish()
        self._allocator.collect()

    def native_memory(self, value: object) -> NativeMemory | None:
        if not isinstance(value, VulkanMemory):
            return None
        if value.allocator is not self._allocator:
            raise KernelpassError("the memory belongs to another VulkanDevice")
        return value.address, None

    def pointer_to(self, address: int) -> object:
        raise KernelpassError("a shader takes only addresses, so run physical-pointer-args")

    def local_size_of(self, value: object) -> object:
        return value

    def accepts_object(self, argument: Json, value: object) -> bool:
        if argument["kind"] in IMAGE_KINDS:
            raise mismatch(f"the result of device.{argument['kind']}()", value)
        return False
