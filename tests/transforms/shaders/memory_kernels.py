"""The kernels of data/shader_memory.cl, and their results on the CPU."""

import ctypes
from functools import cache

import numpy as np

from tests.jit import Jit
from tests.support import clang, data

WORDS = 32
INPUTS = np.random.default_rng(0).integers(0, 1 << 32, (12, WORDS), np.uint32)


@cache
def compiled(version, level):
    return clang(version, data("shader_memory.cl"), "-cl-std=CL2.0", "-fno-strict-aliasing", level)


def aligned_words(values):
    """Return a copy of some words that is aligned for the widest vector."""
    spare = np.zeros(2 * WORDS, np.uint32)
    start = -spare.ctypes.data % 128 // 4
    spare[start : start + WORDS] = values
    return spare[start : start + WORDS]


def results_on_cpu(text, names):
    """Map each kernel's name to its output for each input."""
    jit, results = Jit(text), {}
    for name in names:
        kernel = jit.function(name, None, ctypes.c_void_p, ctypes.c_void_p)
        results[name] = []
        for words in INPUTS:
            out, source = aligned_words(0), aligned_words(words)
            kernel(out.ctypes.data, source.ctypes.data)
            results[name].append(out.tolist())
    return results
