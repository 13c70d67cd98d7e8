"""Searches in a module's text that the checks against the lists share."""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.errors import KernelpassError

_STRING_OR_COMMENT = re.compile(r'"[^"]*+"|;[^\r\n]*+|/\*(?s:.*?)\*/')


def code_of(text: str) -> str:
    """Remove the comments of a text, and the contents of its strings."""
    return _STRING_OR_COMMENT.sub(lambda match: '""' if match[0][0] == '"' else " ", text)


def whole_word(word: str) -> str:
    return rf"(?<![-\w$.%@!#]){re.escape(word)}(?![-\w$.])"


def error_at(source: ir.Source, spelling: str, message: str) -> KernelpassError:
    """Make an error that points at the first match of the pattern `spelling`, if there is one."""
    match = next(ir.scan.matches(re.compile(spelling, re.ASCII), source.text), None)
    return source.error(KernelpassError, message, match.start() if match else None)
