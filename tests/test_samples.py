"""The sample kernels through real compilers, run before and after the rewrite."""

import subprocess
import sys

import numpy as np
import pytest

import kernelpass
from kernelpass import ir
from tests.samples import NAMES, WORK_ITEMS, expected_on_jit, run_on_jit
from tests.support import (
    SAMPLES,
    VERSIONS,
    assemble,
    clang,
    rewrite,
    run_tool,
    tool,
)

LEVELS = ["-O0", "-O2", "-O0 -g", "-O2 -g"]


def compiled(name, version, level):
    return clang(version, (SAMPLES / f"{name}.cl").read_text(), *level.split())


@pytest.mark.parametrize("name", NAMES)
def test_committed_samples_compute_the_same(name):
    text = (SAMPLES / f"{name}.ll").read_text()
    assert run_on_jit(rewrite(text), name) == run_on_jit(text, name) == expected_on_jit(name)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("version", VERSIONS)
def test_every_clang(version, level):
    for name in NAMES:
        text = compiled(name, version, level)
        for pipeline in ("physical-pointer-args", "physical-pointer-args<no-inline>"):
            output = rewrite(text, pipeline)
            assemble(version, output)
            assert rewrite(output, pipeline) == output
            assert run_on_jit(output, name) == expected_on_jit(name)
        after = kernelpass.parse(output)
        for function in kernelpass.parse(text).functions:
            if function.calling_convention != "spir_kernel" and name != "affine":
                assert str(after.get(function.name)) == str(function)


@pytest.mark.parametrize("version", VERSIONS)
def test_lines_and_variables_survive(version):
    def debug_info(text, name):
        statements = [
            each for block in kernelpass.parse(text).get(name).blocks for each in block.statements
        ]
        lines = {
            each.metadata["dbg"].fields["line"] for each in statements if "dbg" in each.metadata
        }
        nodes = (operand for each in statements if each.is_debug for operand in each.operands)
        return lines, {
            each.fields["name"] for each in nodes if getattr(each, "kind", "") == "DILocalVariable"
        }

    text = compiled("affine", version, "-O0 -g")
    for name in ("affine", "affine_twice"):
        lines, variables = debug_info(text, name)
        new_lines, new_variables = debug_info(rewrite(text), name)
        assert lines <= new_lines
        assert variables == new_variables != set()


HANDLES = """
typedef image2d_t photo;
kernel void k(photo in, write_only image3d_t out, sampler_t s, read_only pipe int p, global int *a,
              constant float *b, global clk_event_t *events) {
  write_imagef(out, (int4)0, read_imagef(in, s, (float2)*b));
  read_pipe(p, a);
}"""


@pytest.mark.parametrize("keeps_metadata", [True, False])
@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("version", VERSIONS)
def test_images_samplers_and_pipes_stay(version, level, keeps_metadata):
    module = kernelpass.parse(clang(version, HANDLES, "-cl-std=CL2.0", level))
    if not keeps_metadata:
        for function in module.functions:
            function.metadata.clear()
    kernelpass.run(module)
    assemble(version, str(module))
    assert [each.type == ir.I64 for each in module.get("k").arguments] == [False] * 4 + [True] * 3


def test_a_cpp_reference_is_a_buffer():
    text = clang(16, "kernel void k(__global int &x) { x = 1; }", "-cl-std=clc++")
    assert kernelpass.parse(rewrite(text)).get("k").arguments[0].type == ir.I64


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("name", NAMES)
def test_llvm_spirv_and_spirv_val_accept_the_output(name, level, tmp_path):
    (tmp_path / "k.bc").write_bytes(assemble(15, rewrite(compiled(name, 15, level))))
    run_tool("llvm-spirv-15", tmp_path / "k.bc", "-o", tmp_path / "k.spv")
    assert run_tool("spirv-val", tmp_path / "k.spv") == b""


def run_on_pocl(opencl, text, name, by_address):
    cl, context, queue = opencl
    program = cl.Program(context, context.devices, [assemble(15, text)]).build(
        "-x spir -spir-std=1.2"
    )
    dtype = {"saxpy": np.float32, "linked_list": np.int64}.get(name, np.int32)
    first, second = (cl.fsvm_empty(context, WORK_ITEMS, dtype) for _ in range(2))
    first[:], second[:] = np.arange(WORK_ITEMS), np.arange(WORK_ITEMS) * 3 + 1
    if name == "linked_list":
        second[::2] = [second.ctypes.data + 16, second.ctypes.data + 48, 0, 0]
    buffers = [
        np.uint64(each.ctypes.data) if by_address else cl.SVM(each) for each in (first, second)
    ]
    null = np.uint64(0) if by_address else None
    line = np.array([3, -4], np.int32).tobytes()
    launches = {
        "saxpy": [("saxpy", *buffers, np.float32(2.5))],
        "group_sum": [("group_sum", *buffers, cl.LocalMemory(16))],
        "affine": [("affine_twice", *buffers, line), ("affine", buffers[0], null, line)],
        "linked_list": [("list_sum", *buffers)],
    }
    for kernel, *arguments in launches[name]:
        cl.Kernel(program, kernel)(queue, (WORK_ITEMS,), (4,), *arguments).wait()
    return first.tolist()


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("name", NAMES)
def test_same_results_on_pocl(opencl, name, level):
    text = compiled(name, 15, level)
    before = run_on_pocl(opencl, text, name, by_address=False)
    assert (
        run_on_pocl(opencl, rewrite(text), name, by_address=True)
        == before
        != list(range(WORK_ITEMS))
    )


def test_the_host_program(opencl):
    tool("llvm-as-15")
    printed = subprocess.check_output([sys.executable, SAMPLES / "run_saxpy.py"], text=True)
    assert [float(each) for each in printed.partition("=")[2].split()] == [
        2 * x + 1 for x in range(8)
    ]
