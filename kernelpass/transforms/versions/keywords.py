"""Refuse the keywords and operand bundles that the target version does not know.

Attributes, calling conventions, opcodes, flags and types are all keywords. This check runs last,
after the table of versions has dropped or respelled those that it can.
"""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.errors import KernelpassError
from kernelpass.transforms.versions import lists
from kernelpass.transforms.versions.searching import error_at, whole_word

_KEYWORD = re.compile(r"(?<![-+\w$.%@!#^])(?![ib]\d|[usf]0x|cc\d)[a-z]\w*+(?![-$.:])")
_NUMBERED_CONVENTION = re.compile(r"cc(?<![-\w$.%@!#]cc)\s*(\d+)")


def unread_keywords(code: str, reader: lists.TargetVersion) -> list[str]:
    readers = lists.readers("keywords")
    words = set(_KEYWORD.findall(" ".join(set(code.split()))))
    numbered = {f"cc{number}" for number in _NUMBERED_CONVENTION.findall(code)}
    words |= numbered & readers.keys()
    return sorted(word for word in words if reader.lacks(readers.get(word)))


def check_keywords(code: str, reader: lists.TargetVersion, source: ir.Source) -> None:
    errors: list[KernelpassError] = []
    for word in unread_keywords(code, reader):
        number = _NUMBERED_CONVENTION.fullmatch(word)
        spelling = rf"\bcc\s*{number[1]}\b" if number else whole_word(word) + "(?!:)"
        errors.append(error_at(source, spelling, f"LLVM {reader.version} has no such '{word}'"))
    if errors:
        raise min(errors, key=lambda error: error.line or len(source.text))


def check_bundles(text: str, reader: lists.TargetVersion, source: ir.Source) -> None:
    """Refuse a bundle that the version would ignore, and so leave out a check or a signature."""
    for tag, versions in lists.readers("bundles").items():
        spelling = rf'"{re.escape(tag)}"\s*\('
        if reader.lacks(versions) and any(ir.scan.matches(re.compile(spelling), text)):
            raise error_at(source, spelling, f"LLVM {reader.version} has no '{tag}' operand bundle")
