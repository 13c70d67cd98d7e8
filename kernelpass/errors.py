"""Define the errors that users see, and helpers for their messages."""

from __future__ import annotations

TYPE_CHECKING = False  # Importing this from `typing` would slow down start-up.
if TYPE_CHECKING:
    from collections.abc import Iterable

EXCERPT_WIDTH = 160


def printable(text: str, keep: str = "") -> str:
    """Replace with `?` each character that could control a terminal, except those in `keep`."""
    return "".join(char if char.isprintable() or char in keep else "?" for char in text)


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return `; did you mean 'x'?` for the known name nearest to `name`, or "" if none is near."""
    import difflib

    nearest = difflib.get_close_matches(name, list(known), n=1, cutoff=0.5)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


class KernelpassError(Exception):
    """The base class of all errors that kernelpass reports.

    Attributes:
        message: The cause, without a location.
        path: The file that the error is about, or "" if that is not known.
        line: The line number, counted from 1, or 0 if that is not known.
        column: The column number, counted from 1, or 0 if that is not known.
        source_line: The text of the line, which is printed below the message.
    """

    def __init__(
        self, message: str, path: str = "", line: int = 0, column: int = 0, source_line: str = ""
    ) -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        self.line = line
        self.column = column
        self.source_line = source_line

    def __str__(self) -> str:
        location = f"{self.path}:{self.line}:{self.column}" if self.line else self.path
        heading = f"{location}: error: {self.message}" if location else f"error: {self.message}"
        heading = printable(heading, keep="\n")
        return f"{heading}\n{self._excerpt()}" if self.source_line.strip() else heading

    def _excerpt(self) -> str:
        """Return the source line, shortened if it is long, with a caret below the column."""
        start = 0
        if len(self.source_line) > EXCERPT_WIDTH:
            start = max(0, self.column - EXCERPT_WIDTH // 2)
        before = "..." if start else ""
        after = "..." if len(self.source_line) > start + EXCERPT_WIDTH else ""
        excerpt = printable(self.source_line[start : start + EXCERPT_WIDTH].replace("\t", " "))
        indent = " " * (len(before) + self.column - 1 - start)
        return f"{before}{excerpt}{after}\n{indent}^"


class ParseError(KernelpassError):
    """The text is not LLVM IR."""


class EditError(KernelpassError):
    """An edit was refused because it would leave the IR invalid."""
