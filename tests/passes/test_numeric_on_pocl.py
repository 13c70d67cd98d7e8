"""The numeric passes from OpenCL C, through SPIR-V, to results on PoCL 7."""

import sys

import numpy as np
import pytest

from tests import pocl7
from tests.support import clang, cli, package

HOST = """
import numpy as np, pyopencl as cl
context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
kernel = cl.Program(context, open("k.spv", "rb").read()).build().k
values = np.load("values.npy")
flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
buffer = cl.Buffer(context, flags, hostbuf=values)
kernel(queue, (len(values),), None, buffer, np.load("gain.npy")[()])
cl.enqueue_copy(queue, values, buffer)
np.save("values.npy", values)
"""
LOGARITHM = """
kernel void k(global float4 *rows, float gain) {
  float4 x = rows[get_global_id(0)];
  rows[get_global_id(0)] = (float4)(log(x.x), log(x.yzw));
}
"""
SCALE = """
extern constant float bias[2][2];
kernel void k(global float4 *rows, float gain) {
  size_t i = get_global_id(0);
  rows[i] = rows[i] * gain + bias[i / 2][i % 2];
}
kernel void caller(global float4 *rows) { k(rows, 2); }
"""
WIDE = """
kernel void k(global float4 *rows, float gain) {
  float4 x = rows[get_global_id(0)];
  float product = (double)x.x * x.y;
  rows[get_global_id(0)] = (float4)(product + x.z, x.y / 4.0, x.z <= 0.1, x.w * 0.5);
}
"""


def launch(directory, text, pipeline, values, gain=0):
    package("pyopencl")
    done = cli(f"-passes={pipeline}", "-o", directory / "k.spv", input=text)
    assert (done.returncode, done.stderr) == (0, "")
    pocl7.validate((directory / "k.spv").read_bytes())
    np.save(directory / "values.npy", np.array(values, np.float32).reshape(-1, 4))
    np.save(directory / "gain.npy", np.float32(gain))
    pocl7.run(sys.executable, "-c", HOST, cwd=directory)
    return np.load(directory / "values.npy").ravel()


@pytest.mark.parametrize(
    ("version", "level", "pipeline", "bound"),
    [(15, "-O0", "lower-log", 1), (22, "-O2", "lower-log<fast>", 32)],
)
def test_logarithms_keep_their_bounds(tmp_path, version, level, pipeline, bound):
    random = np.random.default_rng(6)
    lowest = 1 if bound == 1 else 0x00800000
    ranges = [(lowest, 0x7F800000), (0x3F000000, 0x40000000)]
    bits = np.concatenate([random.integers(*each, 100_000, np.uint32) for each in ranges])
    values, special = bits.view(np.float32), [0, -1, np.inf, np.nan]
    found = launch(tmp_path, clang(version, LOGARITHM, level), pipeline, [*special, *values])
    exact = np.log(values.astype(np.float64))
    assert (np.abs(found[4:] - exact) <= bound * np.ldexp(1.0, np.frexp(exact)[1] - 24)).all()
    if bound == 1:
        assert np.array_equal(found[:4], [-np.inf, np.nan, np.inf, np.nan], equal_nan=True)


def test_a_bound_kernel_acts_as_if_launched_with_the_value(tmp_path):
    text, bias = clang(15, SCALE, "-O0"), "bias=10,20,30,40"
    values = np.arange(16)
    bound = launch(tmp_path, text, f"bind-constants<{bias};k:1=0.1>", values, gain=7)
    assert np.array_equal(bound, launch(tmp_path, text, f"bind-constants<{bias}>", values, 0.1))
    assert np.allclose(bound, values * 0.1 + (values // 4 + 1) * 10)


def test_narrowing_keeps_the_bits(tmp_path):
    text = clang(22, WIDE, "-O0")
    values = [0, 0, 0.1, 0, *np.random.default_rng(6).normal(size=4000)]
    before, after = (
        launch(tmp_path, text, pipeline, values).tobytes()
        for pipeline in ("verify", "lossless-cast")
    )
    assert before == after
