"""Parse pipeline text such as `a,function(b<flag;key=value>)`."""

from __future__ import annotations

import re
from typing import NamedTuple

from kernelpass.errors import KernelpassError

_ADAPTORS = ("module", "function", "cgscc", "loop", "loop-mssa")
_NAME = re.compile(r"\s*([^\s,()<>;]*)\s*")


class Request(NamedTuple):
    """The name of a pass in a pipeline, and the `;`-separated items in its `<...>`."""

    name: str
    items: tuple[str, ...] = ()


def parse_pipeline(text: str) -> list[Request]:
    """Return the passes of a pipeline in order.

    Adaptors such as `function(...)` are flattened, since every pass gets the whole module.
    """
    requests: list[Request] = []
    if not text.strip():
        return requests
    position = depth = 0
    while True:
        match = _NAME.match(text, position)
        if not match or not match[1]:
            raise _error(text, position, "expected the name of a pass")
        name = match[1]
        position = match.end()
        if text.startswith("(", position):
            if name not in _ADAPTORS:
                raise _error(
                    text, match.start(1), f"'{name}' is not a group; parameters go in <...>"
                )
            position += 1
            depth += 1
            continue
        items: tuple[str, ...] = ()
        if text.startswith("<", position):
            items, position = _parse_items(text, position)
        requests.append(Request(name, items))
        # Skip white space, and the parentheses that close adaptors.
        while position < len(text):
            if depth and text[position] == ")":
                depth -= 1
            elif not text[position].isspace():
                break
            position += 1
        if position == len(text) and not depth:
            return requests
        if not text.startswith(",", position):
            raise _error(text, position, "expected ',' or ')'" if depth else "expected ','")
        position += 1


def _parse_items(text: str, opening: int) -> tuple[tuple[str, ...], int]:
    """Parse the `<...>` that starts at `opening`. Return its items and the position after it."""
    depth = 0
    for position in range(opening, len(text)):
        if text[position] == "<":
            depth += 1
        elif text[position] == ">":
            depth -= 1
        if not depth:
            items = (item.strip() for item in text[opening + 1 : position].split(";"))
            return tuple(item for item in items if item), position + 1
    raise _error(text, opening, "this '<' is never closed")


def _error(text: str, position: int, message: str) -> KernelpassError:
    return KernelpassError(f"in the pipeline: {message}", column=position + 1, source_line=text)
