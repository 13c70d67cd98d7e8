"""Quote arbitrary text as strings in Graphviz's DOT language."""

from __future__ import annotations

import re
from collections.abc import Iterable

from kernelpass import ir

# Graphviz reads `&` as the start of an HTML entity. `@` is reserved for nodes without a name.
_UNSAFE_IN_NAME = re.compile(rb'[^ -~]|["\\&@]')
_UNSAFE_IN_LABEL = re.compile(rb'[^ -~]|["\\&]')
_LABEL_ESCAPES = {b'"': b'\\"', b"\\": b"\\\\", b"&": b"&amp;", b"\n": b"\\l", b"\r": b""}
# Graphviz reads at most 16 kB in one string, so longer text is split into chunks joined by `+`.
_CHUNK_BYTES = 2000


def quoted_name(name: str) -> str:
    """Quote the name of a node. An unsafe byte is shown in hexadecimal, as in LLVM IR."""
    return _concatenate(_UNSAFE_IN_NAME.sub(_hex_escape, chunk) for chunk in _chunks(name))


def quoted_lines(lines: Iterable[str]) -> str:
    """Quote a label whose lines are aligned to the left."""
    text = "".join(f"{line}\n" for line in lines)
    return _concatenate(_UNSAFE_IN_LABEL.sub(_label_escape, chunk) for chunk in _chunks(text))


def _chunks(text: str) -> Iterable[bytes]:
    data = ir.encode(text)
    return (data[start : start + _CHUNK_BYTES] for start in range(0, len(data), _CHUNK_BYTES))


def _concatenate(escaped_chunks: Iterable[bytes]) -> str:
    return " + ".join(f'"{chunk.decode()}"' for chunk in escaped_chunks)


def _label_escape(match: re.Match[bytes]) -> bytes:
    return _LABEL_ESCAPES.get(match[0], _hex_escape(match))


def _hex_escape(match: re.Match[bytes]) -> bytes:
    return b"\\\\%02X" % ord(match[0])
