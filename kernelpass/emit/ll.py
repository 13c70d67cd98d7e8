"""`--emit=ll`: the module's text."""

from collections.abc import Iterable

from kernelpass import ir
from kernelpass.emit import Settings


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    return map(ir.encode, module.text_parts())  # may be large, so it is never held whole
