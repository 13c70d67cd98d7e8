"""Whether a device can run a module, asked before its driver gets the chance to crash on it."""

from __future__ import annotations

import re

import pyopencl as cl

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json

_SUB_GROUPS = "cl_khr_subgroups __opencl_c_subgroups"
_ALL_DEVICES = "__opencl_c_atomic_scope_all_devices"
_FLOAT_ATOMICS = ("AtomicFloat{}AddEXT", "AtomicFloat{}MinMaxEXT")
# For a capability of SPIR-V, the extensions and features of which a device needs one.
_GIVEN_BY = {
    "Float16": "cl_khr_fp16",
    "Float64": "cl_khr_fp64",
    "Int64Atomics": "cl_khr_int64_base_atomics",
    "ImageBasic": "__opencl_c_images",
    "ImageReadWrite": "__opencl_c_read_write_images",
    "ImageMipmap": "cl_khr_mipmap_image",
    "Pipes": "__opencl_c_pipes",
    "DeviceEnqueue": "__opencl_c_device_enqueue",
    "GenericPointer": "__opencl_c_generic_address_space",
    "Groups": f"__opencl_c_work_group_collective_functions {_SUB_GROUPS}",
    "SubgroupDispatch": _SUB_GROUPS,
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
    **{
        each.format(bits): "cl_ext_float_atomics"
        for each in _FLOAT_ATOMICS
        for bits in (16, 32, 64)
    },
}
# OpenCL 2 has these without saying so.
_IN_OPENCL_2 = (
    "read_write_images pipes device_enqueue generic_address_space work_group_collective_functions"
    " atomic_scope_all_devices"
)


def opencl_version(device: cl.Device) -> int:
    return int(device.version.split()[1].partition(".")[0])


def spirv_versions(device: cl.Device) -> list[str]:
    has_il = (
        opencl_version(device) > 2
        or "cl_khr_il_program" in device.extensions
        or " 2.0" not in device.version
    )
    return sorted(re.findall(r"SPIR-V_(1\.\d)", str(device.il_version))) if has_il else []


def language_option(device: cl.Device) -> str:
    """Without it, Intel's runtime takes the atomics of OpenCL 2 and 3 for those of 1.2."""
    return f"-cl-std=CL{min(opencl_version(device), 3)}.0"


def check_shared_memory(device: cl.Device) -> None:
    if opencl_version(device) < 2 or not device.svm_capabilities:
        raise refusal(device, "has no shared virtual memory, so its buffers have no addresses")


def check_needs(device: cl.Device, abi: Json) -> None:
    target = abi["target"]
    if (target["pointer_size"] or 0) * 8 != device.address_bits:
        raise refusal(
            device,
            f"has {device.address_bits}-bit addresses, and the module is for {target['triple']}",
        )
    if target["byte_order"] != "little" or not device.endian_little:
        raise refusal(device, "or the module is big-endian")
    offered = {*device.extensions.split(), *["__opencl_c_images"] * bool(device.image_support)}
    if opencl_version(device) > 2:
        offered.update(each.name for each in device.opencl_c_features)
    else:
        offered.update(f"__opencl_c_{each}" for each in _IN_OPENCL_2.split())
    for capability in abi.get("capabilities") or ():
        if (givers := _GIVEN_BY.get(capability, "").split()) and offered.isdisjoint(givers):
            raise refusal(
                device, f"lacks {givers[0]}, and the module needs the capability {capability}"
            )
    # No narrower scope is checked, since Mesa runs the Device scope without reporting it.
    if abi.get("uses_cross_device") and _ALL_DEVICES not in offered:
        raise refusal(device, f"lacks {_ALL_DEVICES}, and the module uses the scope CrossDevice")


def refusal(device: cl.Device, reason: str) -> KernelpassError:
    return KernelpassError(f"the device '{device.name.strip()}' {reason}")
