"""Write the timestamps of one submission, and read them when they are asked for."""

from __future__ import annotations

import ctypes
import weakref
from collections import deque
from typing import NamedTuple

from kernelpass.host.vulkan import declarations as vk
from kernelpass.host.vulkan.loader import Handle
from kernelpass.host.vulkan.logical_device import LogicalDevice

CAPACITY = 256


class Timestamps:
    """A query pool, which goes back to `spare_pools` when no submission or event needs it."""

    def __init__(self, device: LogicalDevice, spare_pools: deque[Handle]) -> None:
        self._device = device
        self._spare_pools = spare_pools
        self._count = 0

    def write(self, command_buffer: ctypes.c_void_p) -> int:
        """Record when all earlier commands have finished, and return the timestamp's index."""
        commands = self._device.commands
        if not self._count:
            self._pool = self._spare_pools.pop() if self._spare_pools else self._create_pool()
            weakref.finalize(self, self._spare_pools.append, self._pool).atexit = False
            commands.vkCmdResetQueryPool(command_buffer, self._pool.value, 0, CAPACITY)
        stage = vk.VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT
        commands.vkCmdWriteTimestamp(command_buffer, stage, self._pool.value, self._count)
        self._count += 1
        return self._count - 1

    def _create_pool(self) -> Handle:
        commands = self._device.commands
        info = vk.VkQueryPoolCreateInfo(queryType=vk.VK_QUERY_TYPE_TIMESTAMP, queryCount=CAPACITY)
        return self._device.create(commands.vkCreateQueryPool, commands.vkDestroyQueryPool, info)

    def seconds_after(self, index: int) -> float:
        """Return the time until the next timestamp. The submission must have finished."""
        device, ticks = self._device, (ctypes.c_uint64 * 2)()
        flags = vk.VK_QUERY_RESULT_64_BIT | vk.VK_QUERY_RESULT_WAIT_BIT
        device.commands.vkGetQueryPoolResults(
            device.handle.value, self._pool.value, index, 2, 16, ticks, 8, flags
        )
        elapsed = (ticks[1] - ticks[0]) % (1 << device.physical.timestamp_bits)
        return float(elapsed * device.physical.limits.timestampPeriod / 1e9)


class Interval(NamedTuple):
    timestamps: Timestamps
    start: int
