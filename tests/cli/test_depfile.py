"""`--emit=depfile` names what was read, in a form that Make reads."""

import os
import shutil
import subprocess

from tests.support import SAMPLES, cli, tool

PLUGIN = """
import kernelpass
import beside

@kernelpass.as_pass
def reading(module):
    kernelpass.read("read.ll")
"""


def test_make_sees_each_file_that_was_read(tmp_path):
    library = "a $b #c:d.ll"
    files = {
        library: "",
        "read.ll": "",
        "plugin.py": PLUGIN,
        "beside.py": "",
        "api": "saxpy",
        "flags": f"'-passes=link<{library}>,reading,internalize' -internalize-public-api-file=api",
        "Makefile": "include k.d\nk\\ 1.ll k.json:\n\tfalse\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    shutil.copy(SAMPLES / "saxpy.ll", tmp_path)
    outputs = ["-o", "k 1.ll", "--emit=abi-json=k.json", "--emit=depfile=k.d"]
    done = cli("saxpy.ll", "@flags", "-load-pass-plugin=plugin.py", *outputs, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")

    def is_stale(target):
        status = subprocess.run([tool("make"), "-q", target], cwd=tmp_path).returncode
        assert status in (0, 1)
        return status == 1

    for name in ["saxpy.ll", *files.keys() - {"Makefile"}]:
        assert not is_stale("k 1.ll")
        os.rename(tmp_path / name, tmp_path / "moved")
        assert is_stale("k 1.ll") and is_stale("k.json"), name
        os.rename(tmp_path / "moved", tmp_path / name)


def test_each_input_has_its_own_rule(tmp_path):
    flags = ["--emit=ll", "--emit=depfile", "--output-dir", tmp_path]
    assert cli("saxpy.ll", "affine.ll", *flags, cwd=SAMPLES).returncode == 0
    expected = f"{tmp_path}/affine.ll: \\\n  affine.ll\n\naffine.ll:\n"
    assert (tmp_path / "affine.d").read_text() == expected


def test_streams_are_left_out(tmp_path):
    assert cli("--emit=ll=k.ll", "--emit=depfile", cwd=tmp_path).stdout == b"k.ll:\n"
    done = cli("-o", "k.d", "--emit=depfile", cwd=tmp_path)
    assert done.returncode == 1
    assert "needs another output" in done.stderr


def test_a_path_that_make_may_misread_is_refused(tmp_path):
    shutil.copy(SAMPLES / "saxpy.ll", tmp_path / "n=1.ll")
    done = cli("n=1.ll", "-o", "k.ll", "--emit=depfile=k.d", cwd=tmp_path)
    assert done.returncode == 1
    assert "the '=' of n=1.ll" in done.stderr
    assert not (tmp_path / "k.ll").exists()
