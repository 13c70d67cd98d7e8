"""Standard error, and the signals that end the command."""

from __future__ import annotations

import os
import signal
import sys
import time
from contextlib import suppress

_SECONDS_BEFORE_PROGRESS = 1.0
_CLEAR_LINE = "\r\x1b[K"


def say(text: str) -> None:
    """Write to standard error. If that fails, there is nowhere to say so, and the work goes on."""
    with suppress(OSError), open(2, "wb", closefd=False) as stream:
        sys.stderr.flush()  # what a plugin printed
        stream.write(text.encode("utf-8", "surrogateescape"))  # dumps keep every byte


def ending_signals() -> list[signal.Signals]:
    """Those that ask the command to clean up and end. `nohup` makes it deaf to one."""
    named = (each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP"))
    return [each for each in named if signal.getsignal(each) is not signal.SIG_IGN]


class Console:
    """Standard error, with a line of progress at the bottom of a terminal once a run is slow."""

    def __init__(self, total: int) -> None:
        self._total, self._done = total, 0
        self._start = time.monotonic()
        self._is_showing = False

    def write(self, text: str) -> None:
        say(_CLEAR_LINE * self._is_showing + text)
        self._is_showing = False

    def advance(self) -> None:
        self._done += 1
        is_slow = time.monotonic() - self._start > _SECONDS_BEFORE_PROGRESS
        if is_slow and self._done < self._total and os.isatty(2):
            self.write(f"kernelpass: {self._done} of {self._total} files")
            self._is_showing = True
