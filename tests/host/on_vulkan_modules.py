"""Tests of modules and of our own SPIR-V on a `VulkanDevice`, which run as on_vulkan.py's do."""

import json

import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError
from kernelpass.host import Program, VulkanDevice
from tests import devices
from tests.support import clang

SOURCE = """
typedef struct { long words[20]; global int *p; } large;
kernel void ids(global long *out) { out[get_global_id(0) - get_global_offset(0)] = get_global_id(0); }
kernel void groups(global int *out) { out[get_global_id(0)] = get_group_id(0) * get_local_size(0) + get_local_id(0); }
kernel void halve(global double *p) { *p *= 0.5; }
kernel void by_struct(char c, large s) { s.p[get_global_id(0)] = c + s.words[19]; }
kernel void reverse(global int *p, local int *l) {
  l[get_local_id(0)] = p[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  p[get_global_id(0)] = l[get_local_size(0) - 1 - get_local_id(0)];
}
int undefined(void);
kernel void refused(global int *p) { *p = undefined(); }
kernel void with_image(read_only image2d_t image) {}
"""
GLOBALS = """
constant int low[] = {1, 2}, high[] = {100, 200};
constant int *constant rows[] = {low, high};
global int total = 5;
kernel void add(int row, int column) { total += rows[row][column]; }
kernel void read(global int *out) { *out = total; }
"""
CONSTRUCTOR = """
struct Counter { int value; Counter(int start) : value(start) {} };
int seven = 7;
Counter counter(seven);
kernel void read(global int *out) { *out = counter.value++; }
"""


@pytest.fixture(scope="module")
def device():
    return VulkanDevice()


@pytest.fixture(scope="module")
def module():
    flags = ["-O2", "-cl-std=CL2.0", "-cl-uniform-work-group-size"]
    return kernelpass.parse(clang(22, SOURCE, *flags))


@pytest.fixture(scope="module")
def program(device, module):
    return Program(device, module)


def test_a_global_offset_and_a_prime_global_size(program):
    out = np.zeros(1032, np.int64)
    program.ids(1031, None, out, global_offset=2**40)
    assert out.tolist() == [*range(2**40, 2**40 + 1031), 0]


def test_uniform_groups_stay_uniform_for_a_kernel_that_can_tell(program):
    out = np.zeros(1031, np.int32)
    program.groups(out.size, None, out)
    assert out.tolist() == list(range(out.size))
    with pytest.raises(KernelpassError, match="not a multiple"):
        program.groups(5, 4, out)


def test_a_last_group_that_is_not_full(device):
    program = Program(device, kernelpass.parse(clang(22, SOURCE, "-O2", "-cl-std=CL2.0")))
    numbers = np.arange(7, dtype=np.int32)
    program.reverse(7, 4, numbers, 16)
    assert numbers.tolist() == [3, 2, 1, 0, 6, 5, 4]


def test_arguments_that_do_not_fit_in_push_constants(program):
    memory = program.device.allocate(8)
    program.by_struct(2, None, -1, (list(range(20)), memory))
    assert memory.get().view(np.int32).tolist() == [18, 18]


def test_one_kernel_does_not_bar_the_others(device, module, monkeypatch):
    monkeypatch.setattr(device._physical, "features", device._physical.features - {"shaderFloat64"})
    text = str(module)
    program, out = Program(device, module), np.zeros(2, np.int64)
    with pytest.raises(KernelpassError, match=r"halve: the device .* lacks shaderFloat64"):
        program.halve(1, None, np.ones(1))
    with pytest.raises(KernelpassError, match="undefined") as refusal:
        program.refused(1, None, None)
    assert "undefined" in refusal.value.source_line
    with pytest.raises(KernelpassError, match="image"):
        program.with_image(1, None, object())
    program.ids(2, None, out)
    assert out.tolist() == [0, 1] and str(module) == text


@pytest.mark.parametrize("passes", [[], "physical-pointer-args,physical-globals"])
def test_the_block_of_globals_lasts_between_launches(device, passes):
    module = kernelpass.parse(clang(22, GLOBALS, "-cl-std=CL2.0", "-O2"))
    kernelpass.run(module, passes)
    program, out = Program(device, module), np.zeros(1, np.int32)
    program.add(1, None, 0, 1)
    program.add(1, None, 1, 0)
    program.read(1, None, out)
    assert out == 107


@pytest.mark.parametrize("is_written", [False, True])
def test_initializers_run_once(device, is_written):
    text = clang(22, CONSTRUCTOR, "-cl-std=clc++", "-O2")
    code = devices.write_for_vulkan(text) if is_written else [kernelpass.parse(text)]
    program, out = Program(device, *code), np.zeros(1, np.int32)
    program.read(1, None, out)
    assert out == 7 and program.variables["counter"].get().view(np.int32) == 8


def test_which_kernels_can_observe_their_groups():
    statements = {
        "*p = get_global_id(1) + get_global_size(0) + get_global_offset(0) + get_work_dim()": False,
        "*p = get_local_id(0)": True,
        "*p = get_local_size(0)": True,
        "*p = get_group_id(0)": True,
        "*p = get_num_groups(0)": True,
        "*p = get_enqueued_local_size(0)": True,
        "*p = sub_group_reduce_add(1)": True,
        "barrier(CLK_GLOBAL_MEM_FENCE)": True,
        "local int count; *p = atomic_inc(&count)": True,
    }
    kernels = [
        f"kernel void k{i}(global int *p) {{ {body}; }}" for i, body in enumerate(statements)
    ]
    _, abi = devices.write_for_vulkan(clang(22, "\n".join(kernels), "-cl-std=CL2.0", "-O2"))
    found = [kernel["vulkan"]["uses_work_groups"] for kernel in json.loads(abi)["kernels"]]
    assert found == list(statements.values())


def test_sub_groups_with_gaps_are_an_error_before_the_launch(device, monkeypatch):
    source = "kernel void k(global int *out) { *out = get_max_sub_group_size(); }"
    program = Program(device, kernelpass.parse(clang(22, source, "-cl-std=CL2.0", "-O1")))
    monkeypatch.setattr("kernelpass.host.vulkan.subgroup_probe.are_packed", lambda reports: False)
    out = np.zeros(1, np.int32)
    with pytest.raises(KernelpassError, match="make the first local size a multiple of"):
        program.k((3, 5), (3, 5), out)
    assert not out.any()
    program.k(128, 128, out)  # Vulkan promises full sub-groups here, so nothing is checked.
    assert out.all()
