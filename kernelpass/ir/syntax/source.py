"""The text that a module was read from, which errors point into."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from kernelpass.errors import KernelpassError

ErrorT = TypeVar("ErrorT", bound=KernelpassError)


class Source(NamedTuple):
    path: str
    text: str
    is_generated: bool = False  # if so, its lines would mean nothing to the user

    def error(self, kind: type[ErrorT], message: str, offset: int | None) -> ErrorT:
        """An error at `offset`, or about the whole file if there is none."""
        if offset is None or self.is_generated:
            return kind(message, self.path)
        start = self.text.rfind("\n", 0, offset) + 1
        end = self.text.find("\n", offset)
        line = self.text[start : end if end >= 0 else None].rstrip("\r")
        number = self.text.count("\n", 0, offset) + 1
        return kind(message, self.path, number, offset - start + 1, line)
