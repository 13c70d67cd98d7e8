"""Run on_device.py on each driver. A process can load only one set of them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests import pocl7
from tests.support import ROOT, missing, package, tool

COMMAND = [
    sys.executable,
    "-m",
    "pytest",
    "-q",
    "-p",
    "no:cacheprovider",
    ROOT / "tests/host/on_device.py",
]


def passes(environment, directory):
    package("pyopencl"), tool("clang-22")
    done = subprocess.run(COMMAND, env=environment, cwd=directory, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_on_pocl_7(tmp_path):
    passes(pocl7.environment(tmp_path), tmp_path)


def test_on_intels_runtime(tmp_path):
    prefix = Path(os.environ.get("KERNELPASS_INTEL") or missing("KERNELPASS_INTEL is not set"))
    environment = pocl7.environment(tmp_path) | {
        "OCL_ICD_VENDORS": str(prefix / "etc/OpenCL/vendors"),
        "LD_LIBRARY_PATH": str(prefix / "lib"),
    }
    probe = [sys.executable, "-c", "import pyopencl; pyopencl.create_some_context(False)"]
    if subprocess.run(probe, env=environment, capture_output=True).returncode:
        pytest.skip("Intel's runtime does not load on this processor")
    passes(environment, tmp_path)
