"""The errors that users see."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

EXCERPT_WIDTH = 160


def printable(text: str, keep: str = "") -> str:
    """`text` with `?` for each character that could steer a terminal."""
    return "".join(each if each.isprintable() or each in keep else "?" for each in text)


def suggestion(name: str, known: Iterable[str]) -> str:
    """`; did you mean 'x'?` for an error about an unknown `name`, or nothing."""
    import difflib

    nearest = difflib.get_close_matches(name, list(known), n=1, cutoff=0.5)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


class KernelpassError(Exception):
    """Something that kernelpass cannot do, with the cause and, where known, the place."""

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
        place = f"{self.path}:{self.line}:{self.column}" if self.line else self.path
        heading = f"{place}: error: {self.message}" if place else f"error: {self.message}"
        heading = printable(heading, keep="\n")
        return f"{heading}\n{self._excerpt()}" if self.source_line.strip() else heading

    def _excerpt(self) -> str:
        start = 0
        if len(self.source_line) > EXCERPT_WIDTH:
            start = max(0, self.column - EXCERPT_WIDTH // 2)
        before = "..." if start else ""
        after = "..." if len(self.source_line) > start + EXCERPT_WIDTH else ""
        shown = printable(self.source_line[start : start + EXCERPT_WIDTH].replace("\t", " "))
        return f"{before}{shown}{after}\n{' ' * (len(before) + self.column - 1 - start)}^"


class ParseError(KernelpassError):
    """Text that is not LLVM IR."""


class EditError(KernelpassError):
    """An edit that would leave the IR broken."""
