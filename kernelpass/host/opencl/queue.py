"""Run commands in order on a pyopencl queue, and keep alive the memory that they use."""

from __future__ import annotations

import ctypes
import threading
import weakref
from collections import deque
from contextlib import suppress
from typing import Any

import pyopencl as cl

from kernelpass.errors import KernelpassError
from kernelpass.host.device import QueuedLaunch, Sizes
from kernelpass.host.opencl import library
from kernelpass.host.opencl.waiter import Waiter

# The host runs at most twice this many commands ahead of the device, which bounds their memory.
_COMMANDS_PER_CHECKPOINT = 1024


class _Progress:
    """What the device may still be doing. It outlives the `Queue`, to wait for it at the end."""

    def __init__(self) -> None:
        self.enqueued = 0  # Commands are numbered from 1.
        self.finished = 0
        # Each entry has the number of a command, and an object that must live until it finishes.
        self.kept: deque[tuple[int, object]] = deque()
        self.was_interrupted = False

    def drain(self, queue: cl.CommandQueue, waiter: Waiter) -> None:
        """Wait for the device, since OpenCL frees shared memory even if a kernel still uses it."""
        if self.finished < self.enqueued:
            is_exiting = not threading.main_thread().is_alive()
            if is_exiting:
                # Nothing is freed any more, so Ctrl-C is safe during the wait.
                ctypes.pythonapi.Py_IncRef(ctypes.py_object((self, waiter)))
            # After Ctrl-C, Python exits without waiting for a kernel that may never end.
            if not (is_exiting and self.was_interrupted):
                with suppress(cl.Error):  # A lost device runs nothing.
                    waiter.wait(cl.enqueue_marker(queue))
        waiter.close()


class Queue:
    def __init__(self, queue: cl.CommandQueue) -> None:
        self.cl_queue = queue
        self.context = queue.context
        properties = cl.command_queue_properties
        self._is_out_of_order = queue.properties & properties.OUT_OF_ORDER_EXEC_MODE_ENABLE
        self._wait_list: list[cl.Event] | None = None  # This orders an out-of-order queue.
        self.has_profiling = queue.properties & properties.PROFILING_ENABLE
        self._lock = threading.RLock()
        self._waiter = Waiter(queue)
        self._progress = _Progress()
        self._checkpoint: tuple[int, cl.Event] | None = None
        self.allocation_count = 0
        self._error: str | None = None
        weakref.finalize(self, self._progress.drain, queue, self._waiter)

    def launch(self, kernel: cl.Kernel, sizes: Sizes, native_memory: list[object]) -> Command:
        size, local_size, offset = sizes
        with self._lock:
            number = self._next_number()
            if native_memory:
                self.keep(native_memory)
            event = cl.enqueue_nd_range_kernel(
                self.cl_queue, kernel, size, local_size, offset, self._wait_list
            )
            if self._is_out_of_order:
                self._wait_list = [event]
        return Command(self, number, event)

    def copy(self, destination: cl.SVM[Any], source: cl.SVM[Any]) -> Command:
        with self._lock:
            number = self._next_number()
            self.keep((destination, source))
            # `enqueue_copy` takes longer to find this function than the driver takes to run it.
            event = cl._cl._enqueue_svm_memcpy(
                self.cl_queue, False, destination, source, self._wait_list
            )
            if self._is_out_of_order:
                self._wait_list = [event]
        return Command(self, number, event)

    def marker(self) -> Command:
        """Return a command that does nothing, and follows even those that the user enqueued."""
        with self._lock:
            return Command(self, self._next_number(), cl.enqueue_marker(self.cl_queue))

    def _next_number(self) -> int:
        """Number a command before the driver gets it, since Ctrl-C may come right after that."""
        if self._error:
            raise KernelpassError(self._error)
        progress = self._progress
        if not progress.enqueued % _COMMANDS_PER_CHECKPOINT:
            previous = self._checkpoint
            self._checkpoint = (progress.enqueued, cl.enqueue_marker(self.cl_queue))
            self.cl_queue.flush()
            if previous:
                self.wait(*previous)
        progress.enqueued += 1
        return progress.enqueued

    def keep(self, resource: object) -> None:
        """Keep an object alive until the commands enqueued so far have finished.

        The garbage collector may call this at any time, so it takes no lock.
        """
        progress = self._progress
        if progress.finished < progress.enqueued:
            progress.kept.append((progress.enqueued, resource))

    def wait(self, number: int, event: cl.Event) -> None:
        progress = self._progress
        if number <= progress.finished:
            return
        if self._error:
            raise KernelpassError(self._error)
        # This stays set if the wait is left by an exception, such as `KeyboardInterrupt`.
        progress.was_interrupted = True
        status = self._waiter.wait(event)
        progress.was_interrupted = False
        if status:
            self._error = (
                f"{library.failure('a command', status).message}, so the device is lost; a kernel"
                " may have used a wrong address or run for too long; create a new context and queue"
            )
            raise KernelpassError(self._error)
        with self._lock:
            progress.finished = max(progress.finished, number)
            while progress.kept and progress.kept[0][0] <= progress.finished:
                progress.kept.popleft()


class Command(QueuedLaunch):
    __slots__ = ("_event", "_number", "_queue")

    def __init__(self, queue: Queue, number: int, event: cl.Event) -> None:
        self._queue = queue
        self._number = number
        self._event = event

    def wait(self) -> None:
        self._queue.wait(self._number, self._event)

    def seconds(self) -> float:
        if not self._queue.has_profiling:
            raise KernelpassError(
                "the queue measures no time; create it with"
                " properties=pyopencl.command_queue_properties.PROFILING_ENABLE"
            )
        if self._event.command_type == cl.command_type.MARKER:
            return 0.0
        return (self._event.profile.end - self._event.profile.start) / 1e9
