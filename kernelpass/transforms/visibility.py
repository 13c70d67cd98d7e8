"""Hide definitions from other modules."""

from __future__ import annotations

from collections.abc import Callable

from kernelpass.analysis.opencl.initializers import is_launched_for_globals
from kernelpass.ir import Function, GlobalAlias, GlobalValue, GlobalVariable, Module, strip_casts

# Back ends and runtimes name these by themselves.
_NAMED_LATER = ("__stack_chk_fail", "__stack_chk_guard", "__ssp_canary_word", "__llvm_rpc_client")


def internalize(module: Module, is_preserved: Callable[[GlobalValue], bool]) -> int:
    """Returns how many became internal."""
    used = set(module.used)
    exported = [each for each in module.globals if not (each.is_local or each.is_declaration)]
    staying = {each for each in exported if each in used or _must_stay(each) or is_preserved(each)}
    # The linker may take another file's comdat, which must then have all of the members.
    shared = set(map(_comdat_of, staying)) - {""}
    hidden = [each for each in exported if each not in staying and _comdat_of(each) not in shared]
    dissolved = set(map(_comdat_of, hidden)) - {""}
    for each in hidden:
        each.linkage = "internal"
    for each in module.globals if dissolved else ():
        if each.comdat in dissolved:
            each.comdat = ""
    return len(hidden)


def _must_stay(value: GlobalValue) -> bool:
    return (
        value.linkage in ("available_externally", "appending")
        or value.dll_storage == "dllexport"
        or (isinstance(value, GlobalVariable) and value.is_externally_initialized)
        or (isinstance(value, Function) and is_launched_for_globals(value))
        or value.name.startswith("llvm.")
        or value.name in _NAMED_LATER
    )


def _comdat_of(value: GlobalValue) -> str:
    holder = strip_casts(value.aliasee) if isinstance(value, GlobalAlias) else value
    return holder.comdat if isinstance(holder, GlobalValue) else ""
