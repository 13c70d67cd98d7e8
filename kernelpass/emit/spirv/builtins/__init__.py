"""OpenCL's built-in functions, and the `__spirv_*` functions that name an instruction.

A declaration is one only if its name and its types match a rule. Any other is an import.
"""

from __future__ import annotations

from collections.abc import Callable

from kernelpass.analysis import itanium
from kernelpass.emit.spirv.builtins import (
    atomics,
    conversions,
    groups,
    images,
    mathematics,
    memory,
    named_instructions,
    queues,
    work_items,
)
from kernelpass.emit.spirv.builtins.rules import Site, matching_rule
from kernelpass.emit.spirv.functions import FunctionWriter
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import VOID, Call, Function

# Importing them fills the table.
_FAMILIES = (atomics, conversions, groups, images, mathematics, memory, queues, work_items)


def rule_for(
    w: FunctionWriter, function: Function
) -> Callable[[FunctionWriter, Call], int | None] | None:
    known = w.shared.built_ins
    if function not in known:
        known[function] = _find_rule(w, function)
    return known[function]  # type: ignore[no-any-return]


def _find_rule(
    w: FunctionWriter, function: Function
) -> Callable[[FunctionWriter, Call], int | None] | None:
    # Linking gives a suffix to the second of two declarations with one name.
    symbol = itanium.demangle(function.name.partition(".")[0])
    if symbol and len(symbol.path) != 1:
        return None
    name, spelled = (symbol.path[0], symbol.parameters) if symbol else (function.name, ())
    if name.startswith("llvm.") or not (symbol or name.startswith("__") or name == "printf"):
        return None
    result, parameters = w.shared.signature(function)
    types = [each.type for each in parameters]
    is_variadic = function.function_type.variadic
    rule = matching_rule(
        name, result, types, is_variadic, w.types.size
    ) or named_instructions.rule_for(name)
    if rule is None:
        return None

    def apply(w: FunctionWriter, call: Call) -> int | None:
        if call.function_type != function.function_type:
            raise RefusalError(f"{function.reference} is called with another type than its own")
        made = rule(Site(w, name, result, call.arguments, types, spelled))
        return None if result is VOID else made

    return apply
