"""`--emit=bc`: bitcode, which is always LLVM 22's."""

from collections.abc import Iterable

from kernelpass import llvm
from kernelpass.emit import Settings
from kernelpass.ir import Module
from kernelpass.transforms.versions.upgrade import text_for_llvm


def emit(module: Module, settings: Settings) -> Iterable[bytes]:
    return [llvm.write_bitcode(text_for_llvm(module, settings.note))]
