"""The signatures of intrinsics, as the generated lists spell them.

A signature has three parts: `T0, lanes(T0 i1) | T0, immarg i32 | i vi`. The first has the result,
or the fields of a result that is a struct. The second has the parameters. The third has the
classes of types that each overloaded type may have; `class_of` defines them. Each type is one of:

    i32, ptr, ...     that type
    T0, T1, ...       an overloaded type
    element(T0)       the type of its lanes
    lanes(T0 i1)      a type with as many lanes as it has
    integers(T0)      the integers of its size
    extend(T0)        lanes of twice the bits
    truncate(T0)      lanes of half the bits
    subdivide(T0 4)   four times the lanes, with a quarter of the bits
    fraction(T0 3)    a third of the lanes
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from kernelpass import ir
from kernelpass.transforms.versions import lists

_OVERLOADED = re.compile(r"T(\d)")
_DERIVED = re.compile(r"(\w+)\(T(\d) ?(.*)\)")
_MANGLED_TYPES = re.compile(r"\.(?:(?:nx)?v\d|[abfip]\d|bf16|ppcf128|x86|sl?_|f_|t\w+\.).*")
_FLOATS_BY_BITS = {16: ir.HALF, 32: ir.FLOAT, 64: ir.DOUBLE}


class Signature(NamedTuple):
    results: tuple[str, ...]
    parameters: tuple[str, ...]  # The last one may be `...`.
    immediates: tuple[int, ...]  # These parameters take only constants.
    classes: tuple[tuple[str, ...], ...]

    @classmethod
    def parse(cls, text: str) -> Signature:
        results, parameters, classes = (
            part.strip().split(", ") if part.strip() else [] for part in text.split("|")
        )
        return cls(
            tuple(results),
            tuple(term.removeprefix("immarg ") for term in parameters),
            tuple(index for index, term in enumerate(parameters) if term.startswith("immarg ")),
            tuple(tuple(names.split()) for names in classes),
        )

    def __str__(self) -> str:
        parameters = [
            f"immarg {term}" if index in self.immediates else term
            for index, term in enumerate(self.parameters)
        ]
        parts = (self.results, parameters, map(" ".join, self.classes))
        return " | ".join(map(", ".join, parts)).rstrip()

    def overloads_of(self, type_: ir.FunctionType) -> list[ir.Type] | None:
        """Find the overloaded types that give `type_`. The result is None if there are none."""
        results: Sequence[ir.Type] = [type_.result]
        if len(self.results) > 1 and isinstance(type_.result, ir.StructType):
            results = type_.result.fields
        types = [*results, *type_.parameters, *([ir.Type("...")] if type_.variadic else [])]
        terms = [*self.results, *self.parameters]
        if len(results) != len(self.results) or len(types) != len(terms):
            return None
        overloads = [types[terms.index(f"T{index}")] for index in range(len(self.classes))]
        for overload, classes in zip(overloads, self.classes, strict=True):
            if class_of(overload) not in classes:
                return None
        opaque_overloads = list(map(without_pointee, overloads))
        for term, actual in zip(terms, types, strict=True):
            if instantiate(term, opaque_overloads) != without_pointee(actual):
                return None
        return overloads


def class_of(type_: ir.Type) -> str:
    """Classify a type as `i` (integer), `f` (float), `p` (pointer) or `other`.

    Fixed vectors have the prefix `v`, and scalable vectors `s`.
    """
    scalar = type_.scalar
    if isinstance(scalar, ir.IntType):
        letter = "i"
    elif isinstance(scalar, ir.FloatType):
        letter = "f"
    elif isinstance(scalar, ir.PointerType):
        letter = "p"
    else:
        return "other"
    if isinstance(type_, ir.VectorType):
        return f"s{letter}" if type_.scalable else f"v{letter}"
    return letter


def without_pointee(type_: ir.Type) -> ir.Type:
    if isinstance(type_.scalar, ir.PointerType):
        return type_.with_scalar(ir.PointerType(None, type_.scalar.address_space))
    return type_


def instantiate(term: str, overloads: Sequence[ir.Type]) -> ir.Type | None:
    """Return the type that `term` stands for, or None if it has none for these overloads.

    A type that the term spells out is not parsed, so it serves only to compare and to print.
    """
    if overloaded := _OVERLOADED.fullmatch(term):
        return overloads[int(overloaded[1])]
    derived = _DERIVED.fullmatch(term)
    if not derived:
        return ir.Type(term)
    operation = derived[1]
    model = overloads[int(derived[2])]
    argument = derived[3]
    match operation:
        case "element":
            return model.scalar
        case "lanes":
            element = instantiate(argument, overloads)
            return model.with_scalar(element) if element else None
        case "integers" if isinstance(model.scalar, ir.IntType | ir.FloatType):
            return model.with_scalar(ir.IntType(model.scalar.bits))
        case "extend":
            return _scaled(model, lanes=1, bits=2)
        case "truncate":
            return _scaled(model, lanes=1, bits=1 / 2)
        case "subdivide":
            return _scaled(model, lanes=int(argument), bits=1 / int(argument))
        case "fraction" if isinstance(model, ir.VectorType):
            return ir.VectorType(model.element, model.count // int(argument), model.scalable)
    return None


def _scaled(model: ir.Type, lanes: int, bits: float) -> ir.Type | None:
    scalar = model.scalar
    if not isinstance(scalar, ir.IntType | ir.FloatType):
        return None
    width = max(1, int(scalar.bits * bits))
    element = ir.IntType(width) if isinstance(scalar, ir.IntType) else _FLOATS_BY_BITS.get(width)
    if element and isinstance(model, ir.VectorType):
        return ir.VectorType(element, model.count * lanes, model.scalable)
    return element


class Match(NamedTuple):
    """A listed intrinsic that a declaration is an instance of."""

    name: str  # The name has no suffix for the overloaded types.
    versions: frozenset[int]
    signature: Signature
    overloads: list[ir.Type]


def matches(name: str, type_: ir.FunctionType) -> list[Match]:
    """Find the intrinsics of any version that a declaration matches, ignoring type suffixes."""
    back_end = name.split(".")[1]
    groups_by_name = _listed_intrinsics(back_end if back_end in lists.back_ends() else "generic")
    results = []
    base = name
    is_longest = True
    while base:
        if base in groups_by_name and (base == name or _MANGLED_TYPES.fullmatch(name, len(base))):
            for group in groups_by_name[base]:
                signature = Signature.parse(group.detail)
                overloads = signature.overloads_of(type_)
                # A shorter name with no overloads is another intrinsic than the listed longer one.
                if overloads is not None and (overloads or is_longest):
                    results.append(Match(base, group.versions, signature, overloads))
            is_longest = False
        base = base.rpartition(".")[0]
    return results


def match_in(version: int, name: str, type_: ir.FunctionType) -> Match | None:
    """Find the intrinsic that `version` takes a declaration for.

    A version may also upgrade an older signature, which never has more overloads than its own.
    """
    read = [match for match in matches(name, type_) if version in match.versions]
    return max(read, key=lambda match: (len(match.name), len(match.overloads)), default=None)


@cache
def _listed_intrinsics(back_end: str) -> dict[str, list[lists.Group]]:
    prefix = "llvm." if back_end == "generic" else f"llvm.{back_end}."
    groups_by_name = defaultdict(list)
    for group in lists.groups(f"intrinsics/{back_end}"):
        for name in group.names:
            groups_by_name[prefix + name].append(group)
    return dict(groups_by_name)
