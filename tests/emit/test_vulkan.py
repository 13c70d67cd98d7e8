"""What a module for Vulkan declares, how it is described, and what is refused."""

import json

import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError, emit
from tests import pocl7
from tests.devices import write_for_vulkan
from tests.support import SAMPLES, clang, cli, run_tool

BASELINE = {"bufferDeviceAddress", "maintenance4", "shaderInt64", "vulkanMemoryModel"}
PRESERVE = "shaderSignedZeroInfNanPreserveFloat"
ROUND_TO_EVEN = "shaderRoundingModeRTEFloat"


def described(source, *flags):
    return json.loads(write_for_vulkan(clang(22, source, "-cl-std=CL2.0", "-O2", *flags))[1])


@pytest.mark.parametrize(
    ("source", "features"),
    [
        ("kernel void k(global int *p) { *p += 1; }", set()),
        ("kernel void k(global char *p) { *p += 1; }", {"shaderInt8", "storageBuffer8BitAccess"}),
        ("kernel void k(global int *p, short s) { *p = s; }", {"shaderInt16"}),
        ("kernel void k(global double *p) { *p += 1; }", {"shaderFloat64"}),
        (
            "kernel void k(global long *p) { atom_inc(p); }",
            {"shaderBufferInt64Atomics", "vulkanMemoryModelDeviceScope"},
        ),
    ],
)
def test_a_module_requires_only_the_features_that_it_uses(source, features):
    assert set(described(source)["vulkan"]["features"]) == BASELINE | features


@pytest.mark.parametrize(
    ("body", "flags", "properties"),
    [
        ("p[0] += p[1];", [], [f"{ROUND_TO_EVEN}32", f"{PRESERVE}32"]),
        ("p[0] += p[1];", ["-cl-fast-relaxed-math"], []),
        ("p[0] = n;", ["-cl-fast-relaxed-math"], [f"{ROUND_TO_EVEN}32", f"{PRESERVE}32"]),
        ("p[0] = n > 0 ? p[1] : p[2];", [], [f"{PRESERVE}32"]),
    ],
)
def test_float_controls(body, flags, properties):
    abi = described(f"kernel void k(global float *p, int n) {{ {body} }}", *flags)
    assert abi["vulkan"]["properties"] == properties


@pytest.mark.parametrize(
    ("flags", "is_exact"), [([], True), (["-cl-fast-relaxed-math", "-ffp-contract=fast"], False)]
)
def test_arithmetic_is_contracted_only_if_the_ir_allows_it(amd_compiler, flags, is_exact):
    source = (
        "kernel void k(global float *p) { float product = p[0] * p[1]; p[3] = product + p[2]; }"
    )
    instructions = amd_compiler.compile(clang(22, source, "-O2", *flags), "k").instructions
    is_fused = any("fma" in instruction for instruction in instructions)
    assert is_fused != is_exact


@pytest.mark.parametrize(
    ("source", "message", "shown"),
    [
        ("int f(int); kernel void k(global int *p) {\n*p = f(*p); }", "no rule for 'f'", "@f("),
        (
            "int f(int n) { return n ? f(n - 1) + f(n / 2) : 1; } kernel void k(global int *p) { *p = f(*p); }",
            "no recursion",
            "@f(",
        ),
        ('kernel void k(void) { __asm__ volatile("nop"); }', "no inline assembly", "nop"),
        ("kernel void k(read_only pipe int p) {}", "kind 'pipe'", "@k("),
        ("extern global int g; kernel void k(global int *p) { *p = g; }", "@g", "@g"),
        (
            "kernel void k(global long *p) { local long x[2]; ((local int *)x)[*p] = 1; *p = atom_inc(x); }",
            "64-bit atomic",
            "",
        ),
    ],
    ids=["import", "recursion", "assembly", "pipe", "variable", "atomic"],
)
def test_a_refusal_names_its_line(source, message, shown):
    text = clang(22, source, "-cl-std=CL2.0", "-O0")
    with pytest.raises(KernelpassError, match=message) as refusal:
        write_for_vulkan(text)
    assert shown in str(refusal.value).partition("\n")[2] or not shown


def test_what_no_kernel_reaches_is_not_refused():
    abi = described("int f(int); int unused(int n) { return f(n); } kernel void k(void) {}")
    assert [kernel["name"] for kernel in abi["kernels"]] == ["k"]


def test_a_kernel_alone_needs_less():
    source = "kernel void a(global double *p) { *p += 1; } kernel void b(global int *p) { *p = 1; }"
    abi = json.loads(write_for_vulkan(clang(22, source, "-O2"), kernels=("b",))[1])
    assert set(abi["vulkan"]["features"]) == BASELINE


@pytest.mark.parametrize(
    ("flags", "text", "message"),
    [
        (["--spirv-version=1.3"], (SAMPLES / "saxpy.ll").read_text(), "takes SPIR-V 1.6"),
        ([], 'target triple = "spir"\ndefine spir_kernel void @k() { ret void }', "spir64"),
        ([], 'target triple = "spir64"', "needs a kernel"),
    ],
    ids=["version", "32-bit", "empty"],
)
def test_the_command_refuses(flags, text, message):
    done = cli("--target-env=vulkan1.3", "--emit=spirv", *flags, input=text.encode())
    assert (done.returncode, done.stdout) == (1, b"")
    assert message in done.stderr


def test_write_needs_the_passes_and_changes_nothing(tmp_path):
    module = kernelpass.read(SAMPLES / "affine.ll")
    with pytest.raises(KernelpassError, match="run physical-pointer-args"):
        kernelpass.write(module, tmp_path / "k.spv", target_env="vulkan1.3")
    kernelpass.run(module, "physical-pointer-args,physical-globals")
    text = str(module)
    kernelpass.write(module, tmp_path / "k.spv", target_env="vulkan1.3")
    pocl7.validate((tmp_path / "k.spv").read_bytes(), "--target-env", "vulkan1.3")
    assert str(module) == text


HEADER_KERNELS = """
kernel void first(global long *p, local int *a, char c, local int *b) {
  *a = *b = c;
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
  p[get_global_id(1)] = get_global_size(2) + get_work_dim() + a[c] + b[c];
}
__attribute__((reqd_work_group_size(2, 1, 1))) kernel void second(void) {}
"""
HEADER_USER = """
#include <stdio.h>
#include "k.h"
int main(void) {
  const struct kernelpass_shader *shader = first_shader();
  struct kernelpass_dispatch dispatch = {
      {1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {10, 11, 12}, {13, 14, 15}, {16, 17, 18}, 19, 20,
      0, 0, 0};
  unsigned char block[128] = {0};
  kernelpass_write_launch_values(shader, block, &dispatch);
  for (size_t i = 0; i < shader->block_size; i++) printf("%d ", block[i]);
  for (size_t i = 0; i < shader->num_local_arguments; i++)
    printf("%u %u ", shader->local_arguments[i].position, shader->local_arguments[i].size_id);
  printf("%d %d ", shader->needs_fence_address, second_shader()->has_local_size_ids);
  for (const char *const *name = shader->module->features; **name; name++) printf("%s ", *name);
  return 0;
}
"""


@pytest.mark.parametrize(("language", "standard"), [("c", "c11"), ("c++", "c++11")])
def test_the_header_agrees_with_the_json(tmp_path, language, standard):
    text = clang(22, HEADER_KERNELS, "-cl-std=CL2.0", "-cl-uniform-work-group-size", "-O2")
    module = kernelpass.parse(text)
    kernelpass.run(module, "physical-pointer-args,physical-globals")
    settings = emit.Settings(target_env="vulkan1.3")
    (tmp_path / "k.h").write_bytes(emit.render(module, "c-header", settings))
    abi = json.loads(emit.render(module, "abi-json", settings))
    flags = ["-x", language, f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I."]
    run_tool("cc", *flags, "-", input=HEADER_USER, cwd=tmp_path)

    shader = abi["kernels"][0]["vulkan"]
    values = {("first_global_id", 1): 2, ("global_size", 2): 12}
    values |= {("work_dim", 0): 19, ("fence_address", 0): 20}
    block = [0] * shader["block_size"]
    for value in shader["launch_values"]:
        block[value["offset"]] = values.pop((value["name"], value["dimension"]))
    assert not values
    expected = [*block, 1, 3, 3, 4, 1, 0, *abi["vulkan"]["features"]]
    assert run_tool(tmp_path / "a.out").decode().split() == list(map(str, expected))


def test_a_division_with_a_constant_zero(lavapipe):
    source = """kernel void k(global float2 *out, global const float *in) {
      float x = in[get_global_id(0)];
      out[get_global_id(0)] = (float2)(x / 0.0f, 0.0f / x);
    }"""
    out = np.zeros((3, 2), np.float32)
    lavapipe.build(clang(22, source, "-O0")).launch("k", 3, None, out, np.float32([2, -2, 0]))
    assert str(out.tolist()) == "[[inf, 0.0], [-inf, -0.0], [nan, nan]]"
