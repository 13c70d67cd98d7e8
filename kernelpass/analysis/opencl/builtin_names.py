"""Recognize the declarations that may be built-in functions of OpenCL C or of SPIR-V."""

from __future__ import annotations

from functools import lru_cache

from kernelpass import ir
from kernelpass.analysis import itanium


def builtin_symbol(function: ir.Function) -> itanium.Symbol | None:
    """Return the source name and the mangled parameter types of a possible built-in function.

    Whether the function really is a built-in also depends on its types, which the caller checks.
    """
    return _symbol(function.name) if function.is_declaration else None


def builtin_name(function: ir.Function | None) -> str:
    """Return the source name of a possible built-in function, and otherwise an empty string."""
    symbol = builtin_symbol(function) if function else None
    return symbol.path[0] if symbol else ""


@lru_cache(maxsize=1024)
def _symbol(name: str) -> itanium.Symbol | None:
    # Linking gives a suffix to the second of two declarations with one name.
    symbol = itanium.demangle(name.partition(".")[0])
    if symbol:
        return symbol if len(symbol.path) == 1 else None
    if name.startswith("__") or name == "printf":
        return itanium.Symbol((name,), ())
    return None
