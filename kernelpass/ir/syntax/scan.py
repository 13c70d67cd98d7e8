"""Searches in text that was never tokenised, which step over strings and comments.

Each takes a start that is known to lie in code. They lean on `str.find`, which is far quicker than
any regular expression, and look closer only around what they found.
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
_LIST_TEXT = pattern(
    rf'(?>[^(){{}}\[\]<>,";/]++|\((?>[^(){{}}\[\]<>";/]++|{STRING})*+\)'
    rf"|<[\w ]*+>|{STRING}|{COMMENT})*+((?s:.)?)"
)


def _resume_at(text: str, start: int, position: int) -> int:
    """`position` if it lies in code, or else the end of the string or comment around it."""
    # If each string closes on its own line and no comment is a block, only the last line counts.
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
    """Like `str.find`, for code only."""
    while (position := text.find(needle, start, end)) >= 0:
        start = _resume_at(text, start, position)
        if start == position:
            break
    return position


def matches(expression: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Like `finditer`, for matches that begin in code. They must end in code too."""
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
    """Like `re.sub`, for code only."""
    pieces = []
    copied = 0
    for match in matches(expression, text):
        pieces += [text[copied : match.start()], replacement(match)]
        copied = match.end()
    return "".join([*pieces, text[copied:]]) if pieces else text


def closing(text: str, opening: int) -> int:
    """Where the brace or parenthesis at `opening` is closed, or -1."""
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
    """The comma-separated items from `start` on, and where the bracket around them closes."""
    items = []
    position = start
    depth = 0
    while True:
        stretch = _LIST_TEXT.match(text, position)
        assert stretch
        position, mark = stretch.start(1), stretch[1]
        if mark and mark in "({[<":
            depth += 1
        elif depth and mark:
            depth -= mark in ")}]>"
        else:
            items.append(text[start:position])
            if mark != ",":
                return items, position
            start = position + 1
        position += 1


def find_too_deep(text: str) -> int | None:
    """The first bracket past the limit on nesting."""
    depth = 0
    for bracket in matches(_BRACKET, text):
        depth += 1 if bracket[0] in "([{<" else -1
        if depth > MAX_NESTING:
            return bracket.start()
    return None


def end_of(expression: re.Pattern[str], text: str, start: int) -> int:
    """The end of what `expression` matches at `start`, or `start` if nothing."""
    match = expression.match(text, start)
    return match.end() if match else start


def comments(text: str) -> list[str]:
    if ";" not in text and "/" not in text:
        return []
    return [found for found in _NOT_CODE.findall(text) if found[0] != '"']


def globals_in(text: str) -> list[str]:
    """The canonical references, in order."""
    return [canonical(match[0]) for match in matches(_GLOBAL, text)]


def possible_globals(text: str) -> set[str]:
    """What follows each `@`. Much quicker than `globals_in`, but takes in strings and comments."""
    return set(_POSSIBLE_GLOBAL.findall(text)) if "@" in text else set()


def numbers_from(least: int, sigil: str, text: str) -> Iterator[re.Match[str]]:
    """The tokens such as `!7` or `#7` whose number is `least` or more."""
    return matches(_at_least(least, sigil), text)


@lru_cache
def _at_least(least: int, sigil: str) -> re.Pattern[str]:
    digits = str(least)
    larger = (
        rf"{digits[:place]}[{int(digit) + 1}-9]\d{{{len(digits) - place - 1}}}"
        for place, digit in enumerate(digits)
        if digit != "9"
    )
    choices = "|".join([rf"[1-9]\d{{{len(digits)},}}", digits, *larger])
    return pattern(rf"{sigil}0*(?:{choices})(?!\d)")


def has_token(text: str, token: str) -> bool:
    return token in text and any(matches(pattern(re.escape(token) + WORD_END), text))
