"""What a pass is: valid IR in, valid IR out, and no promise in between."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar, dataclass_transform

from kernelpass.ir import Module

T = TypeVar("T")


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
        if message not in self.messages:
            self.messages.append(message)


def parameter(*, default: T, help: str = "", metavar: str = "", positional: bool = False) -> T:
    """Describe a pass's field. A `positional` one takes every item that names no other field."""
    details = {"help": help, "metavar": metavar, "positional": positional}
    return dataclasses.field(default=default, metadata=details)


@dataclass_transform(field_specifiers=(parameter,))
class Pass:
    """Subclass this, set `name`, and write `run`. The docstring's first line is the summary.

    Annotated fields are the parameters: `bool`, `int`, `float`, `str`, or a tuple of one of them.
    """

    name: ClassVar[str] = ""
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or " "  # or dataclass would make one up
        dataclasses.dataclass(eq=False)(cls)

    def run(self, module: Module, report: Report) -> None:
        raise NotImplementedError


def suggestion(name: str, known: Iterable[str]) -> str:
    """`; did you mean 'x'?` for an error about an unknown `name`, or nothing."""
    import difflib

    nearest = difflib.get_close_matches(name, list(known), n=1, cutoff=0.5)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""
