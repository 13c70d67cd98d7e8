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
        # This is the result of a wait that has failed. A driver need not report a loss twice.
        self._failure = 0
        self._has_failed_to_drain = False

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
            # Vulkan lets a wait succeed when the device is lost, so ask for the value too.
            self.poll()
        except KeyboardInterrupt:
            # The kernel may never end, and destroying any object would wait for it.
            Handle.skip_cleanup_at_exit()
            raise
        except VulkanError as error:
            self._failure = error.result
            raise
        self.finished = max(self.finished, number)

    def poll(self) -> None:
        """Update `finished` without waiting."""
        if self.finished < self.submitted:
            if self._failure:
                raise VulkanError("an earlier wait", self._failure)
            value = ctypes.c_uint64()
            self._commands.vkGetSemaphoreCounterValue(self._device, self.semaphore, value)
            if value.value > self.submitted:
                # A driver may end all waits on a lost device by signalling the greatest value.
                raise VulkanError("a submission", vk.VkResult.VK_ERROR_DEVICE_LOST)
            self.finished = max(self.finished, value.value)

    def drain(self) -> None:
        """Wait until the device uses no object. A lost device uses none.

        The garbage collector calls this, so an error is left for the user's next wait to raise.
        """
        if self._has_failed_to_drain:
            return  # The semaphore may have been destroyed since then.
        try:
            self.wait(self.submitted)
        except VulkanError:
            self._has_failed_to_drain = True
