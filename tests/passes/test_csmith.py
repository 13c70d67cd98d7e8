"""Random programs print the same after random pipelines, as they are and once optimised."""

import random

import pytest

from tests import csmith
from tests.support import VERSIONS, rewrite, run_tool

PASSES = [
    *("inline-calls", "always-inline", "cse", "lossless-cast", "lower-log"),
    *("mem2reg", "extract<main>", "strip-debug", "internalize<preserve-gv=main>"),
    *("normalize-global-variables", "physical-pointer-args", "wrap-calls<strcmp=compared>"),
]
LEVELS = [["-O0"], ["-O1", "-Xclang", "-disable-llvm-passes"], ["-O1", "-fno-inline"], ["-O2"]]


@pytest.mark.parametrize("seed", csmith.SEEDS)
def test_the_checksum_stays(seed, tmp_path):
    choices = random.Random(seed)
    version, flags = choices.choice(VERSIONS), choices.choice(LEVELS) + ["-g"] * (seed % 2)
    text = csmith.compiled(seed, version, flags, tmp_path)
    expected = csmith.printed_by(text, version, tmp_path, is_original=True)
    assert expected.startswith(b"checksum")
    # Clang's -O0 marks every function so.
    text = text.replace(" optnone", "").replace(" noinline", "")
    passes = [each for each in PASSES if "strcmp" not in each or "@strcmp" in text]
    pipeline = choices.sample(passes, choices.randint(3, 7)) + ["sroa", "cse"] * (version == 22)
    output = rewrite(text, ",".join(pipeline))
    optimised = run_tool(f"opt-{version}", "-O2", "-S", input=output).decode()
    for each in (output, optimised):
        assert csmith.printed_by(each, version, tmp_path) == expected
