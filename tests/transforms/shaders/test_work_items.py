"""The work-item functions combine a dispatch's built-in variables with the launch values."""

import numpy as np
import pytest

from tests.transforms.shaders.work_group import WorkGroup, lowered_opencl, operations_in

LOCAL_SIZE = (3, 2, 1)
VALUES = {
    "GlobalInvocationId": [0x80000005, 3, 1],
    "WorkgroupId": [7, 1, 1],
    "first_global_id": [1 << 40, 120, 30],
    "first_group_id": [1 << 33, 10, 2],
    "global_offset": [1000, 100, 10],
    "global_size": [1 << 41, 50, 40],
    "num_groups": [1 << 35, 25, 4],
    "enqueued_local_size": [8, 2, 10],
    "work_dim": [3],
    "SubgroupSize": [4],
}
# These are the values of the last work-item, in four dimensions.
BY_DIMENSION = {
    "get_global_id": [(1 << 40) + 0x80000005, 123, 31, 0],
    "get_local_id": [2, 1, 0, 0],
    "get_group_id": [(1 << 33) + 7, 11, 3, 0],
    "get_global_offset": [1000, 100, 10, 0],
    "get_global_size": [1 << 41, 50, 40, 1],
    "get_local_size": [3, 2, 1, 1],
    "get_enqueued_local_size": [8, 2, 10, 1],
    "get_num_groups": [1 << 35, 25, 4, 1],
}


def evaluate(expressions, **values):
    """Return what the last work-item computes. `d` holds 0, 1, 2 and 3."""
    stores = [f"out[{index}] = {code};" for index, code in enumerate(expressions)]
    module = lowered_opencl(
        f"kernel void k(global ulong *out, global uint *d) {{{''.join(stores)}}}"
    )
    out = np.zeros(len(stores), np.uint64)
    WorkGroup(module).run("k", LOCAL_SIZE, out, np.arange(4, dtype=np.uint32), **VALUES, **values)
    return out.tolist()


@pytest.mark.parametrize("dimension", ["{}", "d[{}]"])
def test_functions_of_a_dimension(dimension):
    calls = [f"{name}({dimension.format(index)})" for name in BY_DIMENSION for index in range(4)]
    assert evaluate(calls) == [value for values in BY_DIMENSION.values() for value in values]


def test_linear_ids_and_the_number_of_dimensions():
    global_linear_id = (21 * 50 + 23 << 41) + BY_DIMENSION["get_global_id"][0] - 1000
    calls = ["get_global_linear_id()", "get_local_linear_id()", "get_work_dim()"]
    assert evaluate(calls) == [global_linear_id, 5, 3]


@pytest.mark.parametrize(("sub_group_id", "size"), [(0, 4), (1, 2)])
def test_only_the_last_sub_group_is_smaller(sub_group_id, size):
    calls = ["get_sub_group_size()", "get_max_sub_group_size()", "get_enqueued_num_sub_groups()"]
    assert evaluate(calls, SubgroupId=[sub_group_id]) == [size, 4, 40]


def test_only_the_launch_values_that_are_needed_are_read():
    code = "out[get_global_id(1)] = get_local_id(0) + get_local_size(2) + get_group_id(7);"
    module = lowered_opencl(f"kernel void k(global ulong *out) {{ {code} }}")
    operations = operations_in(module.get_function("k"))
    assert [operation for operation in operations if operation[1:]] == [("first_global_id", 1)]
