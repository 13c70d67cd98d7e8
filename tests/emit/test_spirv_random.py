"""Random kernels, against PoCL's own compiler. KERNELPASS_KERNELS=2000 runs that many."""

import os
import sys

import pytest

import kernelpass
from kernelpass import emit
from tests import pocl7, random_kernels
from tests.support import VERSIONS, clang, package

BATCH = 5
COUNT = int(os.environ.get("KERNELPASS_KERNELS", 20))


@pytest.mark.parametrize("batch", range(COUNT // BATCH))
def test_the_same_results(batch, tmp_path):
    package("pyopencl")
    seeds = range(batch * BATCH, (batch + 1) * BATCH)
    source = random_kernels.program(seeds)
    version = VERSIONS[-1 - batch % len(VERSIONS)]
    # At -O2, clang 14 and 15 themselves miscompile a few of these kernels.
    level = "-O0" if batch % 5 == 3 or version < 16 else "-O2"
    binary = emit.render(kernelpass.parse(clang(version, source, level)), "spirv")
    pocl7.validate(binary)
    (tmp_path / "k.cl").write_text(source)
    (tmp_path / "k.spv").write_bytes(binary)
    printed = pocl7.run(sys.executable, "-m", "tests.random_kernels", "k.cl", "k.spv", cwd=tmp_path)
    assert sorted(printed.splitlines()) == sorted(f"k{each} same" for each in seeds)
