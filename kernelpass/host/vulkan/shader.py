"""Create the pipelines of a kernel: one for each local size and set of `local` arguments."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json
from kernelpass.host.local_size import Extent, GroupLimits
from kernelpass.host.vulkan import declarations as vk
from kernelpass.host.vulkan.loader import Handle, chain
from kernelpass.host.vulkan.logical_device import LogicalDevice
from kernelpass.host.vulkan.subgroups import choose_subgroups

_PUSH_CONSTANT_SIZE = 128  # Every device has this many bytes.
_LOCAL_ARGUMENT_ALIGNMENT = 16
_MAX_CACHED_PIPELINES = 256


class ShaderModule:
    """SPIR-V that the driver has taken. `requirements` is the object `vulkan` of its JSON."""

    def __init__(self, device: LogicalDevice, code: bytes, requirements: Json) -> None:
        self.device = device
        self.requirements = requirements
        commands = device.commands
        words = (ctypes.c_uint32 * (len(code) // 4)).from_buffer_copy(code)
        info = vk.VkShaderModuleCreateInfo(codeSize=len(code), pCode=words)
        self.handle = device.create(
            commands.vkCreateShaderModule, commands.vkDestroyShaderModule, info
        )
        push_constants = vk.VkPushConstantRange(
            stageFlags=vk.VK_SHADER_STAGE_COMPUTE_BIT, size=_PUSH_CONSTANT_SIZE
        )
        layout_info = vk.VkPipelineLayoutCreateInfo(
            pushConstantRangeCount=1, pPushConstantRanges=ctypes.pointer(push_constants)
        )
        self.layout = device.create(
            commands.vkCreatePipelineLayout, commands.vkDestroyPipelineLayout, layout_info
        )


class Shader:
    """An entry point of a module. `abi` is its kernel in the JSON."""

    def __init__(self, module: ShaderModule, abi: Json) -> None:
        self.module = module
        self.abi = abi
        self._pipelines: dict[tuple[int, ...], Handle] = {}
        physical = module.device.physical
        self.subgroups = choose_subgroups(
            physical,
            abi["work_group"]["required_sub_group_size"],
            bool(module.requirements["subgroup_operations"]),
        )
        max_work_items = physical.limits.maxComputeWorkGroupInvocations
        if size := self.subgroups.required_size:
            max_subgroups = physical.properties_1_3.maxComputeWorkgroupSubgroups
            max_work_items = min(max_work_items, size * max_subgroups)
        self.limits = GroupLimits(tuple(physical.limits.maxComputeWorkGroupSize), max_work_items)

    def pipeline(self, local_size: Extent, local_arguments: Mapping[int, int]) -> Handle:
        """Return a pipeline. `local_arguments` maps positions to sizes in bytes."""
        key = (*local_size, *local_arguments.values())
        if key not in self._pipelines:
            self._check_local_memory(local_arguments)
            if len(self._pipelines) == _MAX_CACHED_PIPELINES:
                del self._pipelines[next(iter(self._pipelines))]
            constants = self._specialization_constants(local_size, local_arguments)
            self._pipelines[key] = self._create_pipeline(local_size, constants)
        return self._pipelines[key]

    def _check_local_memory(self, local_arguments: Mapping[int, int]) -> None:
        needed = self.abi["vulkan"]["local_memory_size"]
        for size in local_arguments.values():
            needed += size + -size % _LOCAL_ARGUMENT_ALIGNMENT
        available = self.module.device.physical.limits.maxComputeSharedMemorySize
        if needed > available:
            raise KernelpassError(
                f"{needed} bytes of local memory, and the device has {available};"
                " use smaller local arrays"
            )

    def _specialization_constants(
        self, local_size: Extent, local_arguments: Mapping[int, int]
    ) -> dict[int, int]:
        constants: dict[int, int] = {}
        if ids := self.abi["vulkan"]["local_size_ids"]:
            constants.update(zip(ids, local_size, strict=True))
        for argument in self.abi["vulkan"]["local_arguments"]:
            constants[argument["size_id"]] = local_arguments[argument["position"]]
        return constants

    def _create_pipeline(self, local_size: Extent, constants: Mapping[int, int]) -> Handle:
        entries = [
            vk.VkSpecializationMapEntry(constantID=constant_id, offset=4 * index, size=4)
            for index, constant_id in enumerate(constants)
        ]
        values = (ctypes.c_uint32 * len(constants))(*constants.values())
        specialization = vk.VkSpecializationInfo(
            mapEntryCount=len(entries),
            pMapEntries=(vk.VkSpecializationMapEntry * len(entries))(*entries),
            dataSize=ctypes.sizeof(values),
            pData=ctypes.addressof(values),
        )
        stage = vk.VkPipelineShaderStageCreateInfo(
            stage=vk.VK_SHADER_STAGE_COMPUTE_BIT,
            module=self.module.handle.value,
            pName=self.abi["name"].encode(errors="surrogateescape"),
            pSpecializationInfo=ctypes.pointer(specialization),
        )
        required_size, full_multiple = self.subgroups
        if full_multiple and local_size[0] % full_multiple == 0:
            stage.flags = vk.VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT
        if required_size:
            size_info = vk.VkPipelineShaderStageRequiredSubgroupSizeCreateInfo(
                requiredSubgroupSize=required_size
            )
            chain(stage, size_info)
        info = vk.VkComputePipelineCreateInfo(stage=stage, layout=self.module.layout.value)
        device = self.module.device
        return device.create(
            device.commands.vkCreateComputePipelines, device.commands.vkDestroyPipeline, 0, 1, info
        )
