"""`extract<NAME;NAME>`: these and what they reach stay, and all else goes."""

from __future__ import annotations

from kernelpass.analysis.opencl.metadata import is_kernel_of_any_target
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.ir import Function, GlobalValue, MDNode, MDString, Module
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.extraction import keep_only, run_by_loader

_KEPT_BY_LINKERS = {"linkonce": "weak", "linkonce_odr": "weak_odr"}


class Extract(Pass):
    """Keep these globals and what they reach, and erase all else."""

    name = "extract"
    names: tuple[str, ...] = parameter(
        default=(),
        metavar="NAME",
        help="a function or variable; by default all kernels",
        positional=True,
    )

    def run(self, module: Module, report: Report) -> None:
        roots = [_find(module, name) for name in self.names] or _kernels(module)
        for root in roots if self.names else ():
            _export(root)
        roots += run_by_loader(module) if "main" in self.names else ()
        report.count("globals erased", keep_only(module, roots))


def _find(module: Module, name: str) -> GlobalValue:
    if (found := module.get(name)) is None:
        defined = (each.name for each in module.globals if not each.is_declaration)
        raise KernelpassError(f"there is no global '{name}'{suggestion(name, defined)}")
    if found.is_declaration:
        raise found.error(f"{found.reference} is only declared")
    return found


def _kernels(module: Module) -> list[GlobalValue]:
    kernels = list(filter(is_kernel_of_any_target, module.functions))
    annotations = module.metadata.named("nvvm.annotations")  # CUDA's, up to clang 19
    for entry in annotations.operands if annotations else ():
        match entry.operands if isinstance(entry, MDNode) else ():
            case (Function() as function, *properties) if MDString("kernel") in properties:
                kernels.append(function)
    defined: list[GlobalValue] = [each for each in kernels if not each.is_declaration]
    if not defined:
        raise KernelpassError(
            "the module defines no kernel; name what to keep, as in extract<main>"
        )
    return defined


def _export(root: GlobalValue) -> None:
    """Or the next compiler would drop what was asked for."""
    if root.is_local:
        root.linkage, root.visibility = "external", "hidden"
    elif root.linkage in _KEPT_BY_LINKERS:
        root.linkage = _KEPT_BY_LINKERS[root.linkage]
