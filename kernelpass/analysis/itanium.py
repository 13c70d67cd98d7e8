"""Itanium C++ symbols, as far as OpenCL's built-ins, SPIR-V's and Halide's functions use them."""

from __future__ import annotations

import re
from typing import NamedTuple

from kernelpass import ir

Path = tuple[str, ...]  # ("ns", "blur")


class Derived(NamedTuple):
    """A pointer to, a vector of, or a qualified `base`. `prefix` is its spelling: `P`, `Dv4_`."""

    prefix: str
    base: CppType


class Named(NamedTuple):
    path: Path


class Instance(NamedTuple):
    """Of a template."""

    template: CppType
    arguments: tuple[CppType, ...]


CppType = str | Named | Derived | Instance  # a string is the code of a built-in type, or a literal

NUMBER_TYPES: dict[CppType, ir.Type] = {
    **dict.fromkeys("ach", ir.I8),
    **dict.fromkeys("st", ir.I16),
    **dict.fromkeys("ij", ir.I32),
    **dict.fromkeys("lmxy", ir.I64),
    **{"Dh": ir.HALF, "DF16_": ir.HALF, "f": ir.FLOAT, "d": ir.DOUBLE},
}
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_BUILTIN = "[a-jlmnostv-z]|Dh|DF16[_b]"
_PLAIN_PREFIX = re.compile("[PRO]|r?V?K?")


class Symbol(NamedTuple):
    path: Path
    parameters: tuple[CppType, ...]
    is_plain: bool = True  # a function in namespaces, of scalars and pointers to named types


def demangle(symbol: str) -> Symbol | None:
    """None if `symbol` is not mangled, or is mangled with more than is understood here."""
    try:
        return _Reader(symbol).symbol() if symbol.startswith("_Z") else None
    except (LookupError, ValueError, RecursionError):
        return None


def mangle(symbol: Symbol) -> str:
    """The spelling of a plain symbol."""
    return _Writer().symbol(symbol)


def parameter_names(symbol: str) -> list[str] | None:
    """For each parameter, its type's name (such as `ocl_sampler`) or an empty string."""
    found = demangle(symbol.partition(".")[0])
    return list(map(_name_of, found.parameters)) if found else None


def _name_of(type_: CppType) -> str:
    if not isinstance(type_, Derived):
        return type_.path[-1] if isinstance(type_, Named) else ""
    # SPIR-V's own names for OpenCL's handles are mangled as pointers.
    name = _name_of(type_.base)
    return name if type_.prefix[0] in "UrVK" or name.startswith("__spirv_") else ""


class Cursor:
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


class _Reader(Cursor):
    def symbol(self) -> Symbol:
        self._seen: list[CppType] = []
        self._template_arguments: tuple[CppType, ...] = ()
        self._is_plain = True
        self._expect("_Z")
        name = self._name()
        self._seen.pop()  # a function's own name cannot be referred back to
        if isinstance(name, Instance):
            self._template_arguments = name.arguments
            self._type()  # the result
        parameters = [self._type()]
        while self._position < len(self._text):
            parameters.append(self._type())
        return Symbol(
            _path_of(name), () if parameters == ["v"] else tuple(parameters), self._is_plain
        )

    def _unusual(self, expression: str) -> str:
        found = self._accept(expression)
        self._is_plain &= not found
        return found

    def _source_name(self) -> str:
        length = int(self._expect("[0-9]{1,4}"))
        self._position += length
        if self._position > len(self._text):
            raise ValueError(self._text)
        return self._text[self._position - length : self._position]

    def _back_reference(self) -> CppType | None:
        if abbreviated := self._unusual("S[absiod]"):
            return Named(("std", abbreviated))
        found = self._accept("S[0-9A-Z]*_")
        index = int(found[1:-1] or "-1", 36) + 1
        if found and index >= len(self._seen):
            # For OpenCL, clang also counts what a pointer to private memory points to.
            self._is_plain = False
            return "?"
        return self._seen[index] if found else None

    def _name(self) -> CppType:
        nested = self._accept("N")
        if nested:
            self._is_plain &= not self._qualifiers() + self._qualifiers()  # of `this`
        name = Named(("std",)) if self._accept("St") else self._back_reference() or Named(())
        name = self._instance_of(name)
        while not (nested and self._accept("E")):
            self._unusual("L")
            self._seen.append(Named((*_path_of(name), self._source_name())))
            name = self._instance_of(self._seen[-1])
            if not nested:
                break
        return name

    def _instance_of(self, template: CppType) -> CppType:
        if not self._unusual("I"):
            return template
        arguments: list[CppType] = []
        while not self._accept("E"):
            arguments.append(self._accept("L[^E]*E") or self._type())
        self._seen.append(Instance(template, tuple(arguments)))
        return self._seen[-1]

    def _qualifiers(self) -> str:
        start = self._position
        while self._accept("U"):
            self._source_name()
        self._accept("r?V?K?")
        return self._text[start : self._position]

    def _type(self) -> CppType:
        if builtin := self._accept(_BUILTIN):
            return builtin
        if known := self._back_reference():
            return self._instance_of(known)
        if parameter := self._unusual("T[0-9]*_"):
            self._seen.append(self._template_arguments[int(parameter[1:-1] or -1) + 1])
        elif prefix := self._accept("[PRO]|Dv[0-9]+_|A[0-9]*_") or self._qualifiers():
            self._is_plain &= bool(_PLAIN_PREFIX.fullmatch(prefix))
            self._seen.append(Derived(prefix, self._type()))
        else:
            return self._name()
        return self._seen[-1]


def _path_of(name: CppType) -> Path:
    if isinstance(name, Instance):
        return _path_of(name.template)
    if not isinstance(name, Named):
        raise ValueError(name)
    return name.path


class _Writer:
    def __init__(self) -> None:
        self._seen: list[CppType] = []

    def symbol(self, symbol: Symbol) -> str:
        name = self._name(symbol.path)
        self._seen.pop()
        return f"_Z{name}{''.join(map(self._type, symbol.parameters)) or 'v'}"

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
        if not isinstance(type_, Derived):
            return self._name(_path_of(type_))
        text = type_.prefix + self._type(type_.base)
        self._seen.append(type_)
        return text


def _base_36(number: int) -> str:
    return (_base_36(number // 36) if number >= 36 else "") + _DIGITS[number % 36]
