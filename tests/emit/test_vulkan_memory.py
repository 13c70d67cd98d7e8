"""Private, local and generic memory, and the arguments of a shader, on lavapipe."""

import json
import re

import numpy as np
import pytest

from tests import pocl7
from tests.devices import write_for_vulkan
from tests.support import clang
from tests.transforms.shaders.memory_kernels import INPUTS, WORDS, compiled, results_on_cpu


@pytest.mark.parametrize(("version", "level"), [(14, "-O2"), (15, "-O0"), (23, "-O0"), (23, "-O2")])
def test_the_same_results_as_on_the_cpu(lavapipe, version, level):
    binary, abi = write_for_vulkan(compiled(version, level))
    program = lavapipe.load(binary, abi)
    names = [kernel["name"] for kernel in json.loads(abi)["kernels"]]
    for name, outputs in results_on_cpu(compiled(22, "-O0"), names).items():
        for words, expected in zip(INPUTS, outputs, strict=True):
            out = np.zeros(WORDS, np.uint32)
            program.launch(name, 1, 1, out, words.copy())
            assert out.tolist() == expected, name


NEIGHBOURS = """
kernel void k(global uint *out) {
  local uint words[16];
  int id = get_local_id(0);
  if (id < 16) words[id] = 0xFFFFFFFF;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id % 5) ((local uchar *)words)[id] = id;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < 16) out[id] = words[id];
}
"""


def test_a_narrow_store_leaves_its_neighbours_alone(lavapipe):
    out = np.zeros(16, np.uint32)
    lavapipe.build(clang(22, NEIGHBOURS, "-O2")).launch("k", 64, 64, out)
    assert out.view(np.uint8).tolist() == [byte if byte % 5 else 255 for byte in range(64)]


LOCAL_ARGUMENTS = """
kernel void k(global int *out, local int *first, local char *apart, local int *second, int count) {
  local int fixed[3];
  local int *choices[] = {first, second, fixed};
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < (i < 2 ? count : 3); j++) choices[i][j] = 1000 * i + j;
  for (int j = 0; j < count; j++) apart[j] = j;
  for (int j = 0; j < count; j++) out[j] = first[j] + second[j] + fixed[j % 3] + apart[j];
}
"""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_local_arguments_do_not_overlap_at_any_size(lavapipe, level):
    program = lavapipe.build(clang(22, LOCAL_ARGUMENTS, level))
    for count in (1, 33, 100):
        out = np.zeros(count, np.int32)
        program.launch("k", 1, 1, out, 4 * count, count, 4 * count, count)
        assert out.tolist() == [3000 + 3 * index + index % 3 for index in range(count)]


SPACES = """
kernel void k(global int *out, int first) {
  local int shared;
  int own;
  int *pointers[] = {&own, &shared, out, 0};
  for (int i = 0; i < 4; i++) {
    int *p = pointers[(first + i) % 4];
    out[i] = (to_private(p) != 0) + 2 * (to_local(p) != 0) + 4 * (to_global(p) != 0);
    if (p && !to_private(p)) out[i] += 8 * get_fence(p);
  }
}
"""


@pytest.mark.parametrize("version", [15, 22])
def test_a_generic_pointer_tells_its_space(lavapipe, version):
    out = np.zeros(4, np.int32)
    lavapipe.build(clang(version, SPACES, "-cl-std=CL2.0", "-O2")).launch("k", 1, 1, out, 0)
    assert out.tolist() == [1, 2 + 8, 4 + 16, 0]


LANES = """
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %out, i32 %index) {
  %changed = insertelement <3 x i32> <i32 10, i32 20, i32 30>, i32 7, i32 %index
  %lane = extractelement <3 x i32> %changed, i32 %index
  %first = extractelement <3 x i32> %changed, i32 0
  %sum = add i32 %lane, %first
  %is_inside = icmp ult i32 %index, 3
  %result = select i1 %is_inside, i32 %sum, i32 -1
  store i32 %result, ptr addrspace(1) %out
  ret void
}
"""


def test_a_speculated_lane_index_stays_within_its_vector(lavapipe):
    binary, abi = write_for_vulkan(LANES)
    text = pocl7.disassemble(binary)
    clamped = re.findall(r"(\S+) = OpSelect %uint \S+ \S+ %uint_0$", text, re.MULTILINE)
    assert re.findall(r"OpVector\w+Dynamic .* (\S+)", text) == clamped != []
    program, out = lavapipe.load(binary, abi), np.zeros(1, np.int32)
    for index, expected in {0: 14, 2: 17, 3: -1, -1: -1}.items():
        program.launch("k", 1, 1, out, index)
        assert out[0] == expected


def test_an_exported_function_may_take_a_wide_vector(lavapipe):
    source = """int8 doubled(int8 v) { return v + v; }
    kernel void k(global int8 *out, int8 v) { *out = doubled(v); }"""
    out = np.zeros(8, np.int32)
    lavapipe.build(clang(22, source, "-O0")).launch("k", 1, 1, out, tuple(range(8)))
    assert out.tolist() == list(range(0, 16, 2))
