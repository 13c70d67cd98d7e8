"""A wheel holds all that the command needs."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT, SAMPLES, missing, package, rewrite, run_tool


def test_the_wheel_rewrites_a_sample_outside_the_checkout(tmp_path):
    package("setuptools")
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT / "kernelpass", source / "kernelpass")
    for name in ("setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    expected = {
        path.relative_to(ROOT)
        for pattern in ("*.py", "*.txt", "*.cl", "*.h", "*.ll", "py.typed")
        for path in (ROOT / "kernelpass").rglob(pattern)
    }
    assert [path for path in expected if not (installed / path).exists()] == []
    command = [sys.executable, "-m", "kernelpass", SAMPLES / "saxpy.ll"]
    output = subprocess.check_output(
        command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(installed)}, text=True
    )
    assert output == rewrite((SAMPLES / "saxpy.ll").read_text())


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
