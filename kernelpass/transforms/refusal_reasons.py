"""Say in the words of the source language why SPIR-V cannot have a construct, for both writers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from kernelpass import ir
from kernelpass.analysis import itanium
from kernelpass.analysis.cycles import spell_path
from kernelpass.transforms.refusal import RefusalError

INDIRECT_CALL = (
    "a kernel cannot call a virtual function or a function pointer,"
    " since SPIR-V has no calls through pointers"
)
INLINE_ASSEMBLY = "a kernel cannot have an asm statement, since SPIR-V has no inline assembly"
MODULE_ASSEMBLY = "the source has an asm declaration at file scope, and SPIR-V has no assembly code"


def address_taken(function: ir.GlobalValue) -> str:
    return (
        f"the address of {function.reference} is taken, and a kernel cannot have a function pointer"
    )


def function_in_initializer(variable: ir.GlobalVariable) -> str:
    """Return the reason to refuse a vtable or another table of functions, or an empty string."""
    functions = [value for value in variable.references if ir.function_behind(value)]
    if not functions:
        return ""
    if not variable.name.startswith(("_ZTV", "_ZTC")):
        return address_taken(functions[0])
    # The name of a class has the mangling of a function's name, without the parameters.
    symbol = itanium.demangle(f"_Z{variable.name.removeprefix('_ZTV')}v")
    subject = f"the class '{'::'.join(symbol.path)}'" if symbol else "a class"
    return f"{subject} has virtual functions, which a kernel cannot call"


def refuse_recursion(callees: Mapping[ir.Function, Iterable[ir.Function]]) -> None:
    """Raise a `RefusalError` that shows a cycle of calls, if there is one."""
    try:
        TopologicalSorter(callees).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        path = spell_path(map(_source_name, cycle))
        message = f"OpenCL allows no recursion, and this function calls itself: {path}"
        raise RefusalError(message, cycle[0]) from None


def _source_name(function: ir.Function) -> str:
    name = re.sub(r"(\.internal|\.inner)+$", "", function.name)
    symbol = itanium.demangle(name)
    return "::".join(symbol.path) if symbol else name
