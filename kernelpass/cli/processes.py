"""Run jobs in several processes. One that dies takes only its own job with it."""

from __future__ import annotations

import argparse
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from kernelpass import llvm
from kernelpass.cli.console import ending_signals
from kernelpass.cli.job import JobRunner, Log
from kernelpass.cli.plan import Job
from kernelpass.errors import KernelpassError
from kernelpass.files.writing import remove_drafts

_Outcome = tuple[bool, str]  # whether the job went well, and what it had to say


class _Child:
    def __init__(self, flags: argparse.Namespace) -> None:
        self.connection, theirs = multiprocessing.Pipe()
        self.process = multiprocessing.Process(target=_serve, args=(flags, theirs))
        self.process.start()
        theirs.close()

    def begin(self, job: Job) -> None:
        with suppress(OSError):  # `outcome` says why it died
            self.connection.send(job)

    def outcome(self, job: Job) -> _Outcome:
        try:
            outcome: _Outcome = self.connection.recv()
        except (EOFError, OSError):
            self.process.join()
            status = self.process.exitcode or 0
            how = f"was killed ({signal.strsignal(-status)})" if status < 0 else "ended early"
            return False, f"{KernelpassError(f'the process for this file {how}', job.input)}\n"
        return outcome


def run_in_processes(
    jobs: list[Job], flags: argparse.Namespace, count: int, log: Log
) -> Generator[bool, None, None]:
    """Whether each job went well, in order."""
    llvm.shut_down()
    waiting = list(enumerate(jobs))[::-1]
    idle: list[_Child] = []
    busy: dict[object, tuple[_Child, int]] = {}  # by connection, with the job's position
    outcomes: dict[int, _Outcome] = {}
    try:
        for wanted in range(len(jobs)):
            while wanted not in outcomes:
                while waiting and len(busy) < count:
                    child, (position, job) = idle.pop() if idle else _Child(flags), waiting.pop()
                    child.begin(job)
                    busy[child.connection] = child, position
                for connection in wait([child.connection for child, _ in busy.values()]):
                    child, position = busy.pop(connection)
                    outcomes[position] = child.outcome(jobs[position])
                    idle += [child] * child.process.is_alive()
            succeeded, said = outcomes.pop(wanted)
            log(said)
            yield succeeded
    finally:
        for process in multiprocessing.active_children():
            process.terminate()


def _serve(flags: argparse.Namespace, connection: Connection) -> None:
    gc.set_threshold(2_000_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and stops us
    for number in {signal.SIGTERM, *ending_signals()}:
        signal.signal(number, _leave)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    runner = JobRunner(flags)
    with suppress(EOFError, OSError):  # the parent is gone
        while True:
            said: list[str] = []
            succeeded = runner.run(connection.recv(), said.append)
            connection.send((succeeded, "".join(said)))


def _leave_with_parent() -> None:
    """A parent that is killed outright cannot stop its children."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _leave(*_: object) -> None:
    remove_drafts()
    llvm.shut_down()
    os._exit(1)
