"""Query what each physical device offers, and choose one."""

from __future__ import annotations

import ctypes
import numbers
import re
import warnings

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json
from kernelpass.host.elements import mismatch
from kernelpass.host.vulkan import declarations as vk
from kernelpass.host.vulkan.loader import (
    API_VERSION,
    INSTALL_A_DRIVER,
    Instance,
    VulkanError,
    chain,
    enumerate_items,
)

# Every shader needs the first four of these features, and the queue needs the last.
_BASELINE = (
    "shaderInt64",
    "bufferDeviceAddress",
    "vulkanMemoryModel",
    "maintenance4",
    "timelineSemaphore",
)
# A shader may need these too. Others stay off, since some cost time, as the robustness features do.
_OPTIONAL_FEATURE_PREFIXES = (
    "computeFullSubgroups",
    "scalarBlockLayout",
    "shader",
    "storage",
    "subgroup",
    "uniformAndStorageBuffer",
    "vulkanMemoryModel",
)
# These are the extensions that a shader may need, each with the structure of its features.
_EXTENSION_FEATURES: dict[str, type[vk.Structure]] = {
    "VK_KHR_shader_clock": vk.VkPhysicalDeviceShaderClockFeaturesKHR,
    "VK_KHR_shader_maximal_reconvergence": (
        vk.VkPhysicalDeviceShaderMaximalReconvergenceFeaturesKHR
    ),
}
# A greater rank is better. Any other type of device has the rank 0.
_TYPE_RANKS = {
    vk.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: 3,
    vk.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: 2,
    vk.VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: 1,
}
_FIRST_LAVAPIPE_WITH_LONG_LOOPS = 25


class PhysicalDevice:
    """What a device offers. Of one that is older than Vulkan 1.3, only the basics are queried."""

    def __init__(self, instance: Instance, handle: int) -> None:
        self.instance = instance
        self.handle = handle
        self.properties = vk.VkPhysicalDeviceProperties()
        instance.commands.vkGetPhysicalDeviceProperties(handle, self.properties)
        self.name: str = self.properties.deviceName.decode(errors="replace")
        self.limits = self.properties.limits
        self.memory = vk.VkPhysicalDeviceMemoryProperties()
        instance.commands.vkGetPhysicalDeviceMemoryProperties(handle, self.memory)
        self.queue_family, self.timestamp_bits = self._find_compute_family()
        self.properties_1_1 = vk.VkPhysicalDeviceVulkan11Properties()
        self.properties_1_2 = vk.VkPhysicalDeviceVulkan12Properties()
        self.properties_1_3 = vk.VkPhysicalDeviceVulkan13Properties()
        # These are the extensions and the features that the host enables.
        self.extensions: list[str] = []
        self.features: set[str] = set()
        self.feature_chain: list[vk.Structure] = []
        if self.properties.apiVersion >= API_VERSION:
            self._query_properties()
            self._query_extensions()
            self._query_features()

    def _find_compute_family(self) -> tuple[int | None, int]:
        """Return the index of a queue family, and the number of bits in its timestamps."""
        query = self.instance.commands.vkGetPhysicalDeviceQueueFamilyProperties
        families = enumerate_items(query, vk.VkQueueFamilyProperties, self.handle)
        for index, family in enumerate(families):
            if family.queueFlags & vk.VK_QUEUE_COMPUTE_BIT:
                return index, family.timestampValidBits
        return None, 0

    def _query_properties(self) -> None:
        head = vk.VkPhysicalDeviceProperties2()
        chain(head, self.properties_1_1, self.properties_1_2, self.properties_1_3)
        self.instance.commands.vkGetPhysicalDeviceProperties2(self.handle, head)

    def _query_extensions(self) -> None:
        query = self.instance.commands.vkEnumerateDeviceExtensionProperties
        for extension in enumerate_items(query, vk.VkExtensionProperties, self.handle, None):
            name = extension.extensionName.decode()
            if name in _EXTENSION_FEATURES:
                self.extensions.append(name)

    def _query_features(self) -> None:
        head = vk.VkPhysicalDeviceFeatures2()
        structures = [
            vk.VkPhysicalDeviceVulkan11Features(),
            vk.VkPhysicalDeviceVulkan12Features(),
            vk.VkPhysicalDeviceVulkan13Features(),
            *(_EXTENSION_FEATURES[name]() for name in self.extensions),
        ]
        chain(head, *structures)
        self.instance.commands.vkGetPhysicalDeviceFeatures2(self.handle, head)
        self.feature_chain = [head, *structures]
        for structure in (head.features, *structures):
            for name, *_ in structure._fields_:
                if name in ("sType", "pNext") or not getattr(structure, name):
                    continue
                if name in _BASELINE or name.startswith(_OPTIONAL_FEATURE_PREFIXES):
                    self.features.add(name)
                else:
                    setattr(structure, name, False)

    def missing_baseline(self) -> list[str]:
        """Return what the device lacks to run any kernel at all."""
        if self.properties.apiVersion < API_VERSION:
            return ["Vulkan 1.3"]
        if self.queue_family is None:
            return ["a compute queue"]
        return [name for name in _BASELINE if name not in self.features]

    def missing(self, requirements: Json) -> list[str]:
        """Return what the device lacks of the JSON's object `vulkan`."""
        operations = {
            operation.name
            for operation in vk.VkSubgroupFeatureFlagBits
            if self.properties_1_1.subgroupSupportedOperations & operation
        }
        return [
            *(name for name in requirements["extensions"] if name not in self.extensions),
            *(name for name in requirements["features"] if name not in self.features),
            *(
                name
                for name in requirements["properties"]
                if not getattr(self.properties_1_2, name, 0)
            ),
            *(name for name in requirements["subgroup_operations"] if name not in operations),
        ]


def choose_device(selector: int | str | None) -> PhysicalDevice:
    """Return the best device among those that an index or a part of a name selects."""
    candidates = find_devices(selector)
    usable = [device for device in candidates if not device.missing_baseline()]
    if not usable:
        reasons = (
            f"the device '{device.name}' lacks {', '.join(device.missing_baseline())}"
            for device in candidates
        )
        raise KernelpassError(f"{'; '.join(reasons)}; update its driver, or use another device")
    best = max(usable, key=lambda device: _TYPE_RANKS.get(device.properties.deviceType, 0))
    if warning := driver_warning(best):
        warnings.warn(warning, RuntimeWarning, stacklevel=3)
    return best


def list_devices() -> list[PhysicalDevice]:
    instance = Instance()
    query = instance.commands.vkEnumeratePhysicalDevices
    try:
        handles = enumerate_items(query, ctypes.c_void_p, instance.handle.value)
    except VulkanError as error:
        # The loader gives this result if there are drivers, and none of them has a device.
        if error.result != vk.VkResult.VK_ERROR_INITIALIZATION_FAILED:
            raise
        handles = []
    return [PhysicalDevice(instance, handle) for handle in handles]


def find_devices(selector: object) -> list[PhysicalDevice]:
    """Return the devices that `selector` selects, or all for None. It is an error if none is."""
    devices = list_devices()
    if not devices:
        raise KernelpassError(f"Vulkan finds no device; {INSTALL_A_DRIVER}")
    if selector is None:
        return devices
    if isinstance(selector, str):
        selected = [device for device in devices if selector.lower() in device.name.lower()]
    elif isinstance(selector, numbers.Integral):
        selected = [device for index, device in enumerate(devices) if index == selector]
    else:
        raise mismatch("the index of a device, or a part of its name", selector)
    if not selected:
        listed = ", ".join(f"{index} '{device.name}'" for index, device in enumerate(devices))
        raise KernelpassError(f"there is no Vulkan device {selector!r}; choose from {listed}")
    return selected


def driver_warning(device: PhysicalDevice) -> str:
    """Return a warning if the driver is known to compute wrong results, or else no text."""
    if device.properties_1_2.driverID != vk.VK_DRIVER_ID_MESA_LLVMPIPE:
        return ""
    version = re.match(rb"Mesa (\d+)", device.properties_1_2.driverInfo)
    if not version or int(version[1]) >= _FIRST_LAVAPIPE_WITH_LONG_LOOPS:
        return ""
    return (
        "this lavapipe may silently end a work-item's loops after 65,535 iterations;"
        f" use Mesa {_FIRST_LAVAPIPE_WITH_LONG_LOOPS} or later"
    )
