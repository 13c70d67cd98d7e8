"""Write messages and progress to standard error, and list the signals that end the command."""

from __future__ import annotations

import os
import signal
import sys
import time
from contextlib import suppress

_SECONDS_BEFORE_PROGRESS = 1.0
_CLEAR_LINE = "\r\x1b[K"


def write_stderr(text: str) -> None:
    """Write to standard error. A failure is ignored, since there is nowhere to report it."""
    with suppress(OSError), open(2, "wb", closefd=False) as stream:
        sys.stderr.flush()  # What a plugin has printed must come first.
        stream.write(text.encode("utf-8", "surrogateescape"))  # An IR dump may not be UTF-8.


def termination_signals() -> list[signal.Signals]:
    """Return SIGTERM and SIGHUP, except for one that is ignored, as SIGHUP is under `nohup`."""
    # The signals are looked up by name, since not every platform has SIGHUP.
    available = (number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP"))
    return [number for number in available if signal.getsignal(number) is not signal.SIG_IGN]


class Console:
    """Writes to standard error, and keeps a progress line on a terminal during a slow run."""

    def __init__(self, job_count: int) -> None:
        self._job_count = job_count
        self._finished_count = 0
        self._start_time = time.monotonic()
        self._shows_progress = False

    def write(self, text: str) -> None:
        """Erase the progress line, and write `text`."""
        if self._shows_progress:
            text = _CLEAR_LINE + text
        write_stderr(text)
        self._shows_progress = False

    def advance(self) -> None:
        """Count one more job as finished, and update the progress line."""
        self._finished_count += 1
        is_slow = time.monotonic() - self._start_time > _SECONDS_BEFORE_PROGRESS
        if is_slow and self._finished_count < self._job_count and os.isatty(2):
            self.write(f"kernelpass: {self._finished_count} of {self._job_count} files")
            self._shows_progress = True
