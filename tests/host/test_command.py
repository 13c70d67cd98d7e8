"""`python -m kernelpass.host` lists the devices, and its self-test tells right from wrong."""

import json
import subprocess

import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError, emit
from kernelpass.formats import VULKAN_PASSES
from kernelpass.host import listing, self_test
from kernelpass.host.self_test import checks
from kernelpass.host.vulkan.listing import REQUIREMENTS_BY_USE
from tests import devices, pocl7
from tests.support import package, tool
from tools import compile_self_test

# Every device that the host accepts has these features.
BASELINE = {
    "bufferDeviceAddress",
    "maintenance4",
    "shaderInt64",
    "vulkanMemoryModel",
    "vulkanMemoryModelDeviceScope",
}


def run_command(python, environment, *flags):
    command = [*python, "-m", "kernelpass.host", *flags]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert "Traceback" not in done.stderr, done.stderr
    assert not devices.has_validation_message(done.stdout + done.stderr), done.stdout
    return done


def test_the_compiled_kernels_are_current():
    tool(compile_self_test.CLANG)
    is_current = self_test.KERNELS.read_text() == compile_self_test.compile_kernels()
    assert is_current, "run tools/compile_self_test.py"


@pytest.mark.parametrize("check", checks.CHECKS, ids=lambda check: check.name)
def test_a_check_names_all_that_its_kernel_needs(check):
    """Otherwise the check would fail, and not be skipped, on a device that lacks something."""
    module = self_test.extract_kernel(check.name)
    kernelpass.run(module, VULKAN_PASSES)
    abi = json.loads(emit.render(module, "abi-json", emit.Settings(target_env="vulkan1.3")))
    for key in ("features", "extensions", "properties", "subgroup_operations"):
        named = {name for use in check.uses for name in REQUIREMENTS_BY_USE[use][key]}
        assert set(abi["vulkan"][key]) - BASELINE <= named


@pytest.mark.parametrize(("driver", "device"), [("lavapipe", "vulkan:LLVM"), ("pocl", "opencl:0")])
def test_the_self_test_passes_without_clang(driver, device, tmp_path):
    if driver == "pocl":
        package("pyopencl")
    python, environment = devices.python_with_driver(driver, tmp_path)
    environment["KERNELPASS_CLANG"] = "absent"
    done = run_command(python, environment, "--check", device)
    assert done.returncode == 0, done.stdout
    # PoCL has no `half` on some processors.
    skipped = done.stdout.count("skipped: the device has no half") if driver == "pocl" else 0
    assert done.stdout.endswith(
        f"{len(checks.CHECKS) - skipped} passed, 0 failed, {skipped} skipped\n"
    )


def test_a_wrong_result_fails_its_check_alone(tmp_path):
    text = self_test.KERNELS.read_text()
    (tmp_path / "wrong.ll").write_text(text.replace("udiv i64", "sdiv i64"))
    script = f"""if True:
        import runpy
        from kernelpass.host import self_test
        self_test.KERNELS = {str(tmp_path / "wrong.ll")!r}
        del self_test.CHECKS[2:]
        runpy.run_module("kernelpass.host", run_name="__main__")"""
    python, environment = devices.python_with_vulkan("lavapipe")
    command = [*python, "-c", script, "--check"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert "failed: a / b is wrong in " in done.stdout
    assert done.stdout.endswith("1 passed, 1 failed, 0 skipped\n")


@pytest.mark.parametrize(
    ("actual", "exact", "ulps", "is_right"),
    [
        (1, 1 + 2**-25, 0, True),
        (1 + 2**-23, 1 + 2**-25, 0, False),
        (1 + 3 * 2**-23, 1, 3, True),
        (1 + 4 * 2**-23, 1, 3, False),
        (0.0, -0.0, 3, False),
        (np.nan, np.nan, 0, True),
        (np.nan, 1, 3, False),
        (1, np.nan, 3, False),
        (-np.inf, np.inf, 3, False),
        (3e38, np.inf, 3, False),
    ],
)
def test_the_comparison_of_floats(actual, exact, ulps, is_right):
    try:
        with np.errstate(all="ignore"):
            checks._expect_floats("x", np.float32([actual]), np.float64([exact]), ulps)
    except KernelpassError:
        assert not is_right
    else:
        assert is_right


def test_both_apis_are_listed(tmp_path):
    """One process cannot load both of these drivers."""
    package("pyopencl")
    python, environment = devices.python_with_vulkan("lavapipe")
    done = run_command(python, {**pocl7.environment(tmp_path), **environment})
    assert done.returncode == 0
    assert done.stdout.startswith("vulkan:0  llvmpipe")
    assert "    lacks nothing\nopencl:0  " in done.stdout
    assert "driver: Portable Computing Language 7" in done.stdout


def test_what_a_device_lacks_is_listed():
    summary = listing.DeviceSummary("a", "b", [], {"half": [], "double": ["x", "y"]}, "old")
    lines = ["vulkan:1  a", "driver: b", "no double: lacks x, y", "warning: old"]
    assert listing.describe_device("vulkan:1", summary).split("\n    ") == lines
    summary = summary._replace(missing_baseline=["z"])
    assert "unusable: lacks z\n    warning" in listing.describe_device("", summary)


def test_without_a_device_the_command_says_what_to_do(tmp_path):
    python, environment = devices.python_with_vulkan("lavapipe")
    done = run_command(python, environment, "--check", "vulkan:7")
    assert done.returncode == 1 and "no Vulkan device 7; choose from 0 'llvmpipe" in done.stderr
    done = run_command(python, environment, "--check", "radeon")
    assert done.returncode == 2 and "expected a device such as vulkan:0" in done.stderr
    environment["VK_DRIVER_FILES"] = str(tmp_path / "absent.json")
    done = run_command(python, environment)
    assert done.returncode == 0 and "install your GPU's Vulkan driver" in done.stdout
