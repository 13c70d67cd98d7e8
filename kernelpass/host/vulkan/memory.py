"""Copy to and from the device's memory, through a mapping or a staging buffer."""

from __future__ import annotations

import ctypes
import threading
from functools import cached_property

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Lease, Memory
from kernelpass.host.elements import WIDEST_ALIGNMENT, Array, mismatch
from kernelpass.host.vulkan import declarations as vk
from kernelpass.host.vulkan.buffer import (
    DEVICE_MEMORY,
    STAGING_MEMORY,
    UNMAPPED_DEVICE_MEMORY,
    Buffer,
)
from kernelpass.host.vulkan.logical_device import LogicalDevice
from kernelpass.host.vulkan.pool import Pool
from kernelpass.host.vulkan.queue import Queue

STAGING_SIZE = 16 << 20
# `vkCmdUpdateBuffer` puts at most this many bytes in the command buffer, in whole words.
_MAX_UPDATE_SIZE = 1 << 16


class Allocator:
    """The source of a device's memory, which also owns the staging buffer."""

    def __init__(self, device: LogicalDevice, queue: Queue, force_staging: bool) -> None:
        self._device = device
        self._queue = queue
        self._pool = Pool(device, UNMAPPED_DEVICE_MEMORY if force_staging else DEVICE_MEMORY)
        self._staging_lock = threading.Lock()

    def allocate(self, size: int, alignment: int = 1) -> VulkanMemory:
        # Vulkan does not promise that a buffer's address is aligned for OpenCL's types.
        size, alignment = max(size, 1), max(alignment, WIDEST_ALIGNMENT)
        self._queue.check_not_lost()
        taken = self._pool.take(size + alignment - 1)
        offset = taken.offset + -(taken.buffer.address + taken.offset) % alignment
        return VulkanMemory(self, Lease(self._queue.keep, taken), taken.buffer, offset, size)

    def collect(self) -> None:
        """Give the driver back the blocks that are no longer used."""
        self._pool.collect()

    def upload(self, buffer: Buffer, offset: int, source: int, size: int) -> None:
        """Copy bytes from an address of the host into a buffer, after the earlier commands."""
        fits_in_command = 0 < size <= _MAX_UPDATE_SIZE and not (offset % 4 or size % 4)
        if fits_in_command and not (buffer.is_mapped and self._queue.is_idle()):
            update, data = self._device.commands.vkCmdUpdateBuffer, ctypes.string_at(source, size)
            self._queue.copy(lambda into: update(into, buffer.handle.value, offset, size, data))
            return
        # After Ctrl-C, even a copy through the staging buffer may still be queued.
        self._queue.finish()
        if buffer.is_mapped:
            ctypes.memmove(buffer.host_address + offset, source, size)
            return
        with self._staging_lock:
            for start in range(0, size, STAGING_SIZE):
                length = min(size - start, STAGING_SIZE)
                ctypes.memmove(self._staging.host_address, source + start, length)
                region = vk.VkBufferCopy(dstOffset=offset + start, size=length)
                self._copy(self._staging, buffer, region)

    def download(self, buffer: Buffer, offset: int, destination: int, size: int) -> None:
        """Copy bytes from a buffer to an address of the host, after the earlier commands."""
        if buffer.is_mapped:
            self._queue.finish()
            ctypes.memmove(destination, buffer.host_address + offset, size)
            return
        with self._staging_lock:
            for start in range(0, size, STAGING_SIZE):
                length = min(size - start, STAGING_SIZE)
                region = vk.VkBufferCopy(srcOffset=offset + start, size=length)
                self._copy(buffer, self._staging, region)
                ctypes.memmove(destination + start, self._staging.host_address, length)

    @cached_property
    def _staging(self) -> Buffer:
        return Buffer(self._device, STAGING_SIZE, STAGING_MEMORY)

    def _copy(self, source: Buffer, destination: Buffer, region: vk.VkBufferCopy) -> None:
        copy = self._device.commands.vkCmdCopyBuffer
        self._queue.copy(
            lambda into: copy(into, source.handle.value, destination.handle.value, 1, region)
        )
        self._queue.finish()


class VulkanMemory(Memory):
    """A range of a buffer. Users get these from `Program.variables`."""

    def __init__(
        self, allocator: Allocator, lease: Lease, buffer: Buffer, offset: int, size: int
    ) -> None:
        self.allocator = allocator
        self._lease = lease
        self._buffer = buffer
        self._offset = offset
        self.address = buffer.address + offset
        self.size = size

    def __repr__(self) -> str:
        return f"<{self.size} bytes of Vulkan memory at {self.address:#x}>"

    def get(self) -> Array:
        """Return a copy of the bytes."""
        data = np.empty(self.size, np.uint8)
        self.read(data)
        return data

    def set(self, values: Array) -> None:
        """Overwrite the bytes with those of an array of the same size."""
        if not isinstance(values, np.ndarray | np.generic):
            raise mismatch("a NumPy array", values)
        self.write(np.ascontiguousarray(values))

    def part(self, offset: int, size: int) -> VulkanMemory:
        if not 0 <= offset <= offset + size <= self.size:
            raise KernelpassError(f"{size} bytes at offset {offset} lie outside {self!r}")
        return VulkanMemory(self.allocator, self._lease, self._buffer, self._offset + offset, size)

    def write(self, data: Array) -> None:
        self._check_array(data)
        self.allocator.upload(self._buffer, self._offset, data.ctypes.data, self.size)

    def read(self, into: Array) -> None:
        self._check_array(into)
        if not into.flags.writeable:
            raise KernelpassError("the array is read-only")
        self.allocator.download(self._buffer, self._offset, into.ctypes.data, self.size)

    def as_argument(self) -> object:
        return self

    def _check_array(self, array: Array) -> None:
        if array.dtype.hasobject or not array.flags.c_contiguous:
            raise mismatch("a contiguous array of numbers", array)
        if array.nbytes != self.size:
            raise KernelpassError(f"expected an array of {self.size} bytes, not {array.nbytes}")
