"""Keep a pool of worker processes, send them requests, and turn their crashes into errors.

A request is a series of frames, each of which starts with its size in eight bytes. The first frame
holds the operation and its arguments, the following ones hold the module, and an empty one ends it.

A reply is a marker and one frame. Replies share a pipe with whatever LLVM prints, so the marker is
a random line that no module can imitate.
"""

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

TYPE_CHECKING = False  # Importing this from `typing` would slow down start-up.
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_SCRIPT = os.path.join(os.path.dirname(__file__), "worker.py")
_FATAL_ERROR_STATUS = 75  # A worker exits with this status after it has printed the reason.
_MAX_PRINTED_LINES = 200
_MAX_REQUESTS = 1000  # llvmlite leaks a little memory with every request.
_OUT_OF_MEMORY_MESSAGES = (
    "MemoryError",
    "bad_alloc",
    "out of memory",
    "Cannot allocate memory",
    "failed to map segment",
    "cannot map zero-fill pages",
    "can't start new thread",
)


class LLVMError(KernelpassError):
    """LLVM rejected a module, or the worker process died.

    `stage` names the step that rejected the module, such as `parse`, `verify` or `link 2`. It is
    `crash` if the process died.
    """

    stage = "crash"


class _Worker:
    """The parent's handle on one process that runs worker.py."""

    def __init__(self) -> None:
        marker = os.urandom(16).hex()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-S", _SCRIPT, marker],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(_absolute_import_paths())},
                start_new_session=True,  # Ctrl-C reaches only the parent, which stops its workers.
            )
        except OSError as error:
            raise KernelpassError(f"cannot start the LLVM process: {error}") from None
        assert self._process.stdin and self._process.stdout
        self._requests = self._process.stdin
        self._output = self._process.stdout
        self._replies = io.BufferedReader(io.FileIO(self._output.fileno(), closefd=False))
        self._request_count = 0
        self._marker = f"{marker}\n".encode()

    @property
    def is_reusable(self) -> bool:
        return self._request_count < _MAX_REQUESTS and self._process.poll() is None

    def send(self, operation: list[Any], module_parts: Iterable[bytes]) -> None:
        """Send a request. `operation` is the name of a function in worker.py, and its arguments."""
        self._request_count += 1
        with suppress(BrokenPipeError):  # If the worker has died, `receive` reports why.
            # Empty parts are left out, since an empty frame ends the request.
            for frame in chain([marshal.dumps(operation)], filter(None, module_parts), [b""]):
                self._write(len(frame).to_bytes(8))
                self._write(frame)

    def _write(self, data: bytes) -> None:
        """Write all of `data`. The pipe is unbuffered, so one write may take only a part."""
        rest = memoryview(data)
        while rest:
            rest = rest[self._requests.write(rest) :]

    def receive(self) -> Any:
        """Wait for the result. Return an `LLVMError` for a rejection, and raise one for a crash."""
        printed: deque[bytes] = deque(maxlen=_MAX_PRINTED_LINES)
        while (line := self._replies.readline()) and not line.endswith(self._marker):
            printed.append(line)
        size = int.from_bytes(self._replies.read(8))
        reply = self._replies.read(size)
        if not reply or len(reply) < size:
            raise self._crash_error(b"".join(printed).decode(errors="replace"))
        failed_stage, result = marshal.loads(reply)
        if failed_stage:
            error = LLVMError(result)
            error.stage = failed_stage
            return error
        return result

    def _crash_error(self, printed: str) -> LLVMError:
        """Explain why the process died, from its exit status and the last lines that it printed."""
        status = self._process.wait()
        if any(message in printed for message in _OUT_OF_MEMORY_MESSAGES):
            return LLVMError("the LLVM process ran out of memory")
        lines = printed.strip().splitlines()
        if status == _FATAL_ERROR_STATUS:
            return LLVMError(lines[-1])
        reasons = [line for line in lines if line.startswith("LLVM ERROR")] or lines[-1:]
        # A failed assertion begins with a path on the machine that built LLVM, which is dropped.
        reasons = [line[max(0, line.find("Assertion `")) :] for line in reasons]
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return LLVMError(": ".join([f"the LLVM process died ({cause})", *reasons])[:2000])

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self.disconnect()

    def disconnect(self) -> None:
        """Close the pipes without stopping the process."""
        # The buffered reader stays open, since a forked child may have inherited its lock as held.
        self._requests.close()
        self._output.close()
        # Without a return code, `Popen` would warn that the process is still running.
        self._process.returncode = self._process.returncode or 0


def _absolute_import_paths() -> Iterator[str]:
    for path in sys.path:
        with suppress(FileNotFoundError):  # The working directory may have been deleted.
            yield os.path.abspath(path)


# Appending and popping are atomic, so threads need no lock, and a fork cannot inherit a held one.
_idle_workers: list[_Worker] = []
_all_workers: set[_Worker] = set()


def _start_worker() -> _Worker:
    worker = _Worker()
    _all_workers.add(worker)
    return worker


def _stop_worker(worker: _Worker) -> None:
    _all_workers.discard(worker)
    worker.stop()


def _acquire_worker() -> _Worker:
    """Take an idle worker out of the pool, or start a new one."""
    while True:
        try:
            worker = _idle_workers.pop()
        except IndexError:
            return _start_worker()
        if worker.is_reusable:
            return worker
        _stop_worker(worker)


def warm_up(count: int = 1) -> None:
    """Have `count` workers load LLVM while the caller does something else."""
    while len(_idle_workers) < count:
        _idle_workers.insert(0, _start_worker())


class Requests:
    """One operation that is running on several modules at once, with a worker for each module."""

    def __init__(self, operation: list[Any], modules: Iterable[Iterable[bytes]]) -> None:
        self._workers: list[_Worker] = []
        try:
            for module_parts in modules:
                self._workers.append(_acquire_worker())
                self._workers[-1].send(operation, module_parts)
        except BaseException:
            self.cancel()
            raise

    def results(self, reuse: bool = True) -> list[Any]:
        """Wait for all workers, and return the result for each module.

        The result for a module that LLVM rejects is an `LLVMError`, while a crash raises one. The
        workers go back to the pool if `reuse` is set, and are stopped otherwise.
        """
        try:
            results = [worker.receive() for worker in self._workers]
            while reuse and self._workers:
                _idle_workers.append(self._workers.pop())
        finally:
            self.cancel()
        return results

    def cancel(self) -> None:
        """Stop the workers that have not gone back to the pool."""
        while self._workers:
            _stop_worker(self._workers.pop())


def request(operation: list[Any], module: bytes) -> Any:
    """Run one operation on one module. Return the result, or raise `LLVMError`."""
    (result,) = Requests(operation, [[module]]).results()
    if isinstance(result, LLVMError):
        raise result
    return result


@atexit.register
def shut_down() -> None:
    """Stop all workers. A later request starts a new one."""
    _idle_workers.clear()
    for worker in list(_all_workers):
        _stop_worker(worker)


def _forget_after_fork() -> None:
    """Empty the pool in a forked child, since the workers belong to its parent."""
    for worker in _all_workers:
        worker.disconnect()
    _all_workers.clear()
    _idle_workers.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)
