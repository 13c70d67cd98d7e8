import ctypes

import numpy as np
import pytest

import kernelpass
from tests.jit import Jit
from tests.support import VERSIONS, assemble, clang, rewrite, run_tool

LOOP = """
declare TYPE @CALLEE(TYPE)
define void @apply(ptr %values, i64 %count) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr float, ptr %values, i64 %i
  %x = load TYPE, ptr %at, align 4
  %y = call TYPE @CALLEE(TYPE %x)
  store TYPE %y, ptr %at, align 4
  %next = add i64 %i, LANES
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %end
end:
  ret void
}
"""
CALLEES = {"llvm.log.f32": 1, "llvm.log.v4f32": 4, "_Z3logf": 1, "_Z3logDv3_f": 3}
KERNEL = """
kernel void k(global float *a, global float3 *b, global float16 *c) {
  *a = log(*a) + native_log(*a); *b = log(*b); *c = log(*c);
}
"""


def lowered(callee, pipeline):
    lanes = CALLEES[callee]
    type_ = f"<{lanes} x float>" if lanes > 1 else "float"
    text = LOOP.replace("TYPE", type_).replace("CALLEE", callee).replace("LANES", str(lanes))
    output = rewrite(f'target triple = "spir64"{text}', pipeline)
    assert not any(word in output for word in ("call", "declare", "double"))
    assert len(kernelpass.parse(output).get_function("apply").blocks) == 3
    return output


def logarithms(text, values, optimize=False):
    padded = np.concatenate([values, np.ones(4, np.float32)])
    apply = Jit(text, optimize=optimize).function("apply", None, ctypes.c_void_p, ctypes.c_int64)
    apply(padded.ctypes.data, len(values))
    return padded[: len(values)]


def sample(lowest_bits):
    random = np.random.default_rng(6)
    anywhere = random.integers(lowest_bits, 0x7F800000, 200_000)
    near_one = random.integers(0x3E800000, 0x40400000, 400_000)
    edges = (np.arange(1, 511)[:, None] << 22) + np.arange(-4, 4)
    bits = np.concatenate([anywhere, near_one, edges.ravel(), np.arange(1, 1000)])
    return bits[(bits >= lowest_bits) & (bits < 0x7F800000)].astype(np.uint32).view(np.float32)


def worst_ulps(text, values):
    exact = np.log(values.astype(np.float64))
    ulp = np.ldexp(1.0, np.where(exact == 0, -149, np.frexp(exact)[1] - 24))
    return (np.abs(logarithms(text, values) - exact) / ulp).max()


@pytest.mark.parametrize("callee", CALLEES)
def test_within_one_ulp(callee):
    assert worst_ulps(lowered(callee, "lower-log"), sample(1)) <= 1


@pytest.mark.parametrize("callee", CALLEES)
def test_fast_is_shorter_and_within_32_ulps(callee):
    text = lowered(callee, "lower-log<fast>")
    assert worst_ulps(text, sample(0x00800000)) <= 32
    assert text.count("\n") < lowered(callee, "lower-log").count("\n") - 15


@pytest.mark.parametrize("optimize", [False, True])
@pytest.mark.parametrize("callee", CALLEES)
def test_special_values(callee, optimize):
    cases = [(0.0, -np.inf), (-0.0, -np.inf), (1, 0.0), (np.inf, np.inf)]
    cases += [(each, np.nan) for each in (-1, -1e-45, -3e38, -np.inf, np.nan, -np.nan)]
    values, expected = np.array(cases, np.float32).T
    results = logarithms(lowered(callee, "lower-log"), values, optimize)
    assert list(map(repr, results)) == list(map(repr, expected))


def test_a_signalling_nan_comes_back_quiet():
    values = np.array([0x7F800001], np.uint32).view(np.float32)
    assert logarithms(lowered("_Z3logf", "lower-log"), values).view(np.uint32)[0] == 0x7FC00001


def test_a_logarithm_of_a_logarithm():
    text = """
declare float @llvm.log.f32(float)
define float @f(float %x) {
  %inner = call float @llvm.log.f32(float %x)
  %outer = call float @llvm.log.f32(float %inner)
  ret float %outer
}
"""
    twice = Jit(rewrite(text, "lower-log")).function("f", ctypes.c_float, ctypes.c_float)
    assert twice(100) == pytest.approx(np.log(np.log(100)))


def test_other_calls_stay():
    text = """
declare double @llvm.log.f64(double)
declare float @llvm.log2.f32(float)
declare float @_Z3logf(float)
declare float @_Z3logi(float)
declare float @llvm.experimental.constrained.log.f32(float, metadata, metadata)
define <2 x float> @_Z3logDv2_f(<2 x float> %x) { ret <2 x float> %x }
define void @others(double %d, float %f, <2 x float> %v) {
  call double @llvm.log.f64(double %d)
  call float @llvm.log2.f32(float %f)
  call float @_Z3logi(float %f)
  call <2 x float> @_Z3logDv2_f(<2 x float> %v)
  ret void
}
define float @strict(float %f) strictfp {
  %a = call float @_Z3logf(float %f) strictfp
  %b = call float @llvm.experimental.constrained.log.f32(
    float %a, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %b
}
"""
    assert rewrite(text, "lower-log") == text


@pytest.mark.parametrize("version", VERSIONS)
def test_opencl_stays_in_its_version(version):
    output = rewrite(clang(version, KERNEL, "-O2", "-g"), "lower-log")
    assert "@_Z3log" not in output and "@_Z10native_logf" in output
    assert assemble(version, output)


@pytest.mark.parametrize("pipeline", ["lower-log", "lower-log<fast>"])
def test_the_spirv_translator_takes_it(pipeline):
    bitcode = assemble(14, rewrite(clang(14, KERNEL, "-O2"), pipeline))
    spirv = run_tool("llvm-spirv-15", "-opaque-pointers=0", "-", "-o", "-", input=bitcode)
    assert run_tool("spirv-val", "-", input=spirv) == b""


def test_a_mangled_log_is_opencls_only_on_spir():
    text = LOOP.replace("TYPE", "float").replace("CALLEE", "_Z3logf").replace("LANES", "1")
    text = f'target triple = "x86_64-unknown-linux-gnu"{text}'
    assert rewrite(text, "lower-log") == text
