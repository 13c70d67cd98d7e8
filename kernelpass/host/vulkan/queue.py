"""Submit commands in order, with the memory barriers between submissions."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from kernelpass.host.vulkan import declarations as vk
from kernelpass.host.vulkan.logical_device import LogicalDevice

_DEVICE_STAGES = vk.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | vk.VK_PIPELINE_STAGE_TRANSFER_BIT
_DEVICE_READS = vk.VK_ACCESS_SHADER_READ_BIT | vk.VK_ACCESS_TRANSFER_READ_BIT
_DEVICE_WRITES = vk.VK_ACCESS_SHADER_WRITE_BIT | vk.VK_ACCESS_TRANSFER_WRITE_BIT
_HOST_ACCESSES = vk.VK_ACCESS_HOST_READ_BIT | vk.VK_ACCESS_HOST_WRITE_BIT


class Queue:
    def __init__(self, device: LogicalDevice) -> None:
        self._device = device
        self._lock = threading.Lock()
        commands, family = device.commands, device.physical.queue_family
        self._queue = ctypes.c_void_p()
        commands.vkGetDeviceQueue(device.handle.value, family, 0, self._queue)
        pool_info = vk.VkCommandPoolCreateInfo(
            flags=vk.VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, queueFamilyIndex=family
        )
        self._pool = device.create(
            commands.vkCreateCommandPool, commands.vkDestroyCommandPool, pool_info
        )
        buffer_info = vk.VkCommandBufferAllocateInfo(
            commandPool=self._pool.value,
            level=vk.VK_COMMAND_BUFFER_LEVEL_PRIMARY,
            commandBufferCount=1,
        )
        self._command_buffer = ctypes.c_void_p()
        commands.vkAllocateCommandBuffers(device.handle.value, buffer_info, self._command_buffer)

    @contextmanager
    def submission(self) -> Iterator[ctypes.c_void_p]:
        """Yield a command buffer to record into. Then submit it, and wait for it.

        The commands see all earlier writes, and all later accesses see theirs.
        """
        commands = self._device.commands
        begin_info = vk.VkCommandBufferBeginInfo(
            flags=vk.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT
        )
        submit_info = vk.VkSubmitInfo(
            commandBufferCount=1, pCommandBuffers=ctypes.pointer(self._command_buffer)
        )
        with self._lock:
            commands.vkResetCommandPool(self._device.handle.value, self._pool.value, 0)
            commands.vkBeginCommandBuffer(self._command_buffer, begin_info)
            # The submission itself makes the host's writes visible, but not the device's.
            self._make_writes_visible(_DEVICE_STAGES, _DEVICE_READS | _DEVICE_WRITES)
            yield self._command_buffer
            # Waiting does not make the device's writes visible to the host.
            self._make_writes_visible(vk.VK_PIPELINE_STAGE_HOST_BIT, _HOST_ACCESSES)
            commands.vkEndCommandBuffer(self._command_buffer)
            try:
                commands.vkQueueSubmit(self._queue, 1, submit_info, 0)
            finally:
                # Even after Ctrl-C, nothing may be freed while the device still uses it.
                commands.vkQueueWaitIdle(self._queue)

    def _make_writes_visible(self, stages: int, accesses: int) -> None:
        """Record a barrier for all of memory, since a kernel may follow any address."""
        barrier = vk.VkMemoryBarrier(srcAccessMask=_DEVICE_WRITES, dstAccessMask=accesses)
        self._device.commands.vkCmdPipelineBarrier(
            self._command_buffer, _DEVICE_STAGES, stages, 0, 1, barrier, 0, None, 0, None
        )
