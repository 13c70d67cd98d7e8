"""`--emit=bc`: bitcode, which is always LLVM 22's."""

from collections.abc import Iterable

from kernelpass import llvm
from kernelpass.emit import Settings
from kernelpass.ir import OWN_VERSION, Module
from kernelpass.transforms.versions.convert import text_for_llvm


def emit(module: Module, settings: Settings) -> Iterable[bytes]:
    if module.home.version < OWN_VERSION if module.home else module.dialect.is_older_than_ours:
        settings.note(f"the input is from an older LLVM, and the output is LLVM {OWN_VERSION}")
    return [llvm.write_bitcode(text_for_llvm(module))]
