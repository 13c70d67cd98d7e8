"""`--emit=bc` writes bitcode, which is always in the format of LLVM 22."""

from collections.abc import Iterable

from kernelpass import ir, llvm
from kernelpass.emit import Settings
from kernelpass.transforms.versions.convert import text_for_llvm


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    if _is_from_older_llvm(module):
        settings.note(f"the input is from an older LLVM, and the output is LLVM {ir.OWN_VERSION}")
    return [llvm.write_bitcode(text_for_llvm(module, is_round_trip=False))]


def _is_from_older_llvm(module: ir.Module) -> bool:
    if module.original_target:
        return module.original_target.version < ir.OWN_VERSION
    return module.dialect.is_older_than_ours
