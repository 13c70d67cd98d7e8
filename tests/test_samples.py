"""The sample kernels through real compilers, run before and after the rewrite."""

import ctypes
import subprocess
import sys

import numpy as np
import pytest

import kernelpass
from kernelpass import ir
from tests.jit import Jit
from tests.support import (
    SAMPLES,
    VERSIONS,
    assemble,
    clang,
    missing,
    package,
    rewrite,
    run_tool,
    tool,
)

NAMES = sorted(path.stem for path in SAMPLES.glob("*.cl"))
LEVELS = ["-O0", "-O2", "-O0 -g", "-O2 -g"]
WORK_ITEMS = 8
# One work item after another, each in a group of its own.
RUNTIME = """
@work_item = global i64 0
define i64 @_Z13get_global_idj(i32) { %id = load i64, ptr @work_item ret i64 %id }
define i64 @_Z12get_group_idj(i32) { %id = load i64, ptr @work_item ret i64 %id }
define i64 @_Z12get_local_idj(i32) { ret i64 0 }
define i64 @_Z14get_local_sizej(i32) { ret i64 1 }
define void @_Z7barrierj(i32) { ret void }
"""


def compiled(name, version, level):
    return clang(version, (SAMPLES / f"{name}.cl").read_text(), *level.split())


def run_on_jit(text, name):
    """What the sample's last kernel leaves in its first buffer."""
    kernel = [
        each
        for each in kernelpass.parse(text).functions
        if each.calling_convention == "spir_kernel"
    ][-1]
    # The host passes a `byval` struct in its own way, so call through IR that takes a pointer.
    parameters = ", ".join(f"{each.type} %a{each.index}" for each in kernel.arguments)
    passed = ", ".join(
        f"{each.type} {each.attributes.only('byval', 'align')} %a{each.index}"
        for each in kernel.arguments
    )
    jit = Jit(
        f"{text}\ndefine void @launch({parameters}) {{ call void @{kernel.name}({passed}) ret void }}",
        RUNTIME,
    )
    first = np.arange(
        WORK_ITEMS, dtype={"saxpy": np.float32, "linked_list": np.int64}.get(name, np.int32)
    )
    second = first * 3 + 1
    if name == "linked_list":
        second[::2] = [second.ctypes.data + 16, second.ctypes.data + 48, 0, 0]
    third = np.array([3, -4], np.int32)
    last = {"saxpy": [ctypes.c_float(2.5)], "linked_list": []}.get(
        name, [ctypes.c_void_p(third.ctypes.data)]
    )
    arguments = [ctypes.c_void_p(first.ctypes.data), ctypes.c_void_p(second.ctypes.data), *last]
    launch = jit.function("launch", None, *map(type, arguments))
    for work_item in range(WORK_ITEMS):
        jit.variable("work_item", ctypes.c_int64).value = work_item
        launch(*arguments)
    return first.tolist()


def expected_on_jit(name):
    first = np.arange(WORK_ITEMS)
    second = first * 3 + 1
    bonus = np.array([100, 200, 0, 0, 0, 0, 0, 0])
    return {
        "saxpy": first + 2.5 * second,
        "group_sum": second,
        "affine": (first * 3 - 4 + second) * 3 - 4 + bonus,
        "linked_list": np.array([second[1] + second[3] + second[7], *first[1:]]),
    }[name].tolist()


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


@pytest.fixture(scope="module")
def opencl():
    cl = package("pyopencl")
    try:
        (platform,) = (each for each in cl.get_platforms() if "Portable" in each.name)
    except (cl.Error, ValueError):
        missing("PoCL is not installed")
    context = cl.Context(platform.get_devices())
    return cl, context, cl.CommandQueue(context)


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
