"""Apply rows of the table to a text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from kernelpass.ir.syntax import comments, scan
from kernelpass.ir.syntax.lexer import encode, pattern
from kernelpass.ir.versions.change import OWN_VERSION, Change, Found, NamedTypes, Respelling
from kernelpass.ir.versions.table import BYTE_TYPES, CHANGES

if TYPE_CHECKING:
    from kernelpass.ir.versions.dialect import Dialect

_EMPTY_GROUP = pattern(r"attributes #\d+ *= *\{ *\}")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_CHARACTERS_AT_ONCE = 1 << 20
_NOT_READ_BY_OURS = [each for each in CHANGES if not each.is_read_by(OWN_VERSION)]


class UnspellableError(Exception):
    def __init__(self, change: Change) -> None:
        self.change = change


def vocabulary_of(text: str) -> str:
    """Each of its words once, which is far quicker to search than the text."""
    words: set[str] = set()
    start = 0
    while start < len(text):
        end = text.find(" ", start + _CHARACTERS_AT_ONCE) + 1 or len(text)
        words.update(text[start:end].split())
        start = end
    return " ".join(words)


def hinted(vocabulary: str, changes: Iterable[Change]) -> list[Change]:
    """The `changes` that a text with this `vocabulary` may have."""
    return [each for each in changes if each.hint in vocabulary]


def respelled(text: str, changes: Iterable[Change], version: int) -> str:
    """`text` with what `version` writes for the `changes`. Raises `UnspellableError`."""
    applied = []
    for change in changes:
        if change.respell or not change.edit:
            old, text = text, _apply(change, change.respell or (lambda _: None), text, version)
            applied += [change] * (text is not old)
    if not applied:
        return text

    @cache
    def keywords(listed: str) -> str:
        for change in applied:
            listed = _apply(change, change.respell or (lambda _: ""), listed, version)
        return " ".join(word for word in listed.split() if word[0] != '"')

    text = scan.substitute(_EMPTY_GROUP, lambda _: "", text)  # LLVM refuses one, but not its uses
    return comments.with_listed_attributes(text, keywords)


def without_byte_types(text: str) -> str:
    return respelled(text, BYTE_TYPES, OWN_VERSION) if any(BYTE_TYPES[-1].matches(text)) else text


def with_bytes_escaped(text: str) -> str:
    """llvmlite takes only UTF-8."""
    if text.isascii():
        return text
    return _STRAY_BYTE.sub(lambda byte: f"\\{encode(byte[0])[0]:02X}", text)


def commonly_needed(text: str, dialect: Dialect) -> str:
    """What most modules need for our LLVM to verify them. No line moves."""
    newer = dialect.claimed_version > OWN_VERSION
    rows = (each for each in _NOT_READ_BY_OURS if newer or each.last < OWN_VERSION)
    return _excused(text, (each for each in rows if each.is_common), dialect)


def for_verification(text: str, dialect: Dialect) -> str:
    """All that lets our LLVM verify a module of that `dialect`, which must then not be run."""
    return _excused(text, _NOT_READ_BY_OURS, dialect)


def _excused(text: str, changes: Iterable[Change], dialect: Dialect) -> str:
    text = with_bytes_escaped(text)
    for change in changes:
        respell = change.excuse or change.respell
        if respell and change.hint in text and dialect.reads(change):
            text = _apply(change, respell, text, OWN_VERSION)
    return text


def _apply(change: Change, respell: Respelling, text: str, version: int) -> str:
    pieces: list[str] = []
    copied = 0
    types = NamedTypes()
    for match in change.matches(text):
        if match.start() < copied:
            continue
        items, end = (
            scan.split_list(text, match.end()) if change.takes_list else ([], match.end() - 1)
        )
        new = respell(Found(match, version, items, types))
        if new is None:
            raise UnspellableError(change)
        if new != match[0]:
            before = text[copied : match.start()]
            pieces += (before if new or before.endswith("  ") else before.removesuffix(" "), new)
            copied = end + 1
    return "".join([*pieces, text[copied:]]) if pieces else text
