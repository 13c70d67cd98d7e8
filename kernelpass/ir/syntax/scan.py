"""Search unparsed IR text, skipping strings and comments.

Here "code" is the text outside strings and comments, and a search must start in code. The
functions find candidates with `str.find`, which is much faster than a regular expression, and
only then check whether a candidate is in code.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from kernelpass.ir.syntax.lexer import COMMENT, NAME, STRING, WORD_END, canonical, pattern

MAX_NESTING = 128
TOO_DEEP = f"types, constants or metadata are nested more than {MAX_NESTING} deep"

_BRACKET = pattern(r"[][(){}<>]")
_NOT_CODE = pattern(rf"{STRING}|{COMMENT}")
_PAIRED_QUOTES = pattern(r'(?>[^"]*+"[^"\r\n]*+")*+')
_GLOBAL = pattern(f"@{NAME}")
# The look-ahead keeps a string that ends in `@` from hiding code.
_POSSIBLE_GLOBAL = pattern(rf"@(?=(\d++|[-a-zA-Z0-9_$.]++|{STRING}))")
_OPENER = pattern(r'[";/]')
# This skips to the next comma or bracket and captures it. For speed, it also skips `(...)` and
# `<...>` if they hold no further brackets.
_LIST_TEXT = pattern(
    rf'(?>[^(){{}}\[\]<>,";/]++|\((?>[^(){{}}\[\]<>";/]++|{STRING})*+\)'
    rf"|<[\w ]*+>|{STRING}|{COMMENT})*+((?s:.)?)"
)


def _resume_at(text: str, start: int, position: int) -> int:
    """Return `position` if it is in code, or else the end of the string or comment around it."""
    # Fast path: without block comments and multi-line strings, only the last line matters.
    if text.find("/", start, position) < 0 or text.find("/*", start, position + 1) < 0:
        quote = text.find('"', start, position)
        if quote < 0 or _PAIRED_QUOTES.fullmatch(text, quote, text.rfind('"', quote, position) + 1):
            semicolon = text.rfind(";", start, position)
            if semicolon < 0 or text.find("\n", semicolon, position) >= 0:
                return position
            start = max(start, text.rfind("\n", start, semicolon))
    while opener := _OPENER.search(text, start, position):
        skipped = _NOT_CODE.match(text, opener.start())
        start = skipped.end() if skipped else opener.end()
    return max(start, position)


def find(text: str, needle: str, start: int = 0, end: int | None = None) -> int:
    """Find `needle` as `str.find` does, but only in code."""
    while (position := text.find(needle, start, end)) >= 0:
        start = _resume_at(text, start, position)
        if start == position:
            break
    return position


def matches(expression: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Yield the matches that begin in code. `expression` must be such that they end in code too."""
    start = 0
    while match := expression.search(text, start):
        position = match.start()
        start = _resume_at(text, start, position)
        if start == position:
            yield match
            start = match.end()


def substitute(
    expression: re.Pattern[str], replacement: Callable[[re.Match[str]], str], text: str
) -> str:
    """Replace matches as `re.sub` does, but only in code."""
    pieces = []
    copied_up_to = 0
    for match in matches(expression, text):
        pieces += [text[copied_up_to : match.start()], replacement(match)]
        copied_up_to = match.end()
    return "".join([*pieces, text[copied_up_to:]]) if pieces else text


def closing(text: str, opening: int) -> int:
    """Return the position that closes the brace or parenthesis at `opening`, or -1."""
    opener = text[opening]
    closer = "}" if opener == "{" else ")"
    depth = 1
    start = opening + 1
    while (position := find(text, closer, start)) >= 0:
        while (nested := find(text, opener, start, position)) >= 0:
            depth += 1
            start = nested + 1
        depth -= 1
        if not depth:
            break
        start = position + 1
    return position


def split_list(text: str, start: int) -> tuple[list[str], int]:
    """Split the comma-separated list that begins at `start`, keeping nested brackets whole.

    Return the items, and the position of the list's closing bracket or of the end of the text.
    """
    items = []
    position = start
    depth = 0
    while True:
        match = _LIST_TEXT.match(text, position)
        assert match
        position = match.start(1)
        delimiter = match[1]  # This is empty at the end of the text.
        if delimiter and delimiter in "({[<":
            depth += 1
        elif depth and delimiter:
            if delimiter in ")}]>":
                depth -= 1
        else:
            items.append(text[start:position])
            if delimiter != ",":
                return items, position
            start = position + 1
        position += 1


def find_too_deep(text: str) -> int | None:
    """Return the position of the first bracket nested deeper than `MAX_NESTING`, if any."""
    depth = 0
    for bracket in matches(_BRACKET, text):
        depth += 1 if bracket[0] in "([{<" else -1
        if depth > MAX_NESTING:
            return bracket.start()
    return None


def end_of(expression: re.Pattern[str], text: str, start: int) -> int:
    """Return the end of the match of `expression` at `start`, or `start` if it does not match."""
    match = expression.match(text, start)
    return match.end() if match else start


def comments(text: str) -> list[str]:
    """Return the comments in `text`, in order."""
    if ";" not in text and "/" not in text:
        return []
    return [token for token in _NOT_CODE.findall(text) if token[0] != '"']


def globals_in(text: str) -> list[str]:
    """Return the canonical form of each reference to a global in `text`, in order."""
    return [canonical(match[0]) for match in matches(_GLOBAL, text)]


def possible_globals(text: str) -> set[str]:
    """Return the name after each `@`, as it is spelled.

    This is much faster than `globals_in`, but has false positives from strings and comments.
    """
    return set(_POSSIBLE_GLOBAL.findall(text)) if "@" in text else set()


def numbers_from(least: int, sigil: str, text: str) -> Iterator[re.Match[str]]:
    """Yield the tokens such as `!7` or `#7` whose number is at least `least`."""
    return matches(_at_least(least, sigil), text)


@lru_cache
def _at_least(least: int, sigil: str) -> re.Pattern[str]:
    """Build a regular expression for `sigil` followed by a number that is at least `least`."""
    digits = str(least)
    larger_of_same_length = (
        rf"{digits[:place]}[{int(digit) + 1}-9]\d{{{len(digits) - place - 1}}}"
        for place, digit in enumerate(digits)
        if digit != "9"
    )
    choices = "|".join([rf"[1-9]\d{{{len(digits)},}}", digits, *larger_of_same_length])
    return pattern(rf"{sigil}0*(?:{choices})(?!\d)")


def has_token(text: str, token: str) -> bool:
    """Return whether `token` occurs in code, other than as the start of a longer word."""
    return token in text and any(matches(pattern(re.escape(token) + WORD_END), text))
