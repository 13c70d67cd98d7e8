"""Implement `link<only-needed>`: cut the other modules down to what the first one needs."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.library_symbols import replaces_library_symbol
from kernelpass.analysis.live_globals import LiveGlobals
from kernelpass.analysis.structors import structors_of
from kernelpass.transforms.extraction import erase_dead_globals
from kernelpass.transforms.linking.symbols import definitions


def keep_needed(module: ir.Module, others: Sequence[ir.Module]) -> None:
    """Take each symbol from the first module that defines it, whichever module needs it."""
    replacements = {other: list(filter(replaces_library_symbol, other.globals)) for other in others}
    providers = _choose_providers(module, others)
    live = {other: LiveGlobals(other) for other in others}
    contributors: set[ir.Module] = set()
    wanted = module.globals
    for other in others:
        wanted += live[other].reach.globals
    while wanted:
        value = wanted.pop()
        provider = None if value.is_local else providers.pop(value.name, None)
        if provider is None or provider.module is module:
            continue
        source = provider.module
        wanted += live[source].add([provider])
        if source not in contributors:
            # A linker takes these with any symbol of an archive member.
            contributors.add(source)
            wanted += live[source].add([*structors_of(source), *replacements[source]])
            wanted += live[source].add_implicit_roots()
    for other in others:
        erase_dead_globals(live[other])


def _choose_providers(module: ir.Module, others: Sequence[ir.Module]) -> dict[str, ir.GlobalValue]:
    """Map each symbol to its first definition, and make the later definitions yield to that."""
    providers = definitions(module)
    for other in others:
        aliasees = {value for alias in other.aliases for value in alias.references}
        for name, value in definitions(other).items():
            if providers.setdefault(name, value) is not value:
                _yield_to_provider(value, is_aliasee=value in aliasees)
    return providers


def _yield_to_provider(value: ir.GlobalValue, is_aliasee: bool) -> None:
    """Turn `value` into a declaration where that is valid, and otherwise weaken its linkage."""
    must_stay_defined = is_aliasee or bool(value.comdat)
    if isinstance(value, ir.Function) and not (must_stay_defined or value.has_address_taken_blocks):
        value.erase_body()
    elif isinstance(value, ir.GlobalVariable) and not must_stay_defined:
        value.initializer = None
        value.metadata.clear()
    elif value.linkage == "external":
        value.linkage = "linkonce"
