"""Work-group functions and asynchronous copies are right for any local size, in any schedule."""

from functools import cache
from math import prod

import numpy as np
import pytest

from kernelpass.emit.spirv.opencl.builtins import atomics, barriers, groups, work_items
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.builtins import RULES
from tests.emit.values.rows import spirv_declaration
from tests.transforms.shaders.work_group import WorkGroup, lowered_opencl

# A scan has segments of one work-item up to 64, and then longer ones, of which the last is short.
LOCAL_SIZES = [(1, 1, 1), (2, 1, 1), (7, 3, 1), (64, 1, 1), (13, 5, 1), (11, 6, 2)]
in_either_order = pytest.mark.parametrize("is_reversed", [False, True])
TYPES = {
    "char": np.int8,
    "ushort": np.uint16,
    "int": np.int32,
    "uint": np.uint32,
    "long": np.int64,
    "half": np.float16,
    "float": np.float32,
    "double": np.float64,
}


@cache
def work_group(type_, *calls, declarations=""):
    """Each call gets the work-item's input as `a`, and fills one row of the output."""
    stores = [f"out[{row} * size + id] = {call};" for row, call in enumerate(calls)]
    source = f"""{declarations}
        kernel void k(global {type_} *in, global {type_} *out) {{
            size_t id = get_local_linear_id();
            size_t size = get_local_size(0) * get_local_size(1) * get_local_size(2);
            {type_} a = in[id];
            {" ".join(stores)}
        }}"""
    return WorkGroup(lowered_opencl(source, "-Xclang", "-cl-ext=+all"))


def results(type_, calls, values, local_size, is_reversed=False, **options):
    out = np.zeros((len(calls), *values.shape), values.dtype)
    group = work_group(type_, *calls, **options)
    group.run("k", local_size, values, out, is_reversed=is_reversed)
    return out


def scans(function, identity, values):
    inclusive = function.accumulate(values, dtype=values.dtype)
    exclusive = np.roll(inclusive, 1)
    exclusive[0] = np.array(identity).astype(values.dtype)
    return [np.full_like(values, inclusive[-1]), inclusive, exclusive]


def scan_calls(name):
    return [
        f"work_group_{step}_{name}(a)" for step in ("reduce", "scan_inclusive", "scan_exclusive")
    ]


@in_either_order
@pytest.mark.parametrize("local_size", LOCAL_SIZES, ids=str)
def test_sums_for_any_local_size(local_size, is_reversed):
    values = np.random.default_rng(0).integers(1 << 32, size=prod(local_size), dtype=np.uint32)
    found = results("uint", scan_calls("add"), values, local_size, is_reversed)
    np.testing.assert_array_equal(found, scans(np.add, 0, values))


@pytest.mark.parametrize("type_", TYPES)
def test_operators_and_their_identities(type_):
    values = np.array([3, -5, 7, -9, 1]).astype(TYPES[type_])
    operators = {"add": (np.add, 0), "mul": (np.multiply, 1)}
    if values.dtype.kind == "f":
        operators |= {"min": (np.fmin, np.inf), "max": (np.fmax, -np.inf)}
    else:
        limits = np.iinfo(values.dtype)
        operators |= {"min": (np.minimum, limits.max), "max": (np.maximum, limits.min)}
        operators |= {"and": (np.bitwise_and, -1), "or": (np.bitwise_or, 0)}
        operators["xor"] = (np.bitwise_xor, 0)
    calls = [call for name in operators for call in scan_calls(name)]
    declarations = "".join(
        f"{type_} __attribute__((overloadable)) {call.replace('(a)', f'({type_})')};"
        for call in calls
    )
    found = results(type_, calls, values, (5, 1, 1), declarations=declarations)
    expected = [row for operator in operators.values() for row in scans(*operator, values)]
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("values", [[2, 4, -1, 0, 8], [0, 0, 2, 0, 1], [0] * 5, [1, 2, 4, 8, 16]])
def test_votes_and_logical_operators(values):
    values = np.array(values, np.int32)
    operators = {"and": (np.bitwise_and, 1), "or": (np.bitwise_or, 0), "xor": (np.bitwise_xor, 0)}
    calls = [call for name in operators for call in scan_calls(f"logical_{name}")]
    declarations = "".join(
        f"int __attribute__((overloadable)) {call.replace('(a)', '(int)')};" for call in calls
    )
    calls += ["work_group_all(a)", "work_group_any(a)"]
    truths = (values != 0).astype(np.int32)
    expected = [row for operator in operators.values() for row in scans(*operator, truths)]
    expected += [[values.all()] * 5, [values.any()] * 5]
    found = results("int", calls, values, (5, 1, 1), declarations=declarations)
    np.testing.assert_array_equal(found, expected)


def test_the_identity_does_not_change_negative_zeros_or_nans():
    zeros, nans = np.full(70, -0.0, np.float32), np.full(70, np.nan, np.float32)
    sums = results("float", scan_calls("add"), zeros, (70, 1, 1))
    assert np.signbit(sums).sum(axis=1).tolist() == [70, 70, 69]
    least = results("float", scan_calls("min"), nans, (70, 1, 1))
    assert np.isnan(least).sum(axis=1).tolist() == [70, 70, 69]


@in_either_order
def test_broadcasts(is_reversed):
    calls = [f"work_group_broadcast(a, {local_id})" for local_id in ("2", "1, 2", "3, 1, 1")]
    calls.append("__spirv_GroupBroadcast(2, (double2)(0, a), (uint2)(3, 2)).y")
    declaration = spirv_declaration("double2", "GroupBroadcast", "int", "double2", "uint2")
    values = np.arange(24) / 3
    found = results("double", calls, values, (4, 3, 2), is_reversed, declarations=declaration)
    assert found.tolist() == [[values[index]] * 24 for index in (2, 9, 19, 11)]


COPIES = """
    kernel void k(global short3 *in, global short3 *out, global short3 *mirrored) {
        local short3 tile[10];
        event_t event = async_work_group_strided_copy(tile, in, 7, 2, 0);
        event = async_work_group_copy(tile + 7, in + 20, 3, event);
        prefetch(in, 4);
        wait_group_events(1, &event);
        mirrored[get_local_linear_id()] = tile[9 - get_local_linear_id() % 10];
        event = async_work_group_strided_copy(out, tile, 10, 3, 0);
        wait_group_events(1, &event);
    }"""


@cache
def copies():
    # This clang spells an event as a pointer, which the CPU can hold.
    return WorkGroup(lowered_opencl(COPIES, version=16))


@in_either_order
@pytest.mark.parametrize("local_size", [(1, 1, 1), (2, 2, 1), (16, 1, 1)], ids=str)
def test_asynchronous_copies(local_size, is_reversed):
    source = np.arange(1 + is_reversed, 121 + is_reversed, dtype=np.int16).reshape(30, 4)
    source *= prod(local_size)  # The tile may still hold what the last run left in it.
    out, mirrored = np.zeros_like(source), np.zeros((prod(local_size), 4), np.int16)
    copies().run("k", local_size, source, out, mirrored, is_reversed=is_reversed)
    tile, expected = np.concatenate([source[:14:2], source[20:23]]), np.zeros_like(source)
    expected[::3] = tile
    np.testing.assert_array_equal(out, expected)
    np.testing.assert_array_equal(mirrored[:, :3], np.resize(tile[::-1], mirrored.shape)[:, :3])


@pytest.mark.parametrize(
    ("prototype", "call", "reason"),
    [
        ("int GroupIAdd int int int", "(1, 0, *p)", "must be a work-group or a sub-group"),
        ("int GroupIAdd int int int", "(2, 3, *p)", "cannot do the group operation 3"),
        ("int GroupIAdd int int int", "(2, *p, *p)", "argument 1 .* must be a constant"),
        ("int GroupNonUniformIAdd int int int", "(2, 0, *p)", "must be a sub-group"),
        ("int GroupNonUniformIAdd int int int", "(3, 4, *p)", "cannot do the group operation 4"),
        ("int GroupNonUniformIAdd int int int int", "(3, 3, *p, 6)", "must be a power of two"),
        ("int GroupBroadcast int int uint4", "(2, *p, 0)", "with these types"),
        ("int GroupBroadcast int int uint2", "(3, *p, 0)", "with these types"),
        ("int GroupNonUniformAllEqual int int2", "(3, *p)", "with these types"),
        ("void GroupWaitEvents int int event_t*", "(3, 0, 0)", "must be a work-group"),
    ],
)
def test_refusals(prototype, call, reason):
    words = prototype.split()
    kernel = f"kernel void k(global int *p) {{ __spirv_{words[1]}{call}; }}"
    with pytest.raises(RefusalError, match=reason):
        lowered_opencl(spirv_declaration(*words) + kernel)


@pytest.mark.parametrize("family", [atomics, barriers, groups, work_items])
def test_each_overload_that_opencl_takes_has_a_rule(family):
    for name, overloads in family.RULES.overloads.items():
        assert dict(overloads).keys() <= dict(RULES.overloads.get(name, ())).keys(), name
