"""Find a kernel of C++ or HIP, or its argument, by the name that it has in the source."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from kernelpass.analysis import itanium


def source_names(symbols: Iterable[str]) -> dict[str, list[str]]:
    """Map each source name, with and without its namespaces, to the symbols that have it.

    As in C++, a kernel in no namespace hides those in namespaces.
    """
    qualified: dict[str, list[str]] = defaultdict(list)
    unqualified: dict[str, list[str]] = defaultdict(list)
    for symbol in symbols:
        demangled = itanium.demangle(symbol)
        if demangled and demangled.path:
            qualified["::".join(demangled.path)].append(symbol)
            unqualified[demangled.path[-1]].append(symbol)
    return {**unqualified, **qualified}


def argument_name(ir_name: str | None) -> str | None:
    """Drop the suffix that clang adds when it changes an argument's type, as for HIP's pointers."""
    return ir_name and ir_name.removesuffix(".coerce")
