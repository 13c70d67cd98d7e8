"""What OpenCL's SPIR-V environment asks beyond validity, and what Intel's GPU compiler builds."""

import re

import numpy as np
import pytest

import kernelpass
from kernelpass import emit
from tests import pocl7
from tests.support import SAMPLES, clang, run_tool


def translated(source, *flags, version=19, spirv_version=None):
    module = kernelpass.parse(clang(version, source, *flags))
    binary = emit.render(module, "spirv", emit.Settings(spirv_version=spirv_version))
    pocl7.validate(binary)
    return binary


def disassembled(source, *flags, **options):
    return pocl7.disassemble(translated(source, *flags, **options))


def built_for_intels_gpu(binary, directory):
    """Return the GPU's binary, which holds a description of each argument as text."""
    (directory / "k.spv").write_bytes(binary)
    flags = "compile -q -spirv_input -file k.spv -device tgllp --format zebin -output k"
    run_tool("ocloc", *flags.split(), "-output_no_suffix", cwd=directory)
    return (directory / "k").read_bytes()


@pytest.mark.parametrize("version", [14, 23])
def test_intels_gpu_compiler_aligns_local_arguments(version, tmp_path):
    source = """kernel void k(global float4 *out, local char *flags, local float4 *tile) {
      size_t i = get_local_id(0);
      flags[i] = i;
      tile[i] = out[i];
      barrier(CLK_LOCAL_MEM_FENCE);
      out[i] = tile[flags[2 - i]];
    }"""
    built = built_for_intels_gpu(translated(source, "-O2", version=version), tmp_path)
    assert re.findall(rb"slm_alignment: *(\d+)", built) == [b"1", b"16"]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_intels_gpu_compiler_builds_a_sample(level, tmp_path):
    source = """
    kernel void images(read_only image2d_t from, write_only image2d_t to, sampler_t how) {
      write_imageui(to, (int2)(0), read_imageui(from, how, (int2)(0)) + read_imageui(from, (int2)(1)));
    }
    kernel void vectors(global float4 *p, uint who) {
      p[get_global_id(0)] = sub_group_non_uniform_broadcast(p[get_global_id(0)], who);
    }
    kernel void traps(global int *p) {
      for (int i = 0; i < p[0]; i++) { if (p[i] < 0) __builtin_trap(); if (p[1]) barrier(2); p[i]++; }
    }"""
    source += (SAMPLES / "group_sum.cl").read_text()
    built = built_for_intels_gpu(translated(source, "-cl-std=CL3.0", level), tmp_path)
    assert {b"images", b"vectors", b"traps"} <= set(re.findall(rb"- name: *(\w+)", built))


def test_only_a_broadcast_of_a_sub_group_may_take_a_vector():
    source = (
        "kernel void k(global int3 *p, uint n) { *p = sub_group_non_uniform_broadcast(*p, n); }"
    )
    types = re.findall(r"OpGroupNonUniformShuffle (\S+)", disassembled(source, "-cl-std=CL3.0"))
    assert types == ["%uint"] * 3


@pytest.mark.parametrize(("body", "is_off"), [("imported(*p)", True), ("*p * *p + 1", False)])
def test_an_import_may_not_be_contracted(body, is_off):
    source = f"float imported(float); kernel void k(global float *p) {{ *p = {body}; }}"
    assert ("ContractionOff" in disassembled(source, "-O2")) == is_off


def test_an_empty_volatile_copy_is_left_out():
    source = "struct E {}; kernel void k(global volatile struct E *p) { p[0] = p[1]; }"
    assert "OpCopyMemorySized" not in disassembled(source, "-O0", version=22)


@pytest.mark.parametrize(
    ("pragma", "spirv_version", "controls"),
    [
        ("nounroll", "1.0", ["DontUnroll"]),
        ("unroll 1", "1.4", ["DontUnroll"]),
        ("unroll", "1.4", ["Unroll"]),
        ("unroll 4", "1.4", ["PartialCount 4"]),
        ("unroll 4", "1.2", []),
    ],
)
def test_loop_hints(pragma, spirv_version, controls):
    source = f"""kernel void k(global float *p, int n) {{
      #pragma {pragma}
      for (int i = 0; i < n; i++) p[0] += p[i * n];
    }}"""
    text = disassembled(source, "-O0", spirv_version=spirv_version)
    assert re.findall(r"OpLoopMerge \S+ \S+ (.*)", text) == controls


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_loops_with_hints_may_share_an_exit_or_begin_with_a_switch(device, level):
    source = """kernel void k(global int *p, int n) {
      int i = 0;
      if (n & 1) {
        #pragma nounroll
        do { switch (p[i]) { case 1: p[i] = 5; break; case 2: p[i] = 7; case 9: p[i]++; } } while (++i < n);
      } else {
        #pragma nounroll
        do p[i] *= 2; while (++i < n);
      }
    }"""
    assert disassembled(source, level).count("DontUnroll") == 2
    program, values = device.build(clang(19, source, level)), np.array([1, 2, 3, 4], "i4")
    program.launch("k", 1, None, values, 3)
    program.launch("k", 1, None, values, 2)
    assert values.tolist() == [10, 16, 3, 4]


@pytest.mark.parametrize("byte", [0, 0xA5])
def test_a_long_memset_is_a_loop(device, byte):
    fills = [(0, 16, 4096), (4100, 4, 1000), (5102, 2, 302), (5409, 1, 300), (6000, 16, 257)]
    calls = "".join(
        f"""%p{start} = getelementptr i8, ptr addrspace(1) %p, i64 {start}
        call void @llvm.memset.p1.i64(ptr addrspace(1) align {align} %p{start}, i8 {byte}, i64 {size}, i1 false)
        """
        for start, align, size in [*fills, (7000, 8, 24)]
    )
    text = f"""target triple = "spir64"
    declare void @llvm.memset.p1.i64(ptr addrspace(1), i8, i64, i1)
    define spir_kernel void @k(ptr addrspace(1) %p) {{ {calls} ret void }}"""
    spirv = pocl7.disassemble(emit.render(kernelpass.parse(text), "spirv"))
    assert spirv.count("OpCopyMemorySized") == 1
    memory = np.ones(512, "4u4")
    expected = memory.view("u1").ravel().copy()
    for start, _, size in [*fills, (7000, 8, 24)]:
        expected[start : start + size] = byte
    device.build(text).launch("k", 1, None, memory)
    assert memory.tobytes() == expected.tobytes()


@pytest.mark.parametrize(
    ("suffix", "extensions"), [("i", ["SignExtend"] * 3), ("ui", []), ("f", [])]
)
def test_only_a_signed_texel_states_its_extension(suffix, extensions):
    source = f"""kernel void k(read_only image2d_t from, write_only image2d_t to, sampler_t how) {{
      write_image{suffix}(to, (int2)0, read_image{suffix}(from, (int2)0) + read_image{suffix}(from, how, (int2)1));
    }}"""
    assert re.findall(r"(?:Sign|Zero)Extend", disassembled(source, "-O2")) == extensions
