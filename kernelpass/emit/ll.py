"""`--emit=ll`: the module's text."""

from collections.abc import Iterable

from kernelpass.emit import Settings
from kernelpass.ir import Module, encode


def emit(module: Module, settings: Settings) -> Iterable[bytes]:
    return map(encode, module.text_parts())  # may be large, so it is never held whole
