"""Read and edit LLVM's intrinsic global arrays, such as `llvm.used` and `llvm.global_ctors`.

These arrays have appending linkage, and are called special lists here.
"""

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

CONSTRUCTORS = "llvm.global_ctors"
DESTRUCTORS = "llvm.global_dtors"
USED = "llvm.used"
COMPILER_USED = "llvm.compiler.used"
LAST_PRIORITY = 65535


class Structor(NamedTuple):
    """An entry of `llvm.global_ctors` or `llvm.global_dtors`.

    `function` is the constructor or destructor, and `priority` orders it among the others.
    If `data` is not None, the function runs only if the linker keeps that global.
    """

    function: Function
    priority: int = LAST_PRIORITY
    data: GlobalValue | None = None

    @staticmethod
    def of(entry: Value) -> Structor | None:
        """Decode an element of one of those arrays. Return None if it names no function."""
        match elements(entry):
            case (priority, pointer, *rest) if function := function_behind(pointer):
                data = first_global_in(rest[0]) if rest else None
                return Structor(function, integer_value(priority) or 0, data)
        return None


def is_special_list(variable: GlobalValue) -> bool:
    return variable.name.startswith("llvm.") and variable.linkage == "appending"


def entries_of(module: Module, name: str) -> Sequence[Value]:
    """Return the elements of the special list `name`, or nothing if the module lacks it."""
    variable = module.get(name)
    if not isinstance(variable, GlobalVariable) or variable.initializer is None:
        return ()
    return elements(variable.initializer) or ()


def first_global_in(entry: Value) -> GlobalValue | None:
    """Return the first global in `entry`, looking through casts and aggregates."""
    stripped = strip_casts(entry)
    if isinstance(stripped, GlobalValue):
        return stripped
    for element in elements(entry) or ():
        if value := first_global_in(element):
            return value
    return None


def set_entries(module: Module, name: str, entries: Sequence[Value]) -> None:
    """Replace the elements of a special list, creating or erasing its variable as needed."""
    variable = module.get(name)
    if not entries:
        if variable is not None:
            module.erase([variable])
    elif tuple(entries) != tuple(entries_of(module, name)):
        initializer = aggregate(ArrayType(entries[0].type, len(entries)), entries)
        if isinstance(variable, GlobalVariable):
            variable.initializer = initializer
        else:
            variable = module.add_global_variable(name, initializer, linkage="appending")
            variable.section = "llvm.metadata" if name in (USED, COMPILER_USED) else ""


def structors(module: Module, name: str) -> tuple[Structor, ...]:
    decoded = map(Structor.of, entries_of(module, name))
    return tuple(structor for structor in decoded if structor is not None)


def add_structor(module: Module, name: str, function: Function, priority: int) -> None:
    if not isinstance(function, Function) or function.function_type != FunctionType(VOID, []):
        raise EditError(f"expected a function with no arguments and no result, not {function!r}")
    entries = entries_of(module, name)
    type_ = entries[0].type if entries else StructType([I32, function.type, module.pointer_type()])
    assert isinstance(type_, StructType)
    _, pointer_type, *data_types = type_.fields
    fields = [constant(I32, priority), pointer_cast(function, pointer_type), *map(zero, data_types)]
    set_entries(module, name, [*entries, aggregate(type_, fields)])


def used_globals(module: Module, name: str) -> tuple[GlobalValue, ...]:
    values = map(first_global_in, entries_of(module, name))
    return tuple(value for value in values if value is not None)


def add_used(module: Module, name: str, value: GlobalValue) -> None:
    if not isinstance(value, GlobalValue) or not value.name:
        raise EditError(f"expected a global with a name, not {value!r}")
    if value not in used_globals(module, name):
        entries = entries_of(module, name)
        type_ = entries[0].type if entries else module.pointer_type()
        set_entries(module, name, [*entries, pointer_cast(value, type_)])


def unlist(module: Module, values: Iterable[GlobalValue]) -> None:
    """Remove the entries for these globals from all special lists."""
    removed = set(values)
    for variable in filter(is_special_list, module.global_variables):
        entries = entries_of(module, variable.name)
        kept = [entry for entry in entries if first_global_in(entry) not in removed]
        if len(kept) < len(entries):
            set_entries(module, variable.name, kept)
