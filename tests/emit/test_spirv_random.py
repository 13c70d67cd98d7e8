"""Random kernels give the same from our SPIR-V, on each driver, as from PoCL's own compiler.

KERNELPASS_KERNELS=2000 runs that many.
"""

import json
import os
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest

from tests import pocl7, random_kernels
from tests.support import VERSIONS, clang

BATCH = 5
COUNT = int(os.environ.get("KERNELPASS_KERNELS", 20))


@cache
def expected_results(source):
    with TemporaryDirectory() as name:
        directory = Path(name)
        (directory / "k.cl").write_text(source)
        command = [sys.executable, "-m", "tests.random_kernels", "k.cl"]
        # PoCL's optimizer miscompiles a few of these kernels, and without it PoCL aborts on others.
        try:
            printed = pocl7.run(*command, "-cl-opt-disable", cwd=directory)
        except AssertionError:
            printed = pocl7.run(*command, cwd=directory)
    return json.loads(printed)


def results(program, kernel):
    outputs = []
    for words in random_kernels.INPUTS:
        out = np.zeros(random_kernels.WORDS, np.uint32)
        program.launch(kernel, 1, 1, out, words.copy())
        outputs.append(out.tolist())
    return outputs


def check_batch(device, batch):
    seeds = range(batch * BATCH, (batch + 1) * BATCH)
    source = random_kernels.program(seeds)
    version = VERSIONS[-1 - batch % len(VERSIONS)]
    # At -O2, clang 14 and 15 themselves miscompile a few of these kernels.
    level = "-O0" if batch % 5 == 3 or version < 16 else "-O2"
    # Mesa cannot read a pointer in an initializer, even from source.
    passes = "physical-globals" if device.name == "mesa" else "verify"
    program = device.build(clang(version, source, level), passes)
    actual = {f"k{seed}": results(program, f"k{seed}") for seed in seeds}
    assert actual == expected_results(source)


@pytest.mark.parametrize("batch", range(COUNT // BATCH))
def test_the_same_results(device, batch):
    check_batch(device, batch)


@pytest.mark.parametrize("batch", range(COUNT // BATCH))
def test_the_same_results_on_vulkan(lavapipe, batch):
    check_batch(lavapipe, batch)
