"""Launch a kernel as one or more dispatches."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.device import FENCE_WORD_SIZE, DeviceKernel, Memory, Sizes, UsedMemory
from kernelpass.host.elements import WIDEST_ALIGNMENT
from kernelpass.host.local_size import Extent, check_local_size, choose_local_size
from kernelpass.host.sizes import in_three_dimensions
from kernelpass.host.vulkan.arguments import BlockLayout, Launch
from kernelpass.host.vulkan.command_buffer import DispatchCommand
from kernelpass.host.vulkan.dispatches import split_launch
from kernelpass.host.vulkan.memory import Allocator
from kernelpass.host.vulkan.printf_buffer import PrintfBuffer, needs_printf_buffer
from kernelpass.host.vulkan.queue import Queue, VulkanLaunch
from kernelpass.host.vulkan.shader import Shader
from kernelpass.host.vulkan.subgroup_probe import SubgroupProbe

# A launch with more dispatches takes several steps of the queue, and its plan does not list them.
_DISPATCHES_PER_STEP = 64

# This is a local size, the bytes of the launch values, and the three group counts.
_PlannedDispatch = tuple[Extent, bytes, tuple[int, int, int]]


class _Plan(NamedTuple):
    launch: Launch | None
    dispatches: list[_PlannedDispatch] | None


class VulkanKernel(DeviceKernel):
    def __init__(
        self,
        queue: Queue,
        allocator: Allocator,
        subgroup_probe: SubgroupProbe,
        printf_buffer: PrintfBuffer,
        globals_block: Memory,
        argument_count: int,
        create_shader: Callable[[], Shader],
    ) -> None:
        self._queue = queue
        self._allocator = allocator
        self._subgroup_probe = subgroup_probe
        self._printf_buffer = printf_buffer
        self._globals_block = globals_block
        self.argument_count = argument_count
        self._create_shader = create_shader
        self._shader: Shader | None = None
        # These launch values, which are addresses or tags, are the same in every launch.
        self.addresses: dict[str, int] = {}

    def compile(self) -> None:
        if self._shader is None:
            shader = self._create_shader()
            fence_offset = shader.module.requirements["fence_offset"]
            fence = self._globals_block.part(fence_offset, FENCE_WORD_SIZE)
            self.addresses["fence_address"] = fence.address
            if needs_printf_buffer(shader.abi):
                tables = shader.module.requirements["printf"]
                self.addresses |= self._printf_buffer.launch_values(shader.abi["name"], tables)
                self.wait_hook = self._printf_buffer.flush
            self._block_layout = BlockLayout(shader.abi)
            self._shader = shader

    def plan(self, sizes: Sizes) -> _Plan:
        shader = self._shader
        assert shader
        if not all(sizes.global_size):
            return _Plan(None, [])
        global_size = in_three_dimensions(sizes.global_size)
        local_size = _local_size(shader, global_size, sizes.local_size)
        if shader.module.requirements["subgroup_operations"]:
            for group_size in _group_sizes(global_size, local_size):
                self._subgroup_probe.check(shader, group_size)
        global_offset = in_three_dimensions(sizes.global_offset or (), 0)
        work_dim = len(sizes.global_size)
        launch = Launch(work_dim, global_size, local_size, global_offset, self.addresses)
        dispatches = list(islice(self._dispatches(shader, launch), _DISPATCHES_PER_STEP + 1))
        return _Plan(launch, dispatches if len(dispatches) <= _DISPATCHES_PER_STEP else None)

    def _dispatches(self, shader: Shader, launch: Launch) -> Iterator[_PlannedDispatch]:
        max_counts = tuple(shader.module.device.physical.limits.maxComputeWorkGroupCount)
        for x, y, z in split_launch(launch.global_size, launch.local_size, max_counts):
            local_size = (x.local_size, y.local_size, z.local_size)
            launch_values = self._block_layout.launch_values(launch, (x, y, z))
            yield local_size, launch_values, (x.group_count, y.group_count, z.group_count)

    def enqueue(
        self, plan: _Plan, values: Sequence[Any], memory: UsedMemory, is_timed: bool
    ) -> VulkanLaunch:
        # Vulkan needs no list of addresses, since a shader can reach every buffer that has one.
        shader = self._shader
        assert shader
        if plan.dispatches is not None:
            return self._enqueue_step(shader, plan.dispatches, values, is_timed)
        assert plan.launch
        dispatches = self._dispatches(shader, plan.launch)
        steps = []
        while step := list(islice(dispatches, _DISPATCHES_PER_STEP)):
            steps.append(self._enqueue_step(shader, step, values, is_timed))
        last_step = steps.pop()
        last_step.earlier_steps = steps
        return last_step

    def _enqueue_step(
        self,
        shader: Shader,
        dispatches: Iterable[_PlannedDispatch],
        values: Sequence[Any],
        is_timed: bool,
    ) -> VulkanLaunch:
        interface = shader.abi["vulkan"]
        arguments = self._block_layout.arguments(values)
        local_arguments = {}
        for argument in interface["local_arguments"]:
            local_arguments[argument["position"]] = values[argument["position"]].size
        commands = []
        for local_size, launch_values, counts in dispatches:
            pipeline = shader.pipeline(local_size, local_arguments)
            commands.append((pipeline, arguments + launch_values, counts))
        if commands and not interface["block_is_pushed"]:
            # `_stored` keeps the blocks allocated until the queue has the dispatches.
            _stored, commands = self._store_blocks(commands)
        if self.wait_hook:
            with self._printf_buffer.lock:
                return self._queue.dispatch(shader.module.layout, commands, is_timed)
        return self._queue.dispatch(shader.module.layout, commands, is_timed)

    def _store_blocks(
        self, commands: Sequence[DispatchCommand]
    ) -> tuple[Memory, list[DispatchCommand]]:
        """Copy the blocks into one allocation, and return commands that push their addresses."""
        blocks = [block for _, block, _ in commands]
        stride = len(blocks[0]) + -len(blocks[0]) % WIDEST_ALIGNMENT
        memory = self._allocator.allocate(stride * len(blocks))
        memory.write(np.frombuffer(b"".join(block.ljust(stride, b"\0") for block in blocks), "u1"))
        pushing_addresses = []
        for index, (pipeline, _, counts) in enumerate(commands):
            address = memory.address + stride * index
            pushing_addresses.append((pipeline, address.to_bytes(8, "little"), counts))
        return memory, pushing_addresses


def _local_size(shader: Shader, global_size: Extent, given: Extent | None) -> Extent:
    interface = shader.abi["vulkan"]
    if given is None:
        # A kernel that cannot tell which group it is in does not mind a smaller last one.
        allows_remainder = shader.abi["work_group"]["uniform"] is False
        must_divide = not allows_remainder and interface["uses_work_groups"]
        return choose_local_size(global_size, shader.limits, must_divide)
    local_size = in_three_dimensions(given)
    check_local_size(local_size, shader.limits)
    has_remainder = any(items % size for items, size in zip(global_size, local_size, strict=True))
    if has_remainder and not interface["local_size_ids"]:
        raise KernelpassError(
            f"the shader's local size is fixed, so the global size must be a multiple of {given}"
        )
    return local_size


def _group_sizes(global_size: Extent, local_size: Extent) -> Iterator[Extent]:
    """Return the sizes that the work-groups of a launch have, including those at its edges."""
    by_dimension = [
        {min(items, size), items % size or size}
        for items, size in zip(global_size, local_size, strict=True)
    ]
    return product(*by_dimension)
