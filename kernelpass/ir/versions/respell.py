"""Apply rows of the table to a text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from kernelpass.ir.syntax import comments, scan
from kernelpass.ir.syntax.lexer import encode, pattern
from kernelpass.ir.versions.change import OWN_VERSION, Change, NamedTypes, Occurrence, Respelling
from kernelpass.ir.versions.table import BYTE_TYPES, CHANGES

if TYPE_CHECKING:
    from kernelpass.ir.versions.dialect import Dialect

_EMPTY_GROUP = pattern(r"attributes #\d+ *= *\{ *\}")
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_CHARACTERS_AT_ONCE = 1 << 20
_NOT_READ_BY_LLVMLITE = [change for change in CHANGES if not change.is_read_by(OWN_VERSION)]


class UnspellableError(Exception):
    """The target version has no equivalent of the spelling that `change` describes."""

    def __init__(self, change: Change) -> None:
        self.change = change


def vocabulary_of(text: str) -> str:
    """Join the distinct words of `text`. The result is far quicker to search than the text."""
    words: set[str] = set()
    start = 0
    while start < len(text):
        end = text.find(" ", start + _CHARACTERS_AT_ONCE) + 1 or len(text)
        words.update(text[start:end].split())
        start = end
    return " ".join(words)


def hinted(vocabulary: str, changes: Iterable[Change]) -> list[Change]:
    """Select the `changes` that a text with this `vocabulary` may have."""
    return [change for change in changes if change.hint in vocabulary]


def respelled(text: str, changes: Iterable[Change], version: int) -> str:
    """Respell the `changes` in `text` as `version` writes them, or raise `UnspellableError`."""
    applied = []
    for change in changes:
        if change.respell or not change.edit:
            new_text = _apply(change, change.respell or (lambda _: None), text, version)
            if new_text is not text:
                applied.append(change)
            text = new_text
    if not applied:
        return text

    @cache
    def respell_comment(attributes: str) -> str:
        """Respell the attributes of a `; Function Attrs:` comment, which lists only keywords."""
        for change in applied:
            attributes = _apply(change, change.respell or (lambda _: ""), attributes, version)
        return " ".join(word for word in attributes.split() if word[0] != '"')

    # LLVM refuses an empty attribute group, but accepts the uses of an undefined one.
    text = scan.substitute(_EMPTY_GROUP, lambda _: "", text)
    return comments.with_listed_attributes(text, respell_comment)


def without_byte_types(text: str) -> str:
    """Replace LLVM 23's byte types, such as `b8`, with integer types."""
    return respelled(text, BYTE_TYPES, OWN_VERSION) if any(BYTE_TYPES[-1].matches(text)) else text


def with_bytes_escaped(text: str) -> str:
    """Escape the bytes that are not UTF-8, which llvmlite cannot take."""
    if text.isascii():
        return text
    return _UNDECODED_BYTE.sub(lambda byte: f"\\{encode(byte[0])[0]:02X}", text)


def commonly_needed(text: str, dialect: Dialect) -> str:
    """Apply the rewrites that most modules need for the verifier, keeping all line numbers."""
    is_newer = dialect.claimed_version > OWN_VERSION
    rows = (row for row in _NOT_READ_BY_LLVMLITE if is_newer or row.last < OWN_VERSION)
    return _rewritten_for_verifier(text, (row for row in rows if row.is_common), dialect)


def for_verification(text: str, dialect: Dialect) -> str:
    """Apply every rewrite that llvmlite needs to verify `text`. The result must not be run."""
    return _rewritten_for_verifier(text, _NOT_READ_BY_LLVMLITE, dialect)


def _rewritten_for_verifier(text: str, changes: Iterable[Change], dialect: Dialect) -> str:
    text = with_bytes_escaped(text)
    for change in changes:
        respell = change.for_verifier or change.respell
        if respell and change.hint in text and dialect.reads(change):
            text = _apply(change, respell, text, OWN_VERSION)
    return text


def _apply(change: Change, respell: Respelling, text: str, version: int) -> str:
    """Respell each match of `change`. If nothing changes, return the same string object."""
    pieces: list[str] = []
    copied = 0
    types = NamedTypes()
    for match in change.matches(text):
        if match.start() < copied:
            continue
        if change.takes_list:
            items, end = scan.split_list(text, match.end())
        else:
            items = []
            end = match.end() - 1
        new = respell(Occurrence(match, version, items, types))
        if new is None:
            raise UnspellableError(change)
        if new != match[0]:
            before = text[copied : match.start()]
            if not new and not before.endswith("  "):
                before = before.removesuffix(" ")  # A dropped word takes its space along.
            pieces += (before, new)
            copied = end + 1
    return "".join([*pieces, text[copied:]]) if pieces else text
