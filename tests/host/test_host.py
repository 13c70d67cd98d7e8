"""Run the host's tests on each driver. A process can load only one set of them."""

import subprocess
import sys
import weakref

import numpy as np
import pytest

from kernelpass.host.device import Lease
from tests import devices
from tests.support import ROOT, clang, package, tool


@pytest.mark.parametrize("driver", ["pocl", "intel"])
def test_on_a_driver(driver, tmp_path):
    package("pyopencl"), tool("clang-22")
    python, environment = devices.python_with_driver(driver, tmp_path)
    tests = [ROOT / "tests/host/on_device.py", ROOT / "tests/host/on_any_device.py"]
    command = [*python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_on_vulkan(tmp_path):
    tool("clang-22")
    python, environment = devices.python_with_driver("lavapipe", tmp_path)
    tests = [
        ROOT / f"tests/host/on_{name}.py" for name in ("vulkan", "vulkan_modules", "any_device")
    ]
    # With this capture, what the layer prints reaches the output.
    command = [*python, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--capture=sys", *tests]
    done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert not devices.has_validation_message(done.stdout + done.stderr), done.stdout


def test_a_required_sub_group_size_is_met_or_refused(device):
    source = """__attribute__((intel_reqd_sub_group_size(32)))
    kernel void k(global int *out) { *out = get_max_sub_group_size(); }"""
    program, out = device.build(clang(22, source, "-cl-std=CL2.0", "-O2")), np.zeros(1, np.int32)
    if device.name == "mesa":
        with pytest.raises(devices.DriverError, match=r"sub-groups of \d+, .* requires 32"):
            program.launch("k", 64, None, out)
    else:
        program.launch("k", 64, 64, out)
        assert out == 32


def test_ctrl_c_while_an_array_is_dropped_frees_nothing(monkeypatch):
    def interrupt(_allocation):
        raise KeyboardInterrupt

    monkeypatch.setattr(sys, "unraisablehook", lambda _: None)
    allocation = np.zeros(1)
    reference, lease = weakref.ref(allocation), Lease(interrupt, allocation)
    del allocation, lease
    assert reference() is not None
