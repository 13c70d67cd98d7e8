"""`--emit=ll` writes the module's text."""

from collections.abc import Iterable

from kernelpass import ir
from kernelpass.emit import Settings


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    # The text may be large, so it is encoded one part at a time.
    return map(ir.encode, module.text_parts())
