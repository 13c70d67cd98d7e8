"""The work-item functions agree with OpenCL's definitions on lavapipe, in any launch."""

import numpy as np
import pytest

from kernelpass.host.vulkan.subgroup_probe import are_packed
from tests.support import clang

QUERIES = (
    "get_global_id",
    "get_local_id",
    "get_group_id",
    "get_global_offset",
    "get_global_size",
    "get_local_size",
    "get_enqueued_local_size",
    "get_num_groups",
)
SOURCE = f"""
    kernel void ids(global ulong *out) {{
        out += get_global_linear_id() * {len(QUERIES)} * 4;
        for (uint d = 0; d < 4; d++) {{
            {" ".join(f"*out++ = {query}(d);" for query in QUERIES)}
        }}
    }}
    kernel void sub_groups(global uint8 *out) {{
        out[get_global_linear_id()] = (uint8)(
            get_sub_group_id(), get_sub_group_local_id(), get_max_sub_group_size(),
            get_num_sub_groups(), get_enqueued_num_sub_groups(), get_sub_group_size(),
            sub_group_reduce_add(1), sub_group_scan_exclusive_add(1));
    }}"""
LAUNCHES = [((10,), (5,)), ((7, 5), (3, 4)), ((16, 2, 3), (16, 2, 2))]


@pytest.fixture(scope="module")
def program(lavapipe):
    return lavapipe.build(clang(22, SOURCE, "-cl-std=CL2.0", "-O1"))


def padded(extent, filler):
    return np.array([*extent, filler, filler, filler][:4], np.int64)


def positions(global_size):
    """Return each work-item's global id without the offset, in the order of the linear ids."""
    return [np.array(position[::-1]) for position in np.ndindex(*padded(global_size, 1)[::-1])]


@pytest.mark.parametrize(("global_size", "local_size"), LAUNCHES, ids=str)
def test_ids_with_an_offset_and_groups_that_are_not_full(program, global_size, local_size):
    offset = (1 << 40, 7, 100)[: len(global_size)]
    out = np.zeros((np.prod(global_size), 4, len(QUERIES)), np.uint64)
    program.launch("ids", global_size, local_size, out, global_offset=offset)
    whole, enqueued, offset = padded(global_size, 1), padded(local_size, 1), padded(offset, 0)
    for position, found in zip(positions(global_size), out, strict=True):
        group, local = np.divmod(position, enqueued)
        own_size, groups = np.minimum(enqueued, whole - group * enqueued), -(-whole // enqueued)
        expected = [position + offset, local, group, offset, whole, own_size, enqueued, groups]
        np.testing.assert_array_equal(found.T, expected)


@pytest.mark.parametrize(("global_size", "local_size"), LAUNCHES, ids=str)
def test_only_the_last_sub_group_is_smaller(program, global_size, local_size):
    out = np.zeros((np.prod(global_size), 8), np.uint32)
    program.launch("sub_groups", global_size, local_size, out)
    groups = np.array(positions(global_size)) // padded(local_size, 1)
    for group in np.unique(groups, axis=0):
        rows = out[(groups == group).all(axis=1)]
        assert are_packed(rows[:, :4])
        for sub_group, local_id, max_size, _, enqueued, size, members, preceding in rows.tolist():
            assert max_size == out[0, 2]
            assert enqueued == -(-np.prod(local_size) // max_size)
            assert size == members == (rows[:, 0] == sub_group).sum()
            assert preceding == local_id


@pytest.mark.parametrize(
    ("lanes", "count", "is_packed"),
    [
        ([0, 4, 1, 5, 2, 3], 2, True),
        ([0, 1, 2, 4, 5, 6], 2, False),
        ([0, 1, 2, 3, 4, 6], 2, False),
        ([0, 1, 2, 3, 4, 5], 3, False),
    ],
)
def test_the_host_notices_gaps_in_sub_groups_of_four(lanes, count, is_packed):
    reports = np.array([(*divmod(lane, 4), 4, count) for lane in lanes], np.uint32)
    assert are_packed(reports) == is_packed
