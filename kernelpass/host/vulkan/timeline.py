"""Count the submissions that the device has finished, with a timeline semaphore."""

from __future__ import annotations

import ctypes

from kernelpass.host.vulkan import declarations as vk
from kernelpass.host.vulkan.loader import Commands, Handle, VulkanError

# Python handles Ctrl-C only between calls, so one call waits for at most this many nanoseconds.
_WAIT_SLICE = 50_000_000


class Timeline:
    """Submissions are numbered from 1, and each sets the semaphore to its number."""

    def __init__(self, commands: Commands, device: int) -> None:
        self._commands = commands
        self._device = device
        self.semaphore = ctypes.c_uint64()  # The queue creates it for its first submission.
        self.submitted = 0
        self.finished = 0

    def wait(self, number: int) -> None:
        if number <= self.finished:
            return
        info = vk.VkSemaphoreWaitInfo(
            semaphoreCount=1,
            pSemaphores=ctypes.pointer(self.semaphore),
            pValues=ctypes.pointer(ctypes.c_uint64(number)),
        )
        try:
            while self._commands.vkWaitSemaphores(self._device, info, _WAIT_SLICE):
                pass  # The result is VK_TIMEOUT.
        except KeyboardInterrupt:
            # The kernel may never end, and destroying any object would wait for it.
            Handle.skip_cleanup_at_exit()
            raise
        self.finished = max(self.finished, number)

    def poll(self) -> None:
        """Update `finished` without waiting."""
        if self.finished < self.submitted:
            value = ctypes.c_uint64()
            self._commands.vkGetSemaphoreCounterValue(self._device, self.semaphore, value)
            self.finished = max(self.finished, min(value.value, self.submitted))

    def drain(self) -> None:
        """Wait until the device uses no object. A lost device uses none."""
        try:
            self.wait(self.submitted)
        except VulkanError:
            self.finished = self.submitted
