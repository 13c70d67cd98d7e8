"""Describe Vulkan's devices for `python -m kernelpass.host`."""

from __future__ import annotations

from kernelpass.host.device import Device, Json
from kernelpass.host.listing import DeviceSummary
from kernelpass.host.vulkan.device import VulkanDevice
from kernelpass.host.vulkan.physical_device import PhysicalDevice, driver_warning, find_devices


def _requirements(
    features: str = "", extensions: str = "", float_bits: int = 0, subgroup_operations: str = ""
) -> Json:
    """Return requirements as the ABI JSON has them. Spaces separate the names in each string."""
    modes = ("SignedZeroInfNanPreserve", "RoundingModeRTE") if float_bits else ()
    return {
        "features": features.split(),
        "extensions": extensions.split(),
        "properties": [f"shader{mode}Float{float_bits}" for mode in modes],
        "subgroup_operations": [
            f"VK_SUBGROUP_FEATURE_{name}_BIT" for name in subgroup_operations.split()
        ],
    }


REQUIREMENTS_BY_USE = {
    "char": _requirements("shaderInt8 storageBuffer8BitAccess"),
    "short": _requirements("shaderInt16 storageBuffer16BitAccess"),
    "half": _requirements("shaderFloat16 storageBuffer16BitAccess", float_bits=16),
    "float without fast-math": _requirements(float_bits=32),
    "double": _requirements("shaderFloat64", float_bits=64),
    "64-bit atomics": _requirements("shaderBufferInt64Atomics"),
    "64-bit atomics in local memory": _requirements("shaderSharedInt64Atomics"),
    "sub-group functions": _requirements(
        "shaderMaximalReconvergence shaderSubgroupExtendedTypes",
        "VK_KHR_shader_maximal_reconvergence",
        subgroup_operations="BASIC VOTE ARITHMETIC BALLOT SHUFFLE SHUFFLE_RELATIVE CLUSTERED",
    ),
    "clocks": _requirements("shaderDeviceClock shaderSubgroupClock", "VK_KHR_shader_clock"),
}


def list_summaries() -> list[DeviceSummary]:
    return [_summarize(device) for device in find_devices(None)]


def open_device(selector: int | str | None) -> tuple[Device, DeviceSummary]:
    device = VulkanDevice(selector)
    return device, _summarize(device._physical)


def _summarize(device: PhysicalDevice) -> DeviceSummary:
    version = device.properties.apiVersion
    driver = b" ".join([device.properties_1_2.driverName, device.properties_1_2.driverInfo])
    parts = [driver.decode(errors="replace"), f"Vulkan {version >> 22}.{version >> 12 & 0x3FF}"]
    return DeviceSummary(
        device.name,
        ", ".join(part for part in parts if part.strip()),
        device.missing_baseline(),
        {use: device.missing(needed) for use, needed in REQUIREMENTS_BY_USE.items()},
        driver_warning(device),
    )
