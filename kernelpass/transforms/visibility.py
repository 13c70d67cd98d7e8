"""Hide definitions from other modules."""

from __future__ import annotations

from collections.abc import Callable

from kernelpass import ir
from kernelpass.analysis.opencl.initializers import is_launched_for_globals

# Back ends and runtimes name these by themselves.
_NAMED_LATER = ("__stack_chk_fail", "__stack_chk_guard", "__ssp_canary_word", "__llvm_rpc_client")


def internalize(module: ir.Module, is_preserved: Callable[[ir.GlobalValue], bool]) -> int:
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


def _must_stay(value: ir.GlobalValue) -> bool:
    return (
        value.linkage in ("available_externally", "appending")
        or value.dll_storage == "dllexport"
        or (isinstance(value, ir.GlobalVariable) and value.is_externally_initialized)
        or (isinstance(value, ir.Function) and is_launched_for_globals(value))
        or value.name.startswith("llvm.")
        or value.name in _NAMED_LATER
    )


def _comdat_of(value: ir.GlobalValue) -> str:
    holder = ir.strip_casts(value.aliasee) if isinstance(value, ir.GlobalAlias) else value
    return holder.comdat if isinstance(holder, ir.GlobalValue) else ""
