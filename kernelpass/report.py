"""What passes count and say."""

from __future__ import annotations

import dataclasses
from collections import Counter

from kernelpass.errors import printable


@dataclasses.dataclass
class Report:
    """What a run has to say besides the module."""

    statistics: Counter[tuple[str, str]] = dataclasses.field(default_factory=Counter)
    messages: list[str] = dataclasses.field(default_factory=list)
    timings: list[tuple[str, float]] = dataclasses.field(default_factory=list)
    running: str = ""  # the name of the pass that is counting

    def count(self, what: str, amount: int = 1) -> None:
        """Add to a figure that `-stats` prints, such as `count("calls inlined")`."""
        if amount:
            self.statistics[self.running, what] += amount

    def warn(self, message: str) -> None:
        self._say(f"warning: {message}")

    def note(self, message: str) -> None:
        self._say(f"note: {message}")

    def _say(self, message: str) -> None:
        message = printable(message, keep="\n")
        if message not in self.messages:
            self.messages.append(message)
