"""Parse pipeline text such as `a,function(b<flag;key=value>)`."""

from __future__ import annotations

import re
from typing import NamedTuple

from kernelpass.errors import KernelpassError

_GROUPS = ("module", "function", "cgscc", "loop", "loop-mssa")
_NAME = re.compile(r"\s*([^\s,()<>;]*)\s*")


class Request(NamedTuple):
    name: str
    items: tuple[str, ...] = ()


def parse_pipeline(text: str) -> list[Request]:
    """The passes in order. Groups are flattened, since every pass gets the whole module."""
    requests: list[Request] = []
    if not text.strip():
        return requests
    position = depth = 0
    while True:
        match = _NAME.match(text, position)
        if not match or not match[1]:
            raise _error(text, position, "expected the name of a pass")
        name, position = match[1], match.end()
        if text.startswith("(", position):
            if name not in _GROUPS:
                raise _error(text, match.start(1), f"'{name}' is no group; parameters go in <...>")
            position, depth = position + 1, depth + 1
            continue
        items, position = (
            _items(text, position) if text.startswith("<", position) else ((), position)
        )
        requests.append(Request(name, items))
        while position < len(text) and (
            text[position].isspace() or (depth and text[position] == ")")
        ):
            depth -= text[position] == ")"
            position += 1
        if position == len(text) and not depth:
            return requests
        if not text.startswith(",", position):
            raise _error(text, position, "expected ',' or ')'" if depth else "expected ','")
        position += 1


def _items(text: str, opening: int) -> tuple[tuple[str, ...], int]:
    depth = 0
    for position in range(opening, len(text)):
        depth += (text[position] == "<") - (text[position] == ">")
        if not depth:
            items = (item.strip() for item in text[opening + 1 : position].split(";"))
            return tuple(filter(None, items)), position + 1
    raise _error(text, opening, "this '<' is never closed")


def _error(text: str, position: int, message: str) -> KernelpassError:
    return KernelpassError(f"in the pipeline: {message}", "", 0, position + 1, text)
