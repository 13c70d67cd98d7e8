"""The arrays by which a module tells the linker something: `llvm.used`, `llvm.global_ctors`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kernelpass.errors import EditError
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.variables import GlobalVariable, function_behind
from kernelpass.ir.constants.composites import (
    aggregate,
    elements,
    integer_value,
    pointer_cast,
    strip_casts,
)
from kernelpass.ir.constants.literals import zero
from kernelpass.ir.constants.numbers import constant
from kernelpass.ir.types import I32, VOID, ArrayType, FunctionType, StructType
from kernelpass.ir.values import Value

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module

CONSTRUCTORS, DESTRUCTORS = "llvm.global_ctors", "llvm.global_dtors"
USED, COMPILER_USED = "llvm.used", "llvm.compiler.used"
LAST_PRIORITY = 65535


class Structor(NamedTuple):
    """A constructor or destructor. It runs only if the linker keeps `data`, where that is given."""

    function: Function
    priority: int = LAST_PRIORITY
    data: GlobalValue | None = None

    @staticmethod
    def of(entry: Value) -> Structor | None:
        match elements(entry):
            case (priority, pointer, *rest) if function := function_behind(pointer):
                data = subject_of(rest[0]) if rest else None
                return Structor(function, integer_value(priority) or 0, data)
        return None


def is_special_list(variable: GlobalValue) -> bool:
    return variable.name.startswith("llvm.") and variable.linkage == "appending"


def entries_of(module: Module, name: str) -> Sequence[Value]:
    variable = module.get(name)
    listed = variable.initializer if isinstance(variable, GlobalVariable) else None
    return (listed and elements(listed)) or ()


def subject_of(entry: Value) -> GlobalValue | None:
    """The first global that an entry names."""
    if isinstance(found := strip_casts(entry), GlobalValue):
        return found
    return next(filter(None, map(subject_of, elements(entry) or ())), None)


def set_entries(module: Module, name: str, entries: Sequence[Value]) -> None:
    """A list with no entries goes."""
    variable = module.get(name)
    if not entries:
        module.erase(filter(None, [variable]))
    elif tuple(entries) != tuple(entries_of(module, name)):
        listed = aggregate(ArrayType(entries[0].type, len(entries)), entries)
        if isinstance(variable, GlobalVariable):
            variable.initializer = listed
        else:
            variable = module.add_global_variable(name, listed, linkage="appending")
            variable.section = "llvm.metadata" if name in (USED, COMPILER_USED) else ""


def structors(module: Module, name: str) -> tuple[Structor, ...]:
    return tuple(filter(None, map(Structor.of, entries_of(module, name))))


def add_structor(module: Module, name: str, function: Function, priority: int) -> None:
    if not isinstance(function, Function) or function.function_type != FunctionType(VOID, []):
        raise EditError(f"expected a function with no arguments and no result, not {function!r}")
    entries = entries_of(module, name)
    type_ = entries[0].type if entries else StructType([I32, function.type, module.pointer_type()])
    assert isinstance(type_, StructType)
    _, pointer, *rest = type_.fields
    fields = [constant(I32, priority), pointer_cast(function, pointer), *map(zero, rest)]
    set_entries(module, name, [*entries, aggregate(type_, fields)])


def used_globals(module: Module, name: str) -> tuple[GlobalValue, ...]:
    return tuple(filter(None, map(subject_of, entries_of(module, name))))


def add_used(module: Module, name: str, value: GlobalValue) -> None:
    if not isinstance(value, GlobalValue) or not value.name:
        raise EditError(f"expected a global with a name, not {value!r}")
    if value not in used_globals(module, name):
        entries = entries_of(module, name)
        type_ = entries[0].type if entries else module.pointer_type()
        set_entries(module, name, [*entries, pointer_cast(value, type_)])


def unlist(module: Module, values: Iterable[GlobalValue]) -> None:
    """Take the entries for these globals out of all special lists."""
    gone = set(values)
    for variable in filter(is_special_list, module.global_variables):
        entries = entries_of(module, variable.name)
        kept = [each for each in entries if subject_of(each) not in gone]
        if len(kept) < len(entries):
            set_entries(module, variable.name, kept)
