"""The device library's IR is current, and its functions can be copied into any module."""

import numpy as np
import pytest

from kernelpass import KernelpassError
from kernelpass.transforms.shaders import builtins, library
from tests.devices import write_for_vulkan
from tests.support import ALL_VERSIONS, DATA, clang, run_tool, tool
from tools import compile_library

SOURCES = sorted(compile_library.LIBRARY.glob("*.cl"))


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.name)
def test_the_compiled_library_is_current(source):
    tool(compile_library.CLANG)
    for name, text in compile_library.compile_file(source).items():
        is_current = (compile_library.COMPILED / name).read_text() == text
        assert is_current, f"run tools/compile_library.py {source.name}"


def test_each_compiled_file_has_a_source():
    stems = {path.stem for path in compile_library.COMPILED.iterdir()}
    families = {stem.removesuffix("_f32").removesuffix("_f64") for stem in stems}
    assert families == {source.stem for source in SOURCES}


@pytest.fixture
def probe_library(tmp_path, monkeypatch):
    """Replace the library with library_probe.cl, and give `probe` a rule."""
    tool(compile_library.CLANG)
    for name, text in compile_library.compile_file(DATA / "library_probe.cl").items():
        (tmp_path / name).write_text(text)
    rules = builtins.Table(builtins.RULES)
    rules.rule("__probe", "int(pointer, int)")(
        lambda call: library.call_library(call.writer, "probe", *call.arguments)
    )
    monkeypatch.setattr(builtins, "RULES", rules)
    monkeypatch.setattr(library, "_COMPILED", tmp_path)
    library.library_functions.cache_clear()
    yield
    library.library_functions.cache_clear()


@pytest.mark.parametrize("version", [14, 15, 23])
def test_every_construct_is_copied(lavapipe, probe_library, version):
    """The module's own `clamp` must not stand in for the built-in that the library calls."""
    source = """
    int __probe(global int *, int);
    __attribute__((overloadable, noinline)) int clamp(int x, int low, int high) { return -x; }
    kernel void k(global int *data, global int *out) {
      int i = get_global_id(0);
      out[i] = clamp(__probe(data, i), 0, 0);
    }"""
    data, out = np.array([1, 2, 3, 4, 5], np.int32), np.zeros(6, np.int32)
    lavapipe.build(clang(version, source, "-O0", "-g")).launch("k", 6, None, data, out)
    assert list(-out) == [6, 12, 5, 3, 6, 1]
    assert data[4] == 15


def test_a_module_that_calls_no_library_function_reads_no_file():
    library.library_functions.cache_clear()
    write_for_vulkan(clang(22, "kernel void k(global float *p) { *p = native_sin(floor(*p)); }"))
    assert library.library_functions.cache_info().misses == 0


@pytest.mark.parametrize("version", ALL_VERSIONS)
def test_vectors_and_second_results_in_every_address_space(lavapipe, version):
    source = """
    kernel void k(global float3 *p) {
      local float3 shared;
      float3 own;
      p[1] = sincos(p[0], &p[2]);
      sincos(p[0], &shared);
      p[3] = shared;
      p[4].x = sincos(p[0].x, (float *)&own + 1);
      p[4].y = own.y;
    }"""
    values = np.zeros((5, 4), np.float32)
    angles = values[0, :3] = [0.5, -1, 2]
    lavapipe.build(clang(version, source, "-O2")).launch("k", 1, None, values)
    expected = [np.sin(angles), np.cos(angles), np.cos(angles), [np.sin(0.5), np.cos(0.5), 0]]
    np.testing.assert_allclose(values[1:, :3], expected, rtol=1e-6)


def disassembled(binary):
    return run_tool("spirv-dis", "-", input=binary).decode()


@pytest.mark.parametrize("name", ["sincos", "fract", "modf"])
def test_a_long_second_result_is_stored_in_whole_lanes(name):
    """A store of bytes to local memory would take atomics."""
    source = f"kernel void k(global float8 *p) {{ local float8 t; p[1] = {name}(*p, &t); *p = t; }}"
    binary, _ = write_for_vulkan(clang(22, source, "-O2"))
    assert "OpAtomic" not in disassembled(binary)


def test_approximate_calls_use_the_hardware(lavapipe):
    x = np.float32([0.5, 2.5, 3, 0, 0, -2, -2])
    y = np.float32([1.5, -2, 0, 2, 0, 3, -2])
    size = np.abs(x) + 0.25
    expected = {
        **{f"{name}(x)": getattr(np, name)(x) for name in ("sin", "cos", "tan", "exp", "exp2")},
        **{f"{name}(size)": getattr(np, name)(size) for name in ("log", "log2", "log10")},
        "exp10(x)": 10**x,
        "sincos(x, &size) + 2 * size": np.sin(x) + 2 * np.cos(x),
        "pow(x, y)": x**y,
        "pown(x, (int)y)": x ** np.trunc(y),
        "powr(fabs(x), y)": np.abs(x) ** y,
    }
    source = "kernel void k(global float *out, global float *xs, global float *ys) {"
    source += "int i = get_global_id(0); float x = xs[i], y = ys[i], size = fabs(x) + 0.25f;"
    for row, expression in enumerate(expected):
        source += f"out[{row * len(x)} + i] = {expression};"
    binary, abi = write_for_vulkan(clang(22, source + "}", "-O0", "-cl-fast-relaxed-math"))
    assert disassembled(binary).count(" Fma ") <= 1  # The library's polynomials have many.
    out = np.zeros((len(expected), len(x)), np.float32)
    lavapipe.load(binary, abi).launch("k", len(x), None, out, x, y)
    np.testing.assert_allclose(out, list(expected.values()), rtol=1e-3, atol=1e-5)


@pytest.mark.parametrize(("type_", "dtype"), [("float", np.float32), ("double", np.float64)])
def test_powers_of_an_infinity_that_the_driver_can_see(lavapipe, type_, dtype):
    """A running softmax starts with `exp(-INFINITY - x)`."""
    expected = {
        "exp(-INFINITY - x)": [0, 0],
        "exp2(x * -INFINITY)": [0, 0],
        "exp10(x < 1 ? -INFINITY : x * x * INFINITY)": [0, np.inf],
        f"pow(x, ({type_})INFINITY)": [0, np.inf],
        f"powr(x, ({type_})-INFINITY)": [np.inf, 0],
    }
    source = f"kernel void k(global {type_} *out, global {type_} *xs) {{"
    source += f"int i = get_global_id(0); {type_} x = xs[i];"
    for row, expression in enumerate(expected):
        source += f"out[{2 * row} + i] = {expression};"
    out = np.ones((len(expected), 2), dtype)
    lavapipe.build(clang(22, source + "}", "-O2")).launch("k", 2, None, out, dtype([0.5, 2]))
    assert out.tolist() == list(expected.values())


def test_a_refusal_still_points_at_its_line():
    source = """float missing(float);
    kernel void k(global float *p) {
      p[0] = sin(p[0]);
      p[1] = missing(p[1]);
    }"""
    text = clang(22, source, "-O2", "-g")
    with pytest.raises(KernelpassError, match=r"from <stdin>:4:\d+.*no rule for 'missing'"):
        write_for_vulkan(text)
