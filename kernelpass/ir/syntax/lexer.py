"""LLVM's tokens, and the spelling of names and strings."""

from __future__ import annotations

import re
from functools import cache

from kernelpass.errors import EditError

# Repeats are written `(?>...)*+`: before Python 3.11.5, `(?:...)*+` can end in the wrong place.
STRING = r'"[^"]*+"'
COMMENT = r";[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
TRIVIA = rf"[ \t\r\n]*+(?>(?:{COMMENT})[ \t\r\n]*+)*+"
TRAILING_COMMENT = r"[ \t]*+;[^\r\n]*+"
NAME = rf"(?:\d++|[-\w$.]++|{STRING})"
WORD_START = r"(?<![-\w$.%@!#])"
WORD_END = r"(?![-\w$.:])"
# The spellings of floats that LLVM 23 added, but for `f0x...`, which is shaped like a word.
NAMED_FLOAT = r"[-+](?:inf\b|qnan\b|s?nan\(0x[0-9A-Fa-f]++\))"
HEXADECIMAL_FLOAT = r"[-+]?0x[0-9A-Fa-f]++\.[0-9A-Fa-f]*+[pP][-+]?\d++"
TOKEN = (
    rf"[%@]{NAME}|[,=()*\[\]]|[-\w$.]++:|i\d++|[A-Za-z_]\w*+|![-\w$.\\]++"
    rf"|{NAMED_FLOAT}|{HEXADECIMAL_FLOAT}|0x\w++"
    rf"|[-+]?\d++(?:\.\d*+(?:[eE][-+]?\d++)?)?|{STRING}:?|[#^$]{NAME}|\.\.\.|(?s:.)"
)

UNNUMBERED = "%?"  # a value with no name, until its function is numbered anew

_PLAIN_NAME = re.compile(r"[-A-Za-z$._][-\w$.]*", re.ASCII)
_CONVENTION = re.compile(r"cc \d+|\w+(?:\(\d+\))?", re.ASCII)
_PLAIN_STRING = re.compile(r"[ !#-\[\]-~]*")
_ESCAPE = re.compile(rb"\\(\\|[0-9A-Fa-f]{2})")
_NEEDS_ESCAPE = re.compile(rb'[^ -~]|["\\]')
_NOT_IN_METADATA_NAME = re.compile(rb"^\d|[^-\w$.]")


def pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.ASCII)


def keyword(word: str, followed_by: str = WORD_END) -> str:
    """A keyword. The look-behind comes second, so that the search can skip ahead to the word."""
    return rf"{word}(?<![-\w$.%@!#]{word}){followed_by}"


_TOKENS = pattern(rf"{TRIVIA}({TOKEN}|\Z)")


def tokens_of(text: str) -> list[str]:
    return list(filter(None, _TOKENS.findall(text)))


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


def check_text(text: str, what: str) -> str:
    if not isinstance(text, str):
        raise EditError(f"{what} must be text, not {text!r}")
    return text


def check_keyword(word: str, what: str) -> str:
    """It may be one that we do not know, but it must be one word."""
    if not (isinstance(word, str) and word.isascii() and word.isidentifier()):
        raise EditError(f"{word!r} is no {what}")
    return word


def check_convention(convention: str) -> str:
    """Such as `fastcc`, `cc 10` or `riscv_vls_cc(32)`; empty for C's."""
    if convention and not _CONVENTION.fullmatch(check_text(convention, "a calling convention")):
        raise EditError(f"{convention!r} is no calling convention")
    return convention or ""


def quote(text: str | bytes) -> str:
    if isinstance(text, str) and _PLAIN_STRING.fullmatch(text):
        return f'"{text}"'
    data = text if isinstance(text, bytes | bytearray) else encode(check_text(text, "a string"))
    return f'"{_NEEDS_ESCAPE.sub(_hex_escape, data).decode()}"'


def unquote_bytes(token: str) -> bytes:
    return _unescape(token[1:-1])


def unquote(token: str) -> str:
    return decode(unquote_bytes(token)) if "\\" in token else token[1:-1]


def spell_name(sigil: str, name: str) -> str:
    """`%name`, `@name` or `$name`, quoted where it has to be."""
    if _PLAIN_NAME.fullmatch(check_text(name, "a name")):
        return sigil + name
    if "\0" in name:
        raise EditError(f"the name {name!r} holds a NUL byte")
    return sigil + quote(name)


@cache
def spell_metadata_name(name: str) -> str:
    if not check_text(name, "the name of metadata"):
        raise EditError("the name of metadata cannot be empty")
    if _PLAIN_NAME.fullmatch(name):
        return f"!{name}"
    return "!" + _NOT_IN_METADATA_NAME.sub(_hex_escape, encode(name)).decode()


def metadata_name(token: str) -> str:
    return decode(_unescape(token[1:])) if "\\" in token else token[1:]


def name_of(token: str) -> str:
    """The name in a token such as `%x` or `@"a b"`; empty for a numbered one."""
    if token[1] == '"':
        return unquote(token[1:])
    return "" if is_numbered(token) else token[1:]


def is_numbered(token: str) -> bool:
    return token[1] in "0123456789?"


def canonical(token: str) -> str:
    """The one spelling that `%x`, `%"x"` and `%"\\78"` share."""
    if token[1] == '"':
        name = unquote(token[1:])
        return token if "\0" in name else spell_name(token[0], name)
    if token[1] == "0":
        return token[0] + (token[1:].lstrip("0") or "0")
    return token
