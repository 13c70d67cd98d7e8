"""The comments that LLVM writes about the code, which an edit can make false."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import NAME, pattern

_FUNCTION_ATTRIBUTES = pattern(r"; Function Attrs: (?<![^\n]; Function Attrs: )[^\r\n]*+(\r?\n)")
_PREDECESSORS = pattern(rf"([ \t]*; preds = )((?:%{NAME}(?:, )?)+)")
_LOCAL = pattern(f"%{NAME}")


def with_function_attributes(lead: str, before: Sequence[str], after: Sequence[str]) -> str:
    """Update the `; Function Attrs:` comment above a function whose keyword attributes change."""
    if set(before) == set(after):
        return lead
    listed = " ".join(after)
    return _FUNCTION_ATTRIBUTES.sub(
        lambda line: listed and f"; Function Attrs: {listed}{line[1]}", lead
    )


def with_listed_attributes(text: str, respell: Callable[[str], str]) -> str:
    """`text`, with the list in each such comment respelled."""

    def respelled(line: re.Match[str]) -> str:
        listed = respell(line[0].partition(":")[2])
        return listed and f"; Function Attrs: {listed}{line[1]}"

    return _FUNCTION_ATTRIBUTES.sub(respelled, text)


def with_predecessors(trail: str, actual: Sequence[str]) -> str:
    """The comment after a label, given the references of the block's predecessors."""
    comment = _PREDECESSORS.fullmatch(trail)
    if not comment or set(_LOCAL.findall(comment[2])) == set(actual):
        return trail
    return comment[1] + ", ".join(actual) if actual else ""


def after_those_of(old_text: str, new_text: str, newline: str) -> str:
    """`new_text`, after the comments that stood in the text that it replaces."""
    return "".join([f" {comment}{newline}" for comment in scan.comments(old_text)]) + new_text


def lead_after(lead: str, text: str, trail: str, newline: str) -> str:
    """`lead`, made to part its node from the `text` and `trail` of a neighbour that may be new."""
    if trail:
        return lead if lead.startswith(("\n", "\r")) else newline + lead
    return " " if text and not lead and not text.endswith(("}", ":", ")")) else lead
