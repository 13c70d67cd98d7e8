"""The inliner, `cse` and `wrap-calls` on what real compilers write, run before and after."""

import re
import subprocess

import numpy as np
import pytest

import kernelpass
from kernelpass.analysis.calls import calls_in
from tests.support import assemble, clang, data, rewrite, run_tool, tool

VERSIONS = (14, 16, 19, 22)
UNOPTIMISED = ("-O0", "-Xclang", "-disable-O0-optnone")
# Optimisable, with lifetime markers and without `noinline`, but with every call still there.
FRONT_END = ("-O2", "-Xclang", "-disable-llvm-passes")
PROGRAMS = {
    "c": ("inlining.c", "wrap-calls<triangle=outer;outer=outermost;main:spoil=copying>"),
    "c++": ("inlining.cpp", "wrap-calls<_Z4riski=outer>"),
}


def execute(version, text):
    return run_tool(f"lli-{version}", "-O0", input=assemble(version, text))


def defined_callees(text, name):
    calls = calls_in(kernelpass.parse(text).get(name))
    return {call.target.name for call in calls if call.target and not call.target.is_declaration}


def opt(version, text, flag):
    # Newer versions warn that they have no back end for SPIR.
    command = [tool(f"opt-{version}"), flag, "-S"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def optimised(version, text):
    return opt(version, text, "-O2")


@pytest.mark.parametrize("debug", [(), ("-g",)], ids=["", "g"])
@pytest.mark.parametrize("language", PROGRAMS)
@pytest.mark.parametrize("version", VERSIONS)
def test_programs_print_the_same(version, language, debug):
    name, wrapping = PROGRAMS[language]
    source = data(name)
    text = clang(version, source, *FRONT_END, *debug, language=language)
    expected = execute(version, text)
    assert expected.count(b"\n") > 5
    for pipeline in ("always-inline", "cse", wrapping, "inline-calls"):
        output = rewrite(text, pipeline)
        assert output != text or pipeline == "cse"
        assert execute(version, output) == expected, pipeline
    left = {"touch", "factorial", "total", "jump", "retry"} if language == "c" else set()
    assert {each for each in defined_callees(output, "main") if each[0] != "_"} - {"pick"} == left
    if debug:
        assert "inlinedAt" in output
    else:  # LLVM's optimiser brings out scopes, markers and attributes that lie
        assert execute(version, optimised(version, output)) == expected


@pytest.mark.parametrize("language", PROGRAMS)
@pytest.mark.parametrize(("version", "level"), [(14, "-O0"), (22, "-O0"), (16, "-O1"), (22, "-O1")])
def test_main_flattened_like_a_kernel(version, level, language):
    source = data(PROGRAMS[language][0])
    text = clang(version, source, level, "-g", "-fno-inline", language=language)
    module = kernelpass.parse(text)
    module.get("main").calling_convention = "spir_kernel"
    kernelpass.run(module, "inline-entry-points", verify=False)  # a kernel must return void
    module.get("main").calling_convention = ""
    assert not defined_callees(str(module), "main") & {"touch", "triangle", "_Z4riski"}
    assert execute(version, str(module)) == execute(version, text)


@pytest.mark.parametrize("version", [14, 22])
def test_always_inline_leaves_the_functions_that_llvm_leaves(version):
    source = data("inlining.cpp")
    text = clang(version, source, *FRONT_END, language="c++")
    by_llvm = opt(version, text, "-passes=always-inline")

    def summary(output):
        defined = [each for each in kernelpass.parse(output).functions if not each.is_declaration]
        return {each.name: defined_callees(output, each.name) for each in defined}

    assert summary(rewrite(text, "always-inline")) == summary(by_llvm) != summary(text)


def test_windows_exception_handling_stays_valid():
    source = data("inlining.cpp")
    flags = ("-target", "x86_64-pc-windows-msvc", "-fexceptions", "-fcxx-exceptions")
    text = clang(19, source, *FRONT_END, *flags, language="c++")
    output = rewrite(text, "inline-calls")
    assert output != text
    assert run_tool("llc-19", "-O0", input=output)
    with pytest.raises(kernelpass.KernelpassError, match="funclet"):
        rewrite(text, "inline-calls<callee=?plain@@YAHH@Z>")


RESTRICT = (
    "kernel void k(global int *restrict a, global int *restrict b) { *a = 1; *b = 2; b[1] = *a; }"
)
CALLER = "kernel void other(global int *a, global int *b) { k(a, b); }"


def loads_in_k(version, text):
    kernel = kernelpass.parse(optimised(version, text)).get("k")
    return sum(each.opcode == "load" for each in kernel.instructions)


@pytest.mark.parametrize("sroa", [False, True])
@pytest.mark.parametrize("version", VERSIONS)
def test_restrict_survives_physical_pointer_args(version, sroa):
    for source, loads in (
        (RESTRICT, 0),
        (RESTRICT + CALLER, 0),
        (RESTRICT.replace("restrict", ""), 1),
    ):
        text = clang(version, source, *UNOPTIMISED, *["-g"] * (version in (16, 22)))
        if sroa:
            text = opt(version, text, "-passes=sroa")
        assert loads_in_k(version, rewrite(text)) == loads_in_k(version, text) == loads


@pytest.mark.parametrize(
    "body",
    [
        "*a = 1; barrier(CLK_GLOBAL_MEM_FENCE); *b = *a;",
        "*a = 1; unknown(a); *b = *a;",
        "global int *p = n ? a : b; *a = 1; *p = 2; b[1] = *a;",
        "global int *p = b; if (n) p = a; *a = 1; *p = 2; b[1] = *a;",
        "global int *p = b; set(&p, a); *a = 1; *p = 2; b[1] = *a;",
        "*a = 1; *(global int *)((ulong)a + n) = 2; b[1] = *a;",
    ],
)
def test_restrict_promises_no_more_than_it_did(body):
    source = (
        "void unknown(global int *); void set(global int **, global int *);"
        f"kernel void k(global int *restrict a, global int *restrict b, int n) {{ b[2] = 0; {body} }}"
    )
    output = optimised(15, rewrite(clang(15, source, *UNOPTIMISED)))
    assert re.search(r"load i32, i32 addrspace\(1\)\*", output)


KERNEL = """
typedef struct { int weights[4]; } Filter;
static int clamped(int i, int n) { if (i < 0) return 0; return i < n ? i : n - 1; }
__attribute__((noinline)) int weigh(Filter f, local int *tile, int at) {
  int window[4], sum = 0;
  for (int i = 0; i < 4; i++) window[i] = tile[clamped(at + i - 1, 8)];
  for (int i = 0; i < 4; i++) sum += window[i] * f.weights[i]++;
  return sum;
}
__attribute__((noinline)) void share(local int *restrict tile, global int *restrict from) {
  barrier(CLK_LOCAL_MEM_FENCE);
  tile[get_local_id(0)] = from[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
}
kernel void k(global int *restrict out, global int *restrict in, local int *tile) {
  Filter f = {{1, 2, 3, in[0]}};
  share(tile, in);
  out[get_global_id(0)] = weigh(f, tile, get_local_id(0));
  share(tile, out);
  out[get_global_id(0)] += weigh(f, tile, 7 - get_local_id(0));
}"""
KERNEL_PIPELINES = (
    "inline-entry-points",
    "physical-pointer-args",
    "physical-pointer-args,inline-entry-points,cse",
    "inline-entry-points,physical-pointer-args",
)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_flattened_kernels_make_valid_spirv(level, tmp_path):
    text = clang(15, KERNEL, level, "-fno-slp-vectorize")
    for pipeline in KERNEL_PIPELINES:
        (tmp_path / "k.bc").write_bytes(assemble(15, rewrite(text, pipeline)))
        run_tool("llvm-spirv-15", tmp_path / "k.bc", "-o", tmp_path / "k.spv")
        assert run_tool("spirv-val", tmp_path / "k.spv") == b""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_flattened_kernels_give_the_same_on_pocl(opencl, level):
    cl, context, queue = opencl

    def results(text, by_address):
        program = cl.Program(context, context.devices, [assemble(15, text)])
        arrays = [cl.fsvm_empty(context, 16, np.int32) for _ in range(2)]
        arrays[0][:], arrays[1][:] = 0, np.arange(16) ** 2 + 4
        buffers = [np.uint64(each.ctypes.data) if by_address else cl.SVM(each) for each in arrays]
        kernel = cl.Kernel(program.build("-x spir -spir-std=1.2"), "k")
        kernel(queue, (16,), (8,), *buffers, cl.LocalMemory(32)).wait()
        return arrays[0].tolist()

    text = clang(15, KERNEL, level, "-fno-slp-vectorize")
    expected = results(text, by_address=False)
    assert all(expected)
    assert defined_callees(text, "k") and not defined_callees(
        rewrite(text, KERNEL_PIPELINES[0]), "k"
    )
    for pipeline in KERNEL_PIPELINES[:3]:
        assert results(rewrite(text, pipeline), "physical" in pipeline) == expected, pipeline


THROWING_COROUTINE = """
#include <coroutine>
extern "C" int printf(const char *, ...);
struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  std::coroutine_handle<promise_type> handle;
};
Task fail() { throw 7; co_return; }
int main() {
  Task task = fail();
  try { task.handle.resume(); } catch (int code) { printf("caught %d", code); }
}"""


def test_an_exception_from_an_intrinsic_reaches_the_handler():
    text = clang(22, THROWING_COROUTINE, *FRONT_END, "-std=c++20", language="c++")
    output = rewrite(text, "inline-calls")
    assert not any("resume" in name for name in defined_callees(output, "main"))
    assert execute(22, optimised(22, output)) == b"caught 7"


@pytest.mark.parametrize("version", [16, 22])
def test_cuda_kernels_are_entry_points(version):
    source = """extern "C" {
      __attribute__((device)) int twice(int x) { return 2 * x; }
      __attribute__((device)) int other(int x) { return twice(x); }
      __attribute__((global, launch_bounds(64))) void k(int *p) { *p = other(*p); }
    }"""
    flags = ("--cuda-device-only", "-nocudainc", "-nocudalib", "--cuda-gpu-arch=sm_70")
    output = rewrite(clang(version, source, *flags, language="cuda"), "inline-entry-points")
    assemble(version, output)
    assert (defined_callees(output, "k"), defined_callees(output, "other")) == (set(), {"twice"})
