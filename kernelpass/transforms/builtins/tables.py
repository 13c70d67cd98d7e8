"""Tables of built-in functions, and the calls that their rules are given."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Generic, TypeVar

from kernelpass import ir
from kernelpass.analysis.itanium import NUMBER_TYPES, CppType, Derived
from kernelpass.transforms.builtins.prototypes import Prototype
from kernelpass.transforms.refusal import RefusalError

Writer = TypeVar("Writer")
RuleT = TypeVar("RuleT")

_SIGNED_MANGLINGS = ("a", "c", "s", "i", "l", "x")


@dataclass
class BuiltinCall(Generic[Writer]):
    """One call of a built-in function."""

    writer: Writer
    name: str
    result_type: ir.Type
    arguments: Sequence[ir.Value]
    parameter_types: Sequence[ir.Type]  # An opaque type is a target type here, in any version.
    mangled_types: Sequence[CppType]  # This is empty if the name is not mangled.
    instruction: ir.Instruction

    def constant(self, index: int) -> int | None:
        """Return the value of an argument if it is a constant integer."""
        argument = self.arguments[index]
        return argument.unsigned if isinstance(argument, ir.Literal) else None

    def required_constant(self, index: int) -> int:
        number = self.constant(index)
        if number is None:
            raise RefusalError(f"argument {index} of {self.name} must be a constant")
        return number

    def is_signed(self, index: int) -> bool:
        """Return whether the mangled name makes a parameter, its lanes or its pointee signed."""
        mangled = self._mangled_type(index)
        while isinstance(mangled, Derived):
            mangled = mangled.base
        return mangled in _SIGNED_MANGLINGS

    def pointee(self, index: int) -> ir.Type:
        """Return the number or vector that a parameter points to, by the mangled name."""
        mangled, lanes = self._mangled_type(index), 0
        while isinstance(mangled, Derived):
            if mangled.prefix.startswith("Dv"):
                lanes = int(mangled.prefix[2:-1])
            mangled = mangled.base
        if mangled not in NUMBER_TYPES:
            raise RefusalError(
                f"the name does not tell what argument {index} of {self.name} points to"
            )
        return ir.VectorType(NUMBER_TYPES[mangled], lanes) if lanes else NUMBER_TYPES[mangled]

    def wrong_types(self) -> RefusalError:
        """Return the error for types that match a prototype, but that the instruction rejects."""
        return RefusalError(f"there is no rule for {self.name} with these types")

    def _mangled_type(self, index: int) -> CppType:
        if len(self.mangled_types) != len(self.parameter_types):
            raise RefusalError(
                f"{self.name} needs a mangled name, which tells the types of its arguments"
            )
        return self.mangled_types[index]


def without_suffixes(name: str) -> str:
    """Drop the result type and the modifiers from a name such as `__spirv_UConvert_Ruint_sat`."""
    if name.startswith("__spirv_ocl_"):
        return name.partition("_R")[0]
    if name.startswith("__spirv_"):
        return "__spirv_" + name.removeprefix("__spirv_").partition("_")[0]
    return name


def expand_braces(names: str) -> list[str]:
    """Expand a list of names as a shell would: `a b{1,2}` is `a`, `b1` and `b2`."""
    expanded: list[str] = []
    for name in names.split():
        choices = [part.split(",") for part in re.split("[{}]", name)]
        expanded += map("".join, product(*choices))
    return expanded


class BuiltinTable(Generic[RuleT]):
    """The rules of some built-in functions, by name and prototype."""

    def __init__(self, *included: BuiltinTable[RuleT]) -> None:
        self.overloads: dict[str, list[tuple[Prototype, RuleT]]] = defaultdict(list)
        for table in included:
            for name, overloads in table.overloads.items():
                self.overloads[name] += overloads

    def rule(self, names: str, *prototypes: str) -> Callable[[RuleT], RuleT]:
        """Return a decorator that adds a rule for each of the names with each prototype."""
        parsed = [Prototype.parse(prototype) for prototype in prototypes]

        def add(rule: RuleT) -> RuleT:
            for name in expand_braces(names):
                self.overloads[name] += [(prototype, rule) for prototype in parsed]
            return rule

        return add

    def find(
        self, name: str, types: Sequence[ir.Type], is_variadic: bool, size_t: ir.Type
    ) -> RuleT | None:
        """Return the rule for a name with this result type, followed by these parameter types."""
        for prototype, rule in self.overloads.get(name, ()):
            if prototype.matches(types, is_variadic, size_t):
                return rule
        return None
