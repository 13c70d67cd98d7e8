"""The command: flags, files and exit codes."""

import os
import pty
import subprocess

import pytest

import kernelpass
from tests.support import COMMAND, SAMPLES, cli, rewrite

SAXPY = SAMPLES / "saxpy.ll"
EXPECTED = rewrite(SAXPY.read_text()).encode()
INVALID = "define i32 @f() {\n  ret void\n}\n"


def on_terminal(*arguments):
    """The exit status, and all that the command writes to a terminal."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "NO_COLOR": ""},
    )
    os.close(theirs)
    shown = b""
    try:
        while chunk := os.read(ours, 65536):
            shown += chunk
    except OSError:  # the other end is closed
        os.close(ours)
    return process.wait(), shown.decode()


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["-", "-o", "-"],
        [SAXPY, "-S", "--passes", "physical-pointer-args"],
        ["-p", "physical-pointer-args,verify", "--disable-verify", "--", SAXPY],
        ["-verify-each", "--o=/dev/stdout", SAXPY, "-emit=ll"],
    ],
)
def test_ways_to_ask_for_the_main_job(arguments):
    done = cli(*arguments, input=SAXPY.read_bytes())
    assert (done.returncode, done.stdout, done.stderr) == (0, EXPECTED, "")


def test_help_and_version():
    assert b"examples:" in cli("-help").stdout
    assert cli("-version").stdout.split() == [b"kernelpass", kernelpass.__version__.encode()]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["-print-nothing"], 2, "unrecognized"),
        (["--emit=pdf"], 2, "unknown format"),
        (["-j", "many"], 2, "number of processes"),
        (["-o", ""], 2, "argument -o: the name is empty"),
        (["--emit=ll="], 2, "the name is empty"),
        (["-passes=nothing"], 1, "unknown pass 'nothing'"),
        (["-print-after=verfy"], 1, "did you mean 'verify'"),
        (["missing.ll"], 1, "missing.ll: error: cannot read it: No such file"),
        (["."], 1, "Is a directory"),
        (["-o", "."], 1, "Is a directory"),
        (["-o", "missing/out.ll"], 1, "missing/out.ll: error: cannot write it"),
        (["a.ll", "b.ll"], 1, "need --output-dir"),
        (["--emit=ll", "--emit=bc"], 1, "both be written to standard output"),
    ],
)
def test_errors(arguments, status, message, tmp_path):
    done = cli(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (status, b"")
    assert message in done.stderr


def test_an_existing_file_survives_a_failure(tmp_path):
    output = tmp_path / "out.ll"
    output.write_text("precious")
    done = cli("-o", output, input=INVALID)
    assert done.returncode == 1
    assert done.stderr.startswith("<stdin>:2:7: error: ")
    assert cli(SAXPY, "-o", output, f"--emit=bc={tmp_path}/missing/out.bc").returncode == 1
    assert (output.read_text(), os.listdir(tmp_path)) == ("precious", ["out.ll"])


def test_disable_verify_lets_invalid_ir_through():
    assert cli("-disable-verify", input=INVALID).stdout == INVALID.encode()


def test_the_output_may_be_the_input_through_a_symlink(tmp_path):
    real, link = tmp_path / "real.ll", tmp_path / "link.ll"
    real.write_bytes(SAXPY.read_bytes())
    real.chmod(0o640)
    link.symlink_to(real.name)
    assert cli(link, "-o", link).returncode == 0
    assert (real.read_bytes(), real.stat().st_mode & 0o777, link.is_symlink()) == (
        EXPECTED,
        0o640,
        True,
    )


def test_the_output_may_be_a_device_or_a_pipe(tmp_path):
    assert cli(SAXPY, "-o", os.devnull).returncode == 0
    os.mkfifo(tmp_path / "pipe")
    with subprocess.Popen([*COMMAND, SAXPY, "-o", tmp_path / "pipe"]):
        assert (tmp_path / "pipe").read_bytes() == EXPECTED


def test_dumps_and_figures_go_to_standard_error():
    flags = [
        "-print-before=physical-pointer-args",
        "-print-after-all",
        "-print-changed",
        "-time-passes",
        "-stats",
    ]
    done = cli(SAXPY, "-p=physical-pointer-args,verify", "-disable-output", *flags)
    assert (done.returncode, done.stdout) == (0, b"")
    assert f"Before physical-pointer-args ***\n{SAXPY.read_text()}" in done.stderr
    assert f"After verify ***\n{EXPECTED.decode()}" in done.stderr
    for expected in (
        "\n+  %x.ptr = inttoptr",
        "verify omitted because no change",
        " s  (verifier)",
        "2 physical-pointer-args - arguments converted",
    ):
        assert expected in done.stderr
    assert "Before verify" not in done.stderr
    assert "\x1b" not in done.stderr


def test_a_terminal_gets_colour_and_no_bitcode():
    assert "\x1b[32m+  %x.ptr" in on_terminal(SAXPY, "-print-changed", "-disable-output")[1]
    status, shown = on_terminal(SAXPY, "--emit=bc")
    assert (status, "not for a terminal" in shown) == (1, True)


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_many_files_with_a_bad_one(jobs, tmp_path):
    (tmp_path / "bad.ll").write_text(INVALID)
    samples = sorted(SAMPLES.glob("*.ll"))
    done = cli(
        samples[0], tmp_path / "bad.ll", *samples[1:], "--output-dir", tmp_path / "new/out", jobs
    )
    assert done.returncode == 1
    assert "bad.ll:2:7: error" in done.stderr
    written = {path.name: path.read_text() for path in (tmp_path / "new/out").iterdir()}
    assert written == {path.name: rewrite(path.read_text()) for path in samples}


def test_two_inputs_with_one_name_are_refused_before_any_is_written(tmp_path):
    (tmp_path / "saxpy.bc").write_bytes(SAXPY.read_bytes())
    done = cli(
        SAMPLES / "affine.ll", SAXPY, tmp_path / "saxpy.bc", "--output-dir", tmp_path / "out"
    )
    assert (done.returncode, "would both be written" in done.stderr) == (1, True)
    assert not (tmp_path / "out").exists()


def test_a_long_run_shows_progress_on_a_terminal_only(tmp_path):
    plugin = tmp_path / "slow.py"
    plugin.write_text(
        "import time, kernelpass\nclass Slow(kernelpass.Pass):\n name = 'slow'\n def run(self, *_): time.sleep(0.6)"
    )
    arguments = [SAXPY, SAXPY, SAXPY, "-load-pass-plugin", plugin, "-p", "slow", "-disable-output"]
    assert "2 of 3 files" in on_terminal(*arguments)[1]
    assert cli(*arguments).stderr == ""


def test_pipelines_are_joined_and_o2_is_one():
    assert (
        cli(SAXPY, "-p", "physical-pointer-args", "-O2").stdout
        == cli(SAXPY, "-p=physical-pointer-args,default<O2>").stdout
    )
    assert "'newgvn' does that job" in cli("-p=gvn").stderr


@pytest.mark.parametrize(
    ("closed", "arguments", "status"), [(0, [], 1), (1, [SAXPY], 1), (2, [SAXPY], 0)]
)
def test_a_closed_standard_stream(closed, arguments, status):
    done = cli(*arguments, preexec_fn=lambda: os.close(closed))
    assert (done.returncode, "Bad file descriptor" in done.stderr) == (status, bool(status))
