"""Define a row of the table of versions: a spelling that only some LLVM versions read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import pattern

OLDEST_VERSION, NEWEST_VERSION = 14, 23
OWN_VERSION = 22  # This is the version of the LLVM in llvmlite.


class NamedTypes:
    """Finds the types of the literals in one text. The queries must come in the text's order."""

    def __init__(self) -> None:
        self._searched = 0
        self._last: str | None = None

    def last_before(self, literal: re.Match[str], types: re.Pattern[str]) -> str | None:
        """Return the last match of `types` before a literal, which is the literal's type.

        The search goes back a line at a time, and never past the previous literal.
        """
        text = literal.string
        end = literal.start()
        while end > self._searched:
            start = max(text.rfind("\n", self._searched, end), self._searched)
            if names := [name for name in types.findall(text, start, end) if name]:
                self._last = names[-1]
                break
            end = start
        self._searched = literal.start()
        return self._last


class Occurrence(NamedTuple):
    """A place where the text has a spelling that `version` does not read."""

    match: re.Match[str]
    version: int
    items: list[str]  # If the row `takes_list`, these are the items of the list after the match.
    types: NamedTypes


# A respelling returns the new text, or None if the version has no equivalent.
Respelling = Callable[[Occurrence], str | None]


class Change(NamedTuple):
    """A spelling that only some versions read. With no `respell` and no `edit`, it is refused."""

    # Every match contains the hint, which has no white space and is quicker to search for.
    hint: str
    # This is a regular expression.
    spelling: str
    # These are the first and the last version that read the spelling.
    first: int = OLDEST_VERSION
    last: int = NEWEST_VERSION
    respell: Respelling | None = None
    # This names an edit of the parsed module in `transforms/versions/convert.py`.
    edit: str = ""
    # This verifier-only rewrite lets llvmlite verify the module, but may change its meaning.
    for_verifier: Respelling | None = None
    # A refusal calls the construct by this description, or else by its hint.
    description: str = ""
    # The match ends at an opening bracket, and the respelling replaces the whole list too.
    takes_list: bool = False
    # A text with this spelling must be for one of the versions that read it.
    shows_version: bool = True
    # The other versions parse the spelling too, but give it another meaning.
    is_reinterpreted: bool = False
    # The compilers of these versions often write the spelling.
    is_common: bool = False

    def is_read_by(self, version: int) -> bool:
        return self.first <= version <= self.last

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        return scan.matches(pattern(self.spelling), text) if self.hint in text else iter(())
