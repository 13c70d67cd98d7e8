"""A wheel holds all that the command needs."""

import os
import shutil
import subprocess
import sys
import zipfile

from tests.support import ROOT, SAMPLES, package, rewrite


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
        for pattern in ("*.py", "py.typed")
        for path in (ROOT / "kernelpass").rglob(pattern)
    }
    assert [path for path in expected if not (installed / path).exists()] == []
    command = [sys.executable, "-m", "kernelpass", SAMPLES / "saxpy.ll"]
    output = subprocess.check_output(
        command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(installed)}, text=True
    )
    assert output == rewrite((SAMPLES / "saxpy.ll").read_text())
