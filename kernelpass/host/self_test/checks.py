"""Launch each kernel of kernels.cl, and compare its results with NumPy's.

A check demands only what OpenCL C guarantees, and no work-item ever waits for another group.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Device
from kernelpass.host.elements import Array
from kernelpass.host.kernel import Kernel

GROUP_SIZE = 64  # kernels.cl has this size too.
COUNT = 256 * GROUP_SIZE
_PAIRED_COUNT = 4096 * GROUP_SIZE  # A large GPU runs about this many work-items at once.

CheckFunction = Callable[[Device, Kernel, Generator], None]


class Check(NamedTuple):
    name: str
    function: CheckFunction
    # These are keys of `DeviceSummary.missing_by_use`.
    uses: tuple[str, ...]


CHECKS: list[Check] = []


def _check(*uses: str) -> Callable[[CheckFunction], CheckFunction]:
    def register(function: CheckFunction) -> CheckFunction:
        CHECKS.append(Check(function.__name__, function, uses))
        return function

    return register


@_check()
def integers(device: Device, kernel: Kernel, random: Generator) -> None:
    a, b = random.integers(0, 2**64, (2, COUNT), np.uint64)
    b = (b >> random.integers(0, 64, COUNT, np.uint64)) | 1
    out = np.zeros((7, COUNT), np.uint64)
    kernel(COUNT, None, out, a, b)
    signed_a, signed_b = a.view(np.int64), b.view(np.int64)
    low_a, low_b = a % 2**32, b % 2**32
    _expect("a * b", out[0], a * b)
    _expect("a / b", out[1], a // b)
    _expect("a % b", out[2].view(np.int64), np.fmod(signed_a, signed_b))
    _expect("a >> b", out[3].view(np.int64), signed_a >> (signed_b & 63))
    _expect("mul_hi", out[4], low_a * low_b >> 32)
    _expect("add_sat", out[5], np.minimum(low_a + low_b, 2**32 - 1))
    _expect("popcount", out[6], [value.bit_count() for value in a.tolist()])


@_check("char", "short")
def narrow_integers(device: Device, kernel: Kernel, random: Generator) -> None:
    values, out = random.integers(-128, 128, COUNT, np.int8), np.zeros(COUNT, np.int16)
    kernel(COUNT, GROUP_SIZE, out, values)
    _expect("the neighbour's product", out, values[np.arange(COUNT) ^ 1].astype(np.int16) * 3)


@_check("half", "short", "float without fast-math")
def half_arithmetic(device: Device, kernel: Kernel, random: Generator) -> None:
    _check_arithmetic(kernel, random, np.float16, division_ulps=1, sqrt_ulps=1.5)


@_check("float without fast-math")
def float_arithmetic(device: Device, kernel: Kernel, random: Generator) -> None:
    _check_arithmetic(kernel, random, np.float32, division_ulps=2.5, sqrt_ulps=3)


@_check("double", "float without fast-math")
def double_arithmetic(device: Device, kernel: Kernel, random: Generator) -> None:
    _check_arithmetic(kernel, random, np.float64, division_ulps=0, sqrt_ulps=0)


def _check_arithmetic(
    kernel: Kernel, random: Generator, dtype: type[Any], division_ulps: float, sqrt_ulps: float
) -> None:
    # No result is subnormal, since a device may flush those to zero.
    signs = random.choice([-1, 1], (2, COUNT))
    a, b = (signs * random.uniform(0.25, 64, (2, COUNT))).astype(dtype)
    specials = [0.0, -0.0, 1.0, np.inf, -np.inf, np.nan]
    for operand, grid in zip((a, b), np.meshgrid(specials, specials), strict=True):
        operand[: grid.size] = grid.flat
    out = np.zeros((5, COUNT), dtype)
    kernel(COUNT, None, out, a, b)
    _expect_floats("a + b", out[0], a + b)
    _expect_floats("a * b", out[1], a * b)
    _expect_floats("a / b", out[2], a.astype(np.float64) / b, division_ulps)
    _expect_floats("sqrt", out[3], np.sqrt(a.astype(np.float64)), sqrt_ulps)
    _expect_floats("a < b ? a : b", out[4], np.where(a < b, a, b))


@_check("float without fast-math")
def mathematics(device: Device, kernel: Kernel, random: Generator) -> None:
    wide = np.exp2(random.uniform(-40, 40, COUNT)).astype(np.float32)
    narrow = random.uniform(-80, 80, COUNT).astype(np.float32)
    out = np.zeros((6, COUNT), np.float32)
    kernel(COUNT, None, out, wide, narrow)
    x, y = wide.astype(np.float64), narrow.astype(np.float64)
    _expect_floats("sin", out[0], np.sin(x), 4)
    _expect_floats("cos", out[1], np.cos(x), 4)
    _expect_floats("log", out[2], np.log(x), 3)
    _expect_floats("exp", out[3], np.exp(y), 3)
    _expect_floats("pow", out[4], x ** (y / 32), 16)
    _expect_floats("fma", out[5], y * y - narrow * narrow)


@_check()
def pointers(device: Device, kernel: Kernel, random: Generator) -> None:
    """Each node but the first points to an earlier one."""
    parents = (random.random(COUNT) * np.arange(COUNT)).astype(np.uint64)
    digits = random.integers(0, 8, COUNT, np.uint64)
    nodes = device.empty((COUNT, 2), np.uint64)
    addresses = parents * nodes[0].nbytes + np.uint64(nodes.address)
    addresses[0] = 0
    nodes.set(np.column_stack([addresses, digits]))
    out = np.zeros(COUNT, np.uint32)
    kernel(COUNT, None, out, nodes)
    counts = np.diag([2, 3, 5, 7, 11, 13, 17, 19])[digits]
    for index in range(1, COUNT):
        counts[index] += counts[parents[index]]
    _expect("the count", out, counts[np.arange(COUNT), np.arange(COUNT) % 8])


@_check()
def barriers(device: Device, kernel: Kernel, random: Generator) -> None:
    """A group has 128 work-items, so that it has several sub-groups on any GPU."""
    values = random.integers(0, 2**24, (COUNT // 128, 128), np.uint32)
    sums = values.copy()
    kernel(COUNT, 128, sums, values[0].nbytes)
    _expect("the prefix sum", sums, values.cumsum(axis=1))


@_check()
def atomics(device: Device, kernel: Kernel, random: Generator) -> None:
    values = random.integers(0, 2**32, COUNT, np.uint32)
    histogram, owners = np.zeros(GROUP_SIZE, np.uint32), np.zeros(GROUP_SIZE, np.uint32)
    largest, wins = np.zeros(1, np.uint32), np.zeros((COUNT // GROUP_SIZE, GROUP_SIZE), np.uint32)
    kernel(COUNT, GROUP_SIZE, histogram, largest, owners, wins, values)
    _expect("the histogram", histogram, np.bincount(values % GROUP_SIZE))
    _expect("atomic_max", largest, values.max())
    _expect("the number of successful exchanges", wins.sum(axis=0), 1)
    _expect("the exchanged value", owners, 1 + wins.argmax(axis=0))


@_check("64-bit atomics")
def wide_atomics(device: Device, kernel: Kernel, random: Generator) -> None:
    values, total = random.integers(0, 2**64, COUNT, np.uint64), np.zeros(1, np.uint64)
    kernel(COUNT, None, total, values)
    _expect("atom_add", total, values.sum())


@_check()
def message_passing(device: Device, kernel: Kernel, random: Generator) -> None:
    """The two work-items of a pair are chosen at random within a window of several groups."""
    for window in (4 * GROUP_SIZE, 64 * GROUP_SIZE, _PAIRED_COUNT):
        items = np.arange(_PAIRED_COUNT, dtype=np.uint32)
        first, second = random.permuted(items.reshape(-1, window), axis=1).reshape(-1, 2).T
        partners = np.empty_like(items)
        partners[first], partners[second] = second, first
        received, messages, arrivals = (np.zeros_like(items) for _ in range(3))
        kernel(_PAIRED_COUNT, GROUP_SIZE, received, messages, arrivals, partners)
        is_receiver = received != 0
        _expect("the count of arrivals", arrivals[np.minimum(first, second)], 2)
        _expect("whether just one received", is_receiver[first] != is_receiver[second], True)
        _expect("the message", received[is_receiver], partners[is_receiver] + 1)


@_check("sub-group functions")
def sub_groups(device: Device, kernel: Kernel, random: Generator) -> None:
    """The device chooses the members of each sub-group, so the kernel reports them."""
    values, out = random.integers(0, 2**24, COUNT, np.uint32), np.zeros((4, COUNT), np.uint32)
    kernel(COUNT, GROUP_SIZE, out, values)
    sub_group_ids, lanes, sums, prefix_sums = out
    order = np.lexsort((lanes, sub_group_ids))
    expected_sums, expected_prefix_sums = np.zeros((2, COUNT), np.uint32)
    for members in np.split(order, 1 + np.flatnonzero(np.diff(sub_group_ids[order]))):
        expected_sums[members] = values[members].sum()
        expected_prefix_sums[members] = values[members].cumsum()
    _expect("the sum", sums, expected_sums)
    _expect("the prefix sum", prefix_sums, expected_prefix_sums)


@_check()
def launch_order(device: Device, kernel: Kernel, random: Generator) -> None:
    values = random.integers(0, 2**32, COUNT, np.uint32)
    source, target = device.array(values), device.empty(COUNT, np.uint32)
    for step in range(100):
        kernel.enqueue(COUNT, GROUP_SIZE, target, source, step)
        source, target = target, source
        values = 3 * values[::-1] + np.uint32(step)
    _expect("the last result", source.get(), values)


def _expect(what: str, actual: Array, expected: ArrayLike) -> None:
    _raise_if_any(actual != expected, what, actual, expected)


def _expect_floats(what: str, actual: Array, exact: Array, ulps: float = 0) -> None:
    """Zeros, infinities and NaN must match. Without `ulps`, so must the rounded `exact`."""
    rounded = exact.astype(actual.dtype)
    is_same = (actual == rounded) & (np.signbit(actual) == np.signbit(rounded))
    bound = ulps * np.spacing(np.abs(rounded)).astype(np.float64)
    is_near = (np.abs(actual.astype(np.float64) - exact) <= bound) & (exact != 0)
    is_right = is_same | is_near | (np.isnan(actual) & np.isnan(exact))
    _raise_if_any(~is_right, what, actual, rounded)


def _raise_if_any(is_wrong: Array, what: str, actual: Array, expected: ArrayLike) -> None:
    if is_wrong.any():
        index = is_wrong.argmax()
        wanted = np.broadcast_to(expected, actual.shape).flat[index]
        raise KernelpassError(
            f"{what} is wrong in {is_wrong.sum()} of {is_wrong.size} elements;"
            f" element {index} is {actual.flat[index]}, not {wanted}"
        )
