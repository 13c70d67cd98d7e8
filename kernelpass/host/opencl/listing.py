"""Describe OpenCL's devices for `python -m kernelpass.host`."""

from __future__ import annotations

from contextlib import suppress

import pyopencl as cl

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Device
from kernelpass.host.listing import DeviceSummary
from kernelpass.host.opencl import features
from kernelpass.host.opencl.device import OpenCLDevice

# These are SPIR-V's capabilities. Every device has `char`, `short` and `float`.
_CAPABILITY_BY_USE = {
    "half": "Float16",
    "double": "Float64",
    "64-bit atomics": "Int64Atomics",
    "sub-group functions": "SubgroupDispatch",
    "work-group functions": "Groups",
    "generic pointers": "GenericPointer",
    "images": "ImageBasic",
    "clocks": "ShaderClockKHR",
}


def list_summaries() -> list[DeviceSummary]:
    return [_summarize(device) for device in _list_devices()]


def open_device(selector: int | str | None) -> tuple[Device, DeviceSummary]:
    selected = [
        device
        for index, device in enumerate(_list_devices())
        if selector in (None, index) or _has_in_name(device, selector)
    ]
    if not selected:
        raise KernelpassError(f"there is no OpenCL device {selector!r}")
    usable = [device for device in selected if not _missing_baseline(device)]
    if not usable:
        missing = ", ".join(_missing_baseline(selected[0]))
        raise features.device_error(selected[0], f"lacks {missing}")
    best = max(usable, key=lambda device: device.type & cl.device_type.GPU)
    try:
        context = cl.Context([best])
        queue = cl.CommandQueue(context)
    except cl.Error as error:
        raise features.device_error(best, f"cannot be opened: {error}") from None
    return OpenCLDevice(queue), _summarize(best)


def _has_in_name(device: cl.Device, selector: int | str | None) -> bool:
    return isinstance(selector, str) and selector.lower() in device.name.lower()


def _list_devices() -> list[cl.Device]:
    devices: list[cl.Device] = []
    # OpenCL reports an error if there is no platform, or if a platform has no device.
    with suppress(cl.Error):
        for platform in cl.get_platforms():
            with suppress(cl.Error):
                devices += platform.get_devices()
    if not devices:
        raise KernelpassError("OpenCL finds no device; install a driver, such as PoCL 7")
    return devices


def _summarize(device: cl.Device) -> DeviceSummary:
    version = " ".join(device.version.split()[:2])
    return DeviceSummary(
        device.name.strip(),
        f"{device.platform.name} {device.driver_version}, {version}",
        _missing_baseline(device),
        {use: features.missing_for(device, name) for use, name in _CAPABILITY_BY_USE.items()},
    )


def _missing_baseline(device: cl.Device) -> list[str]:
    """Return what the device lacks to run any module for `spir64`."""
    if features.opencl_version(device) < 2:
        return ["OpenCL 2"]
    missing = []
    if not features.has_shared_memory(device):
        missing.append("shared virtual memory")
    if not features.spirv_versions(device):
        missing.append("SPIR-V")
    if device.address_bits != 64:
        missing.append("64-bit addresses")
    return missing
