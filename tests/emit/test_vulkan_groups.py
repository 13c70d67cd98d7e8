"""Work-group functions, sub-group functions and asynchronous copies on lavapipe.

`values/` has a row for each function. These tests cover what its rows do not reach.
"""

import numpy as np
import pytest

from tests.emit.values.rows import spirv_declaration
from tests.support import clang

SCANS = """
    kernel void scans(global long *in, global long4 *out) {
        size_t id = get_global_linear_id();
        long total = 0;
        for (int repeat = 0; repeat < in[0]; repeat++) total += work_group_reduce_add(in[id]);
        out[id] = (long4)(
            total, work_group_scan_inclusive_max((int)in[id]), work_group_scan_exclusive_add(in[id]),
            work_group_broadcast(in[id], get_local_size(0) - 1));
    }"""


@pytest.fixture(scope="module")
def scans(lavapipe):
    return lavapipe.build(clang(22, SCANS, "-cl-std=CL2.0", "-O0"))


@pytest.mark.parametrize(("global_size", "local_size"), [(3, 1), (150, 67), (2048, 1024)])
def test_work_group_functions_for_any_local_size(scans, global_size, local_size):
    values = np.random.default_rng(0).integers(-1000, 1000, global_size)
    values[0] = 2
    out = np.zeros((global_size, 4), np.int64)
    scans.launch("scans", global_size, local_size, values, out)
    for start in range(0, global_size, local_size):
        group = values[start : start + local_size]
        expected = [
            2 * group.sum(),
            np.maximum.accumulate(group),
            group.cumsum() - group,
            group[-1],
        ]
        found = out[start : start + local_size].T
        np.testing.assert_array_equal(found, np.broadcast_arrays(*expected))


EVENTS = """
    __attribute__((noinline))
    event_t fetch(local float8 *to, global float8 *from, event_t event) {
        return async_work_group_copy(to, from, 5, event);
    }
    kernel void k(global float8 *in, global float8 *out, int count) {
        local float8 tile[20];
        event_t events[4], chained = 0;
        for (int i = 0; i < count; i++) {
            events[i] = fetch(tile + 5 * i, in + 15 - 5 * i, 0);
        }
        wait_group_events(count, events);
        for (int i = 0; i < count; i++) {
            chained = async_work_group_strided_copy(out + i, tile + 5 * i, 5, count, chained);
        }
        wait_group_events(1, &chained);
    }"""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("version", [15, 22])
def test_events_in_arrays_phis_and_calls(lavapipe, version, level):
    source, out = np.arange(160, dtype=np.float32), np.zeros(160, np.float32)
    lavapipe.build(clang(version, EVENTS, level)).launch("k", 3, 3, source, out, 4)
    assert out.tolist() == source.reshape(4, 5, 8)[::-1].swapaxes(0, 1).ravel().tolist()


EXCHANGES = f"""
    {spirv_declaration("int", "SubgroupShuffleDownINTEL", "int", "int", "uint")}
    {spirv_declaration("int", "SubgroupShuffleUpINTEL", "int", "int", "uint")}
    {spirv_declaration("int", "SubgroupShuffleXorINTEL", "int", "uint")}
    {spirv_declaration("long", "GroupNonUniformRotateKHR", "int", "long", "long")}
    {spirv_declaration("long", "GroupNonUniformBallotBitCount", "int", "int", "uint4")}
    kernel void k(global int8 *out) {{
        int id = get_sub_group_local_id();
        out[get_global_id(0)] = (int8)(
            id, get_sub_group_size(),
            __spirv_SubgroupShuffleDownINTEL(id, 100 + id, 3),
            __spirv_SubgroupShuffleUpINTEL(100 + id, id, 3),
            __spirv_SubgroupShuffleXorINTEL(id, 1),
            __spirv_GroupNonUniformRotateKHR(3, id, -1),
            __spirv_GroupNonUniformBallotBitCount(3, 2, ~0u),
            sub_group_broadcast((short16)id, get_group_id(0)).sf);
    }}"""


def test_exchanges_that_vulkan_has_no_instruction_for(lavapipe):
    out = np.zeros((128, 8), np.int32)
    lavapipe.build(clang(22, EXCHANGES, "-cl-std=CL2.0", "-O1")).launch("k", 128, 64, out)
    for global_id, (own, size, *found) in enumerate(out.tolist()):
        down = own + 3 if own + 3 < size else 100 + own + 3 - size
        up = own - 3 if own >= 3 else 100 + own - 3 + size
        assert found == [down, up, own ^ 1, (own - 1) % size, own, global_id // 64]


def test_a_sub_group_meets_again_after_a_loop_that_diverges(lavapipe):
    source = """kernel void k(global uint2 *out) {
        uint steps = 0;
        for (uint n = get_global_id(0) + 1; n != 1; steps++) {
            if (n == 5) break;
            n = n % 2 ? 3 * n + 1 : n / 2;
        }
        out[get_global_id(0)] = (uint2)(sub_group_reduce_add(steps < 1000), get_sub_group_size());
    }"""
    out = np.zeros((64, 2), np.uint32)
    lavapipe.build(clang(22, source, "-cl-std=CL2.0", "-O2")).launch("k", 64, 64, out)
    assert out.all() and (out[:, 0] == out[:, 1]).all()


def test_clocks(lavapipe):
    source = f"""
        ulong __attribute__((overloadable)) clock_read_work_group(void);
        uint2 __attribute__((overloadable)) clock_read_hilo_sub_group(void);
        {spirv_declaration("ulong", "ReadClockKHR", "int")}
        kernel void k(global ulong *out) {{
            out[0] = clock_read_work_group();
            out[1] = __spirv_ReadClockKHR(1);
            out[2] = as_ulong(clock_read_hilo_sub_group());
        }}"""
    out = np.zeros(3, np.uint64)
    lavapipe.build(clang(22, source, "-O0")).launch("k", 1, 1, out)
    assert out.all() and out[0] <= out[1]
