"""The table of built-in functions, and how their types are written in it.

A signature is the result, a colon and the parameters, a letter each:

    F I N   a float, an integer or either, or a vector of them: all three are the same type T
    s       a lane of T             i  `int` in as many lanes as T      u  an integer as wide as T
    f j     any float or integer, or a vector of them                   *  anything
    n l z   `int`, `long`, `size_t`     b  `bool`     v  `void`     p  a pointer
    m S e   an image, a sampler, an event
    P r     a pipe, a reservation       q E  a queue, one of its events

A final `.` stands for `...`.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from kernelpass.analysis.itanium import NUMBER_TYPES, CppType, Derived
from kernelpass.emit.spirv.functions import FunctionWriter
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import (
    I1,
    I8,
    I32,
    I64,
    VOID,
    FloatType,
    IntType,
    Literal,
    PointerType,
    TargetType,
    Type,
    Value,
    VectorType,
)

_SIGNED_CODES = ("a", "c", "s", "i", "l", "x")
_HANDLES = {
    "m": "Image",
    "S": "Sampler",
    "e": "Event",
    "P": "Pipe",
    "r": "ReserveId",
    "q": "Queue",
    "E": "DeviceEvent",
}


class Site(NamedTuple):
    """One call of a built-in function."""

    w: FunctionWriter
    name: str
    result: Type
    arguments: Sequence[Value]
    types: Sequence[Type]  # of the parameters, with target types for handles
    spelled: Sequence[CppType]  # the same in the mangled name

    def id(self, index: int) -> int:
        return self.w.fit(self.arguments[index], self.types[index])

    def ids(self, start: int = 0) -> list[int]:
        return [self.id(index) for index in range(start, len(self.arguments))]

    def known(self, index: int) -> int | None:
        argument = self.arguments[index]
        return argument.unsigned if isinstance(argument, Literal) else None

    def literal(self, index: int) -> int:
        if (number := self.known(index)) is None:
            raise RefusalError(f"argument {index} of {self.name} must be a constant")
        return number

    def is_signed(self, index: int) -> bool:
        """Of the numbers that a parameter is, holds or points to. LLVM's types do not tell."""
        return _innermost(self._spelled(index)) in _SIGNED_CODES

    def pointee(self, index: int) -> Type:
        """The number or vector that a parameter points to."""
        type_, lanes = self._spelled(index), 0
        while isinstance(type_, Derived):
            lanes = int(type_.prefix[2:-1]) if type_.prefix.startswith("Dv") else lanes
            type_ = type_.base
        if type_ not in NUMBER_TYPES:
            raise RefusalError(
                f"the name does not tell what argument {index} of {self.name} points to"
            )
        return VectorType(NUMBER_TYPES[type_], lanes) if lanes else NUMBER_TYPES[type_]

    def _spelled(self, index: int) -> CppType:
        if len(self.spelled) != len(self.types):
            raise RefusalError(
                f"{self.name} needs a mangled name, which tells the types of its arguments"
            )
        return self.spelled[index]


def _innermost(type_: CppType) -> CppType:
    return _innermost(type_.base) if isinstance(type_, Derived) else type_


Rule = Callable[[Site], int | None]
_TABLE: dict[str, list[tuple[str, Rule]]] = defaultdict(list)


def expanded(names: str) -> list[str]:
    """`a b{1,2}` is `a`, `b1` and `b2`."""
    found: list[str] = []
    for name in names.split():
        choices = [part.split(",") for part in re.split("[{}]", name)]
        found += map("".join, product(*choices))
    return found


def builtin(names: str, signatures: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        for name in expanded(names):
            _TABLE[name] += [(each, rule) for each in expanded(signatures)]
        return rule

    return register


def matching_rule(
    name: str, result: Type, parameters: Sequence[Type], is_variadic: bool, size: Type
) -> Rule | None:
    for signature, rule in _TABLE.get(name, ()):
        letters, types = signature.replace(":", "").rstrip("."), (result, *parameters)
        if len(letters) == len(types) and signature.endswith(".") == is_variadic:
            pairs = list(zip(letters, types, strict=True))
            generic = next((type_ for letter, type_ in pairs if letter in "FIN"), VOID)
            if all(_fits(letter, type_, generic, size) for letter, type_ in pairs):
                return rule
    return None


def _fits(letter: str, type_: Type, generic: Type, size: Type) -> bool:
    is_float, is_integer = (
        isinstance(type_.scalar, FloatType),
        isinstance(type_.scalar, IntType) and type_.scalar != I1,
    )
    if letter in "FIN":
        return (
            type_ == generic
            and {"F": is_float, "I": is_integer, "N": is_float or is_integer}[letter]
        )
    if letter in _HANDLES:
        return isinstance(type_, TargetType) and type_.name == f"spirv.{_HANDLES[letter]}"
    if letter == "u":
        return isinstance(generic.scalar, IntType | FloatType) and type_ == generic.with_scalar(
            IntType(generic.scalar.bits)
        )
    exactly = {
        "s": generic.scalar,
        "i": generic.with_scalar(I32),
        "n": I32,
        "l": I64,
        "z": size,
        "4": VectorType(I8, 4),
        "b": I1,
        "v": VOID,
    }
    if letter in exactly:
        return type_ == exactly[letter]
    return {"f": is_float, "j": is_integer, "p": isinstance(type_, PointerType), "*": True}[letter]
