"""Spell arbitrary text as an identifier, string or comment that is valid in both C and C++."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Sequence

from kernelpass import ir

_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await
    co_return co_yield compl concept const const_cast consteval constexpr constinit continue
    contract_assert decltype default delete do double dynamic_cast else enum explicit export extern
    false float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr
    operator or or_eq private protected public register reinterpret_cast requires restrict return
    short signed sizeof static static_assert static_cast struct switch template this thread_local
    throw true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void
    volatile while xor xor_eq
"""
# Compilers and system headers define these lower-case names, mostly as macros.
_SYSTEM_NAMES = """
    assert cdecl complex d_fileno errno far h_addr h_errno hyper i386 imaginary interface linux main
    math_errhandling mips near noreturn offsetof pascal powerpc s6_addr s6_addr16 s6_addr32
    sched_priority small sparc st_atime st_ctime st_mtime std stderr stdin stdout sun unix
    unreachable
"""
_RESERVED_NAMES = frozenset((_KEYWORDS + _SYSTEM_NAMES).split())
# System headers also define macros with these prefixes, and types that end in `_t`.
_RESERVED_PATTERN = re.compile(r"(?:sa|si|sigev|ifr|ifa|ifc)_.*|.*(?<!_old_buffer)_t")
# A plain identifier has no leading, trailing or doubled underscore.
_PLAIN_IDENTIFIER = re.compile(r"[A-Za-z](?:_?[A-Za-z0-9])*")
_NOT_ALPHANUMERIC = re.compile(r"[^A-Za-z0-9]+")
# `?` could begin a trigraph, and `\` could join lines.
_UNSAFE_IN_STRING = re.compile(rb'[^ -~]|["\\?]')
_UNSAFE_IN_COMMENT = re.compile(rb"[^ -~]|[\\?]|(?<=\*)/|/(?=\*)")


def digest(text: str) -> str:
    """Return a short hash of `text`, for use in an identifier."""
    return hashlib.sha256(ir.encode(text)).hexdigest()[:8]


def is_usable(name: str) -> bool:
    """Return whether `name` is a plain identifier that looks like no keyword, macro or type."""
    is_reserved = name in _RESERVED_NAMES or name.isupper() or _RESERVED_PATTERN.fullmatch(name)
    return bool(_PLAIN_IDENTIFIER.fullmatch(name)) and not is_reserved


def sanitize(name: str) -> str:
    """Join the runs of letters and digits in `name` with `_`. The result may be empty."""
    return _NOT_ALPHANUMERIC.sub("_", name).strip("_")


def prefix_for(name: str) -> str:
    """Return the prefix for the file-scope identifiers that belong to `name`.

    A name that has to be sanitized gets a hash, so different names never share a prefix, even in
    different headers.
    """
    if _PLAIN_IDENTIFIER.fullmatch(name):
        return name
    stem = sanitize(name)
    if not stem[:1].isalpha():
        stem = f"k{stem}"
    return f"{stem}_{digest(name)}"


def argument_stems(names: Iterable[str]) -> list[str]:
    """Turn the names of arguments into distinct stems, from which identifiers are then built.

    An unnamed argument gets its position. In a clash, a plain identifier keeps its spelling.
    """
    plain_first = sorted(
        enumerate(names), key=lambda pair: not _PLAIN_IDENTIFIER.fullmatch(pair[1])
    )
    scope = Scope()
    stems = {}
    for position, name in plain_first:
        stems[position] = scope.unique_name(sanitize(name) or str(position))
    return [stems[position] for position in range(len(stems))]


def member_names(stems: Sequence[str], scope: Scope, prefix: str = "arg") -> list[str]:
    """Turn the stems of arguments into names for struct members or parameters.

    A stem gets `prefix` and `_` unless it is usable and starts in lower case, since hosts often
    define macros such as `N`. In a clash, the stem that needs no prefix keeps its spelling.
    """
    unprefixed = {
        stem: scope.unique_name(stem) for stem in stems if is_usable(stem) and stem[0].islower()
    }
    return [unprefixed.get(stem) or scope.unique_name(f"{prefix}_{stem}") for stem in stems]


class Scope:
    """The identifiers that are declared in one C scope."""

    def __init__(self) -> None:
        self._last_suffix: dict[str, int] = {}

    def unique_name(self, preferred: str) -> str:
        """Reserve and return `preferred`, with a suffix such as `_2` if that name is taken."""
        name = preferred
        while name in self._last_suffix:
            self._last_suffix[preferred] += 1
            name = f"{preferred}_{self._last_suffix[preferred]}"
        self._last_suffix[name] = 1
        return name


def _escape(unsafe: re.Pattern[bytes], text: str) -> str:
    """Replace the bytes that `unsafe` matches with octal escapes."""
    return unsafe.sub(lambda match: b"\\%03o" % ord(match[0]), ir.encode(text)).decode("ascii")


def string(text: str) -> str:
    return f'"{_escape(_UNSAFE_IN_STRING, text)}"'


def boolean(value: bool) -> str:
    return "true" if value else "false"


def array_lines(declaration: str, rows: list[str], placeholder: str) -> list[str]:
    """Define a static array. C has no empty arrays, so `placeholder` stands in for no rows."""
    body = [f"        {row}," for row in rows] if rows else [f"        {placeholder}"]
    return [f"    static const {declaration}[] = {{", *body, "    };"]


def with_comment(line: str, comment: str) -> str:
    """Append a comment to a line of C, unless the comment is empty."""
    return f"{line} /* {_escape(_UNSAFE_IN_COMMENT, comment)} */" if comment else line


def enumeration(constants: Iterable[tuple[str, int, str]]) -> list[str]:
    """Return the lines of an `enum`, given the name, value and comment of every constant."""
    lines = [with_comment(f"    {name} = {value},", comment) for name, value, comment in constants]
    return ["enum {", *lines, "};"]


def guarded(lines: Iterable[str]) -> str:
    """Join lines into a section, with an include guard that is named after a hash of them.

    Among several headers, equal sections are then compiled once, and none hides a different one.
    """
    body = "\n".join(lines)
    guard = f"KERNELPASS_{hashlib.sha256(body.encode()).hexdigest()[:16].upper()}"
    return f"#ifndef {guard}\n#define {guard}\n{body}\n#endif\n"
