"""Check that modules are for one target. LLVM's linker only warns if they are not."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import GLOBALS_KIND
from kernelpass.errors import KernelpassError

_SAME_MACHINE = {"spirv32": "spir", "spirv64": "spir64", "arm64": "aarch64", "amd64": "x86_64"}


def check_targets(modules: Sequence[ir.Module]) -> None:
    """Refuse modules that differ in architecture or layout, or have two blocks of globals."""
    first, *others = [module for module in modules if module.triple] or modules
    for other in others:
        if _machine(first) != _machine(other):
            targets = (f"{module.source.path} is for {module.triple}" for module in (first, other))
            raise KernelpassError(", and ".join(targets))
    first, *others = [module for module in modules if module.data_layout.is_known] or modules[:1]
    for other in others:
        if _layout_facts(first.data_layout) != _layout_facts(other.data_layout):
            paths = f"{first.source.path} and {other.source.path}"
            raise KernelpassError(f"{paths} differ in their target datalayout")
    with_blocks = [module.source.path for module in modules if module.metadata.named(GLOBALS_KIND)]
    if len(with_blocks) > 1:
        raise KernelpassError(
            f"{with_blocks[0]} and {with_blocks[1]} each have a block of globals;"
            " link first, and run physical-globals then"
        )


def _machine(module: ir.Module) -> str:
    name = ir.architecture(module.triple)
    if name in _SAME_MACHINE:
        return _SAME_MACHINE[name]
    return "arm" if name.startswith(("arm", "thumb")) else name


def _layout_facts(layout: ir.DataLayout) -> object:
    """Return the parts of a layout that must agree, however each version spells them.

    Some versions moved `i128`, which has a check of its own.
    """
    types = (
        ir.I16,
        ir.I32,
        ir.I64,
        ir.FLOAT,
        ir.DOUBLE,
        *(ir.PointerType(None, space) for space in range(5)),
    )
    measures = [(layout.size_of(type_), layout.align_of(type_)) for type_ in types]
    return measures, layout.is_big_endian, layout.mangling or "e"
