"""A wheel holds all that the command and the host need."""

import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile
from importlib import metadata

import pytest

from tests import devices
from tests.support import ROOT, SAMPLES, missing, package, rewrite, run_tool, tool


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    package("setuptools")
    source = tmp_path_factory.mktemp("wheel") / "source"
    shutil.copytree(ROOT / "kernelpass", source / "kernelpass")
    for name in ("setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    return next(source.parent.glob("*.whl"))


def install(wheel, prefix, extra=None):
    """Make an environment with only the wheel and what it requires, and return its Python.

    The requirements are links to this environment's packages, so the test needs no network.
    """
    venv.create(prefix, symlinks=True)
    (packages,) = prefix.glob("lib/python*/site-packages")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(packages)
    for requirement in metadata.Distribution.at(next(packages.glob("*.dist-info"))).requires:
        if "extra ==" in requirement and f'extra == "{extra}"' not in requirement:
            continue
        required = metadata.distribution(re.match(r"[-\w]+", requirement)[0])
        for name in {file.parts[0] for file in required.files} - {".."}:
            (packages / name).symlink_to(required.locate_file(name))
    return prefix / "bin/python"


def without_checkout(environment):
    return {name: value for name, value in environment.items() if name != "PYTHONPATH"}


def test_the_wheel_has_every_file(wheel):
    expected = {
        path.relative_to(ROOT).as_posix()
        for pattern in ("*.py", "*.txt", "*.cl", "*.h", "*.ll", "py.typed")
        for path in (ROOT / "kernelpass").rglob(pattern)
    }
    assert "kernelpass/library/compiled/trigonometry_f32.ll" in expected
    with zipfile.ZipFile(wheel) as archive:
        assert expected - set(archive.namelist()) == set()


def test_the_wheel_rewrites_a_sample_outside_the_checkout(wheel, tmp_path):
    command = [install(wheel, tmp_path / "venv"), "-m", "kernelpass", SAMPLES / "saxpy.ll"]
    output = run_tool(*command, cwd=tmp_path, env=without_checkout(os.environ))
    assert output.decode() == rewrite((SAMPLES / "saxpy.ll").read_text())


def test_the_wheel_runs_the_readmes_example_on_vulkan(wheel, tmp_path):
    """The example calls `sin`, so it needs the device library's IR."""
    tool("clang-22")
    python = install(wheel, tmp_path / "venv", extra="vulkan")
    environment = without_checkout(devices.python_with_vulkan("lavapipe")[1])

    def run(*arguments):
        return run_tool(python, *arguments, cwd=tmp_path, env=environment).decode()

    (example,) = re.findall(r"^```python\n(.*?)^```", (ROOT / "README.md").read_text(), re.M | re.S)
    assert run("-c", example) == example.rpartition("  # ")[2]
    assert "opencl: OpenCL needs pyopencl" in run("-m", "kernelpass.host")
    assert run("-c", "import kernelpass; print(kernelpass.__file__)").startswith(str(tmp_path))


@pytest.mark.parametrize("which", ["oldest", "newest"])
def test_the_main_job_on_conda_forges_pythons(which, tmp_path):
    """They are built against an old C library, and lack parts of `os`."""
    prefixes = os.environ.get("KERNELPASS_PYTHONS") or missing("KERNELPASS_PYTHONS is not set")
    samples = sorted(SAMPLES.glob("*.ll"))
    command = [f"{prefixes}/{which}/bin/python", "-Werror", "-m", "kernelpass", *samples]
    for jobs in ("-j1", "-j2"):
        run_tool(*command, jobs, "--output-dir", tmp_path / jobs, cwd=ROOT)
        written = [(tmp_path / jobs / each.name).read_text() for each in samples]
        assert written == [rewrite(each.read_text()) for each in samples]
