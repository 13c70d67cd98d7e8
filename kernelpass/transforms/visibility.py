"""Give definitions internal linkage, as LLVM's `internalize` does."""

from __future__ import annotations

from collections.abc import Callable

from kernelpass import ir
from kernelpass.analysis.opencl.initializers import is_marked_structor

# Back ends and runtimes refer to these symbols, although the IR may not.
_RUNTIME_SYMBOLS = (
    "__stack_chk_fail",
    "__stack_chk_guard",
    "__ssp_canary_word",
    "__llvm_rpc_client",
)


def internalize(module: ir.Module, is_preserved: Callable[[ir.GlobalValue], bool]) -> int:
    """Internalize the definitions that need not stay exported, and return how many there were."""
    used = set(module.used)
    exported = [value for value in module.globals if not (value.is_local or value.is_declaration)]
    preserved = {
        value for value in exported if value in used or _must_preserve(value) or is_preserved(value)
    }
    # The linker may pick another file's copy of a comdat, so its members stay exported together.
    preserved_comdats = set(map(_comdat_of, preserved)) - {""}
    internalized = [
        value
        for value in exported
        if value not in preserved and _comdat_of(value) not in preserved_comdats
    ]
    dropped_comdats = set(map(_comdat_of, internalized)) - {""}
    for value in internalized:
        value.linkage = "internal"
    if dropped_comdats:
        for value in module.globals:
            if value.comdat in dropped_comdats:
                value.comdat = ""
    return len(internalized)


def _must_preserve(value: ir.GlobalValue) -> bool:
    return (
        value.linkage in ("available_externally", "appending")
        or value.dll_storage == "dllexport"
        or (isinstance(value, ir.GlobalVariable) and value.is_externally_initialized)
        or (isinstance(value, ir.Function) and is_marked_structor(value))
        or value.name.startswith("llvm.")
        or value.name in _RUNTIME_SYMBOLS
    )


def _comdat_of(value: ir.GlobalValue) -> str:
    """Return the comdat of a global or of an alias's aliasee, or else an empty string."""
    target = ir.strip_casts(value.aliasee) if isinstance(value, ir.GlobalAlias) else value
    return target.comdat if isinstance(target, ir.GlobalValue) else ""
