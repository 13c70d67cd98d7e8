"""Run the tests of on_images.py on each driver. A process can load only one set of drivers."""

import subprocess

import pytest

from tests import devices
from tests.support import ROOT, package, tool


@pytest.mark.parametrize("driver", ["pocl", "intel", "lavapipe"])
def test_images_on_a_driver(driver, tmp_path):
    tool("clang-22")
    if driver in devices.NAMES:
        package("pyopencl")
    python, environment = devices.python_with_driver(driver, tmp_path)
    environment["KERNELPASS_DRIVER"] = driver
    tests = ROOT / "tests/host/on_images.py"
    # With this capture, what the validation layer prints reaches the output.
    command = [*python, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--capture=sys", tests]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert not devices.has_validation_message(done.stdout + done.stderr), done.stdout
