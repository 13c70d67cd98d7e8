"""Run jobs in several processes. If a process dies, only its current job fails."""

from __future__ import annotations

import argparse
import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from kernelpass import llvm
from kernelpass.cli.console import termination_signals
from kernelpass.cli.job import JobRunner, Log
from kernelpass.cli.plan import Job
from kernelpass.errors import KernelpassError
from kernelpass.files.writing import remove_temporary_files

# An outcome is whether a job succeeded, and the text that the job logged.
_Outcome = tuple[bool, str]


class _Child:
    """The parent's handle on a process that runs one job at a time."""

    def __init__(self, flags: argparse.Namespace) -> None:
        self.connection, child_end = multiprocessing.Pipe()
        self.process = multiprocessing.Process(target=_serve, args=(flags, child_end))
        self.process.start()
        child_end.close()

    def start_job(self, job: Job) -> None:
        with suppress(OSError):  # If the child has died, `receive_outcome` reports why.
            self.connection.send(job)

    def receive_outcome(self, job: Job) -> _Outcome:
        try:
            outcome: _Outcome = self.connection.recv()
        except (EOFError, OSError):
            self.process.join()
            status = self.process.exitcode or 0
            cause = f"was killed ({signal.strsignal(-status)})" if status < 0 else "ended early"
            error = KernelpassError(f"the process for this file {cause}", job.input)
            return False, f"{error}\n"
        return outcome


def run_in_processes(
    jobs: list[Job], flags: argparse.Namespace, process_count: int, log: Log
) -> Generator[bool, None, None]:
    """Log each job's messages and yield whether it succeeded, in the order of `jobs`."""
    llvm.shut_down()  # The children start their own LLVM workers.
    waiting = deque(enumerate(jobs))
    idle: list[_Child] = []
    busy: dict[object, tuple[_Child, int]] = {}  # A connection maps to its child and job index.
    outcomes: dict[int, _Outcome] = {}
    try:
        for next_index in range(len(jobs)):
            while next_index not in outcomes:
                while waiting and len(busy) < process_count:
                    child = idle.pop() if idle else _Child(flags)
                    index, job = waiting.popleft()
                    child.start_job(job)
                    busy[child.connection] = child, index
                for connection in wait([child.connection for child, _ in busy.values()]):
                    child, index = busy.pop(connection)
                    outcomes[index] = child.receive_outcome(jobs[index])
                    if child.process.is_alive():
                        idle.append(child)
            succeeded, logged_text = outcomes.pop(next_index)
            log(logged_text)
            yield succeeded
    finally:
        for process in multiprocessing.active_children():
            process.terminate()


def _serve(flags: argparse.Namespace, connection: Connection) -> None:
    """Run the jobs that arrive over `connection`. This is the main function of a child."""
    gc.set_threshold(2_000_000)  # See `console_main`.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the parent stops its children.
    for signal_number in {signal.SIGTERM, *termination_signals()}:
        signal.signal(signal_number, _clean_up_and_exit)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    runner = JobRunner(flags)
    with suppress(EOFError, OSError):  # These errors mean that the parent is gone.
        while True:
            messages: list[str] = []
            succeeded = runner.run(connection.recv(), messages.append)
            connection.send((succeeded, "".join(messages)))


def _exit_with_parent() -> None:
    """End this process when the parent ends. After SIGKILL, the parent cannot do that itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _clean_up_and_exit(*_: object) -> None:
    remove_temporary_files()
    llvm.shut_down()
    os._exit(1)
