"""The functions that construct and destroy a module's C++ globals."""

from __future__ import annotations

from kernelpass.ir import Function, GlobalVariable, Module, elements, function_behind

CONSTRUCTORS, DESTRUCTORS = "llvm.global_ctors", "llvm.global_dtors"


def listed_functions(module: Module, name: str) -> list[Function]:
    variable = module.get(name)
    listed = variable.initializer if isinstance(variable, GlobalVariable) else None
    entries = (elements(each) or () for each in (listed and elements(listed)) or ())
    return [
        function for entry in entries for each in entry[1:2] if (function := function_behind(each))
    ]
