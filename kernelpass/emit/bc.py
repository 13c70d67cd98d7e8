"""`--emit=bc`: bitcode, which is always LLVM 22's."""

from collections.abc import Iterable

from kernelpass import ir, llvm
from kernelpass.emit import Settings
from kernelpass.transforms.versions.convert import text_for_llvm


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    if (
        module.original_target.version < ir.OWN_VERSION
        if module.original_target
        else module.dialect.is_older_than_ours
    ):
        settings.note(f"the input is from an older LLVM, and the output is LLVM {ir.OWN_VERSION}")
    return [llvm.write_bitcode(text_for_llvm(module, is_round_trip=False))]
