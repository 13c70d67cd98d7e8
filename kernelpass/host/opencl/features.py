"""Check that a device supports what a module requires, since a driver may crash if it does not."""

from __future__ import annotations

import re

import pyopencl as cl

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json

_ALL_DEVICES_FEATURE = "__opencl_c_atomic_scope_all_devices"
# This maps a SPIR-V capability to the OpenCL extensions and features that enable it, separated by
# spaces. A device needs any one of them.
_ENABLED_BY = {
    "Float16": "cl_khr_fp16",
    "Float64": "cl_khr_fp64",
    "Int64Atomics": "cl_khr_int64_base_atomics",
    "ImageBasic": "__opencl_c_images",
    "ImageReadWrite": "__opencl_c_read_write_images",
    "ImageMipmap": "cl_khr_mipmap_image",
    "Pipes": "__opencl_c_pipes",
    "DeviceEnqueue": "__opencl_c_device_enqueue",
    "GenericPointer": "__opencl_c_generic_address_space",
    "Groups": "__opencl_c_work_group_collective_functions cl_khr_subgroups __opencl_c_subgroups",
    "SubgroupDispatch": "cl_khr_subgroups __opencl_c_subgroups",
    "GroupNonUniformVote": "cl_khr_subgroup_non_uniform_vote",
    "GroupNonUniformArithmetic": "cl_khr_subgroup_non_uniform_arithmetic",
    "GroupNonUniformBallot": "cl_khr_subgroup_ballot",
    "GroupNonUniformShuffle": "cl_khr_subgroup_shuffle",
    "GroupNonUniformShuffleRelative": "cl_khr_subgroup_shuffle_relative",
    "GroupNonUniformClustered": "cl_khr_subgroup_clustered_reduce",
    "GroupNonUniformRotateKHR": "cl_khr_subgroup_rotate",
    "GroupUniformArithmeticKHR": "cl_khr_work_group_uniform_arithmetic",
    "SubgroupShuffleINTEL": "cl_intel_subgroups",
    "DotProduct": "cl_khr_integer_dot_product",
    "ShaderClockKHR": "cl_khr_kernel_clock",
    "BitInstructions": "cl_khr_extended_bit_ops",
    "AtomicFloat16AddEXT": "cl_ext_float_atomics",
    "AtomicFloat32AddEXT": "cl_ext_float_atomics",
    "AtomicFloat64AddEXT": "cl_ext_float_atomics",
    "AtomicFloat16MinMaxEXT": "cl_ext_float_atomics",
    "AtomicFloat32MinMaxEXT": "cl_ext_float_atomics",
    "AtomicFloat64MinMaxEXT": "cl_ext_float_atomics",
}
# These features are optional in OpenCL 3. An OpenCL 2 device has them, but does not list them.
_OPENCL_2_FEATURES = (
    "__opencl_c_read_write_images",
    "__opencl_c_pipes",
    "__opencl_c_device_enqueue",
    "__opencl_c_generic_address_space",
    "__opencl_c_work_group_collective_functions",
    "__opencl_c_atomic_scope_all_devices",
)


def opencl_version(device: cl.Device) -> int:
    """Return the major version of OpenCL that the device supports."""
    return int(device.version.split()[1].partition(".")[0])


def spirv_versions(device: cl.Device) -> list[str]:
    """Return the SPIR-V versions that the device supports, such as "1.2", in ascending order."""
    # `il_version` can be queried from OpenCL 2.1 on, or with the extension.
    has_il = (
        opencl_version(device) > 2
        or "cl_khr_il_program" in device.extensions
        or " 2.0" not in device.version
    )
    return sorted(re.findall(r"SPIR-V_(1\.\d)", str(device.il_version))) if has_il else []


def language_option(device: cl.Device) -> str:
    """Return the `-cl-std` option for the device's version of OpenCL.

    Without the option, Intel's runtime treats the atomics of OpenCL 2 and 3 as OpenCL 1.2 atomics.
    """
    return f"-cl-std=CL{min(opencl_version(device), 3)}.0"


def has_non_uniform_groups(device: cl.Device) -> bool:
    """Return whether the last work-group may be smaller. That is optional only in OpenCL 3."""
    return opencl_version(device) == 2 or bool(device.non_uniform_work_group_support)


def has_shared_memory(device: cl.Device) -> bool:
    return opencl_version(device) >= 2 and bool(device.svm_capabilities)


def check_shared_memory(device: cl.Device) -> None:
    """Raise an error if the device has no shared virtual memory."""
    if not has_shared_memory(device):
        raise device_error(device, "has no shared virtual memory, so its buffers have no addresses")


def check_requirements(device: cl.Device, abi: Json) -> None:
    """Raise an error if the device lacks the target, a capability or a scope in the ABI JSON."""
    target = abi["target"]
    if (target["pointer_size"] or 0) * 8 != device.address_bits:
        raise device_error(
            device,
            f"has {device.address_bits}-bit addresses, and the module is for {target['triple']}",
        )
    if target["byte_order"] != "little" or not device.endian_little:
        raise device_error(device, "or the module is big-endian")
    for capability in abi.get("capabilities") or ():
        if missing := missing_for(device, capability):
            raise device_error(
                device, f"lacks {missing[0]}, and the module needs the capability {capability}"
            )
    # No narrower scope is checked, since Mesa runs the Device scope without reporting it.
    if abi.get("uses_cross_device") and _ALL_DEVICES_FEATURE not in _extensions_and_features(
        device
    ):
        raise device_error(
            device, f"lacks {_ALL_DEVICES_FEATURE}, and the module uses the scope CrossDevice"
        )


def missing_for(device: cl.Device, capability: str) -> list[str]:
    """Return the extension or feature that the device lacks for a SPIR-V capability, if any."""
    alternatives = _ENABLED_BY.get(capability, "").split()
    return alternatives[:1] if _extensions_and_features(device).isdisjoint(alternatives) else []


def _extensions_and_features(device: cl.Device) -> set[str]:
    """Return the names of the device's extensions and OpenCL C features."""
    names = set(device.extensions.split())
    if device.image_support:
        names.add("__opencl_c_images")
    if opencl_version(device) > 2:
        names.update(feature.name for feature in device.opencl_c_features)
    else:
        names.update(_OPENCL_2_FEATURES)
    return names


def device_error(device: cl.Device, reason: str) -> KernelpassError:
    """Return an error whose message is the name of the device followed by `reason`."""
    return KernelpassError(f"the device '{device.name.strip()}' {reason}")
