"""The C++ symbols that Halide writes, in the Itanium and the Microsoft scheme.

Those are plain functions in namespaces, which take scalars and pointers to named types.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from kernelpass.analysis import itanium
from kernelpass.analysis.itanium import CppType, Cursor, Derived, Named, Path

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
    if symbol.startswith("_Z"):
        found = itanium.demangle(symbol)
        return Signature(found.path, found.parameters) if found and found.is_plain else None
    try:
        return _MicrosoftReader(symbol).signature()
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
        return itanium.mangle(itanium.Symbol(*legacy))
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


class _MicrosoftReader(Cursor):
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
