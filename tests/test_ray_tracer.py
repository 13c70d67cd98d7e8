"""The sample ray tracer draws the picture that the manual shows."""

import struct
import subprocess
import zlib

import numpy as np

from tests import devices
from tests.support import ROOT, SAMPLES, tool


def read_png(path):
    """Return the pixels of a file that the sample wrote, which has one chunk of unfiltered rows."""
    data = path.read_bytes()
    width, height = struct.unpack_from(">II", data, 16)
    rows = np.frombuffer(zlib.decompress(data[41:-16]), np.uint8).reshape(height, -1)
    return rows[:, 1:].reshape(height, width, 3)


def shrink(pixels):
    """Return the mean light in each of 16 by 10 blocks."""
    light = (pixels / 255) ** 2.2
    return light.reshape(10, pixels.shape[0] // 10, 16, -1, 3).mean(axis=(1, 3))


def test_the_picture_is_the_manuals(tmp_path):
    tool("clang-22")
    python, environment = devices.python_with_vulkan("lavapipe")
    script, picture = SAMPLES / "ray_tracer/ray_tracer.py", tmp_path / "spheres.png"
    command = [*python, script, picture, "--size", "160", "100", "--samples", "4"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"{picture}: 7381 spheres")
    difference = shrink(read_png(picture)) - shrink(read_png(ROOT / "docs/spheres.png"))
    assert np.abs(difference).max() < 0.05
