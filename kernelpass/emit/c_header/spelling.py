"""Spell any text as a C identifier, string or comment that C++ reads too."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable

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
# Names in lower case that compilers and system headers define.
_TAKEN = """
    assert cdecl complex d_fileno errno far h_addr h_errno hyper i386 imaginary interface linux main
    math_errhandling mips near noreturn offsetof pascal powerpc s6_addr s6_addr16 s6_addr32
    sched_priority small sparc st_atime st_ctime st_mtime std stderr stdin stdout sun unix
    unreachable
"""
_RESERVED = frozenset((_KEYWORDS + _TAKEN).split())
_RESERVED_FORM = re.compile(r"(?:sa|si|sigev|ifr|ifa|ifc)_.*|.*(?<!_old_buffer)_t")
_PLAIN = re.compile(r"[A-Za-z](?:_?[A-Za-z0-9])*")
_NOT_ALPHANUMERIC = re.compile(r"[^A-Za-z0-9]+")
# `?` could begin a trigraph, and `\` could join lines.
_NOT_IN_STRING = re.compile(rb'[^ -~]|["\\?]')
_NOT_IN_COMMENT = re.compile(rb"[^ -~]|[\\?]|(?<=\*)/|/(?=\*)")


def digest(text: str) -> str:
    return hashlib.sha256(ir.encode(text)).hexdigest()[:8]


def is_usable(name: str) -> bool:
    """Whether `name` can be declared as it is: no keyword, and nothing like a macro or a type."""
    is_reserved = name in _RESERVED or name.isupper() or _RESERVED_FORM.fullmatch(name)
    return bool(_PLAIN.fullmatch(name)) and not is_reserved


def cleaned(name: str) -> str:
    """The letters and digits of `name`, with one `_` for each gap. It may be empty."""
    return _NOT_ALPHANUMERIC.sub("_", name).strip("_")


def prefix_for(name: str) -> str:
    """The start of file-scope names. Different names give different ones, in any header."""
    if _PLAIN.fullmatch(name):
        return name
    stem = cleaned(name)
    return f"{stem if stem[:1].isalpha() else f'k{stem}'}_{digest(name)}"


def argument_words(names: Iterable[str]) -> list[str]:
    """A distinct word for each argument. Names that need no cleaning are served first."""
    listed = list(enumerate(names))
    scope, words = Scope(), {}
    for position, name in sorted(listed, key=lambda pair: not _PLAIN.fullmatch(pair[1])):
        words[position] = scope.claim(cleaned(name) or str(position))
    return [words[position] for position, _ in listed]


def member_names(words: Iterable[str], scope: Scope) -> list[str]:
    """`words` as members or parameters. Hosts often define macros such as `N`, so those change."""
    listed = list(words)
    kept = {each: scope.claim(each) for each in listed if is_usable(each) and each[0].islower()}
    return [kept.get(each) or scope.claim(f"arg_{each}") for each in listed]


class Scope:
    """Hands out each name once."""

    def __init__(self) -> None:
        self._last_suffix: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        name = wanted
        while name in self._last_suffix:
            self._last_suffix[wanted] += 1
            name = f"{wanted}_{self._last_suffix[wanted]}"
        self._last_suffix[name] = 1
        return name


def _escaped(unsafe: re.Pattern[bytes], text: str) -> str:
    return unsafe.sub(lambda byte: b"\\%03o" % byte[0][0], ir.encode(text)).decode("ascii")


def string(text: str) -> str:
    return f'"{_escaped(_NOT_IN_STRING, text)}"'


def comment(text: str) -> str:
    return f"/* {_escaped(_NOT_IN_COMMENT, text)} */"


def enumeration(constants: Iterable[tuple[str, int, str]]) -> list[str]:
    """The lines of an `enum`, from each constant's name, value and remark."""
    lines = (
        f"    {name} = {value},{f' {comment(remark)}' if remark else ''}"
        for name, value, remark in constants
    )
    return ["enum {", *lines, "};"]


def guarded(lines: Iterable[str]) -> str:
    """The guard follows the content: equal parts are read once, and unequal ones never hide."""
    body = "\n".join(lines)
    guard = f"KERNELPASS_{hashlib.sha256(body.encode()).hexdigest()[:16].upper()}"
    return f"#ifndef {guard}\n#define {guard}\n{body}\n#endif\n"
