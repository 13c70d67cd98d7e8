"""Start worker processes, lend them out, and turn their death into an error."""

from __future__ import annotations

import atexit
import marshal
import os
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import chain

from kernelpass.errors import KernelpassError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_SCRIPT = os.path.join(os.path.dirname(__file__), "worker.py")


class LLVMError(KernelpassError):
    """LLVM's refusal at the `stage` `parse`, `verify` or `bitcode`, or its `crash`."""

    stage = "crash"


class _Worker:
    def __init__(self) -> None:
        log = _anonymous_file()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-S", _SCRIPT],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                start_new_session=True,  # Ctrl-C is for the parent, which then stops its workers
            )
        except OSError as error:
            os.close(log)
            raise KernelpassError(f"cannot start the LLVM process: {error}") from None
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._log = os.fdopen(log, "r+b", buffering=0)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, operation: list[Any], module: Iterable[bytes]) -> None:
        """Each frame starts with its size, and an empty one ends the module."""
        self._log.truncate(self._log.seek(0))
        with suppress(BrokenPipeError):  # `receive` says why it died
            for frame in chain([marshal.dumps(operation)], filter(None, module), [b""]):
                self._write(len(frame).to_bytes(8))
                self._write(frame)

    def _write(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[self._requests.write(rest) :]

    def receive(self) -> Any:
        stage, result = marshal.loads(self._read(int.from_bytes(self._read(8))))
        if stage:
            error = LLVMError(result)
            error.stage = stage
            return error
        return result

    def _read(self, size: int) -> bytes:
        parts = []
        while size:
            parts.append(self._replies.read(size))
            if not parts[-1]:
                raise self._obituary()
            size -= len(parts[-1])
        return b"".join(parts)

    def _obituary(self) -> LLVMError:
        status = self._process.wait()
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").strip().splitlines()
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
        for stream in (self._requests, self._replies, self._log):
            stream.close()
        self._process.returncode = self._process.returncode or 0


def _anonymous_file() -> int:
    if sys.platform == "linux":
        return os.memfd_create("llvm-log")  # works on a full disk, and spares importing tempfile
    import tempfile

    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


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
        if worker.is_alive:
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


def request(operation: list[Any], module: bytes, reuse: bool = True) -> Any:
    (result,) = Requests(operation, [[module]]).results(reuse)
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
