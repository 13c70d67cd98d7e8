"""The text that a module was read from, for giving errors a line and a column."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from kernelpass.errors import KernelpassError

ErrorT = TypeVar("ErrorT", bound=KernelpassError)


class Source(NamedTuple):
    """The path and text of an input.

    `is_generated` marks text that the user never saw, such as disassembled bitcode. Errors in such
    text have no line number.
    """

    path: str
    text: str
    is_generated: bool = False

    def error(self, kind: type[ErrorT], message: str, offset: int | None) -> ErrorT:
        """Create an error at `offset` in the text, or about the whole file if `offset` is None."""
        if offset is None or self.is_generated:
            return kind(message, self.path)
        line_start = self.text.rfind("\n", 0, offset) + 1
        line_end = self.text.find("\n", offset)
        line = self.text[line_start : line_end if line_end >= 0 else None].rstrip("\r")
        line_number = self.text.count("\n", 0, offset) + 1
        return kind(message, self.path, line_number, offset - line_start + 1, line)
