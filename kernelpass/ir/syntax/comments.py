"""Keep comments correct when the code around them is edited.

LLVM writes two comments that an edit can make false: `; Function Attrs:` and `; preds =`.
`chain.Link` defines the terms "lead" and "trail".
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import NAME, pattern

_FUNCTION_ATTRIBUTES = pattern(r"; Function Attrs: (?<![^\n]; Function Attrs: )[^\r\n]*+(\r?\n)")
_PREDECESSORS = pattern(rf"([ \t]*; preds = )((?:%{NAME}(?:, )?)+)")
_LOCAL = pattern(f"%{NAME}")


def with_function_attributes(lead: str, before: Sequence[str], after: Sequence[str]) -> str:
    """Update the `; Function Attrs:` comment in the lead of a function.

    `before` and `after` are the function's keyword attributes before and after an edit.
    """
    if set(before) == set(after):
        return lead
    attributes = " ".join(after)
    return _FUNCTION_ATTRIBUTES.sub(lambda line: _attributes_comment(attributes, line[1]), lead)


def with_listed_attributes(text: str, respell: Callable[[str], str]) -> str:
    """Apply `respell` to the attribute list of each `; Function Attrs:` comment in `text`."""

    def respelled(line: re.Match[str]) -> str:
        attributes = respell(line[0].partition(":")[2])
        return _attributes_comment(attributes, line[1])

    return _FUNCTION_ATTRIBUTES.sub(respelled, text)


def _attributes_comment(attributes: str, newline: str) -> str:
    """Spell a `; Function Attrs:` line, or nothing if there are no attributes."""
    return f"; Function Attrs: {attributes}{newline}" if attributes else ""


def with_predecessors(trail: str, predecessors: Sequence[str]) -> str:
    """Update the `; preds =` comment of a block, unless it lists the right blocks in some order."""
    comment = _PREDECESSORS.fullmatch(trail)
    if not comment or set(_LOCAL.findall(comment[2])) == set(predecessors):
        return trail
    return comment[1] + ", ".join(predecessors) if predecessors else ""


def with_comments_from(old_text: str, new_text: str, newline: str) -> str:
    """Prefix `new_text` with the comments of the `old_text` that it replaces, one to a line."""
    return "".join([f" {comment}{newline}" for comment in scan.comments(old_text)]) + new_text


def separating_lead(lead: str, text: str, trail: str, newline: str) -> str:
    """Adjust a node's `lead` so that the node does not run into the one printed before it.

    `text` and `trail` belong to that previous node, which may be a new neighbour after an edit.
    """
    if trail:  # A comment runs to the end of its line.
        return lead if lead.startswith(("\n", "\r")) else newline + lead
    return " " if text and not lead and not text.endswith(("}", ":", ")")) else lead
