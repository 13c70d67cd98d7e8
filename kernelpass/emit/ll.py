"""`--emit=ll`: the module's text."""

from kernelpass.emit import Settings
from kernelpass.ir import Module, encode


def emit(module: Module, settings: Settings) -> bytes:
    return encode(str(module))
