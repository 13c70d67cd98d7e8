"""Regular expressions for LLVM's tokens, and the quoting of names and strings."""

from __future__ import annotations

import re
from functools import cache

from kernelpass.errors import EditError

# Repeats are written `(?>...)*+`: before Python 3.11.5, `(?:...)*+` can end in the wrong place.
STRING = r'"[^"]*+"'
COMMENT = r";[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
# This matches what may separate two tokens: any amount of white space and comments.
SPACE_OR_COMMENT = rf"[ \t\r\n]*+(?>(?:{COMMENT})[ \t\r\n]*+)*+"
TRAILING_COMMENT = r"[ \t]*+;[^\r\n]*+"
NAME = rf"(?:\d++|[-\w$.]++|{STRING})"
WORD_START = r"(?<![-\w$.%@!#])"
WORD_END = r"(?![-\w$.:])"
# LLVM 23 added these two spellings of floats. It also added `f0x...`, which lexes as a word.
NAMED_FLOAT = r"[-+](?:inf\b|qnan\b|s?nan\(0x[0-9A-Fa-f]++\))"
HEXADECIMAL_FLOAT = r"[-+]?0x[0-9A-Fa-f]++\.[0-9A-Fa-f]*+[pP][-+]?\d++"
TOKEN = (
    rf"[%@]{NAME}|[,=()*\[\]]|[-\w$.]++:|i\d++|[A-Za-z_]\w*+|![-\w$.\\]++"
    rf"|{NAMED_FLOAT}|{HEXADECIMAL_FLOAT}|0x\w++"
    rf"|[-+]?\d++(?:\.\d*+(?:[eE][-+]?\d++)?)?|{STRING}:?|[#^$]{NAME}|\.\.\.|(?s:.)"
)

# An operand spells a new unnamed value like this until the value's function is renumbered.
UNNUMBERED = "%?"

_PLAIN_NAME = re.compile(r"[-A-Za-z$._][-\w$.]*", re.ASCII)
_CONVENTION = re.compile(r"cc \d+|\w+(?:\(\d+\))?", re.ASCII)
_PLAIN_STRING = re.compile(r"[ !#-\[\]-~]*")
_ESCAPE = re.compile(rb"\\(\\|[0-9A-Fa-f]{2})")
_NEEDS_ESCAPE = re.compile(rb'[^ -~]|["\\]')
_NOT_IN_METADATA_NAME = re.compile(rb"^\d|[^-\w$.]")


def pattern(expression: str) -> re.Pattern[str]:
    """Compile a regular expression whose character classes match ASCII only, as LLVM's do."""
    return re.compile(expression, re.ASCII)


def keyword(word: str, followed_by: str = WORD_END) -> str:
    """Return a regular expression that matches `word` as a keyword, and not as part of a name.

    The look-behind comes after the word, so that the search can skip ahead to a literal prefix.
    """
    return rf"{word}(?<![-\w$.%@!#]{word}){followed_by}"


_TOKENS = pattern(rf"{SPACE_OR_COMMENT}({TOKEN}|\Z)")


def tokens_of(text: str) -> list[str]:
    """Split `text` into tokens, dropping white space and comments."""
    return list(filter(None, _TOKENS.findall(text)))


def encode(text: str) -> bytes:
    """Convert IR text to bytes.

    Strings and comments may hold bytes that are not UTF-8, which the text stores as surrogates.
    """
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    """Convert bytes to IR text, so that `encode` gives the same bytes back."""
    return data.decode("utf-8", "surrogateescape")


def _hex_escape(match: re.Match[bytes]) -> bytes:
    return b"\\%02X" % match[0][0]


def _unescape(text: str) -> bytes:
    return _ESCAPE.sub(
        lambda match: b"\\" if match[1] == b"\\" else bytes([int(match[1], 16)]), encode(text)
    )


def check_text(text: str, what: str) -> str:
    """Return `text`, or raise if it is not a string. `what` describes it in the error."""
    if not isinstance(text, str):
        raise EditError(f"{what} must be text, not {text!r}")
    return text


def check_keyword(word: str, what: str) -> str:
    """Return `word`, or raise if it is not a single identifier. Unknown keywords are allowed."""
    if not (isinstance(word, str) and word.isascii() and word.isidentifier()):
        raise EditError(f"{word!r} is not a valid {what}")
    return word


def check_convention(convention: str) -> str:
    """Return `convention`, or raise if it is not shaped like a calling convention.

    Examples are `fastcc`, `cc 10` and `riscv_vls_cc(32)`. The empty string is the C convention.
    """
    if convention and not _CONVENTION.fullmatch(check_text(convention, "a calling convention")):
        raise EditError(f"{convention!r} is not a calling convention")
    return convention or ""


def quote(text: str | bytes) -> str:
    """Spell `text` as a string literal, with LLVM's hexadecimal escapes."""
    if isinstance(text, str) and _PLAIN_STRING.fullmatch(text):
        return f'"{text}"'
    data = text if isinstance(text, bytes | bytearray) else encode(check_text(text, "a string"))
    return f'"{_NEEDS_ESCAPE.sub(_hex_escape, data).decode()}"'


def unquote_bytes(token: str) -> bytes:
    """Return the bytes that a string literal stands for."""
    return _unescape(token[1:-1])


def unquote(token: str) -> str:
    """Return the text that a string literal stands for."""
    return decode(unquote_bytes(token)) if "\\" in token else token[1:-1]


def spell_name(sigil: str, name: str) -> str:
    """Spell `%name`, `@name` or `$name`, with quotes if the name needs them."""
    if _PLAIN_NAME.fullmatch(check_text(name, "a name")):
        return sigil + name
    if "\0" in name:
        raise EditError(f"the name {name!r} holds a NUL byte")
    return sigil + quote(name)


@cache
def spell_metadata_name(name: str) -> str:
    """Spell `!name`. Metadata names are never quoted, so special characters are escaped."""
    if not check_text(name, "the name of metadata"):
        raise EditError("the name of metadata cannot be empty")
    if _PLAIN_NAME.fullmatch(name):
        return f"!{name}"
    return "!" + _NOT_IN_METADATA_NAME.sub(_hex_escape, encode(name)).decode()


def metadata_name(token: str) -> str:
    """Return the unescaped name in a token such as `!dbg`."""
    return decode(_unescape(token[1:])) if "\\" in token else token[1:]


def name_of(token: str) -> str:
    """Return the name in a token such as `%x` or `@"a b"`, or "" if the token is numbered."""
    if token[1] == '"':
        return unquote(token[1:])
    return "" if is_numbered(token) else token[1:]


def is_numbered(token: str) -> bool:
    """Return whether a token refers to an unnamed value, as `%7`, `@0` and `UNNUMBERED` do."""
    return token[1] in "0123456789?"


def canonical(token: str) -> str:
    """Normalize a reference, so that `%x`, `%"x"` and `%"\\78"` become the same string."""
    if token[1] == '"':
        name = unquote(token[1:])
        return token if "\0" in name else spell_name(token[0], name)
    if token[1] == "0":
        return token[0] + (token[1:].lstrip("0") or "0")
    return token
