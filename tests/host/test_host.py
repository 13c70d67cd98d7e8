"""Run the host's tests on each driver. A process can load only one set of them."""

import subprocess

import pytest

from tests import devices
from tests.support import ROOT, package, tool


@pytest.mark.parametrize("driver", ["pocl", "intel"])
def test_on_a_driver(driver, tmp_path):
    package("pyopencl"), tool("clang-22")
    python, environment = devices.python_with_driver(driver, tmp_path)
    tests = ROOT / "tests/host/on_device.py"
    command = [*python, "-m", "pytest", "-q", "-p", "no:cacheprovider", tests]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_on_vulkan(tmp_path):
    tool("clang-22")
    python, environment = devices.python_with_driver("lavapipe", tmp_path)
    tests = [ROOT / "tests/host/on_vulkan.py", ROOT / "tests/host/on_vulkan_modules.py"]
    # With this capture, what the layer prints reaches the output.
    command = [*python, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--capture=sys", *tests]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert not devices.has_validation_message(done.stdout + done.stderr), done.stdout
