"""The C++ symbols that Halide writes, in the Itanium and the Microsoft scheme.

Those are plain functions in namespaces, which take scalars and pointers to named types.
"""

from __future__ import annotations

import re
from typing import NamedTuple

Path = tuple[str, ...]  # ("ns", "blur")


class Derived(NamedTuple):
    """A pointer to, a reference to, or a qualified `base`. `prefix` is its Itanium spelling."""

    prefix: str
    base: CppType


class Named(NamedTuple):
    path: Path


CppType = str | Named | Derived  # a string is the Itanium code of a built-in type

_BUFFER, _LEGACY_BUFFER = Named(("halide_buffer_t",)), Named(("buffer_t",))
# `char` and `long` are left out: their sign or width depends on the target.
_SCALAR_NAMES = {
    **{"b": "bool", "a": "int8", "h": "uint8", "s": "int16", "t": "uint16", "i": "int32"},
    **{"j": "uint32", "x": "int64", "y": "uint64", "f": "float32", "d": "float64"},
}
_MICROSOFT_BUILTINS = {
    **{"_N": "b", "C": "a", "D": "c", "E": "h", "F": "s", "G": "t", "H": "i", "I": "j"},
    **{"J": "l", "K": "m", "_J": "x", "_K": "y", "M": "f", "N": "d", "X": "v"},
}
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Signature(NamedTuple):
    path: Path
    parameters: tuple[CppType, ...]

    @property
    def kinds(self) -> list[str]:
        """`buffer`, `handle` or a Halide type for each parameter; empty where that is not told."""
        return [_kind_of(each) for each in self.parameters]


def is_mangled(symbol: str) -> bool:
    return symbol.startswith(("_Z", "?", "\1?"))


def demangle(symbol: str) -> Signature | None:
    """None for a C symbol, and for one that uses more of C++ than Halide does."""
    if not is_mangled(symbol):
        return None
    reader = _ItaniumReader(symbol) if symbol.startswith("_Z") else _MicrosoftReader(symbol)
    try:
        return reader.signature()
    except (LookupError, ValueError, RecursionError):
        return None


def qualified_name(symbol: str) -> str:
    """`ns::blur` for a C++ symbol. Any other symbol is its own name."""
    signature = demangle(symbol)
    return "::".join(signature.path) if signature else symbol


def with_legacy_buffers(symbol: str) -> str | None:
    """The symbol of the overload that takes `buffer_t` where `symbol` takes `halide_buffer_t`."""
    signature = demangle(symbol)
    if signature is None:
        return None
    legacy = Signature(signature.path, tuple(map(_as_legacy, signature.parameters)))
    if symbol.startswith("_Z"):
        return _ItaniumWriter().symbol(legacy)
    # Back-references survive a change of name, unless something else has one of the two names.
    renamed = symbol.replace("Uhalide_buffer_t@@", "Ubuffer_t@@")
    is_shared = re.search("[?@U]buffer_t@", symbol) or demangle(renamed) != legacy
    return None if is_shared else renamed


def _pointee(type_: CppType) -> CppType | None:
    """What a pointer or reference leads to, without its qualifiers."""
    if not isinstance(type_, Derived):
        return None
    base = type_.base
    return base.base if isinstance(base, Derived) and base.prefix[0] in "rVK" else base


def _kind_of(type_: CppType) -> str:
    if isinstance(type_, Derived):
        return "buffer" if _pointee(type_) == _BUFFER else "handle"
    return _SCALAR_NAMES.get(type_, "") if isinstance(type_, str) else ""


def _as_legacy(type_: CppType) -> CppType:
    if not isinstance(type_, Derived) or _pointee(type_) != _BUFFER:
        return type_
    if isinstance(type_.base, Derived):
        return Derived(type_.prefix, Derived(type_.base.prefix, _LEGACY_BUFFER))
    return Derived(type_.prefix, _LEGACY_BUFFER)


class _Reader:
    def __init__(self, symbol: str) -> None:
        self._text, self._position = symbol, 0

    def _accept(self, expression: str) -> str:
        found = re.compile(expression).match(self._text, self._position)
        self._position = found.end() if found else self._position
        return found[0] if found else ""

    def _expect(self, expression: str) -> str:
        if not (found := self._accept(expression)):
            raise ValueError(self._text)
        return found


class _ItaniumReader(_Reader):
    def signature(self) -> Signature:
        self._seen: list[CppType] = []
        self._expect("_Z")
        path = self._name().path
        self._seen.pop()  # a function's own name cannot be referred back to
        parameters = [self._type()]
        while self._position < len(self._text):
            parameters.append(self._type())
        return Signature(path, () if parameters == ["v"] else tuple(parameters))

    def _back_reference(self) -> CppType | None:
        found = self._accept("S[0-9A-Z]*_")
        return self._seen[int(found[1:-1] or "-1", 36) + 1] if found else None

    def _name(self) -> Named:
        nested = self._accept("N")
        scope = Named(("std",)) if self._accept("St") else self._back_reference() or Named(())
        if not isinstance(scope, Named):
            raise ValueError(self._text)
        while True:
            length = int(self._expect("[0-9]{1,4}"))
            scope = Named((*scope.path, self._expect(f".{{{length}}}")))
            self._seen.append(scope)
            if not nested or self._accept("E"):
                return scope

    def _type(self) -> CppType:
        if known := self._accept("[a-jlmnostv-y]|Dh|DF16[_b]") or self._back_reference():
            return known
        if prefix := self._accept("[PRO]|r?V?K?"):
            self._seen.append(Derived(prefix, self._type()))
            return self._seen[-1]
        return self._name()


class _ItaniumWriter:
    def __init__(self) -> None:
        self._seen: list[CppType] = []

    def symbol(self, signature: Signature) -> str:
        name = self._name(signature.path)
        self._seen.pop()
        return f"_Z{name}{''.join(map(self._type, signature.parameters)) or 'v'}"

    def _name(self, path: Path) -> str:
        is_nested = len(path) > (2 if path[0] == "std" else 1)
        return f"N{self._prefix(path)}E" if is_nested else self._prefix(path)

    def _prefix(self, path: Path) -> str:
        if path in ((), ("std",)):
            return "St" if path else ""
        if Named(path) in self._seen:
            return self._type(Named(path))
        text = f"{self._prefix(path[:-1])}{len(path[-1])}{path[-1]}"
        self._seen.append(Named(path))
        return text

    def _type(self, type_: CppType) -> str:
        if isinstance(type_, str):
            return type_
        if type_ in self._seen:
            index = self._seen.index(type_)
            return f"S{_base_36(index - 1) if index else ''}_"
        if isinstance(type_, Named):
            return self._name(type_.path)
        text = type_.prefix + self._type(type_.base)
        self._seen.append(type_)
        return text


def _base_36(number: int) -> str:
    return (_base_36(number // 36) if number >= 36 else "") + _DIGITS[number % 36]


class _MicrosoftReader(_Reader):
    def signature(self) -> Signature:
        self._names: list[str] = []
        self._expect("\1?[?]")
        path = self._path()
        self._expect("Y[A-Q]")
        self._type()  # the result
        parameters: list[CppType] = []
        seen: list[CppType] = []
        while not self._accept(r"[@X]Z\Z"):
            start = self._position
            digit = self._accept("[0-9]")
            parameters.append(seen[int(digit)] if digit else self._type())
            if self._position - start > 1:
                seen.append(parameters[-1])
        return Signature(path, tuple(parameters))

    def _path(self) -> Path:
        parts: list[str] = []
        while not (parts and self._accept("@")):
            if digit := self._accept("[0-9]"):
                parts.append(self._names[int(digit)])
            else:
                parts.append(self._expect(r"\w+@")[:-1])
                self._names.append(parts[-1])
        return tuple(reversed(parts))

    def _type(self) -> CppType:
        if self._accept(r"(?:[APQRS]|\$\$Q)E?I?[A-D]"):
            return Derived("P", self._type())
        if self._accept("[TUV]|W4"):
            return Named(self._path())
        return _MICROSOFT_BUILTINS[self._expect("_?[A-Z]")]
