"""From OpenCL C to results on PoCL 7, through the hosts and build rules in samples/host."""

import json
import re
import shlex
import shutil
import sys

import pytest

from tests import devices, pocl7
from tests.support import COMMAND, DATA, ROOT, SAMPLES, clang, cli, package, run_tool, tool

SAXPY_OUTPUT = "2 * x + 1 = 1 3 5 7 9 11 13 15\n"
EVERY_KIND = """
typedef struct { char c; float3 v; } inner;
typedef struct __attribute__((packed)) { char c; int i; short s; } tight;
typedef union { int i; char bytes[6]; } either;
typedef struct { short s; inner pair[2]; tight t; either u; double d; } outer;

__attribute__((reqd_work_group_size(2, 1, 1)))
kernel void k(char small, global float *out, outer o, constant int *table, uchar3 v,
              local int *scratch, tight t, ulong big) {
  size_t lane = get_local_id(0);
  scratch[lane] = table[lane];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lane) return;
  *out++ = small; *out++ = o.s; *out++ = o.pair[1].c; *out++ = o.pair[1].v.z; *out++ = o.t.i;
  *out++ = o.t.s; *out++ = o.u.i; *out++ = o.d; *out++ = v.z; *out++ = t.i; *out++ = big >> 60;
  *out++ = scratch[1];
  int3 mixed = (int3)(small, 1, -1), negative = (int3)(small, -2, -1), positive = -negative;
  *out++ = any(mixed); *out++ = all(mixed); *out++ = all(negative); *out++ = any(positive);
}
"""
IMAGE_HOST = """
import numpy as np, pyopencl as cl
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
kernel = cl.Program(context, open("k.spv", "rb").read()).build().k
pixels = np.arange(8, dtype="f4").reshape(1, 2, 4)
sampler = cl.Sampler(context, False, cl.addressing_mode.CLAMP_TO_EDGE, cl.filter_mode.NEAREST)
out = cl.SVM(cl.fsvm_empty(context, 4, "f4", alignment=16))
image = cl.image_from_array(context, pixels, 4)
kernel(queue, (1,), None, image, sampler, np.uint64(out.svm_ptr)).wait()
print(out.mem.tolist())
"""
BUILTINS = DATA / "builtins.cl"
BUILTINS_HOST = """
import sys, numpy as np, pyopencl as cl
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
is_spirv = sys.argv[1].endswith(".spv")
program = cl.Program(context, open(sys.argv[1], "rb" if is_spirv else "r").read()).build()
image = cl.image_from_array(context, np.arange(200, 208, dtype="u1").reshape(1, 2, 4), 4)
for name in sorted(name for name in program.kernel_names.split(";") if name[0] != "_"):
    p, f = (cl.fsvm_empty(context, 1024, each, alignment=128) for each in ("i4", "f4"))
    p[:] = np.arange(1024) * 37 % 23 - 11
    f[:] = p * 0.73
    arguments = [np.uint64(each.ctypes.data) if is_spirv else cl.SVM(each) for each in (p, f)]
    arguments += [image] * (name == "channels")
    cl.Kernel(program, name)(queue, (1,), None, *arguments).wait()
    print(name, p.tolist(), f[:128].tolist(), flush=True)
"""


def compile_to(directory, version, source, *flags):
    done = cli(
        "-o", directory / "k.spv", f"--emit=abi-json={directory}/k.json",
        input=clang(version, source, *flags),
    )  # fmt: skip
    assert (done.returncode, done.stderr) == (0, "")
    pocl7.validate((directory / "k.spv").read_bytes())


def run_from_json(directory, kernel, work_items, *values):
    package("pyopencl")
    host = [sys.executable, SAMPLES / "host/json_host.py", "k.spv", "k.json"]
    output = pocl7.run(*host, kernel, work_items, *map(json.dumps, values), cwd=directory)
    return [json.loads(line.partition(": ")[2]) for line in output.splitlines()]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_json_host_passes_every_kind(tmp_path, level):
    compile_to(tmp_path, 22, EVERY_KIND, level)
    outer = [2, [[0, [0, 0, 0]], [3, [0, 0, 4.5]]], [0, 500000, -6], [7, [0] * 4], 8.25]
    values = [-1, [0] * 16, outer, [0, 12], [0, 0, 200], 8, [0, 10, 0], 11 << 60]
    out, _ = run_from_json(tmp_path, "k", 2, *values)
    assert out == [-1, 2, 3, 4.5, 500000, -6, 7, 8.25, 200, 10, 11, 12, 1, 0, 1, 0]


def test_json_host_runs_a_kernel_that_calls_a_kernel(tmp_path):
    compile_to(tmp_path, 15, (SAMPLES / "affine.cl").read_text(), "-O0")
    data, _ = run_from_json(tmp_path, "affine_twice", 3, [1, 2, 3], [10, 20, 30], [2, 1])
    assert data == [13 * 2 + 101, 25 * 2 + 201, 37 * 2 + 1]


@pytest.mark.parametrize(("version", "level"), [(15, "-O0"), (16, "-O2"), (22, "-O2")])
def test_asynchronous_copies_run(tmp_path, version, level):
    source = """kernel void k(global int *p, local int *l) {
      event_t first = async_work_group_copy(l, p, 2, 0);
      first = async_work_group_copy(l + 2, p + 4, 1, first);
      event_t second = async_work_group_strided_copy(l + 3, p + 1, 2, 2, 0);
      wait_group_events(1, &first);
      wait_group_events(1, &second);
      p[5] = l[0] + 10 * l[1] + 100 * l[2] + 1000 * l[3] + 10000 * l[4];
    }"""
    compile_to(tmp_path, version, source, level)
    assert run_from_json(tmp_path, "k", 1, [1, 2, 3, 4, 5, 0], 20) == [[1, 2, 3, 4, 5, 42521]]


@pytest.mark.parametrize("version", [14, 16])
def test_images_that_were_pointers_run(tmp_path, version):
    package("pyopencl")
    source = """
    float4 at(read_only image2d_t from, sampler_t how, int x) { return read_imagef(from, how, (int2)(x, 0)); }
    kernel void k(read_only image2d_t from, sampler_t how, global float4 *out) {
      *out = at(from, how, 5) + get_image_width(from);
    }"""
    compile_to(tmp_path, version, source, "-O0")
    assert pocl7.run(sys.executable, "-c", IMAGE_HOST, cwd=tmp_path) == "[6.0, 7.0, 8.0, 9.0]\n"


@pytest.fixture(scope="module")
def builtins_from_source(tmp_path_factory):
    package("pyopencl")
    directory = tmp_path_factory.mktemp("builtins")
    return pocl7.run(sys.executable, "-c", BUILTINS_HOST, BUILTINS, cwd=directory)


@pytest.mark.parametrize(("version", "level"), [(14, "-O0"), (22, "-O2")])
def test_builtins_give_what_they_give_from_source(tmp_path, builtins_from_source, version, level):
    compile_to(tmp_path, version, BUILTINS.read_text(), level)
    listing = pocl7.disassemble((tmp_path / "k.spv").read_bytes())
    assert re.findall(r'"(_Z\w+)" Import', listing) == []
    output = pocl7.run(sys.executable, "-c", BUILTINS_HOST, "k.spv", cwd=tmp_path)
    assert "this and another\n" in output
    assert output.split() == builtins_from_source.split()


@pytest.fixture
def project(tmp_path):
    """A copy of the samples whose kernel includes a header, and a `kernelpass` for this tree."""
    tool("clang-22"), tool("cc"), pocl7.prefix()
    shutil.copytree(SAMPLES / "host", tmp_path / "host")
    source = (SAMPLES / "saxpy.cl").read_text()
    (tmp_path / "saxpy.cl").write_text('#include "extra.h"\n' + source)
    (tmp_path / "extra.h").write_text("")
    (tmp_path / "build").mkdir()
    command = tmp_path / "kernelpass"
    command.write_text(
        f'#!/bin/sh\nPYTHONPATH={shlex.quote(str(ROOT))} exec {shlex.join(COMMAND)} "$@"\n'
    )
    command.chmod(0o755)
    return tmp_path


@pytest.mark.parametrize("system", ["make", "cmake"])
def test_c_host_builds_runs_and_rebuilds(project, system):
    build, spirv = project / "build", project / "build/saxpy.spv"
    library = project / "library.ll"
    library.write_text("")
    passes = f"-passes=link<{library}>,physical-pointer-args"
    if system == "make":
        command = ["make", "-f", "../host/Makefile", f"KERNELPASS={project}/kernelpass"]
        command.append(f"KERNELPASS_FLAGS={shlex.quote(passes)}")
        command.append("CFLAGS=-std=c11 -Wall -Wextra -Wpedantic -Werror")
    else:
        variables = [f"-DKERNELPASS={project}/kernelpass", f"-DKERNELPASS_FLAGS={passes}"]
        run_tool("cmake", "../host", *variables, cwd=build)
        command = ["cmake", "--build", "."]
    run_tool(*command, cwd=build)
    pocl7.validate(spirv.read_bytes())
    assert pocl7.run("./saxpy_host", cwd=build) == SAXPY_OUTPUT

    built = spirv.stat().st_mtime_ns
    run_tool(*command, cwd=build)
    assert spirv.stat().st_mtime_ns == built
    (project / "extra.h").write_text("kernel void added(int n) {}")
    run_tool(*command, cwd=build)
    assert "added_arg_n" in (build / "saxpy.h").read_text()
    library.write_text(clang(22, "kernel void linked(int n) {}", "-cl-kernel-arg-info"))
    run_tool(*command, cwd=build)
    assert "linked_arg_n" in (build / "saxpy.h").read_text()


def test_the_recipe_for_addresses_of_plain_buffers(tmp_path):
    (recipe,) = re.findall(r"```c\n(.*?)```", (ROOT / "docs/recipes.md").read_text(), re.S)
    compile_to(tmp_path, 22, "kernel void k(global int *p) { p[1] += p[0]; }", "-O2")
    source = f"""#define CL_TARGET_OPENCL_VERSION 300
    #include <CL/cl_ext.h>
    #include <stdio.h>
    int main(void) {{
      static char spirv[1 << 14];
      int data[] = {{3, 4}}, index = 0;
      size_t length = fread(spirv, 1, sizeof spirv, fopen("k.spv", "rb")), size = sizeof data, one = 1;
      cl_platform_id platform; cl_device_id device;
      clGetPlatformIDs(1, &platform, 0);
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, 0);
      cl_context context = clCreateContext(0, 1, &device, 0, 0, 0);
      cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, 0, 0);
      cl_program program = clCreateProgramWithIL(context, spirv, length, 0);
      clBuildProgram(program, 0, 0, "", 0, 0);
      cl_kernel kernel = clCreateKernel(program, "k", 0);
      {recipe}
      clEnqueueNDRangeKernel(queue, kernel, 1, 0, &one, 0, 0, 0, 0);
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, data, 0, 0, 0);
      printf("%d", data[1]);
    }}"""
    run_tool(
        "cc",
        f"-I{pocl7.prefix()}/include",
        "-xc",
        "-",
        "-o",
        tmp_path / "host",
        "-lOpenCL",
        input=source,
    )
    assert pocl7.run("./host", cwd=tmp_path) == "7"


def test_the_c_host_for_vulkan(tmp_path):
    tool("cc")
    _, environment = devices.python_with_vulkan("lavapipe")
    outputs = ["-o", tmp_path / "saxpy.spv", f"--emit=c-header={tmp_path}/saxpy.h"]
    assert cli("--target-env=vulkan1.3", SAMPLES / "saxpy.ll", *outputs).returncode == 0
    flags = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I."]
    run_tool("cc", *flags, SAMPLES / "host/saxpy_vulkan.c", "-lvulkan", cwd=tmp_path)
    assert run_tool(tmp_path / "a.out", cwd=tmp_path, env=environment).decode() == SAXPY_OUTPUT
