"""Collect the statistics, messages and timings of a pipeline."""

from __future__ import annotations

import dataclasses
from collections import Counter

from kernelpass.errors import printable


@dataclasses.dataclass
class Report:
    """The statistics, messages and timings that a pipeline produces.

    Attributes:
        statistics: The count for each pair of a pass name and a description.
        messages: The warnings and notes, in order and without duplicates.
        timings: The name of each step that ran, and the seconds that it took.
        current_pass: The name of the running pass, under which `count` records.
    """

    statistics: Counter[tuple[str, str]] = dataclasses.field(default_factory=Counter)
    messages: list[str] = dataclasses.field(default_factory=list)
    timings: list[tuple[str, float]] = dataclasses.field(default_factory=list)
    current_pass: str = ""

    def count(self, what: str, amount: int = 1) -> None:
        """Add to a statistic that `-stats` prints, as in `count("calls inlined")`."""
        if amount:
            self.statistics[self.current_pass, what] += amount

    def warn(self, message: str) -> None:
        """Record a warning for the user. A repeated warning is recorded once."""
        self._add_message(f"warning: {message}")

    def note(self, message: str) -> None:
        """Record a note for the user. A repeated note is recorded once."""
        self._add_message(f"note: {message}")

    def _add_message(self, message: str) -> None:
        message = printable(message, keep="\n")
        if message not in self.messages:
            self.messages.append(message)
