"""Demangle and rewrite the C++ symbols that Halide writes, in the Itanium and Microsoft schemes.

These symbols name free functions in namespaces, which take scalars and pointers to named types.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from kernelpass.analysis import itanium
from kernelpass.analysis.itanium import CppType, Cursor, Derived, Named, Path

_BUFFER = Named(("halide_buffer_t",))
_LEGACY_BUFFER = Named(("buffer_t",))
# This maps Itanium's type codes to Halide's types. It leaves out `char` and `long`, whose sign or
# width depends on the target.
_SCALAR_NAMES = {
    "b": "bool",
    "a": "int8",
    "h": "uint8",
    "s": "int16",
    "t": "uint16",
    "i": "int32",
    "j": "uint32",
    "x": "int64",
    "y": "uint64",
    "f": "float32",
    "d": "float64",
}
# This maps Microsoft's type codes to Itanium's.
_MICROSOFT_BUILTINS = {
    "_N": "b",  # bool
    "C": "a",  # signed char
    "D": "c",  # char
    "E": "h",  # unsigned char
    "F": "s",  # short
    "G": "t",  # unsigned short
    "H": "i",  # int
    "I": "j",  # unsigned int
    "J": "l",  # long
    "K": "m",  # unsigned long
    "_J": "x",  # long long
    "_K": "y",  # unsigned long long
    "M": "f",  # float
    "N": "d",  # double
    "X": "v",  # void
}


class Signature(NamedTuple):
    """The qualified name and the parameter types of a function, from either scheme."""

    path: Path
    parameters: tuple[CppType, ...]

    @property
    def kinds(self) -> list[str]:
        """The kind of each parameter: `buffer`, `handle`, a Halide type, or empty if unknown."""
        return [_kind_of(parameter) for parameter in self.parameters]


def is_mangled(symbol: str) -> bool:
    return symbol.startswith(("_Z", "?", "\1?"))


def demangle(symbol: str) -> Signature | None:
    """Parse a symbol. Return None if it is not mangled, or uses more of C++ than Halide does."""
    if not is_mangled(symbol):
        return None
    if symbol.startswith("_Z"):
        parsed = itanium.demangle(symbol)
        return Signature(parsed.path, parsed.parameters) if parsed and parsed.is_plain else None
    try:
        return _MicrosoftReader(symbol).signature()
    except (LookupError, ValueError, RecursionError):
        return None


def qualified_name(symbol: str) -> str:
    """Return the source name of a C++ symbol, such as `ns::blur`, and any other symbol as it is."""
    signature = demangle(symbol)
    return "::".join(signature.path) if signature else symbol


def with_legacy_buffers(symbol: str) -> str | None:
    """Return the symbol of the overload that takes `buffer_t` in place of `halide_buffer_t`.

    Return None if that symbol cannot be derived.
    """
    signature = demangle(symbol)
    if signature is None:
        return None
    legacy = Signature(signature.path, tuple(map(_as_legacy, signature.parameters)))
    if symbol.startswith("_Z"):
        return itanium.mangle(itanium.Symbol(*legacy))
    # In Microsoft's scheme, replacing the name keeps the back-references valid, unless another
    # part of the symbol has the old or the new name.
    renamed = symbol.replace("Uhalide_buffer_t@@", "Ubuffer_t@@")
    if re.search("[?@U]buffer_t@", symbol) or demangle(renamed) != legacy:
        return None
    return renamed


def _pointee(type_: CppType) -> CppType | None:
    """Return the type that a pointer or reference refers to, without its qualifiers."""
    if not isinstance(type_, Derived):
        return None
    base = type_.base
    return base.base if isinstance(base, Derived) and base.prefix[0] in "rVK" else base


def _kind_of(type_: CppType) -> str:
    if isinstance(type_, Derived):
        return "buffer" if _pointee(type_) == _BUFFER else "handle"
    return _SCALAR_NAMES.get(type_, "") if isinstance(type_, str) else ""


def _as_legacy(type_: CppType) -> CppType:
    """Turn a pointer to `halide_buffer_t` into one to `buffer_t`, and keep any other type."""
    if not isinstance(type_, Derived) or _pointee(type_) != _BUFFER:
        return type_
    if isinstance(type_.base, Derived):
        return Derived(type_.prefix, Derived(type_.base.prefix, _LEGACY_BUFFER))
    return Derived(type_.prefix, _LEGACY_BUFFER)


class _MicrosoftReader(Cursor):
    """A demangler for Microsoft's scheme, in which a digit refers back to a name or a type."""

    def signature(self) -> Signature:
        self._names: list[str] = []
        self._expect("\1?[?]")
        path = self._path()
        self._expect("Y[A-Q]")  # These mark a free function, and give its calling convention.
        self._type()  # The return type is skipped.
        parameters: list[CppType] = []
        back_references: list[CppType] = []
        while not self._accept(r"[@X]Z\Z"):
            start = self._position
            digit = self._accept("[0-9]")
            parameters.append(back_references[int(digit)] if digit else self._type())
            if self._position - start > 1:  # A type of one character is never referred back to.
                back_references.append(parameters[-1])
        return Signature(path, tuple(parameters))

    def _path(self) -> Path:
        """Read a qualified name, which is mangled with its innermost part first."""
        parts: list[str] = []
        while not (parts and self._accept("@")):
            if digit := self._accept("[0-9]"):
                parts.append(self._names[int(digit)])
            else:
                parts.append(self._expect(r"\w+@")[:-1])
                self._names.append(parts[-1])
        return tuple(reversed(parts))

    def _type(self) -> CppType:
        if self._accept(r"(?:[APQRS]|\$\$Q)E?I?[A-D]"):  # A pointer or a reference.
            return Derived("P", self._type())
        if self._accept("[TUV]|W4"):  # A union, struct, class or enum.
            return Named(self._path())
        return _MICROSOFT_BUILTINS[self._expect("_?[A-Z]")]
