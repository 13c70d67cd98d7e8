"""Launch a kernel as one or more dispatches."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.device import FENCE_WORD_SIZE, DeviceKernel, LocalMemory, Memory, Sizes
from kernelpass.host.elements import WIDEST_ALIGNMENT
from kernelpass.host.vulkan import declarations as vk
from kernelpass.host.vulkan.arguments import Launch, argument_block
from kernelpass.host.vulkan.dispatches import Dispatch, split_launch
from kernelpass.host.vulkan.local_size import Extent, check_local_size, choose_local_size
from kernelpass.host.vulkan.memory import Allocator
from kernelpass.host.vulkan.queue import Queue
from kernelpass.host.vulkan.shader import Shader
from kernelpass.host.vulkan.subgroup_probe import SubgroupProbe

# This bounds the memory that a command buffer takes.
_DISPATCHES_PER_SUBMISSION = 1024


class VulkanKernel(DeviceKernel):
    def __init__(
        self,
        queue: Queue,
        allocator: Allocator,
        subgroup_probe: SubgroupProbe,
        globals_block: Memory,
        argument_count: int,
        create_shader: Callable[[], Shader],
    ) -> None:
        self._queue = queue
        self._allocator = allocator
        self._subgroup_probe = subgroup_probe
        self._globals_block = globals_block
        self.argument_count = argument_count
        self._create_shader = create_shader
        self._shader: Shader | None = None
        # These are the launch values that are addresses, and so the same in every launch.
        self.addresses: dict[str, int] = {}

    def compile(self) -> None:
        if self._shader is None:
            shader = self._create_shader()
            fence_offset = shader.module.requirements["fence_offset"]
            fence = self._globals_block.part(fence_offset, FENCE_WORD_SIZE)
            self.addresses["fence_address"] = fence.address
            self._shader = shader

    def launch(self, sizes: Sizes, values: Sequence[object], addresses: Sequence[int]) -> None:
        # Vulkan needs no list of addresses, since a shader can reach every buffer that has one.
        shader = self._shader
        assert shader
        if not all(sizes.global_size):
            return
        global_size = _pad(sizes.global_size, 1)
        local_size = _local_size(shader, global_size, sizes.local_size)
        global_offset = _pad(sizes.global_offset or (), 0)
        work_dim = len(sizes.global_size)
        launch = Launch(work_dim, global_size, local_size, global_offset, self.addresses, values)
        max_counts = tuple(shader.module.device.physical.limits.maxComputeWorkGroupCount)
        dispatches = split_launch(global_size, local_size, max_counts)
        while batch := list(islice(dispatches, _DISPATCHES_PER_SUBMISSION)):
            self._submit(shader, launch, batch)

    def _submit(self, shader: Shader, launch: Launch, dispatches: Sequence[Dispatch]) -> None:
        local_arguments = {
            position: value.size
            for position, value in enumerate(launch.values)
            if isinstance(value, LocalMemory)
        }
        pipelines = []
        for dispatch in dispatches:
            local_size = tuple(span.local_size for span in dispatch)
            pipelines.append(shader.pipeline(local_size, local_arguments))
            self._subgroup_probe.check(shader, local_size)
        push_constants = [argument_block(shader.abi, launch, dispatch) for dispatch in dispatches]
        if not shader.abi["vulkan"]["block_is_pushed"]:
            # `stored` keeps the blocks allocated until the submission has finished.
            stored = self._store_blocks(push_constants)
            push_constants = [block.address.to_bytes(8, "little") for block in stored]

        commands, layout = shader.module.device.commands, shader.module.layout.value
        stage, bind_point = vk.VK_SHADER_STAGE_COMPUTE_BIT, vk.VK_PIPELINE_BIND_POINT_COMPUTE
        # The groups of a launch run in any order, so no barrier separates its dispatches.
        with self._queue.submission() as command_buffer:
            for dispatch, pipeline, data in zip(dispatches, pipelines, push_constants, strict=True):
                commands.vkCmdBindPipeline(command_buffer, bind_point, pipeline.value)
                if data:
                    commands.vkCmdPushConstants(command_buffer, layout, stage, 0, len(data), data)
                commands.vkCmdDispatch(command_buffer, *(span.group_count for span in dispatch))

    def _store_blocks(self, blocks: Sequence[bytes]) -> list[Memory]:
        """Copy argument blocks of one size into a single allocation."""
        size = len(blocks[0])
        stride = size + -size % WIDEST_ALIGNMENT
        memory = self._allocator.allocate(stride * len(blocks))
        memory.write(np.frombuffer(b"".join(block.ljust(stride, b"\0") for block in blocks), "u1"))
        return [memory.part(stride * index, size) for index in range(len(blocks))]


def _local_size(shader: Shader, global_size: Extent, given: Extent | None) -> Extent:
    interface = shader.abi["vulkan"]
    if given is None:
        # A kernel that cannot tell which group it is in does not mind a smaller last one.
        allows_remainder = shader.abi["work_group"]["uniform"] is False
        must_divide = not allows_remainder and interface["uses_work_groups"]
        return choose_local_size(global_size, shader.limits, must_divide)
    local_size = _pad(given, 1)
    check_local_size(local_size, shader.limits)
    has_remainder = any(items % size for items, size in zip(global_size, local_size, strict=True))
    if has_remainder and not interface["local_size_ids"]:
        raise KernelpassError(
            f"the shader's local size is fixed, so the global size must be a multiple of {given}"
        )
    return local_size


def _pad(extent: Extent, filler: int) -> Extent:
    return (*extent, filler, filler, filler)[:3]
