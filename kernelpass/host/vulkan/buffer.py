"""Allocate a buffer that has an address, in a suitable type of memory."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence

from kernelpass.errors import KernelpassError
from kernelpass.host.vulkan import declarations as vk
from kernelpass.host.vulkan.loader import chain
from kernelpass.host.vulkan.logical_device import LogicalDevice

_LOCAL = vk.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
_MAPPABLE = vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
_CACHED = vk.VK_MEMORY_PROPERTY_HOST_CACHED_BIT

# Each of these lists the properties to ask for, best first. The host maps the device's memory only
# if it is cached, since reading it is otherwise far slower than a staging copy.
DEVICE_MEMORY = (_LOCAL | _MAPPABLE | _CACHED, _LOCAL, 0)
UNMAPPED_DEVICE_MEMORY = (_LOCAL, 0)
STAGING_MEMORY = (_MAPPABLE | _CACHED, _MAPPABLE)

_USAGE = (
    vk.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
    | vk.VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT
    | vk.VK_BUFFER_USAGE_TRANSFER_SRC_BIT
    | vk.VK_BUFFER_USAGE_TRANSFER_DST_BIT
)


class Buffer:
    """A `VkBuffer` with an allocation of its own."""

    def __init__(self, device: LogicalDevice, size: int, preferences: Sequence[int]) -> None:
        commands, physical = device.commands, device.physical
        _check_size(device, size, physical.properties_1_3.maxBufferSize)
        info = vk.VkBufferCreateInfo(size=size, usage=_USAGE)
        self.handle = device.create(commands.vkCreateBuffer, commands.vkDestroyBuffer, info)
        requirements = vk.VkMemoryRequirements()
        commands.vkGetBufferMemoryRequirements(device.handle.value, self.handle.value, requirements)

        memory_types = physical.memory.memoryTypes[: physical.memory.memoryTypeCount]
        type_flags = [memory_type.propertyFlags for memory_type in memory_types]
        index, properties = choose_memory_type(type_flags, requirements.memoryTypeBits, preferences)
        heap_size = physical.memory.memoryHeaps[memory_types[index].heapIndex].size
        limit = min(heap_size, physical.properties_1_1.maxMemoryAllocationSize)
        _check_size(device, requirements.size, limit)

        allocation = vk.VkMemoryAllocateInfo(
            allocationSize=requirements.size, memoryTypeIndex=index
        )
        flags = vk.VkMemoryAllocateFlagsInfo(flags=vk.VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT)
        chain(allocation, flags)
        self._memory = device.create(commands.vkAllocateMemory, commands.vkFreeMemory, allocation)
        commands.vkBindBufferMemory(device.handle.value, self.handle.value, self._memory.value, 0)
        address_info = vk.VkBufferDeviceAddressInfo(buffer=self.handle.value)
        self.address: int = commands.vkGetBufferDeviceAddress(device.handle.value, address_info)

        self._mapping = ctypes.c_void_p()
        self.is_mapped = properties & _MAPPABLE == _MAPPABLE
        if self.is_mapped:
            commands.vkMapMemory(device.handle.value, self._memory.value, 0, size, 0, self._mapping)

    @property
    def host_address(self) -> int:
        self._memory.check_alive()
        assert self._mapping.value
        return self._mapping.value


def choose_memory_type(
    type_flags: Sequence[int], allowed_types: int, preferences: Sequence[int]
) -> tuple[int, int]:
    """Return the index of a memory type, and the first of the preferences that it satisfies."""
    for properties in preferences:
        for index, flags in enumerate(type_flags):
            # A type with any other property, such as protection, needs a feature.
            is_plain = not flags & ~(_LOCAL | _MAPPABLE | _CACHED)
            if allowed_types >> index & 1 and is_plain and flags & properties == properties:
                return index, properties
    raise KernelpassError("the device has no type of memory for buffers with addresses")


def _check_size(device: LogicalDevice, size: int, limit: int) -> None:
    if size > limit:
        raise KernelpassError(
            f"cannot allocate {size} bytes, since the device '{device.physical.name}' allows"
            f" {limit} in one piece; split the array"
        )
