"""What HIP adds to OpenCL C: `extern __shared__`, `bool` arguments, and weak objects."""

import json
import re
import subprocess

import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError
from kernelpass.emit import render
from tests import devices
from tests.support import ROOT, assemble, clang, parse, rewrite

RECIPE = (ROOT / "docs/recipes.md").read_text().partition("## From HIP")[2]
FILES = dict(re.findall(r"^cat > (\S+) <<'END'\n(.*?)^END", RECIPE, re.M | re.S))
BOTH_PASSES = "physical-pointer-args,physical-globals"
SPIR = '\ntarget triple = "spir64"\n'

SOURCE = """
extern __shared__ int numbers[];
extern __shared__ char bytes[];
__device__ __attribute__((noinline)) void put(int at, int value) { numbers[at] = value; }
__device__ __attribute__((noinline)) void put_own() { put(threadIdx.x, 10 * threadIdx.x); }
__device__ void spare() { bytes[0] = 1; }
extern "C" __global__ void reverse(bool negate, int *out, bool unused) {
  __shared__ char fixed[5];
  fixed[threadIdx.x] = threadIdx.x;
  put_own();
  __syncthreads();
  int value = numbers[3 - threadIdx.x] + bytes[4] + fixed[3 - threadIdx.x];
  out[threadIdx.x] = negate ? -value : value;
}
extern "C" __global__ void rounding(int *out) { *out = __builtin_flt_rounds(); }
"""


def hip(source, *flags):
    target = ["--offload=spirv64", "--cuda-device-only", "-nogpulib", "-nogpuinc"]
    source = FILES["small_hip.h"] + source.replace('#include "small_hip.h"', "")
    return clang(22, source, *target, *flags, language="hip")


def build(device, text, *passes):
    if device.name == "mesa":
        pytest.skip("HIP's pointers are generic, which this driver lacks")
    return device.build(text, *passes)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_recipe_runs(any_device, level):
    program = build(any_device, hip(FILES["histogram.hip"], level), BOTH_PASSES)
    values, totals = np.arange(32, dtype="u4"), np.zeros(4, "u4")
    program.launch("histogram", 32, 16, values, totals, 4, True, 16)
    assert totals.tolist() == [10, 10, 10, 2]
    lines = sorted(any_device.last_output.splitlines())
    assert lines == ["block 0 has 10 in bin 0", "block 1 has 0 in bin 0"]


def test_the_recipe_runs_as_written_for_vulkan(tmp_path):
    """tests/test_docs.py runs it for OpenCL. This makes the two changes that the page names."""
    (tmp_path / "histogram.ll").write_text(hip(FILES["histogram.hip"], "-O2"))
    python, environment = devices.python_with_vulkan("lavapipe")
    command = re.search(r"^kernelpass .*", RECIPE, re.M)[0].split()
    subprocess.run([*python, "-m", *command, "--target-env=vulkan1.3"], cwd=tmp_path, check=True)
    code = re.search(r"```python\n(.*?)```", RECIPE, re.S)[1]
    code = code.replace("import pyopencl as cl", "from kernelpass.host import VulkanDevice")
    code = code.replace("context = cl.create_some_context()", "")
    code = code.replace("cl.CommandQueue(context)", "VulkanDevice()")
    output = subprocess.check_output([*python, "-c", code], cwd=tmp_path, env=environment)
    assert sorted(output.splitlines()) == [b"block 0 has 10 in bin 0", b"block 1 has 0 in bin 0"]


def test_arrays_share_one_argument_and_any_byte_is_true(any_device):
    program = build(any_device, hip(SOURCE, "-O2"))
    out = np.zeros(4, "i4")
    for negate, sign in [(False, 1), (True, -1), (2, -1)]:
        program.launch("reverse", 4, 4, negate, out, False, 16)
        assert (sign * out).tolist() == [43, 32, 21, 10]
    program.launch("rounding", 1, None, out)
    assert out[0] == 1


def test_the_json_and_the_header_describe_both():
    text = hip(SOURCE, "-O2", "-g", "-fhip-kernel-arg-name")
    text = rewrite(text, f"{BOTH_PASSES},default<O2>")
    module = kernelpass.parse(text)
    reverse, rounding = json.loads(render(module, "abi-json"))["kernels"]
    assert (reverse["extern_shared_argument"], rounding["extern_shared_argument"]) == (3, None)
    keys = ("name", "kind", "size", "base_type", "signed")
    negate, _, _, shared = ([argument[key] for key in keys] for argument in reverse["arguments"])
    assert negate == ["negate", "scalar", 1, "bool", False]
    assert shared[:2] == ["extern_shared", "local"]
    header = render(module, "c-header").decode()
    assert "reverse_extern_shared_arg = 3" in header and "rounding_extern_shared" not in header
    assert "uint8_t negate;" in header and "scalar: bool" in header


@pytest.mark.parametrize("version", [14, 19])
def test_calls_and_constant_expressions_are_updated(version):
    text = """
    @pool = external addrspace(3) global [0 x i32], align 64
    declare spir_kernel void @elsewhere(i1)
    define spir_kernel void @inner(i1 %flag) {
      call spir_kernel void @elsewhere(i1 %flag)
      store i32 1, i32 addrspace(3)* getelementptr ([0 x i32], [0 x i32] addrspace(3)* @pool, i64 0, i64 2)
      ret void
    }
    define spir_kernel void @outer() {
      call spir_kernel void @inner(i1 true)
      ret void
    }"""
    if version != 14:
        text = re.sub(r"(i32|\[0 x i32\]) addrspace\(3\)\*", "ptr addrspace(3)", text)
    # LLVM 21 and later let nothing call a kernel, so the version's own tool verifies the output.
    module = parse(SPIR + text)
    kernelpass.run(module, "physical-pointer-args", verify=False)
    output = str(module)
    assemble(version, output)
    assert "@pool" not in output and "[0 x" not in output and output.count("align 64") == 2
    assert output.count('i8 zeroext "kernelpass.bool"') == 2
    module = kernelpass.parse(output)
    kernelpass.run(module, "physical-pointer-args", verify=False)
    assert str(module) == output


USES_POOL = """
@pool = external addrspace(3) global [0 x i32]
define void @f() {
  store i32 1, ptr addrspace(3) @pool
  ret void
}
"""
KERNEL = "define spir_kernel void @k() {\n  call void @f()\n  ret void\n}\n"


@pytest.mark.parametrize(
    "holder", ["@holder = addrspace(1) global ptr @f", "@holder = global ptr addrspace(3) @pool"]
)
def test_an_array_that_cannot_be_passed_stays(holder):
    module = parse(SPIR + USES_POOL + KERNEL + holder)
    text = str(module)
    (message,) = kernelpass.run(module, "physical-pointer-args").messages
    assert "@holder holds" in str(message) and str(module) == text


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        (USES_POOL, "physical-pointer-args"),
        (USES_POOL + KERNEL, "verify"),
        ("define spir_kernel void @k(i1 %b) { ret void }", "physical-pointer-args<skip=k:0>"),
    ],
)
def test_the_writer_names_the_pass(text, passes):
    module = kernelpass.parse(rewrite(SPIR + text, passes))
    with pytest.raises(KernelpassError, match="physical-pointer-args"):
        render(module, "spirv")


WEAK = """
@object = extern_weak addrspace(1) global { i8 }
declare void @unknown(ptr addrspace(1))
define internal void @method(ptr addrspace(1) nonnull dereferenceable(1) %this) {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %this, ptr %slot
  %copy = load ptr addrspace(1), ptr %slot, !nonnull !{}
  USE
  ret void
}
define spir_kernel void @k() {
  call void @method(ptr addrspace(1) nonnull @object)
  ret void
}
"""


@pytest.mark.parametrize("passes", ["legalize-for-spirv", "physical-globals"])
def test_an_ignored_weak_object_becomes_null(passes):
    output = rewrite(SPIR + WEAK.replace("USE", ""), passes)
    assert "call void @method(ptr addrspace(1) null)" in output
    assert not re.search("@object|nonnull|dereferenceable", output)


@pytest.mark.parametrize(
    "use",
    [
        "%read = load i8, ptr addrspace(1) %copy",
        "%is_missing = icmp eq ptr addrspace(1) %copy, null",
        "call void @unknown(ptr addrspace(1) %copy)",
        "store ptr addrspace(1) %copy, ptr addrspace(1) %this",
        "%bits = load i64, ptr %slot",
    ],
)
def test_a_weak_object_that_matters_stays(use):
    assert "@object = " in rewrite(SPIR + WEAK.replace("USE", use), "legalize-for-spirv")


@pytest.mark.parametrize(
    ("context", "is_folded"),
    [
        (SPIR, True),
        ('\ntarget triple = "x86_64-unknown-linux-gnu"\n', False),
        (SPIR + "declare void @llvm.set.rounding(i32)\n", False),
        (SPIR + "!spirv.ExecutionMode = !{!0}\n!0 = !{ptr @f, i32 4463, i32 32}\n", False),
    ],
)
def test_the_rounding_mode_is_folded_only_if_it_is_fixed(context, is_folded):
    text = """declare i32 @llvm.get.rounding()
    define i32 @f() {
      %mode = call i32 @llvm.get.rounding()
      ret i32 %mode
    }"""
    assert ("ret i32 1" in rewrite(context + text, "legalize-for-spirv")) == is_folded
