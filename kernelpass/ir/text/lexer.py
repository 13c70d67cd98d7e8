"""LLVM's tokens, and the spelling of names and strings."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from kernelpass.errors import EditError

# Repeats are written `(?>...)*+`: before Python 3.11.5, `(?:...)*+` can end in the wrong place.
STRING = r'"[^"]*+"'
COMMENT = r";[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
TRIVIA = rf"[ \t\r\n]*+(?>(?:{COMMENT})[ \t\r\n]*+)*+"
NAME = rf"(?:\d++|[-\w$.]++|{STRING})"
WORD_END = r"(?![-\w$.:])"
TOKEN = (
    rf"[%@]{NAME}|[,=()*\[\]]|[-\w$.]++:|i\d++|[A-Za-z_]\w*+|![-\w$.\\]++|0x\w++"
    rf"|[-+]?\d++(?:\.\d*+(?:[eE][-+]?\d++)?)?|{STRING}:?|[#^$]{NAME}|\.\.\.|(?s:.)"
)

_PLAIN_NAME = re.compile(r"[-A-Za-z$._][-\w$.]*", re.ASCII)
_PLAIN_STRING = re.compile(r"[ !#-\[\]-~]*")
_ESCAPE = re.compile(rb"\\(\\|[0-9A-Fa-f]{2})")
_NEEDS_ESCAPE = re.compile(rb'[^ -~]|["\\]')
_NOT_IN_METADATA_NAME = re.compile(rb"^\d|[^-\w$.]")


def pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.ASCII)


def encode(text: str) -> bytes:
    """The bytes of `text`. Strings and comments may hold any byte, and surrogates carry those."""
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _hex_escape(match: re.Match[bytes]) -> bytes:
    return b"\\%02X" % match[0][0]


def _unescape(text: str) -> bytes:
    return _ESCAPE.sub(
        lambda match: b"\\" if match[1] == b"\\" else bytes([int(match[1], 16)]), encode(text)
    )


def quote(text: str | bytes) -> str:
    if isinstance(text, str) and _PLAIN_STRING.fullmatch(text):
        return f'"{text}"'
    data = encode(text) if isinstance(text, str) else text
    return f'"{_NEEDS_ESCAPE.sub(_hex_escape, data).decode()}"'


def unquote_bytes(token: str) -> bytes:
    return _unescape(token[1:-1])


def unquote(token: str) -> str:
    return decode(unquote_bytes(token)) if "\\" in token else token[1:-1]


@lru_cache(maxsize=64)  # a name is spelled several times in a row
def spell_name(sigil: str, name: str) -> str:
    """`%name`, `@name` or `$name`, quoted where it has to be."""
    if _PLAIN_NAME.fullmatch(name):
        return sigil + name
    if "\0" in name:
        raise EditError(f"the name {name!r} holds a NUL byte")
    return sigil + quote(name)


@cache
def spell_metadata_name(name: str) -> str:
    if _PLAIN_NAME.fullmatch(name):
        return f"!{name}"
    return "!" + _NOT_IN_METADATA_NAME.sub(_hex_escape, encode(name)).decode()


def metadata_name(token: str) -> str:
    return decode(_unescape(token[1:])) if "\\" in token else token[1:]


def name_of(token: str) -> str:
    """The name in a token such as `%x` or `@"a b"`; empty for a numbered one."""
    if token[1] == '"':
        return unquote(token[1:])
    return "" if token[1].isdigit() else token[1:]


def canonical(token: str) -> str:
    """The one spelling that `%x`, `%"x"` and `%"\\78"` share."""
    if token[1] == '"':
        name = unquote(token[1:])
        return token if "\0" in name else spell_name(token[0], name)
    if token[1] == "0":
        return token[0] + (token[1:].lstrip("0") or "0")
    return token
