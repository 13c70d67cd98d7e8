"""Random C programs that print a checksum. KERNELPASS_CSMITH_PROGRAMS=300 runs that many."""

import os
import subprocess

import pytest

from tests.support import clang, run_tool

# The first few are known to end soon.
SEEDS = range(1, 1 + int(os.environ.get("KERNELPASS_CSMITH_PROGRAMS", 6)))
_LONGEST_RUN = 20  # seconds


def compiled(seed, version, flags, directory):
    source = run_tool("csmith", "--seed", seed, "--max-funcs", 5, cwd=directory).decode()
    return clang(version, source, "-I/usr/include/csmith", *flags, language="c")


def printed_by(text, version, directory, is_original=False):
    program = directory / "program"
    run_tool(f"clang-{version}", "-w", "-x", "ir", "-", "-o", program, "-lm", input=text)
    try:
        limit = _LONGEST_RUN / (10 if is_original else 1)
        return subprocess.run(program, capture_output=True, check=True, timeout=limit).stdout
    except subprocess.TimeoutExpired:
        if is_original:
            pytest.skip("csmith's programs need not end")
        raise
