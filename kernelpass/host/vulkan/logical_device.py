"""Create a logical device, and the objects that belong to it."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any

from kernelpass.host.vulkan import declarations as vk
from kernelpass.host.vulkan.loader import Commands, Handle, chain
from kernelpass.host.vulkan.physical_device import PhysicalDevice
from kernelpass.host.vulkan.timeline import Timeline


class LogicalDevice:
    """A `VkDevice` with one compute queue."""

    def __init__(self, physical: PhysicalDevice) -> None:
        self.physical = physical
        queue_info = vk.VkDeviceQueueCreateInfo(
            queueFamilyIndex=physical.queue_family,
            queueCount=1,
            pQueuePriorities=ctypes.pointer(ctypes.c_float(1)),
        )
        names = [name.encode() for name in physical.extensions]
        info = vk.VkDeviceCreateInfo(
            queueCreateInfoCount=1,
            pQueueCreateInfos=ctypes.pointer(queue_info),
            enabledExtensionCount=len(names),
            ppEnabledExtensionNames=(ctypes.c_char_p * len(names))(*names),
        )
        chain(info, *physical.feature_chain)
        instance = physical.instance
        created = ctypes.c_void_p()
        instance.commands.vkCreateDevice(physical.handle, info, None, created)
        assert created.value
        self.commands = Commands(instance.commands.vkGetDeviceProcAddr, created.value)
        destroy = self.commands.vkDestroyDevice
        self.handle = Handle(created.value, lambda: destroy(created, None), instance.handle)
        self.timeline = Timeline(self.commands, created.value)

    def create(
        self, create: Callable[..., Any], destroy: Callable[..., Any], *arguments: object
    ) -> Handle:
        """Create an object. The `arguments` are those between the device and the allocator."""
        device, created = self.handle.value, ctypes.c_uint64()
        create(device, *arguments, None, created)
        timeline = self.timeline

        def destroy_when_unused() -> None:
            # The garbage collector destroys a whole device in any order, even while it runs.
            timeline.drain()
            destroy(device, created, None)

        return Handle(created.value, destroy_when_unused, self.handle)
