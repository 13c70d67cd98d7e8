"""Decide which sub-groups a pipeline asks for."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass.errors import KernelpassError
from kernelpass.host.vulkan import declarations as vk
from kernelpass.host.vulkan.physical_device import PhysicalDevice


class Subgroups(NamedTuple):
    # The pipeline requires this size, or leaves it to the driver if this is None.
    required_size: int | None = None
    # The pipeline requires full sub-groups if the first local size is a multiple of this.
    full_multiple: int | None = None


def choose_subgroups(
    device: PhysicalDevice, kernel_size: int | None, uses_subgroups: bool
) -> Subgroups:
    """Give a kernel the size that it requires, or else one size for all of its dispatches."""
    if not (kernel_size or uses_subgroups):
        return Subgroups()
    properties, default_size = device.properties_1_3, device.properties_1_1.subgroupSize
    least, most = properties.minSubgroupSize, properties.maxSubgroupSize
    can_require = (
        "subgroupSizeControl" in device.features
        and properties.requiredSubgroupSizeStages & vk.VK_SHADER_STAGE_COMPUTE_BIT
    )
    if least == most:
        # Requiring the only size would just limit the number of sub-groups.
        sizes, required_size = [most], None
    elif can_require:
        sizes = [1 << shift for shift in range(least.bit_length() - 1, most.bit_length())]
        required_size = kernel_size or default_size
    else:
        sizes, required_size = [], None
    if kernel_size and kernel_size not in sizes:
        offer = f"has only {' or '.join(map(str, sizes))}" if sizes else "cannot promise a size"
        raise KernelpassError(
            f"the kernel requires sub-groups of {kernel_size}, and the device '{device.name}'"
            f" {offer}; use another device"
        )
    can_fill = "computeFullSubgroups" in device.features
    return Subgroups(required_size, (required_size or most) if can_fill else None)
