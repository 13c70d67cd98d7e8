"""Each atomic and barrier has the weakest scope and order that are allowed and strong enough.

A CPU runs every atomic as the strongest, so these tests read the instructions.
"""

import json
import re

import numpy as np
import pytest

import kernelpass
from kernelpass import emit
from tests import devices, pocl7
from tests.support import clang

ALL_DEVICES, DEVICE, GROUP, SUB_GROUP, ITEM = range(5)
ACQUIRE, RELEASE, BOTH, SEQUENTIAL = 0x2, 0x4, 0x8, 0x10
LOCAL, GLOBAL, IMAGE = 0x100, 0x200, 0x800
BUFFERS = LOCAL | GLOBAL
PARAMETERS = "global atomic_int *a, global atomic_uint *u, global int *p, local int *l, int n"
# Mesa has no generic address space.
WITHOUT_GENERIC = (
    *("-cl-std=CL3.0", "-Xclang"),
    "-cl-ext=-__opencl_c_generic_address_space,-__opencl_c_pipes,-__opencl_c_device_enqueue",
)


def instructions(text, spirv_version=None):
    """Return each atomic and barrier with its constant operands, as numbers."""
    settings = emit.Settings(spirv_version=spirv_version)
    binary = emit.render(kernelpass.parse(text), "spirv", settings)
    pocl7.validate(binary)
    found = re.findall(r"Op(Atomic\w+|\w+Barrier)(.*)", pocl7.disassemble(binary))
    return [(name, *map(int, re.findall(r"%uint_(\d+)", rest))) for name, rest in found]


def uses_cross_device(text):
    return json.loads(emit.render(kernelpass.parse(text), "abi-json"))["uses_cross_device"]


# These follow OpenCL's SPIR-V environment specification, and the defaults of OpenCL C.
# fmt: off
ORDERINGS = {
    "atomic_fetch_sub(a, n)": ("AtomicISub", DEVICE, SEQUENTIAL | BUFFERS),
    "atomic_fetch_min_explicit(a, n, memory_order_acquire)": ("AtomicSMin", DEVICE, ACQUIRE | BUFFERS),
    "atomic_fetch_max_explicit(u, n, memory_order_relaxed, memory_scope_work_group)": ("AtomicUMax", GROUP, 0),
    "atomic_fetch_or_explicit(a, n, memory_order_acq_rel, memory_scope_sub_group)": ("AtomicOr", SUB_GROUP, BOTH | BUFFERS),
    "atomic_exchange_explicit(a, n, n, n)": ("AtomicExchange", ALL_DEVICES, SEQUENTIAL | BUFFERS),
    "atomic_load_explicit(a, memory_order_acquire)": ("AtomicLoad", DEVICE, ACQUIRE | BUFFERS),
    "atomic_load_explicit(a, memory_order_acq_rel)": ("AtomicLoad", DEVICE, ACQUIRE | BUFFERS),
    "atomic_store_explicit(a, n, memory_order_acq_rel)": ("AtomicStore", DEVICE, RELEASE | BUFFERS),
    "atomic_store_explicit(a, n, memory_order_release, memory_scope_all_svm_devices)": ("AtomicStore", ALL_DEVICES, RELEASE | BUFFERS),
    "atomic_compare_exchange_weak(a, p, n)": ("AtomicCompareExchange", DEVICE, SEQUENTIAL | BUFFERS, SEQUENTIAL | BUFFERS),
    "atomic_compare_exchange_strong_explicit(a, p, n, memory_order_acq_rel, memory_order_relaxed, memory_scope_work_item)": ("AtomicCompareExchange", GROUP, BOTH | BUFFERS, 0),
    "atomic_compare_exchange_strong_explicit(a, p, n, memory_order_release, memory_order_acquire, memory_scope_sub_group)": ("AtomicCompareExchange", SUB_GROUP, BOTH | BUFFERS, ACQUIRE | BUFFERS),
    "atomic_flag_clear(a)": ("AtomicFlagClear", DEVICE, SEQUENTIAL | BUFFERS),
    "atomic_add(p, n)": ("AtomicIAdd", DEVICE, 0),
    "atomic_add(l, n)": ("AtomicIAdd", GROUP, 0),
    "atomic_cmpxchg(p, n, n)": ("AtomicCompareExchange", DEVICE, 0, 0),
    "barrier(CLK_LOCAL_MEM_FENCE)": ("ControlBarrier", GROUP, GROUP, BOTH | LOCAL),
    "barrier(0)": ("ControlBarrier", GROUP, GROUP, 0),
    "barrier(n)": ("ControlBarrier", GROUP, GROUP, BOTH | BUFFERS | IMAGE),
    "work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device)": ("ControlBarrier", GROUP, DEVICE, BOTH | GLOBAL),
    "sub_group_barrier(CLK_IMAGE_MEM_FENCE)": ("ControlBarrier", SUB_GROUP, SUB_GROUP, BOTH | IMAGE),
    "mem_fence(CLK_GLOBAL_MEM_FENCE)": ("MemoryBarrier", GROUP, BOTH | GLOBAL),
    "read_mem_fence(CLK_LOCAL_MEM_FENCE)": ("MemoryBarrier", GROUP, ACQUIRE | LOCAL),
    "write_mem_fence(CLK_LOCAL_MEM_FENCE)": ("MemoryBarrier", GROUP, RELEASE | LOCAL),
    "atomic_work_item_fence(3, memory_order_release, memory_scope_device)": ("MemoryBarrier", DEVICE, RELEASE | BUFFERS),
    "atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item)": ("MemoryBarrier", ITEM, BOTH | IMAGE),
    "__atomic_fetch_xor(p, n, __ATOMIC_ACQUIRE)": ("AtomicXor", DEVICE, ACQUIRE | BUFFERS),
    "__atomic_signal_fence(__ATOMIC_RELEASE)": ("MemoryBarrier", GROUP, RELEASE | BUFFERS),
}
# fmt: on


@pytest.mark.parametrize("version", [19, 22])
def test_scopes_and_orders(version):
    source = f"void f({PARAMETERS}) {{ {'; '.join(ORDERINGS)}; }}"
    assert instructions(clang(version, source, "-cl-std=CL2.0", "-O1")) == list(ORDERINGS.values())


@pytest.mark.parametrize(
    ("syncscope", "scope"),
    [
        ("all_svm_devices", ALL_DEVICES),
        ("device", DEVICE),
        ("agent", DEVICE),
        ("workgroup", GROUP),
        ("work_group", GROUP),
        ("subgroup", SUB_GROUP),
        ("sub_group", SUB_GROUP),
        ("wavefront", SUB_GROUP),
        ("singlethread", GROUP),
        ("work_item", GROUP),
    ],
)
def test_llvms_scopes(syncscope, scope):
    text = f"""target triple = "spir64"
    define spir_kernel void @k(ptr addrspace(1) %p) {{
      %n = load atomic i32, ptr addrspace(1) %p syncscope("{syncscope}") unordered, align 4
      store atomic i32 %n, ptr addrspace(1) %p syncscope("{syncscope}") release, align 4
      cmpxchg ptr addrspace(1) %p, i32 %n, i32 %n syncscope("{syncscope}") monotonic seq_cst
      fence syncscope("{syncscope}") acq_rel
      ret void
    }}"""
    assert instructions(text) == [
        ("AtomicLoad", scope, 0),
        ("AtomicStore", scope, RELEASE | BUFFERS),
        ("AtomicCompareExchange", scope, SEQUENTIAL | BUFFERS, SEQUENTIAL | BUFFERS),
        ("MemoryBarrier", scope, BOTH | BUFFERS),
    ]
    assert uses_cross_device(text) == (scope == ALL_DEVICES)


def test_spirv_1_0_of_opencl_c_1_2_follows_the_rules_of_opencl_1_2():
    source = "void f(local int *l, int n) { atomic_add(l, n); barrier(1); read_mem_fence(2); }"
    assert instructions(clang(19, source, "-O1"), "1.0") == [
        ("AtomicIAdd", DEVICE, 0),
        ("ControlBarrier", GROUP, GROUP, SEQUENTIAL | LOCAL),
        ("MemoryBarrier", GROUP, SEQUENTIAL | GLOBAL),
    ]


HELPERS = """
LINKAGE int add(global atomic_int *p, int n, memory_order o, memory_scope s) { return atomic_fetch_add_explicit(p, n, o, s); }
LINKAGE int add_twice(global atomic_int *p, int n, memory_order o) { return add(p, 2 * n, o, memory_scope_work_group); }
LINKAGE void wait(cl_mem_fence_flags flags, memory_scope s) { work_group_barrier(flags | CLK_LOCAL_MEM_FENCE, s); }
kernel void k(global atomic_int *p, global int *old, int n) {
  add(p, n, memory_order_relaxed, memory_scope_work_group);
  wait(0, memory_scope_work_group);
  old[get_global_id(0)] = add_twice(p + 1, n, n ? memory_order_acq_rel : memory_order_relaxed);
  wait(CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
}"""


@pytest.mark.parametrize("version", [14, 23])
def test_a_variable_operand_branches_over_the_values_that_reach_it(version):
    text = clang(version, HELPERS.replace("LINKAGE", "static"), "-cl-std=CL2.0", "-O0")
    assert sorted(set(instructions(text))) == [
        ("AtomicIAdd", GROUP, 0),
        ("AtomicIAdd", GROUP, BOTH | BUFFERS),
        ("ControlBarrier", GROUP, GROUP, BOTH | LOCAL),
        ("ControlBarrier", GROUP, GROUP, BOTH | BUFFERS),
    ]


def test_each_branch_has_the_operand_of_its_case():
    source = "void f(global atomic_int *p, int n) { atomic_store_explicit(p, 9, 0, n ? 2 : 1); }"
    binary = emit.render(kernelpass.parse(clang(19, source, "-cl-std=CL2.0", "-O1")), "spirv")
    text = pocl7.disassemble(binary)
    default, case = re.search(r"OpSwitch \S+ (\S+) 1 (\S+)", text).groups()
    for label, scope in (case, GROUP), (default, DEVICE):
        assert re.search(rf"{label} = OpLabel\n(.*Bitcast.*\n)?.*Store \S+ %uint_{scope} ", text)


@pytest.mark.parametrize("linkage", ["static", ""])
def test_helpers_with_variable_operands_run(device, linkage):
    text = clang(22, HELPERS.replace("LINKAGE", linkage), *WITHOUT_GENERIC, "-O0")
    assert not uses_cross_device(text)
    counters, old = np.zeros(2, "i4"), np.zeros(4, "i4")
    device.build(text).launch("k", 4, 4, counters, old, 3)
    assert (counters.tolist(), sorted(old)) == ([12, 24], [0, 6, 12, 18])


@pytest.mark.parametrize(
    "scope",
    [
        "n",
        "escaped(&kept)",
        "(escaped(&kept), kept)",
        "p[0]",
        "n ? kept : memory_scope_all_devices",
    ],
)
def test_a_scope_that_may_be_any_is_the_widest(scope):
    source = f"""memory_scope escaped(memory_scope *);
    kernel void k({PARAMETERS}) {{
      memory_scope kept = memory_scope_work_group;
      atomic_store_explicit(a, n, memory_order_relaxed, {scope});
    }}"""
    assert uses_cross_device(clang(19, source, "-cl-std=CL3.0", "-O0"))


def test_the_host_checks_the_scope_cross_device(device):
    source = """kernel void k(global atomic_int *p) {
      atomic_fetch_add_explicit(p, 1, memory_order_relaxed, memory_scope_all_devices);
    }"""
    text = clang(22, source, *WITHOUT_GENERIC, "-O2")
    if "__opencl_c_atomic_scope_all_devices" in device.features:
        counter = np.zeros(1, "i4")
        device.build(text).launch("k", 4, None, counter)
        assert counter[0] == 4
    else:
        with pytest.raises(devices.DriverError, match="uses the scope CrossDevice"):
            device.build(text)


def test_a_switch_that_translates_a_scope_gives_only_the_cases_that_are_reached():
    source = """
    static memory_scope translated(int level) {
      switch (level) {
        case 0: return memory_scope_work_group;
        case 1: return memory_scope_device;
        default: return memory_scope_all_devices;
      }
    }
    kernel void k(global atomic_int *p, int n) { atomic_store_explicit(p, n, 0, translated(LEVEL)); }"""
    for level, scope in (0, GROUP), (1, DEVICE), (7, ALL_DEVICES):
        text = clang(19, source, "-cl-std=CL3.0", "-O0", f"-DLEVEL={level}")
        assert instructions(text) == [("AtomicStore", scope, 0)]


def test_an_execution_scope_that_is_not_known_may_be_either_group():
    text = """target triple = "spir64"
    declare void @__spirv_ControlBarrier(i32, i32, i32)
    define void @f(i32 %group) {
      call void @__spirv_ControlBarrier(i32 %group, i32 2, i32 264)
      ret void
    }"""
    assert [execution_scope for _, execution_scope, *_ in instructions(text)] == [GROUP, SUB_GROUP]
