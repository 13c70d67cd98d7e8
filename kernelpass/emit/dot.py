"""Users' text as strings of Graphviz."""

from __future__ import annotations

import re
from collections.abc import Iterable

from kernelpass import ir

# Graphviz reads `&` as the start of an entity. `@` is kept for nodes that have no name.
_NOT_IN_NAME = re.compile(rb'[^ -~]|["\\&@]')
_NOT_IN_LABEL = re.compile(rb'[^ -~]|["\\&]')
_IN_LABEL = {b'"': b'\\"', b"\\": b"\\\\", b"&": b"&amp;", b"\n": b"\\l", b"\r": b""}
_LONGEST_PIECE = 2000  # bytes in one string: Graphviz reads at most 16 kB


def quoted_name(name: str) -> str:
    """With odd bytes shown as LLVM shows them."""
    return " + ".join(f'"{_NOT_IN_NAME.sub(_as_number, each).decode()}"' for each in _pieces(name))


def quoted_lines(lines: Iterable[str]) -> str:
    """A label whose lines are flush left."""
    pieces = _pieces("".join(f"{line}\n" for line in lines))
    escaped = (
        _NOT_IN_LABEL.sub(lambda byte: _IN_LABEL.get(byte[0], _as_number(byte)), each)
        for each in pieces
    )
    return " + ".join(f'"{each.decode()}"' for each in escaped)


def _pieces(text: str) -> Iterable[bytes]:
    data = ir.encode(text)
    return (data[at : at + _LONGEST_PIECE] for at in range(0, len(data), _LONGEST_PIECE))


def _as_number(byte: re.Match[bytes]) -> bytes:
    return b"\\\\%02X" % byte[0][0]
