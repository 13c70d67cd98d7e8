"""The kernels of kernels.cl, and the launches of them that kernels.py and vulkan.py time."""

import subprocess
from pathlib import Path

import numpy as np

SOURCE = Path(__file__).with_name("kernels.cl")
SIDE = 512
ITEMS = 1 << 18


def launches():
    """Map each kernel to its global size, local size and arguments, with the output first.

    A Python integer is the size of a `local` argument.
    """
    random = np.random.default_rng(0)
    padded = (SIDE + 2) ** 2

    def numbers(count, dtype, limit=100):
        return random.integers(0, limit, count).astype(dtype)

    def stencil(dtype):
        arguments = [np.zeros(padded, dtype), numbers(padded, dtype), np.int32(SIDE + 2)]
        return (SIDE, SIDE), (256, 4), arguments

    matrices = [np.zeros(256**2, "f4"), numbers(256**2, "f4"), numbers(256**2, "f4"), np.int32(256)]
    sums = [np.zeros(ITEMS // 256, "i4"), numbers(ITEMS, "i4"), 1024]
    counts = [np.zeros(ITEMS // 16, "i4"), numbers(ITEMS, "u1", 256), np.int32(16)]
    gathered = [np.zeros(ITEMS, "f4"), numbers(ITEMS, "f4"), numbers(ITEMS, "i4", ITEMS)]
    return {
        "stencil_float": stencil("f4"),
        "stencil_short": stencil("i2"),
        "matrix_product": ((256, 256), (16, 16), matrices),
        "reduction": ((ITEMS,), (256,), sums),
        "histogram": ((ITEMS // 16,), (256,), counts),
        "gather": ((ITEMS,), (256,), gathered),
        "particles": ((ITEMS,), (256,), [np.zeros(ITEMS, "f4"), numbers(4 * ITEMS, "f4")]),
    }


def compiled(version, *flags):
    """Return the text or bitcode that this version of clang produces for kernels.cl."""
    command = [f"clang-{version}", "-target", "spir64", "-O2", "-emit-llvm", *flags, SOURCE]
    return subprocess.check_output([*command, "-o", "-"])
