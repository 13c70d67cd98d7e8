"""Atomics under contention on lavapipe, and the cache bits that AMD's compiler gives to ordering.

A CPU's caches are coherent, so lavapipe cannot show that a fence is missing.
"""

import re

import numpy as np
import pytest

from tests import pocl7
from tests.devices import write_for_vulkan
from tests.support import clang


def compiled(source, *flags):
    return clang(22, source, "-cl-std=CL3.0", "-O2", "-Dcl_ext_float_atomics", *flags)


CONTENTION = """
    kernel void k(global atomic_float *sum, global atomic_double *least, global atomic_uint *counts) {
        local atomic_float partial;
        if (get_local_id(0) == 0) atomic_init(&partial, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_fetch_add_explicit(&partial, 0.5f, memory_order_relaxed, memory_scope_work_group);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0) atomic_fetch_add(sum, atomic_load(&partial));
        atomic_fetch_min(least, -(double)get_global_id(0));
        atomic_fetch_add(counts, 1);
        uint seen = atomic_load(counts + 1);
        while (!atomic_compare_exchange_weak(counts + 1, &seen, seen + 3));
    }"""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_no_update_is_lost(lavapipe, level):
    total, least, counts = np.zeros(1, np.float32), np.zeros(1, np.float64), np.zeros(2, np.uint32)
    lavapipe.build(compiled(CONTENTION, level)).launch("k", 4096, 32, total, least, counts)
    assert (total[0], least[0], counts.tolist()) == (2048, -4095, [4096, 3 * 4096])


GLOBAL_BARRIER, LOCAL_BARRIER = "barrier(CLK_GLOBAL_MEM_FENCE);", "barrier(CLK_LOCAL_MEM_FENCE);"
SUB_GROUP_BARRIER = "sub_group_barrier(CLK_LOCAL_MEM_FENCE);"
UPDATE = "atomic_fetch_add_explicit(flag, 1, memory_order_{}, memory_scope_{});"
DEVICE, WORKGROUP, SUBGROUP = 1, 2, 3


@pytest.mark.parametrize(
    ("code", "scopes"),
    [
        (GLOBAL_BARRIER + UPDATE.format("release", "device"), [DEVICE, DEVICE]),
        (UPDATE.format("acquire", "device") + GLOBAL_BARRIER, [DEVICE, DEVICE]),
        (UPDATE.format("release", "work_group") + "mem_fence(CLK_GLOBAL_MEM_FENCE);", [DEVICE] * 2),
        (SUB_GROUP_BARRIER + UPDATE.format("release", "device"), [WORKGROUP, DEVICE]),
        (LOCAL_BARRIER + UPDATE.format("release", "device"), [WORKGROUP, DEVICE]),
        (GLOBAL_BARRIER + UPDATE.format("relaxed", "device"), [WORKGROUP, DEVICE]),
        (UPDATE.format("relaxed", "work_group") + "mem_fence(3);", [WORKGROUP, DEVICE]),
        (SUB_GROUP_BARRIER, [SUBGROUP]),
    ],
)
def test_no_ordering_needs_an_availability_chain(code, scopes):
    source = f"kernel void k(global atomic_int *flag) {{ {code} }}"
    binary, _ = write_for_vulkan(compiled(source))
    text = pocl7.disassemble(binary)
    pattern = r"Op(?:ControlBarrier \S+|MemoryBarrier|AtomicIAdd \S+ \S+) %uint_(\d)"
    assert list(map(int, re.findall(pattern, text))) == scopes


def memory_trace(machine_code):
    """Name the global accesses and the barriers, and the waits for a load or a store to finish.

    A load is coherent if it bypasses both caches that belong to a part of the GPU. Those write
    through, so a store is available to the whole device once it has been waited for.
    """
    trace = []
    for instruction in machine_code.instructions:
        if instruction.startswith("global_load"):
            trace.append("coherent_load" if instruction.endswith("glc dlc") else "load")
        elif instruction.startswith(("global_store", "global_atomic", "s_barrier")):
            trace.append(instruction.split()[0].split("_")[1])
        elif instruction == "s_waitcnt_vscnt null, 0x0":
            trace.append("stored")
        elif instruction.startswith("s_waitcnt") and "vmcnt(0)" in instruction:
            trace.append("loaded")
    return " ".join(trace)


RELEASED = "store stored store"
ACQUIRED = "coherent_load loaded coherent_load loaded store"
STORE_FLAG = "atomic_store_explicit(flag, 1, memory_order_{});"
LOAD_FLAG = "int seen = atomic_load_explicit(flag, memory_order_{});"
FENCE = "atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_{}, memory_scope_device);"
SEND, RECEIVE = "*data = 1;", "*out = seen + *data;"
# The rows that order nothing show that the others owe their waits and cache bits to the ordering.
TRACES = {
    "relaxed store": (SEND + STORE_FLAG.format("relaxed"), "store store"),
    "releasing store": (SEND + STORE_FLAG.format("release"), RELEASED),
    "releasing fence": (SEND + FENCE.format("release") + STORE_FLAG.format("relaxed"), RELEASED),
    "write_mem_fence": (f"{SEND} write_mem_fence(CLK_GLOBAL_MEM_FENCE); *word = 1;", RELEASED),
    "relaxed load": (LOAD_FLAG.format("relaxed") + RECEIVE, "coherent_load load loaded store"),
    "acquiring load": (LOAD_FLAG.format("acquire") + RECEIVE, ACQUIRED),
    "acquiring fence": (LOAD_FLAG.format("relaxed") + FENCE.format("acquire") + RECEIVE, ACQUIRED),
    "read_mem_fence": (
        f"int seen = *word; read_mem_fence(CLK_GLOBAL_MEM_FENCE); {RECEIVE}",
        ACQUIRED,
    ),
    "mem_fence": (
        f"{SEND} mem_fence(CLK_GLOBAL_MEM_FENCE); int seen = atomic_inc(word);"
        f" mem_fence(CLK_GLOBAL_MEM_FENCE); *out = seen + data[64];",
        "store stored atomic loaded coherent_load loaded store",
    ),
    "sequentially consistent update": (
        f"{SEND} int seen = atomic_fetch_add(flag, 1); *out = seen + data[64];",
        "store stored atomic loaded coherent_load loaded store",
    ),
    "store buffering": (
        "atomic_store(flag, 1); *out = atomic_load(flag + 64);",
        "atomic stored store stored atomic stored atomic stored coherent_load loaded atomic stored"
        " store",
    ),
    "plain loads": ("*out = *data + *data;", "load loaded store"),
    "volatile int": ("*out = *word + *word;", "coherent_load coherent_load loaded store"),
    "volatile float": (
        "volatile global float *p = (volatile global float *)word; *out = *p + *p;",
        "coherent_load coherent_load loaded store",
    ),
    "volatile char": (
        "volatile global char *p = (volatile global char *)word; *out = *p + *p;",
        "coherent_load loaded coherent_load loaded store",
    ),
    "global barrier": (
        f"{SEND} barrier(CLK_GLOBAL_MEM_FENCE); *out = data[64];",
        "store stored barrier coherent_load loaded store",
    ),
    "local barrier": (
        f"{SEND} tile[id] = id; barrier(CLK_LOCAL_MEM_FENCE); *out = data[64] + tile[255 - id];",
        "store barrier load loaded store",
    ),
}


@pytest.fixture(scope="module")
def ordering_kernels():
    kernels = [
        f"""kernel void k{index}(
                global int *data, global atomic_int *flag, volatile global int *word, global int *out) {{
            local int tile[256];
            size_t id = get_local_id(0);
            data += id, flag += id, word += id, out += id;
            {code}
        }}"""
        for index, (code, _) in enumerate(TRACES.values())
    ]
    return compiled("\n".join(kernels))


@pytest.mark.parametrize("name", TRACES)
def test_amd_machine_code_waits_and_bypasses_caches(amd_compiler, ordering_kernels, name):
    machine_code = amd_compiler.compile(ordering_kernels, f"k{list(TRACES).index(name)}", (256,))
    assert memory_trace(machine_code) == TRACES[name][1]
