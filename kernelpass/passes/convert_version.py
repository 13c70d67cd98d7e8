"""`convert-version<N>`: text that LLVM N reads, and that computes the same."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.errors import KernelpassError
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.versions.convert import convert


class ConvertVersion(Pass):
    """Convert the module to another LLVM version, up or down."""

    name = "convert-version"
    version: int = parameter(default=0, metavar="N", help="14 to 23", positional=True)

    def __post_init__(self) -> None:
        if not ir.OLDEST_VERSION <= self.version <= ir.NEWEST_VERSION:
            raise KernelpassError(
                f"give an LLVM version from {ir.OLDEST_VERSION} to {ir.NEWEST_VERSION},"
                " as in convert-version<15>"
            )

    def run(self, module: ir.Module, report: Report) -> None:
        text, named = str(module), module.dialect.clang_version
        convert(module, ir.Target(self.version))
        module.original_target = None
        if named not in (None, self.version) and str(module) != text:
            _mark(module, ir.MDString(f"{ir.CONVERSION_MARK}{self.version}"))


def _mark(module: ir.Module, mark: ir.MDString) -> None:
    """Or a later run would go by the compiler's name."""
    listed = module.metadata.named("llvm.ident")
    for entry in listed.operands if listed else ():
        if isinstance(entry, ir.MDNode) and ir.CONVERSION_MARK in str(entry):
            entry.set_operands([mark])
            return
    module.metadata.append_named("llvm.ident", module.metadata.tuple([mark]))
