"""Wait for an OpenCL event in a way that Ctrl-C can interrupt.

Python handles a signal only in the main thread, and not while that is inside the driver. So another
thread waits in the driver, and the main thread waits for that one. That costs two thread switches,
so a wait that is likely to be short polls first. Polling for longer would slow down a CPU driver.
"""

from __future__ import annotations

import ctypes
import os
import threading
import time
from queue import SimpleQueue

import pyopencl as cl

from kernelpass.host.opencl import library

_POLLING_SECONDS = 100e-6
_STATUS = cl.event_info.COMMAND_EXECUTION_STATUS
_COMPLETE = cl.command_execution_status.COMPLETE
_yield_processor = getattr(os, "sched_yield", lambda: time.sleep(0))

_Request = tuple[cl.Event, "SimpleQueue[int]"]


class Waiter:
    def __init__(self, queue: cl.CommandQueue) -> None:
        # Intel's runtime needs the context for as long as the queue is used.
        self._context = queue.context
        self._queue = queue
        self._previous_seconds = 0.0
        self._requests: SimpleQueue[_Request | None] = SimpleQueue()
        threading.Thread(
            target=_serve, args=[self._requests], name="kernelpass OpenCL waiter", daemon=True
        ).start()

    def wait(self, event: cl.Event) -> int:
        """Return 0 when the command has finished, or OpenCL's error code."""
        if threading.get_ident() != threading.main_thread().ident:
            return _wait_in_driver(event)
        start = time.perf_counter()
        is_likely_short = self._previous_seconds < 1.5 * _POLLING_SECONDS
        if is_likely_short and self._poll(event, start + _POLLING_SECONDS):
            event.wait()  # Only a wait makes the results visible to the host.
            status = 0
        else:
            status = self._wait_in_other_thread(event)
        self._previous_seconds = time.perf_counter() - start
        return status

    def _poll(self, event: cl.Event, deadline: float) -> bool:
        """Return whether the command succeeds before the deadline."""
        self._queue.flush()
        while event.get_info(_STATUS) != _COMPLETE:
            if time.perf_counter() > deadline:
                return False
            _yield_processor()  # The driver's thread may be waiting for this processor.
        return True

    def _wait_in_other_thread(self, event: cl.Event) -> int:
        reply: SimpleQueue[int] = SimpleQueue()
        self._requests.put((event, reply))
        return reply.get()

    def close(self) -> None:
        self._requests.put(None)


def _serve(requests: SimpleQueue[_Request | None]) -> None:
    while request := requests.get():
        event, reply = request
        reply.put(_wait_in_driver(event))


def _wait_in_driver(event: cl.Event) -> int:
    # `event.wait()` would abort the process if it returned while Python exits.
    status: int = library.wait_for_events(1, ctypes.byref(ctypes.c_void_p(event.int_ptr)))
    if status == cl.status_code.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
        return min(event.command_execution_status, 0) or status
    return status
