"""Run the jobs, one after another or in several processes, and show progress."""

from __future__ import annotations

import argparse
import os
import signal
import sys
import threading
import time
from collections.abc import Generator

from kernelpass import llvm
from kernelpass.cli.job import JobRunner
from kernelpass.cli.plan import STANDARD_STREAM, Job
from kernelpass.cli.writing import remove_drafts
from kernelpass.errors import KernelpassError

_SECONDS_BEFORE_PROGRESS = 1.0
_CLEAR_LINE = "\r\x1b[K"


class _Console:
    """Standard error, with a line of progress at the bottom of a terminal once a run is slow."""

    def __init__(self, total: int) -> None:
        self._total, self._done = total, 0
        self._start = time.monotonic()
        self._is_showing = False

    def write(self, text: str) -> None:
        sys.stderr.write(_CLEAR_LINE * self._is_showing + text)
        sys.stderr.flush()
        self._is_showing = False

    def advance(self) -> None:
        self._done += 1
        is_slow = time.monotonic() - self._start > _SECONDS_BEFORE_PROGRESS
        if is_slow and self._done < self._total and sys.stderr.isatty():
            self.write(f"kernelpass: {self._done} of {self._total} files")
            self._is_showing = True


def run_jobs(jobs: list[Job], flags: argparse.Namespace) -> bool:
    """Whether all went well. A bad input does not stop the others."""
    runner = JobRunner(flags)
    if flags.output_dir is not None and not flags.disable_output:
        try:
            os.makedirs(flags.output_dir, exist_ok=True)
        except OSError as error:
            raise KernelpassError(
                f"cannot make this directory: {error.strerror}", flags.output_dir
            ) from None
    console = _Console(len(jobs))
    processes = min(flags.jobs or os.cpu_count() or 1, len(jobs))
    if processes > 1 and all(job.input != STANDARD_STREAM for job in jobs):
        outcomes = _in_processes(jobs, flags, processes, console)
    else:
        outcomes = (runner.run(job, console.write) for job in jobs)
    failures = 0
    try:
        for succeeded in outcomes:
            failures += not succeeded
            console.advance()
    finally:
        outcomes.close()
        console.write("")
    if failures and len(jobs) > 1:
        console.write(f"kernelpass: {failures} of {len(jobs)} files failed\n")
    return not failures


def _in_processes(
    jobs: list[Job], flags: argparse.Namespace, count: int, console: _Console
) -> Generator[bool, None, None]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    llvm.shut_down()
    with ProcessPoolExecutor(count, initializer=_set_up_child, initargs=(flags,)) as pool:
        try:
            for job, future in [(job, pool.submit(_run_in_child, job)) for job in jobs]:
                try:
                    succeeded, said = future.result()
                except BrokenExecutor:
                    succeeded, said = (
                        False,
                        f"{job.input}: error: a kernelpass process was killed\n",
                    )
                console.write(said)
                yield succeeded
        finally:
            for child in multiprocessing.active_children():
                child.terminate()


_child_runner: JobRunner


def _set_up_child(flags: argparse.Namespace) -> None:
    global _child_runner
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and stops us
    signal.signal(signal.SIGTERM, _leave)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _child_runner = JobRunner(flags)


def _leave_with_parent() -> None:
    """A parent that is killed outright cannot stop its children."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _leave(*_: object) -> None:
    remove_drafts()
    llvm.shut_down()
    os._exit(1)


def _run_in_child(job: Job) -> tuple[bool, str]:
    said: list[str] = []
    return _child_runner.run(job, said.append), "".join(said)
