"""What LLVM's linker would get wrong in silence, or refuse without naming the files."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.analysis.opencl.globals_block import check_unplaced, globals_block
from kernelpass.analysis.opencl.metadata import GLOBALS_KIND
from kernelpass.errors import KernelpassError
from kernelpass.ir import (
    DOUBLE,
    FLOAT,
    I16,
    I32,
    I64,
    DataLayout,
    Function,
    GlobalValue,
    Module,
    PointerType,
    StructType,
    TargetType,
    architecture,
)

_SAME_MACHINE = {"spirv32": "spir", "spirv64": "spir64", "arm64": "aarch64", "amd64": "x86_64"}


def definitions(module: Module) -> dict[str, GlobalValue]:
    """What other modules can link to."""
    return {
        each.name: each
        for each in module.globals
        if not (
            each.is_declaration
            or each.is_local
            or each.linkage in ("appending", "available_externally")
        )
    }


def check_targets(modules: Sequence[Module]) -> None:
    first, *others = [each for each in modules if each.triple] or modules
    for other in others:
        if _machine(first) != _machine(other):
            targets = (f"{each.source.path} is for {each.triple}" for each in (first, other))
            raise KernelpassError(", and ".join(targets))
    first, *others = [each for each in modules if each.data_layout.is_known] or modules[:1]
    for other in others:
        if _layout_facts(first.data_layout) != _layout_facts(other.data_layout):
            paths = f"{first.source.path} and {other.source.path}"
            raise KernelpassError(f"{paths} differ in their target datalayout")
    with_blocks = [each.source.path for each in modules if each.metadata.named(GLOBALS_KIND)]
    if len(with_blocks) > 1:
        raise KernelpassError(
            f"{with_blocks[0]} and {with_blocks[1]} each have a block of globals;"
            " link first, and run physical-globals then"
        )


def _machine(module: Module) -> str:
    name = architecture(module.triple)
    return _SAME_MACHINE.get(name) or ("arm" if name.startswith(("arm", "thumb")) else name)


def _layout_facts(layout: DataLayout) -> object:
    """Versions spell one layout differently, and some moved `i128`, which has its own check."""
    types = (I16, I32, I64, FLOAT, DOUBLE, *(PointerType(None, space) for space in range(5)))
    measures = [(layout.size_of(each), layout.align_of(each)) for each in types]
    return measures, layout.is_big_endian, layout.mangling or "e"


def check_symbols(modules: Sequence[Module]) -> None:
    for module in modules:
        if block := globals_block(module):
            check_unplaced(
                block,
                (
                    each
                    for other in modules
                    if other is not module
                    for each in other.global_variables
                ),
            )
    strong: dict[str, GlobalValue] = {}
    for name, value in (pair for each in modules for pair in definitions(each).items()):
        first = strong.setdefault(name, value) if value.linkage == "external" else value
        if first is not value and not (first.comdat and first.comdat == value.comdat):
            raise value.error(
                f"{value.reference} is defined both {_where(first)} and {_where(value)}"
            )
    for declared in (each for module in modules for each in module.functions):
        defined = strong.get(declared.name)
        if (
            declared.is_declaration
            and isinstance(defined, Function)
            and _disagree(declared, defined)
        ):
            raise declared.error(
                f"{declared.reference} is declared as {declared.function_type} {_where(declared)},"
                f" and defined as {defined.function_type} {_where(defined)}"
            )


def _where(value: GlobalValue) -> str:
    return f"in {value.module.source.path}"


def _disagree(declared: Function, defined: Function) -> bool:
    """LLVM would link them, and calls be undefined. In C they may differ rightly; in OpenCL not."""
    if not declared.calling_convention.startswith("spir_") or not declared.is_used:
        return False
    return _outline(declared) != _outline(defined)


def _outline(function: Function) -> list[str]:
    """Its type, without what versions spell differently and what files name differently."""
    kinds = {PointerType: "pointer", TargetType: "pointer", StructType: "struct"}
    return [
        next((word for kind, word in kinds.items() if isinstance(each, kind)), str(each))
        for each in (function.return_type, *function.function_type.parameters)
    ]
