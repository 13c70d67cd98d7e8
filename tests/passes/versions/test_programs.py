"""Real compilers' output, converted, and then built and run by the other version's clang."""

import functools
import re
import subprocess
import sys

import pytest

import kernelpass
from tests import pocl7
from tests.support import ALL_VERSIONS, ROOT, assemble, clang, cli, data, rewrite, run_tool

IMAGES = """
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_FILTER_NEAREST;
float4 fetch(read_only image2d_t image, int x) { return read_imagef(image, nearest, (int2)(x, 0)); }
kernel void k(read_only image2d_t in, write_only image2d_t out, global float *p, global int *n) {
  local float shared[4];
  event_t copied = async_work_group_copy(shared, p, 4, 0);
  wait_group_events(1, &copied);
  int x = get_global_id(0);
  float whole, part = fract(shared[x], &whole);
  write_imagef(out, (int2)(x, 0), fetch(in, x) * vload4(0, p) + part + whole + 0.1f);
  atomic_inc(n);
}
"""


@functools.cache
def program(version, level):
    flags = ("-std=gnu++17", "-g", "-fno-math-errno", level)
    return clang(version, data("features.cpp"), *flags, language="c++")


def printed(version, text, folder):
    assemble(version, text)
    flags = ("-Wno-override-module", "-x", "ir", "-", "-o", folder / "program")
    run_tool(f"clang-{version}", *flags, "-l:libstdc++.so.6", "-lm", input=text)
    return subprocess.check_output([folder / "program"])


def variables(text):
    return set(re.findall(r'!DI(?:Local|Global)Variable\(name: "(\w+)"', text))


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize(
    ("source", "target"),
    [
        *((23, each) for each in ALL_VERSIONS[:-1]),
        *((each, 23) for each in (14, 17, 20, 22)),
        *((15, 14), (18, 15), (19, 14), (21, 16), (14, 18), (16, 21)),
    ],
)
def test_a_program_prints_the_same(source, target, level, tmp_path):
    before = program(source, level)
    after = rewrite(before, f"convert-version<{target}>")
    assert printed(target, after, tmp_path) == printed(source, before, tmp_path)
    assert variables(after) >= variables(before) > {"rounds"}
    assert rewrite(after, f"convert-version<{target}>") == after
    assert kernelpass.parse(after).dialect.target.version == target or after == before


@pytest.mark.parametrize("version", ALL_VERSIONS)
def test_llvms_passes_and_bitcode_come_back_in_the_inputs_version(version, tmp_path):
    before = program(version, "-O0")
    expected = printed(version, before, tmp_path)
    optimised = rewrite(before.replace(" optnone", ""), "default<O2>")
    assert printed(version, optimised, tmp_path) == expected
    assert ("i8*" in optimised) == (version == 14)
    if version <= 22:
        done = cli("-passes=verify", input=assemble(version, before))
        assert (done.returncode, done.stderr) == (0, "")
        assert printed(version, done.stdout.decode(), tmp_path) == expected


@pytest.mark.parametrize("version", ALL_VERSIONS)
def test_text_that_needs_no_change_stays(version):
    text = program(version, "-O2")
    assert rewrite(text, f"convert-version<{version}>") == text
    assemble(version, rewrite(clang(version, IMAGES, "-O2", "-g"), "physical-pointer-args,cse"))


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("source", [15, 16, 19, 23])
def test_kernels_get_the_built_ins_that_clang_15_declares(source, level):
    def built_ins(text):
        declared = (each for each in kernelpass.parse(text).functions if each.is_declaration)
        return {each.name: str(each.function_type) for each in declared if each.name[:2] == "_Z"}

    pipeline = "physical-pointer-args,dce,convert-version<15>"
    converted = rewrite(clang(source, IMAGES, level), pipeline)
    ours, theirs = built_ins(converted), built_ins(clang(15, IMAGES, level))
    assert len(ours.items() & theirs.items()) == len(ours.keys() & theirs.keys()) >= 7
    binary = run_tool("llvm-spirv-15", "-o", "-", "-", input=assemble(15, converted))
    run_tool("spirv-val", "-", input=binary)


@pytest.mark.parametrize(
    ("version", "flags", "call", "instruction"),
    [
        (18, ["--target=nvptx64"], "__syncthreads()", "bar.sync"),
        (17, ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-nogpulib"], "*p = __builtin_amdgcn_readfirstlane(*p)", "v_readfirstlane"),
        (14, ["-mavx2"], "*(V *)p = __builtin_ia32_maskloadd((V *)p, ((V *)p)[1])", "vpmaskmovd"),
    ],
)  # fmt: skip
def test_a_back_ends_intrinsics_come_back_from_llvms_passes(version, flags, call, instruction):
    source = f"typedef int V __attribute__((vector_size(16))); void f(int *p) {{ {call}; }}"
    text = rewrite(clang(version, source, *flags, language="c"), "default<O2>")
    arguments = ("-w", *flags, "-S", "-x", "ir", "-", "-o", "-")
    assembly = run_tool(f"clang-{version}", *arguments, input=text).decode()
    assert instruction in assembly
    assert "llvm." not in assembly


def test_bitcode_is_not_written_for_an_older_version(tmp_path):
    done = cli("--llvm-version=15", "-o", tmp_path / "out.bc", input="")
    assert done.returncode == 1
    assert "llvm-as-15" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_images_from_clang_23_run_on_drivers_of_llvm_15(level, tmp_path, opencl):
    bitcode = assemble(
        15, rewrite(clang(23, IMAGES, level), "legalize-for-spirv,convert-version<15>")
    )
    (tmp_path / "k.cl").write_text(IMAGES)
    (tmp_path / "k.bc").write_bytes(bitcode)
    (tmp_path / "k.spv").write_bytes(run_tool("llvm-spirv-15", "-o", "-", "-", input=bitcode))
    host = (sys.executable, ROOT / "tests/image_host.py")
    expected = pocl7.run(*host, "k.cl", cwd=tmp_path)
    assert expected.startswith("4 1.6 ")
    assert pocl7.run(*host, "k.spv", cwd=tmp_path) == expected
    assert subprocess.check_output([*host, tmp_path / "k.bc"], text=True) == expected
