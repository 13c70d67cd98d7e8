"""`convert-version<N>`: rewrite the module so that LLVM N reads it, with the same meaning."""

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
        old_text = str(module)
        clang_version = module.dialect.clang_version
        convert(module, ir.Target(self.version))
        module.original_target = None
        if clang_version not in (None, self.version) and str(module) != old_text:
            _record_version(module, self.version)


def _record_version(module: ir.Module, version: int) -> None:
    """Add the new version to `!llvm.ident`, or update the entry of an earlier conversion.

    Without this entry, a later run would take the module's version from clang's entry.
    """
    mark = ir.MDString(f"{ir.CONVERSION_MARK}{version}")
    if idents := module.metadata.named("llvm.ident"):
        for entry in idents.operands:
            if isinstance(entry, ir.MDNode) and ir.CONVERSION_MARK in str(entry):
                entry.set_operands([mark])
                return
    module.metadata.append_named("llvm.ident", module.metadata.tuple([mark]))
