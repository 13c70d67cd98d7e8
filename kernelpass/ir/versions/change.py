"""One row of the table of versions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import pattern

OLDEST_VERSION, NEWEST_VERSION = 14, 23
OWN_VERSION = 22  # of the LLVM in llvmlite


class NamedTypes:
    """Finds the types of the literals in one text, which must be asked for in order."""

    def __init__(self) -> None:
        self._searched = 0
        self._last: str | None = None

    def last_before(self, literal: re.Match[str], types: re.Pattern[str]) -> str | None:
        """A literal has the type of its kind that was named last, such as that of its phi.

        The search goes back a line at a time, and never past the previous literal.
        """
        text, end = literal.string, literal.start()
        while end > self._searched:
            start = max(text.rfind("\n", self._searched, end), self._searched)
            if named := list(filter(None, types.findall(text, start, end))):
                self._last = named[-1]
                break
            end = start
        self._searched = literal.start()
        return self._last


class Found(NamedTuple):
    """A spelling that `version` does not read."""

    match: re.Match[str]
    version: int
    items: list[str]  # of the list that the match opens, if the row `takes_list`
    types: NamedTypes


# It returns the new text, or None if the version has no way to say the same.
Respelling = Callable[[Found], str | None]


class Change(NamedTuple):
    """A spelling that only some versions read. With no `respell` and no `edit`, it is refused."""

    hint: str  # a part of every match, with no white space; quicker to look for
    spelling: str  # a pattern
    first: int = OLDEST_VERSION
    last: int = NEWEST_VERSION
    respell: Respelling | None = None
    edit: str = ""  # the name of one in `transforms/versions/convert.py`
    excuse: Respelling | None = None  # lets our LLVM verify the module, but changes its meaning
    description: str = ""  # what a refusal calls it, if not by its hint
    takes_list: bool = False
    dates: bool = True  # whether a text that has it is for one of those versions
    is_reinterpreted: bool = False  # older versions read it too, and mean something else
    is_common: bool = False  # in the output of that version's compilers

    def is_read_by(self, version: int) -> bool:
        return self.first <= version <= self.last

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        return scan.matches(pattern(self.spelling), text) if self.hint in text else iter(())
