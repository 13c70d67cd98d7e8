"""The errors that users see."""

from __future__ import annotations

EXCERPT_WIDTH = 160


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
        return f"{heading}\n{self._excerpt()}" if self.source_line.strip() else heading

    def _excerpt(self) -> str:
        start = 0
        if len(self.source_line) > EXCERPT_WIDTH:
            start = max(0, self.column - EXCERPT_WIDTH // 2)
        before = "..." if start else ""
        after = "..." if len(self.source_line) > start + EXCERPT_WIDTH else ""
        visible = self.source_line[start : start + EXCERPT_WIDTH].replace("\t", " ")
        shown = "".join(letter if letter.isprintable() else "?" for letter in visible)
        return f"{before}{shown}{after}\n{' ' * (len(before) + self.column - 1 - start)}^"


class ParseError(KernelpassError):
    """Text that is not LLVM IR."""


class EditError(KernelpassError):
    """An edit that would leave the IR broken."""
