"""Record a batch of steps into a command buffer, with the barriers that keep them in order."""

from __future__ import annotations

import ctypes
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from typing import Protocol

from kernelpass.host.vulkan import declarations as vk
from kernelpass.host.vulkan.loader import Handle, chain
from kernelpass.host.vulkan.logical_device import LogicalDevice
from kernelpass.host.vulkan.timestamps import Interval, Timestamps

_DEVICE_STAGES = vk.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | vk.VK_PIPELINE_STAGE_TRANSFER_BIT
_DEVICE_READS = vk.VK_ACCESS_SHADER_READ_BIT | vk.VK_ACCESS_TRANSFER_READ_BIT
_DEVICE_WRITES = vk.VK_ACCESS_SHADER_WRITE_BIT | vk.VK_ACCESS_TRANSFER_WRITE_BIT
_HOST_ACCESSES = vk.VK_ACCESS_HOST_READ_BIT | vk.VK_ACCESS_HOST_WRITE_BIT
_BEGIN_INFO = vk.VkCommandBufferBeginInfo(flags=vk.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT)


class Timed(Protocol):
    interval: Interval | None  # Recording sets this to the two timestamps around the step.


# This is a pipeline, its push constants and the three group counts.
DispatchCommand = tuple[Handle, bytes, tuple[int, int, int]]
# This is a pipeline layout, dispatches that may run in any order, and who may ask for their time.
DispatchStep = tuple[Handle, Sequence[DispatchCommand], "weakref.ref[Timed] | None"]
# This function records a copy into the command buffer that it is given.
CopyStep = Callable[[ctypes.c_void_p], None]
Step = DispatchStep | CopyStep


def _barrier_arguments(stages: int, accesses: int) -> tuple[object, ...]:
    """Describe a barrier for all of memory, since a kernel may follow any address."""
    barrier = vk.VkMemoryBarrier(srcAccessMask=_DEVICE_WRITES, dstAccessMask=accesses)
    return _DEVICE_STAGES, stages, 0, 1, barrier, 0, None, 0, None


_DEVICE_BARRIER = _barrier_arguments(_DEVICE_STAGES, _DEVICE_READS | _DEVICE_WRITES)
_HOST_BARRIER = _barrier_arguments(vk.VK_PIPELINE_STAGE_HOST_BIT, _HOST_ACCESSES)


class CommandBuffer:
    """A command buffer in a pool of its own, with what `vkQueueSubmit` needs to submit it."""

    def __init__(self, device: LogicalDevice, spare_query_pools: deque[Handle]) -> None:
        self._device = device
        self._spare_query_pools = spare_query_pools
        commands = device.commands
        pool_info = vk.VkCommandPoolCreateInfo(
            flags=vk.VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
            queueFamilyIndex=device.physical.queue_family,
        )
        self._pool = device.create(
            commands.vkCreateCommandPool, commands.vkDestroyCommandPool, pool_info
        )
        buffer_info = vk.VkCommandBufferAllocateInfo(
            commandPool=self._pool.value,
            level=vk.VK_COMMAND_BUFFER_LEVEL_PRIMARY,
            commandBufferCount=1,
        )
        self._handle = ctypes.c_void_p()
        commands.vkAllocateCommandBuffers(device.handle.value, buffer_info, self._handle)
        self.signal_value = ctypes.c_uint64()
        self._timeline_info = vk.VkTimelineSemaphoreSubmitInfo(
            signalSemaphoreValueCount=1, pSignalSemaphoreValues=ctypes.pointer(self.signal_value)
        )
        self.submit_info = vk.VkSubmitInfo(
            commandBufferCount=1,
            pCommandBuffers=ctypes.pointer(self._handle),
            signalSemaphoreCount=1,
            pSignalSemaphores=ctypes.pointer(device.timeline.semaphore),
        )
        chain(self.submit_info, self._timeline_info)

    def record(self, steps: Sequence[Step]) -> Timestamps:
        """Replace the commands. Return their timestamps, which must outlive the submission."""
        commands, buffer = self._device.commands, self._handle
        barrier, dispatch = commands.vkCmdPipelineBarrier, commands.vkCmdDispatch
        push, stage = commands.vkCmdPushConstants, vk.VK_SHADER_STAGE_COMPUTE_BIT
        device_barrier = (buffer, *_DEVICE_BARRIER)
        commands.vkResetCommandPool(self._device.handle.value, self._pool.value, 0)
        commands.vkBeginCommandBuffer(buffer, _BEGIN_INFO)
        timestamps = Timestamps(self._device, self._spare_query_pools)
        bound_pipeline, layout_value = None, 0
        for step in steps:
            # The first step needs this too: a submission makes only the host's writes visible.
            barrier(*device_barrier)
            if not isinstance(step, tuple):
                step(buffer)
                continue
            layout, dispatches, reference = step
            # A timestamp may cost more than a dispatch, so a dropped event gets none.
            timed = reference() if reference else None
            start = timestamps.write(buffer) if timed else 0
            for pipeline, data, (x, y, z) in dispatches:
                if pipeline is not bound_pipeline:
                    bind_point = vk.VK_PIPELINE_BIND_POINT_COMPUTE
                    commands.vkCmdBindPipeline(buffer, bind_point, pipeline.value)
                    bound_pipeline, layout_value = pipeline, layout.value
                if data:
                    push(buffer, layout_value, stage, 0, len(data), data)
                dispatch(buffer, x, y, z)
            if timed:
                timestamps.write(buffer)
                timed.interval = Interval(timestamps, start)
        # Waiting does not make the device's writes visible to the host.
        barrier(buffer, *_HOST_BARRIER)
        commands.vkEndCommandBuffer(buffer)
        return timestamps
