"""Mangle and demangle Itanium C++ symbols.

This covers the part of the scheme that Halide and the built-ins of OpenCL and SPIR-V use.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from kernelpass import ir

Path = tuple[str, ...]  # A qualified name: `ns::blur` is ("ns", "blur").


class Derived(NamedTuple):
    """A pointer, reference, vector, array or qualified type that is derived from `base`.

    `prefix` is its mangling before that of `base`, such as `P` or `Dv4_`.
    """

    prefix: str
    base: CppType


class Named(NamedTuple):
    """A class, enumeration or namespace."""

    path: Path


class Instance(NamedTuple):
    """An instance of a template."""

    template: CppType
    arguments: tuple[CppType, ...]


# A string is the mangling of a built-in type, or of a literal template argument.
CppType = str | Named | Derived | Instance

# The IR types of the built-in arithmetic types. A `long` has 64 bits, as in OpenCL C.
NUMBER_TYPES: dict[CppType, ir.Type] = {
    "a": ir.I8,  # signed char
    "c": ir.I8,  # char
    "h": ir.I8,  # unsigned char
    "s": ir.I16,  # short
    "t": ir.I16,  # unsigned short
    "i": ir.I32,  # int
    "j": ir.I32,  # unsigned int
    "l": ir.I64,  # long
    "m": ir.I64,  # unsigned long
    "x": ir.I64,  # long long
    "y": ir.I64,  # unsigned long long
    "Dh": ir.HALF,  # half
    "DF16_": ir.HALF,  # _Float16
    "f": ir.FLOAT,
    "d": ir.DOUBLE,
}
_BASE_36_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_BUILTIN_TYPE = "[a-jlmnostv-z]|Dh|DF16[_b]"
_PLAIN_PREFIX = re.compile("[PRO]|r?V?K?")  # A pointer, a reference, or C's own qualifiers.


class Symbol(NamedTuple):
    """The qualified name and the parameter types of a function.

    A symbol is "plain" if it names a free function, perhaps in namespaces, that takes only
    scalars, named types, and pointers or references to those. Templates, vectors and address
    spaces are not plain.
    """

    path: Path
    parameters: tuple[CppType, ...]
    is_plain: bool = True


def demangle(symbol: str) -> Symbol | None:
    """Parse a symbol. Return None if it is not mangled, or uses an unsupported construct."""
    try:
        return _Reader(symbol).symbol() if symbol.startswith("_Z") else None
    except (LookupError, ValueError, RecursionError):
        return None


def mangle(symbol: Symbol) -> str:
    """Return the mangled name of a symbol, which must not involve templates."""
    return _Writer().symbol(symbol)


def parameter_names(symbol: str) -> list[str] | None:
    """Return the name of each parameter's type, such as `ocl_sampler`, or None if not mangled.

    A type without a name gives an empty string. A suffix such as `.1` on the symbol is ignored.
    """
    demangled = demangle(symbol.partition(".")[0])
    return list(map(_type_name, demangled.parameters)) if demangled else None


def _type_name(type_: CppType) -> str:
    if not isinstance(type_, Derived):
        return type_.path[-1] if isinstance(type_, Named) else ""
    name = _type_name(type_.base)
    is_qualifier = type_.prefix[0] in "UrVK"
    # SPIR-V's own names for OpenCL's handles are mangled as pointers.
    return name if is_qualifier or name.startswith("__spirv_") else ""


class Cursor:
    """A position in a mangled symbol, and the base class of the demanglers."""

    def __init__(self, symbol: str) -> None:
        self._text = symbol
        self._position = 0

    def _accept(self, expression: str) -> str:
        """Consume and return a match of the regular expression, or return an empty string."""
        match = re.compile(expression).match(self._text, self._position)
        if match is None:
            return ""
        self._position = match.end()
        return match[0]

    def _expect(self, expression: str) -> str:
        """Consume and return a match of the regular expression, or raise `ValueError`."""
        text = self._accept(expression)
        if not text:
            raise ValueError(self._text)
        return text


class _Reader(Cursor):
    """A recursive-descent demangler. `_substitutions` has what `S_`, `S0_` and so on stand for."""

    def symbol(self) -> Symbol:
        self._substitutions: list[CppType] = []
        self._template_arguments: tuple[CppType, ...] = ()
        self._is_plain = True
        self._expect("_Z")
        name = self._name()
        self._substitutions.pop()  # A function's own name is not a candidate for substitution.
        if isinstance(name, Instance):
            self._template_arguments = name.arguments
            self._type()  # Only a template's mangling has the return type.
        parameters = [self._type()]
        while self._position < len(self._text):
            parameters.append(self._type())
        if parameters == ["v"]:
            parameters = []
        return Symbol(_path_of(name), tuple(parameters), self._is_plain)

    def _accept_non_plain(self, expression: str) -> str:
        """Like `_accept`, but a match also means that the symbol is not plain."""
        text = self._accept(expression)
        if text:
            self._is_plain = False
        return text

    def _source_name(self) -> str:
        """Read an identifier, which follows its length."""
        length = int(self._expect("[0-9]{1,4}"))
        self._position += length
        if self._position > len(self._text):
            raise ValueError(self._text)
        return self._text[self._position - length : self._position]

    def _substitution(self) -> CppType | None:
        """Read a reference to an earlier component or to a standard type, if one is next."""
        if abbreviation := self._accept_non_plain("S[absiod]"):
            return Named(("std", abbreviation))
        reference = self._accept("S[0-9A-Z]*_")
        if not reference:
            return None
        index = 0 if reference == "S_" else int(reference[1:-1], 36) + 1
        if index >= len(self._substitutions):
            # For OpenCL, clang also counts what a pointer to private memory points to.
            self._is_plain = False
            return "?"
        return self._substitutions[index]

    def _name(self) -> CppType:
        nested = self._accept("N")
        # A member function has the qualifiers of `this` here. Its address space may come last.
        if nested and self._qualifiers() + self._qualifiers():
            self._is_plain = False
        name: CppType = Named(())
        if self._accept("St"):
            name = Named(("std",))
        elif substitution := self._substitution():
            name = substitution
        name = self._instance_of(name)
        while not (nested and self._accept("E")):
            self._accept_non_plain("L")  # This marks internal linkage.
            self._substitutions.append(Named((*_path_of(name), self._source_name())))
            name = self._instance_of(self._substitutions[-1])
            if not nested:
                break
        return name

    def _instance_of(self, template: CppType) -> CppType:
        """Apply the template arguments that come next. Return `template` if there are none."""
        if not self._accept_non_plain("I"):
            return template
        arguments: list[CppType] = []
        while not self._accept("E"):
            arguments.append(self._accept("L[^E]*E") or self._type())
        self._substitutions.append(Instance(template, tuple(arguments)))
        return self._substitutions[-1]

    def _qualifiers(self) -> str:
        """Read vendor qualifiers, such as address spaces, and then restrict, volatile and const."""
        start = self._position
        while self._accept("U"):
            self._source_name()
        self._accept("r?V?K?")
        return self._text[start : self._position]

    def _type(self) -> CppType:
        if builtin := self._accept(_BUILTIN_TYPE):
            return builtin
        if substitution := self._substitution():
            return self._instance_of(substitution)
        if parameter := self._accept_non_plain("T[0-9]*_"):
            index = 0 if parameter == "T_" else int(parameter[1:-1]) + 1
            self._substitutions.append(self._template_arguments[index])
        elif prefix := self._accept("[PRO]|Dv[0-9]+_|A[0-9]*_") or self._qualifiers():
            if not _PLAIN_PREFIX.fullmatch(prefix):
                self._is_plain = False
            self._substitutions.append(Derived(prefix, self._type()))
        else:
            return self._name()
        return self._substitutions[-1]


def _path_of(name: CppType) -> Path:
    if isinstance(name, Instance):
        return _path_of(name.template)
    if not isinstance(name, Named):
        raise ValueError(name)
    return name.path


class _Writer:
    """A mangler. `_substitutions` has the components that need not be spelled out again."""

    def __init__(self) -> None:
        self._substitutions: list[CppType] = []

    def symbol(self, symbol: Symbol) -> str:
        name = self._name(symbol.path)
        self._substitutions.pop()  # A function's own name is not a candidate for substitution.
        return f"_Z{name}{''.join(map(self._type, symbol.parameters)) or 'v'}"

    def _name(self, path: Path) -> str:
        is_nested = len(path) > (2 if path[0] == "std" else 1)
        return f"N{self._prefix(path)}E" if is_nested else self._prefix(path)

    def _prefix(self, path: Path) -> str:
        if not path:
            return ""
        if path == ("std",):
            return "St"
        if Named(path) in self._substitutions:
            return self._type(Named(path))
        text = f"{self._prefix(path[:-1])}{len(path[-1])}{path[-1]}"
        self._substitutions.append(Named(path))
        return text

    def _type(self, type_: CppType) -> str:
        if isinstance(type_, str):
            return type_
        if type_ in self._substitutions:
            index = self._substitutions.index(type_)
            return "S_" if index == 0 else f"S{_base_36(index - 1)}_"
        if not isinstance(type_, Derived):
            return self._name(_path_of(type_))
        text = type_.prefix + self._type(type_.base)
        self._substitutions.append(type_)
        return text


def _base_36(number: int) -> str:
    if number < 36:
        return _BASE_36_DIGITS[number]
    return _base_36(number // 36) + _BASE_36_DIGITS[number % 36]
