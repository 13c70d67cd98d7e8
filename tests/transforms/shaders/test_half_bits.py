"""`vload_half` and `vstore_half` are exact for every half, and on both sides of every tie."""

import json

import numpy as np
import pytest

from tests import devices
from tests.support import clang

SOURCE = """
kernel void load(global float *out, global half *in) {
    out[get_global_id(0)] = vload_half(get_global_id(0), in);
}
kernel void store(global half *out, global T *in) {
    size_t id = get_global_id(0);
    vstore_half_rte(in[id], 4 * id, out);
    vstore_half_rtz(in[id], 4 * id + 1, out);
    vstore_half_rtp(in[id], 4 * id + 2, out);
    vstore_half_rtn(in[id], 4 * id + 3, out);
}
"""
HALVES = np.arange(1 << 16, dtype=np.uint16).view(np.float16)


def assert_same_floats(actual, expected):
    np.testing.assert_array_equal(actual, expected)
    is_number = ~np.isnan(expected)
    np.testing.assert_array_equal(np.signbit(actual[is_number]), np.signbit(expected[is_number]))


def critical_values(dtype):
    """Return each half, each tie and each power of two, with their neighbours and negations."""
    limits = np.finfo(dtype)
    halves = np.append(HALVES[:0x7C00].astype(dtype), dtype(65536))
    powers = np.ldexp(dtype(1), np.arange(limits.minexp - limits.nmant, limits.maxexp))
    values = np.concatenate([halves, (halves[:-1] + halves[1:]) / 2, powers, [dtype(np.inf)]])
    values = np.concatenate([values, np.nextafter(values, 0), np.nextafter(values, np.inf)])
    # The payload of this NaN lies in bits that a half lacks.
    low_nan = (np.array([np.inf], dtype).view(f"uint{limits.bits}") + 1).view(dtype)
    values = np.concatenate([values, [dtype(np.nan)], low_nan])
    return np.concatenate([values, -values])


def rounded(values):
    """Return a row for each value, with its half in the modes rte, rtz, rtp and rtn."""
    with np.errstate(all="ignore"):
        nearest = values.astype(np.float16)
        up = np.where(nearest < values, np.nextafter(nearest, np.float16(np.inf)), nearest)
        down = np.where(nearest > values, np.nextafter(nearest, np.float16(-np.inf)), nearest)
        return np.stack([nearest, np.where(values < 0, up, down), up, down], axis=1)


@pytest.mark.parametrize("version", [14, 22])
def test_every_half_is_loaded(lavapipe, version):
    out = np.zeros(len(HALVES), np.float32)
    program = lavapipe.build(clang(version, SOURCE, "-O2", "-DT=float"))
    program.launch("load", len(out), None, out, HALVES.copy())
    assert_same_floats(out, HALVES.astype(np.float32))


@pytest.mark.parametrize(("type_", "dtype"), [("float", np.float32), ("double", np.float64)])
def test_stores_round_in_every_mode(lavapipe, type_, dtype):
    values = critical_values(dtype)
    out = np.zeros((len(values), 4), np.float16)
    program = lavapipe.build(clang(22, SOURCE, "-O2", f"-DT={type_}"))
    program.launch("store", len(values), None, out, values)
    assert_same_floats(out, rounded(values))


def test_no_support_for_half_is_required():
    _, abi = devices.write_for_vulkan(clang(22, SOURCE, "-O2", "-DT=float"))
    requirements = json.loads(abi)["vulkan"]
    assert not [
        name for name in requirements["features"] + requirements["properties"] if "Float16" in name
    ]
