"""Barriers and fences get the scope and the kinds of memory that the source names, and no more."""

import pytest

from kernelpass.transforms.refusal import RefusalError
from tests.emit.values.rows import spirv_declaration
from tests.transforms.shaders.work_group import lowered_opencl, operations_in

# These are SPIR-V's numbers.
CROSS_DEVICE, DEVICE, WORKGROUP, SUBGROUP = range(4)
ACQUIRE, RELEASE, BOTH, LOCAL, GLOBAL, IMAGE = 0x2, 0x4, 0x8, 0x100, 0x200, 0x800
DECLARATIONS = f"""
    {spirv_declaration("void", "ControlBarrier", "int", "int", "int")}
    {spirv_declaration("void", "MemoryBarrier", "int", "int")}
"""


def barrier(*operands):
    return [("ControlBarrier", *operands)]


def fence(*operands):
    return [("MemoryBarrier", *operands)]


CALLS = {
    "barrier(0)": barrier(WORKGROUP, WORKGROUP, 0),
    "barrier(CLK_LOCAL_MEM_FENCE)": barrier(WORKGROUP, WORKGROUP, BOTH | LOCAL),
    "barrier(CLK_IMAGE_MEM_FENCE)": barrier(WORKGROUP, WORKGROUP, BOTH | IMAGE),
    "work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device)": barrier(
        WORKGROUP, DEVICE, BOTH | GLOBAL
    ),
    "work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_item)": barrier(
        WORKGROUP, WORKGROUP, BOTH | LOCAL
    ),
    "sub_group_barrier(CLK_LOCAL_MEM_FENCE)": barrier(SUBGROUP, SUBGROUP, BOTH | LOCAL),
    "__spirv_ControlBarrier(2, 2, 0x100)": barrier(WORKGROUP, WORKGROUP, 0),
    "__spirv_ControlBarrier(2, 2, 0x8)": barrier(WORKGROUP, WORKGROUP, 0),
    "__spirv_ControlBarrier(2, 2, 0x390)": barrier(WORKGROUP, WORKGROUP, BOTH | LOCAL | GLOBAL),
    "mem_fence(0)": [],
    "mem_fence(CLK_GLOBAL_MEM_FENCE)": fence(DEVICE, BOTH | GLOBAL),
    "mem_fence(CLK_LOCAL_MEM_FENCE)": fence(WORKGROUP, BOTH | LOCAL),
    "read_mem_fence(CLK_GLOBAL_MEM_FENCE)": fence(DEVICE, ACQUIRE | GLOBAL),
    "write_mem_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)": fence(
        DEVICE, RELEASE | LOCAL | GLOBAL
    ),
    "atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_relaxed, memory_scope_device)": [],
    "atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_sub_group)": (
        fence(WORKGROUP, ACQUIRE | GLOBAL)
    ),
    "__spirv_MemoryBarrier(0, 0x204)": fence(CROSS_DEVICE, RELEASE | GLOBAL),
    "__spirv_MemoryBarrier(1, 0x200)": [],
}


def test_operands():
    kernels = [f"kernel void k{index}() {{ {call}; }}" for index, call in enumerate(CALLS)]
    module = lowered_opencl(DECLARATIONS + "\n".join(kernels))
    found = [operations_in(module.get_function(f"k{index}")) for index in range(len(CALLS))]
    assert dict(zip(CALLS, found, strict=True)) == CALLS


def test_a_barrier_of_the_whole_device_is_refused():
    with pytest.raises(RefusalError, match="must be a work-group or a sub-group"):
        lowered_opencl(DECLARATIONS + "kernel void k() { __spirv_ControlBarrier(1, 1, 0); }")
