"""Start worker processes, lend them out, and turn their death into an error."""

from __future__ import annotations

import atexit
import io
import marshal
import os
import signal
import subprocess
import sys
from collections import deque
from contextlib import suppress
from itertools import chain

from kernelpass.errors import KernelpassError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_SCRIPT = os.path.join(os.path.dirname(__file__), "worker.py")
_GAVE_UP = 75  # the worker's exit status after it has printed why
_LINES_KEPT = 200
_MOST_REQUESTS = 1000  # llvmlite leaks a little with each
_SIGNS_OF_NO_MEMORY = (
    *("MemoryError", "bad_alloc", "out of memory", "Cannot allocate memory"),
    *("failed to map segment", "cannot map zero-fill pages", "can't start new thread"),
)


class LLVMError(KernelpassError):
    """LLVM's refusal at the `stage` `parse`, `verify`, `link 2` and so on, or its `crash`."""

    stage = "crash"


class _Worker:
    """All that it prints shares a pipe with its replies, each of which opens with `_mark`."""

    def __init__(self) -> None:
        mark = os.urandom(16).hex()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-S", _SCRIPT, mark],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(_absolute_import_paths())},
                start_new_session=True,  # Ctrl-C is for the parent, which then stops its workers
            )
        except OSError as error:
            raise KernelpassError(f"cannot start the LLVM process: {error}") from None
        assert self._process.stdin and self._process.stdout
        self._requests, self._output = self._process.stdin, self._process.stdout
        self._replies = io.BufferedReader(io.FileIO(self._output.fileno(), closefd=False))
        self._sent = 0
        self._mark = f"{mark}\n".encode()

    @property
    def is_fit(self) -> bool:
        return self._sent < _MOST_REQUESTS and self._process.poll() is None

    def send(self, operation: list[Any], module: Iterable[bytes]) -> None:
        """Each frame starts with its size, and an empty one ends the module."""
        self._sent += 1
        with suppress(BrokenPipeError):  # `receive` says why it died
            for frame in chain([marshal.dumps(operation)], filter(None, module), [b""]):
                self._write(len(frame).to_bytes(8))
                self._write(frame)

    def _write(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[self._requests.write(rest) :]

    def receive(self) -> Any:
        printed: deque[bytes] = deque(maxlen=_LINES_KEPT)
        while (line := self._replies.readline()) and not line.endswith(self._mark):
            printed.append(line)
        size = int.from_bytes(self._replies.read(8))
        reply = self._replies.read(size)
        if not reply or len(reply) < size:
            raise self._obituary(b"".join(printed).decode(errors="replace"))
        stage, result = marshal.loads(reply)
        if stage:
            error = LLVMError(result)
            error.stage = stage
            return error
        return result

    def _obituary(self, printed: str) -> LLVMError:
        status = self._process.wait()
        if any(sign in printed for sign in _SIGNS_OF_NO_MEMORY):
            return LLVMError("the LLVM process ran out of memory")
        lines = printed.strip().splitlines()
        if status == _GAVE_UP:
            return LLVMError(lines[-1])
        reasons = [line for line in lines if line.startswith("LLVM ERROR")] or lines[-1:]
        # A failed assertion begins with the place where LLVM was built.
        reasons = [line[max(0, line.find("Assertion `")) :] for line in reasons]
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return LLVMError(": ".join([f"the LLVM process died ({how})", *reasons])[:2000])

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self.abandon()

    def abandon(self) -> None:
        # Not the buffered reader, whose lock a forked child may have inherited as held.
        self._requests.close()
        self._output.close()
        self._process.returncode = self._process.returncode or 0


def _absolute_import_paths() -> Iterator[str]:
    for path in sys.path:
        with suppress(FileNotFoundError):  # it is relative to a directory that was deleted
            yield os.path.abspath(path)


# Appending and popping are atomic, so threads need no lock, and a fork cannot inherit a held one.
_idle: list[_Worker] = []
_all: set[_Worker] = set()


def _start() -> _Worker:
    worker = _Worker()
    _all.add(worker)
    return worker


def _stop(worker: _Worker) -> None:
    _all.discard(worker)
    worker.stop()


def _borrow() -> _Worker:
    while True:
        try:
            worker = _idle.pop()
        except IndexError:
            return _start()
        if worker.is_fit:
            return worker
        _stop(worker)


def warm_up(count: int = 1) -> None:
    """Have `count` workers load LLVM while the caller does something else."""
    while len(_idle) < count:
        _idle.insert(0, _start())


class Requests:
    """Work under way on some modules, each in a process of its own."""

    def __init__(self, operation: list[Any], modules: Iterable[Iterable[bytes]]) -> None:
        self._busy: list[_Worker] = []
        try:
            for module in modules:
                self._busy.append(_borrow())
                self._busy[-1].send(operation, module)
        except BaseException:
            self.cancel()
            raise

    def results(self, reuse: bool = True) -> list[Any]:
        """Wait for them all. A refusal is returned, and a crash raised."""
        try:
            results = [worker.receive() for worker in self._busy]
            while reuse and self._busy:
                _idle.append(self._busy.pop())
        finally:
            self.cancel()
        return results

    def cancel(self) -> None:
        while self._busy:
            _stop(self._busy.pop())


def request(operation: list[Any], module: bytes) -> Any:
    (result,) = Requests(operation, [[module]]).results()
    if isinstance(result, LLVMError):
        raise result
    return result


@atexit.register
def shut_down() -> None:
    _idle.clear()
    for worker in list(_all):
        _stop(worker)


def _forget_after_fork() -> None:
    for worker in _all:
        worker.abandon()
    _all.clear()
    _idle.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)
