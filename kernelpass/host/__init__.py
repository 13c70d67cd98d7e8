"""Launch rewritten kernels on OpenCL or on Vulkan. docs/host.md is the manual."""

from importlib.util import find_spec

if not find_spec("numpy"):
    raise ModuleNotFoundError(
        "kernelpass.host needs NumPy: install kernelpass[host] for OpenCL, or kernelpass[vulkan]",
        name="numpy",
    )

from kernelpass.host.array import DeviceArray
from kernelpass.host.elements import element_type
from kernelpass.host.event import Event
from kernelpass.host.images import Image, Sampler
from kernelpass.host.kernel import Kernel
from kernelpass.host.program import Program
from kernelpass.host.vulkan.device import VulkanDevice
from kernelpass.host.vulkan.printf_buffer import TrapError

__all__ = [
    "DeviceArray",
    "Event",
    "Image",
    "Kernel",
    "Program",
    "Sampler",
    "TrapError",
    "VulkanDevice",
    "element_type",
]
