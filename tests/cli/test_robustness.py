"""Odd files, limits, and a world that fails around the command."""

import contextlib
import multiprocessing
import os
import resource
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import llvmlite.binding
import pytest

import kernelpass
from kernelpass import KernelpassError
from tests.support import COMMAND, SAMPLES, assemble, cli, missing, rewrite, run_tool

SAXPY = (SAMPLES / "saxpy.ll").read_bytes()
EXPECTED = rewrite(SAXPY.decode()).encode()
LATIN_1 = b'; caf\xe9\n@"caf\xe9" = constant [4 x i8] c"caf\xe9"\n'


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"\n  ", b"\n\t"),
        lambda text: text.replace(b"\n; Function", LATIN_1.join([b"\n", b"; Function"]), 1),
        lambda text: text.rstrip(b"\n"),
    ],
    ids=["crlf", "tabs", "latin-1", "no last newline"],
)
def test_files_as_people_save_them(saved, tmp_path):
    path = tmp_path / "mes noyaux\té.ll"
    path.write_bytes(saved(SAXPY))
    assert cli(path, "-o", path).stderr == ""
    assert path.read_bytes() == saved(EXPECTED)


def test_a_byte_order_mark_is_dropped():
    assert cli(input=b"\xef\xbb\xbf" + SAXPY).stdout == EXPECTED


def test_latin_1_survives_llvms_passes():
    assert b'@"caf\\E9" = constant [4 x i8] c"caf\\E9"' in cli("-p", "dce", input=LATIN_1).stdout


@pytest.mark.parametrize(
    ("data", "named"),
    [
        *(
            ((SAMPLES / f"{name}.cl").read_bytes(), "OpenCL or C source")
            for name in ("saxpy", "affine")
        ),
        (b"/* a program */\n#include <stdio.h>\nint main() {}", "OpenCL or C source"),
        (b"\x03\x02\x23\x07\x00\x00\x01\x00", "SPIR-V binary"),
        (b"; SPIR-V\n  OpCapability Kernel\n", "SPIR-V assembly"),
        (SAXPY.decode().encode("utf-16"), "UTF-16"),
        (SAXPY.decode().encode("utf-16-le"), "UTF-16"),
    ],
    ids=range(7),
)
def test_wrong_kinds_of_file_are_named(data, named):
    with pytest.raises(KernelpassError, match=named):
        kernelpass.parse(data)


@pytest.mark.parametrize(
    "novelty", ["%x = frobnicate i32 1", "call void @k(ptr addrspace(1) shiny %p)"]
)
def test_newer_input_gets_a_hint_that_works(novelty):
    text = f"define spir_kernel void @j(ptr addrspace(1) %p) {{\n  {novelty}\n  ret void\n}}\ndeclare void @k(ptr addrspace(1))"
    assert "-disable-verify" in cli(input=text).stderr
    assert b"@j(i64 %p)" in cli("-disable-verify", input=text).stdout


def test_an_excerpt_from_a_huge_line_is_cut():
    done = cli(input=f"@a = global [50001 x i8] [{'i8 1, ' * 25000}i8 oops{', i8 1' * 25000}]")
    _, excerpt, caret = done.stderr.splitlines()
    assert len(done.stderr) < 600
    assert excerpt[len(caret) - 1 :].startswith("oops")


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


DEEP = "[1 x " * 100_000 + "i8" + "]" * 100_000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"define spir_kernel void @k({DEEP} %a) {{ ret void }}", "nested more than"),
        (f"@a = external global {DEEP}", "nested more than"),
        ("!0 = " + "!{" * 100_000 + "}" * 100_000, "nested more than"),
        (
            "define spir_kernel void @k(i8" + "*" * 1_000_000 + " %a) { ret void }",
            "nested more than",
        ),
    ],
    ids=["parsed", "unparsed", "metadata", "pointers"],
)
def test_deep_nesting_is_refused(text, message):
    done = cli(input=text, preexec_fn=capped)
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr


def test_too_large_a_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.ll", "wb") as file:
        file.truncate(3 << 30)
    assert "larger than the limit" in cli(tmp_path / "huge.ll", preexec_fn=capped).stderr


def test_a_full_disk_leaves_the_old_file(tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    (tmp_path / "out.ll").write_text("precious")
    done = cli("-o", tmp_path / "out.ll", input=SAXPY, preexec_fn=small_disk)
    assert (done.returncode, "cannot write it" in done.stderr) == (1, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]
    assert "No space left" in cli("-o", "/dev/full", input=SAXPY).stderr


def test_a_closed_pipe_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, SAMPLES / "saxpy.ll"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def marked_processes(mark):
    """The live processes that inherited `mark` in their environment, with their command lines."""
    if not Path("/proc/self/environ").exists():
        missing("there is no /proc")
    found = {}
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if f"TEST_MARK={mark}".encode() in (entry / "environ").read_bytes():
                found[int(entry.name)] = (entry / "cmdline").read_bytes()
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


WAITING_PLUGIN = """
import pathlib, time, kernelpass
class Wait(kernelpass.Pass):
    name = "wait"
    def run(self, module, report):
        pathlib.Path("started").touch()
        while not pathlib.Path("go").exists():
            time.sleep(0.01)
"""


@pytest.fixture
def waiting_command(tmp_path):
    """Starts the command on two files, and returns once a pass is running."""

    def start(*flags):
        (tmp_path / "wait.py").write_text(WAITING_PLUGIN)
        arguments = [
            SAMPLES / "saxpy.ll",
            SAMPLES / "affine.ll",
            "--output-dir=out",
            "-load-pass-plugin=wait.py",
            "-p=wait",
            *flags,
        ]
        environment = {**os.environ, "TEST_MARK": str(tmp_path)}
        process = subprocess.Popen(
            [*COMMAND, *arguments],
            cwd=tmp_path,
            env=environment,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: [
                signal.signal(each, signal.SIG_DFL) for each in (signal.SIGINT, signal.SIGHUP)
            ],
        )
        wait_until((tmp_path / "started").exists)
        return process

    yield start
    (tmp_path / "go").touch()


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_interrupt_leaves_nothing_behind(number, jobs, waiting_command, tmp_path):
    process = waiting_command(jobs)
    # A terminal sends Ctrl-C to the whole group, and `kill` goes to the one process.
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    assert process.communicate(timeout=60)[1] == ""
    assert process.returncode in (128 + number, -number)
    wait_until(lambda: not marked_processes(tmp_path))
    assert os.listdir(tmp_path / "out") == []


def test_a_worker_killed_at_work_is_an_error(waiting_command, tmp_path):
    process = waiting_command()
    (worker,) = (
        pid for pid, command in marked_processes(tmp_path).items() if b"worker.py" in command
    )
    os.kill(worker, signal.SIGSTOP)
    (tmp_path / "go").touch()
    wait_until(
        lambda: "pipe" in Path(f"/proc/{process.pid}/wchan").read_text() or time.sleep(1) is None
    )
    os.kill(worker, signal.SIGKILL)
    said = process.communicate(timeout=60)[1]
    assert (process.returncode, "Traceback" in said) == (1, False)
    assert "saxpy.ll: error: cannot verify the module: the LLVM process died (Killed)" in said
    assert os.listdir(tmp_path / "out") == ["affine.ll"]
    assert not marked_processes(tmp_path)


DYING_PLUGIN = """
import os, signal, kernelpass
class Die(kernelpass.Pass):
    name = "die"
    def run(self, module, report):
        if module.source.path in ("3.ll", "4.ll"):
            os.kill(os.getpid(), signal.SIGKILL)
"""


def test_a_killed_job_process_takes_only_its_own_file(tmp_path):
    (tmp_path / "die.py").write_text(DYING_PLUGIN)
    names = [f"{number}.ll" for number in range(8)]
    for name in names:
        (tmp_path / name).write_bytes(SAXPY)
    flags = ["-j2", "-load-pass-plugin=die.py", "-p=die", "--output-dir=out"]
    done = cli(*names, *flags, cwd=tmp_path, env={**os.environ, "TEST_MARK": str(tmp_path)})
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "3.ll: error: the process for this file was killed (Killed)",
        "4.ll: error: the process for this file was killed (Killed)",
        "kernelpass: 2 of 8 files failed",
    ]
    assert set(os.listdir(tmp_path / "out")) == set(names) - {"3.ll", "4.ll"}
    wait_until(lambda: not marked_processes(tmp_path))


def doubling(depth):
    """A function that `sccp` folds to a constant, whose text doubles with each level."""
    sums = "".join(f"%a{n + 1} = add i64 %a{n}, %a{n}\n" for n in range(depth))
    return f"@g = global i8 0\ndefine i64 @f() {{ %a0 = ptrtoint ptr @g to i64\n{sums}ret i64 %a{depth} }}"


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGKILL])
def test_a_busy_worker_ends_with_its_parent(number, tmp_path):
    (tmp_path / "in.ll").write_text(doubling(60))
    process = subprocess.Popen(
        [*COMMAND, tmp_path / "in.ll", "-p=sccp,instcombine"],
        env={**os.environ, "TEST_MARK": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )

    def ticks(pid):
        return int(Path(f"/proc/{pid}/stat").read_text().split()[13])

    wait_until(lambda: any(ticks(pid) > 70 for pid in marked_processes(tmp_path)))
    process.send_signal(number)
    assert process.wait(60) in (128 + number, -number)
    wait_until(lambda: not marked_processes(tmp_path))


@pytest.mark.parametrize("depth", [20, 23])
def test_bitcode_that_prints_to_too_much_text_is_refused(depth):
    bitcode = run_tool("opt-22", "-passes=sccp", "-disable-verify", input=doubling(depth))
    done = cli("-disable-output", input=bitcode)
    assert (done.returncode, "text would be larger than the limit" in done.stderr) == (1, True)


def test_too_little_memory_is_named():
    def starved():
        resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))

    done = cli(input=SAXPY, preexec_fn=starved)
    assert (done.returncode, "out of memory" in done.stderr) == (1, True)


def test_a_deleted_working_directory(tmp_path):
    def adrift():
        os.mkdir(tmp_path / "gone")
        os.chdir(tmp_path / "gone")
        os.rmdir(tmp_path / "gone")

    assert cli(input=SAXPY, preexec_fn=adrift).stdout == EXPECTED
    done = cli("-o", "out.ll", input=SAXPY, preexec_fn=adrift)
    assert (done.returncode, "working directory no longer exists" in done.stderr) == (1, True)


def test_a_full_standard_error_stops_no_file(tmp_path):
    inputs = [SAMPLES / "saxpy.ll", SAMPLES / "affine.ll"]
    with open("/dev/full", "w") as full:
        subprocess.run(
            [*COMMAND, *inputs, "-stats", "--output-dir", tmp_path], stderr=full, check=True
        )
    assert sorted(os.listdir(tmp_path)) == ["affine.ll", "saxpy.ll"]


@pytest.mark.parametrize("flag", ["--version", "--help", "--print-passes"])
def test_a_full_standard_output_is_an_error(flag):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, flag], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "No space left" in done.stderr) == (1, True)


def test_a_replaced_file_keeps_its_owner(tmp_path):
    output = tmp_path / "out.ll"
    output.touch()
    owner = (
        (65534, 65534) if os.geteuid() == 0 else (os.getuid(), max([os.getgid(), *os.getgroups()]))
    )
    os.chown(output, *owner)
    cli("-o", output, input=SAXPY)
    assert (output.read_bytes(), output.stat().st_uid, output.stat().st_gid) == (EXPECTED, *owner)


def test_a_name_cannot_steer_the_terminal():
    done = cli(input='define void @f() {\n  call void @"\\1B[2J\\0Ax"()\n  ret void\n}')
    assert done.stderr.startswith("<stdin>:2:13: error: use of undefined value '@?[2J?x'\n")
    assert "\x1b" not in cli("-p=wrap-calls<\x1b:f=g>", input="declare void @f()").stderr


def rewritten(data):
    try:
        return rewrite(data.decode()).encode()
    except KernelpassError:
        return None


INPUTS = [SAXPY, b"define i8 @f() { ret void }"] * 6


def test_the_api_works_from_threads():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(rewritten, INPUTS)) == [EXPECTED, None] * 6


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_api_works_after_a_fork():
    assert rewritten(SAXPY) == EXPECTED
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(rewritten, INPUTS) == [EXPECTED, None] * 6
    assert rewritten(SAXPY) == EXPECTED


def test_our_options_stay_out_of_a_host_that_uses_llvmlite():
    assemble(15, rewritten(SAXPY).decode())
    # With our option set, LLVM would keep debug info that has no version, and refuse this module.
    module = llvmlite.binding.parse_assembly(
        "define void @f() !dbg !0 { ret void }\n!0 = distinct !DISubprogram()"
    )
    module.verify()
    assert "!dbg" not in str(module)
