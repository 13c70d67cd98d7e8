"""Collect launches and copies into batches, and submit those in order.

A submission costs far more than a dispatch. So a batch is submitted only when it is full, when
someone waits for it, or when it has the first launch since the host waited for the device.
"""

from __future__ import annotations

import ctypes
import threading
import weakref
from collections import deque
from collections.abc import Sequence
from typing import NoReturn

from kernelpass.errors import KernelpassError
from kernelpass.host.device import QueuedLaunch
from kernelpass.host.vulkan import declarations as vk, timestamps
from kernelpass.host.vulkan.command_buffer import (
    CommandBuffer,
    CopyStep,
    DispatchCommand,
    Step,
    Timed,
)
from kernelpass.host.vulkan.loader import Handle, VulkanError, chain
from kernelpass.host.vulkan.logical_device import LogicalDevice

# These two limits bound the memory that queued commands take.
_STEPS_PER_BATCH = timestamps.CAPACITY // 2
_BATCHES_IN_FLIGHT = 8
# A batch with this many work-groups is full too, since a driver limits the time of a submission.
_GROUPS_PER_BATCH = 1 << 14


class _Batch:
    """The steps of one submission. A step is a copy, or dispatches of one launch."""

    command_buffer: CommandBuffer

    def __init__(self, number: int) -> None:
        self.number = number
        self.steps: list[Step] = []
        self.groups = 0
        self.kept: list[object] = []  # These must live until the batch has finished.


class Queue:
    def __init__(self, device: LogicalDevice) -> None:
        self._device = device
        self._timeline = device.timeline
        self._has_clock = device.physical.timestamp_bits > 0
        self._lock = threading.RLock()
        self._queue = ctypes.c_void_p()
        family = device.physical.queue_family
        device.commands.vkGetDeviceQueue(device.handle.value, family, 0, self._queue)
        self._semaphore: Handle | None = None
        self._batches: deque[_Batch] = deque()  # These are not known to have finished.
        self._open: _Batch | None = None  # This is the last of them, if it is not yet submitted.
        self._spare_command_buffers: list[CommandBuffer] = []
        self._spare_query_pools: deque[Handle] = deque(maxlen=2 * _BATCHES_IN_FLIGHT)
        self._is_drained = True  # The host has waited for every launch.
        self._error: str | None = None

    def dispatch(
        self, layout: Handle, dispatches: Sequence[DispatchCommand], is_timed: bool
    ) -> VulkanLaunch:
        """Queue dispatches that follow all earlier steps, and run in any order themselves."""
        with self._lock:
            batch = self._batch_with_room()
            launch = VulkanLaunch(self, batch.number)
            timed: Timed = launch
            reference = weakref.ref(timed) if is_timed and self._has_clock else None
            batch.steps.append((layout, dispatches, reference))
            for _, _, (x, y, z) in dispatches:
                batch.groups += x * y * z
            if self._is_drained or batch.groups >= _GROUPS_PER_BATCH:
                self._is_drained = False
                self._submit()
        return launch

    def copy(self, record: CopyStep) -> None:
        """Queue a copy that follows all earlier steps."""
        with self._lock:
            self._batch_with_room().steps.append(record)

    def keep(self, resource: object) -> None:
        """Keep an object alive until the steps queued so far have finished.

        The garbage collector may call this at any time, so it takes no lock.
        """
        try:
            batch = self._batches[-1]
        except IndexError:
            return
        batch.kept.append(resource)

    def is_idle(self) -> bool:
        """Return whether all steps have finished, and release what the finished ones kept."""
        with self._lock:
            self.check_not_lost()
            try:
                self._timeline.poll()
            except VulkanError as error:
                self._lose_device(error)
            self._retire()
            return not self._batches

    def flush(self) -> int:
        """Submit all steps, and return the number of the last submission."""
        with self._lock:
            self.check_not_lost()
            self._submit()
            return self._timeline.submitted

    def finish(self) -> None:
        self.wait(self.flush())

    def wait(self, number: int) -> None:
        """Wait for the batch with this number. The host then sees what it has written."""
        self.check_not_lost()
        if number > self._timeline.submitted:
            self.flush()
        try:
            self._timeline.wait(number)
        except VulkanError as error:
            self._lose_device(error)
        with self._lock:
            self._retire()
            self._is_drained = not self._batches

    def check_not_lost(self) -> None:
        if self._error:
            raise KernelpassError(self._error)

    def _lose_device(self, error: VulkanError) -> NoReturn:
        self._error, self._open = f"the device is lost: {error.message}", None
        raise KernelpassError(self._error) from None

    def _batch_with_room(self) -> _Batch:
        batch = self._open
        if batch and len(batch.steps) < _STEPS_PER_BATCH:
            return batch
        self._submit()
        if not self.is_idle() and len(self._batches) >= _BATCHES_IN_FLIGHT:
            self.wait(self._batches[0].number)
        self._open = batch = _Batch(self._timeline.submitted + 1)
        self._batches.append(batch)
        return batch

    def _submit(self) -> None:
        batch, spare = self._open, self._spare_command_buffers
        if batch is None:
            return
        if self._semaphore is None:
            self._create_semaphore()
        buffer = spare.pop() if spare else CommandBuffer(self._device, self._spare_query_pools)
        batch.kept.append(buffer.record(batch.steps))
        batch.command_buffer = buffer
        buffer.signal_value.value = batch.number
        submit = self._device.commands.vkQueueSubmit
        # After Ctrl-C above, the batch is recorded again. From here to the call, none can come.
        self._open = None
        self._timeline.submitted = batch.number
        try:
            submit(self._queue, 1, buffer.submit_info, 0)
        except VulkanError as error:
            self._timeline.submitted = batch.number - 1
            self._lose_device(error)

    def _create_semaphore(self) -> None:
        info = vk.VkSemaphoreCreateInfo()
        type_info = vk.VkSemaphoreTypeCreateInfo(semaphoreType=vk.VK_SEMAPHORE_TYPE_TIMELINE)
        chain(info, type_info)
        commands = self._device.commands
        handle = self._device.create(commands.vkCreateSemaphore, commands.vkDestroySemaphore, info)
        self._timeline.semaphore.value = handle.value
        self._semaphore = handle

    def _retire(self) -> None:
        while self._batches and self._batches[0].number <= self._timeline.finished:
            self._spare_command_buffers.append(self._batches.popleft().command_buffer)


class VulkanLaunch(QueuedLaunch):
    """A step of dispatches. A launch with very many is the last step, and lists the others."""

    __slots__ = ("_batch_number", "_queue", "earlier_steps", "interval")

    def __init__(self, queue: Queue, batch_number: int) -> None:
        self._queue = queue
        self._batch_number = batch_number
        self.interval: timestamps.Interval | None = None
        self.earlier_steps: Sequence[VulkanLaunch] = ()

    def wait(self) -> None:
        self._queue.wait(self._batch_number)

    def seconds(self) -> float:
        if self.interval is None:
            raise KernelpassError("the device has no timestamps")
        own = self.interval.timestamps.seconds_after(self.interval.start)
        return own + sum(step.seconds() for step in self.earlier_steps)
