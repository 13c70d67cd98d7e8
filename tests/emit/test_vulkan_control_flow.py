"""Control flow on lavapipe. `KERNELPASS_GRAPHS` sets the number of random graphs."""

import os

import numpy as np
import pytest

from tests.random_graphs import KERNEL_DECLARATIONS, random_graph
from tests.support import clang

COUNT = int(os.environ.get("KERNELPASS_GRAPHS", "16"))
WORK_ITEMS = 64
SUB_GROUP_SIZE = 8


def assert_runs_as_its_reference(device, graph):
    out = np.zeros(WORK_ITEMS, np.uint32)
    device.build(KERNEL_DECLARATIONS + graph.kernel("k")).launch("k", WORK_ITEMS, 32, out)
    assert out.tolist() == graph.expected(WORK_ITEMS, SUB_GROUP_SIZE), graph.successors


@pytest.mark.parametrize("seed", range(0, COUNT, 2))
def test_any_graph(lavapipe, seed):
    assert_runs_as_its_reference(lavapipe, random_graph(seed))


@pytest.mark.parametrize("seed", range(1, COUNT, 2))
def test_work_items_meet_in_every_block_of_a_reducible_graph(lavapipe, seed):
    assert_runs_as_its_reference(lavapipe, random_graph(seed, reducible=True, ballots=True))


def run_opencl(device, source, level, *arguments):
    """Run the kernel `k`, whose first argument gets a number for each work-item, and return those."""
    out = np.zeros(WORK_ITEMS, np.uint32)
    program = device.build(clang(22, source, "-cl-std=CL2.0", level))
    program.launch("k", WORK_ITEMS, WORK_ITEMS, out, *arguments)
    return out


# Each of these gives 1 for each work-item that has arrived: 64 in a work-group, 8 in a sub-group.
MEETINGS = [
    ("work_group_reduce_add(1)", WORK_ITEMS),
    ("sub_group_reduce_add(1)", SUB_GROUP_SIZE),
]


@pytest.mark.parametrize(("meeting", "count"), MEETINGS)
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_work_items_meet_after_an_inner_loop_that_shares_its_header(
    lavapipe, meeting, count, level
):
    source = f"""
        kernel void k(global uint *out, global uint *counters) {{
            size_t id = get_global_id(0);
            for (;;) {{
                while (atomic_inc(&counters[id]) % 5) {{}}
                if (atomic_add(&out[id], {meeting}) >= 2 * {count}) break;
            }}
        }}"""
    counters = np.arange(WORK_ITEMS, dtype=np.uint32)
    assert run_opencl(lavapipe, source, level, counters).tolist() == [3 * count] * WORK_ITEMS
    assert counters.tolist() == [-(-start // 5) * 5 + 11 for start in range(WORK_ITEMS)]


@pytest.mark.parametrize(("meeting", "count"), MEETINGS)
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_work_items_meet_in_a_cycle_that_they_enter_at_different_blocks(
    lavapipe, meeting, count, level
):
    source = f"""
        kernel void k(global volatile uint *out) {{
            uint id = get_global_id(0), rounds = 0;
            if (id % 3 == 1) goto second;
            if (id % 3 == 2) goto meet;
            first: out[id] += 1 << 24;
            second: out[id] += 1 << 16;
            if (out[id] >> 16 & 1) goto first;
            meet: out[id] += {meeting};
            if (++rounds == 3) return;
            if (id & 1) goto first;
            goto second;
        }}"""
    assert (run_opencl(lavapipe, source, level) & 0xFFFF).tolist() == [3 * count] * WORK_ITEMS


def test_the_work_items_of_several_cases_meet_in_their_block(lavapipe):
    source = """
        kernel void k(global uint *out) {
            uint id = get_global_id(0);
            switch (id % 8) {
                case 0: case 3: case 4: out[id] = sub_group_ballot(1).x; break;
                case 1: out[id] = 1000; break;
                default: out[id] = 256 + sub_group_ballot(1).x;
            }
        }"""
    named, default = 0b00011001, 256 + 0b11100100
    expected = [named, 1000, default, named, named, default, default, default]
    assert run_opencl(lavapipe, source, "-O0").tolist() == expected * 8


# Lavapipe computes wrong values under more than 80 nested ifs, and it makes some of those itself.
LINKS = {
    "returns": "if (id <= {n}) {{ if (count) {{ *result = {n}; return; }} }}",
    "else-ifs": "if (id <= {n}) last = {n}; else",
    "continues": "if (id == {n}) continue; last = {n} + 1;",
}


@pytest.mark.parametrize("link", LINKS.values(), ids=LINKS)
def test_a_long_chain_of_exits(lavapipe, link):
    chain = "\n".join(link.format(n=n) for n in range(100))
    source = f"""
        kernel void k(global uint *out, int count) {{
            global uint *result = out + get_global_id(0);
            uint id = get_global_id(0) + 36, last = 0;
            for (int i = 0; i < count; i++) {{ {chain} {{}} }}
            *result = last;
        }}"""
    out = run_opencl(lavapipe, source, "-O0", np.int32(1))
    assert out.tolist() == list(range(36, 100))


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_amds_compiler_unrolls_a_counted_loop(amd_compiler, level):
    source = """
        kernel void k(global float *out, global float *in) {
            float sum = 0;
            for (int i = 0; i < 5; i++) sum = sum * sum + in[get_global_id(0) + 1000 * i];
            out[get_global_id(0)] = sum;
        }"""
    text = clang(22, source, level, "-mllvm", "-unroll-full-max-count=0")
    assert "br i1" in text
    code = amd_compiler.compile(text, "k").instructions
    assert not [line for line in code if "branch" in line]
