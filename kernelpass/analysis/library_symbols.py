"""Find the definitions that a library or a back end may use, though no IR names them.

libstdc++ calls the program's `operator new`, `strdup` calls its `malloc`, and a back end lowers
`llvm.memcpy` and `frem` to calls of its `memcpy` and `fmod`.
"""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.analysis.c_library_names import C_LIBRARY_NAMES
from kernelpass.analysis.targets import is_gpu, is_spir

# These are the global `new`, `new[]`, `delete` and `delete[]`, in Itanium's and MSVC's mangling.
_ALLOCATION_OPERATORS = ("_Znw", "_Zna", "_Zdl", "_Zda", "??2@", "??_U@", "??3@", "??_V@")
# This matches a mangled name in `std` or in a reserved namespace, such as `__gnu_cxx`.
_IN_LIBRARY_NAMESPACE = re.compile(r"_ZN?[VKRO]*S[tabsiod]|_ZN[VKRO]*\d+__")


def replaces_library_symbol(value: ir.GlobalValue) -> bool:
    """Return whether `value` defines a name that the C or C++ library has or reserves."""
    if not _has_library_name(value) or is_spir(value.module):  # SPIR has no C library.
        return False
    return not (value.is_declaration or value.is_local or value.linkage == "available_externally")


def _has_library_name(value: ir.GlobalValue) -> bool:
    name = value.name.removeprefix("\x01")  # This prefix turns off the target's name mangling.
    if name in C_LIBRARY_NAMES or name.startswith(_ALLOCATION_OPERATORS):
        return True
    if name.startswith("_Z"):
        # The library has an equivalent copy of each inline function or template that it uses.
        return bool(_IN_LIBRARY_NAMESPACE.match(name)) and not value.linkage.endswith("_odr")
    if name.startswith("__clang_"):  # Only the code that clang generates calls clang's helpers.
        return False
    if isinstance(value, ir.Function) and is_gpu(value.module):
        # A GPU's back end adds no calls, and all of its device library has reserved names.
        return False
    return name.startswith("_")
