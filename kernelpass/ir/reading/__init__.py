"""The parser. Nodes call the module's `Reader` when something looks into them."""

from kernelpass.ir.reading.reader import Reader

__all__ = ["Reader"]
