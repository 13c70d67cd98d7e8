"""`extract<NAME;NAME>`: these and what they reach stay, and all else goes."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.live_globals import LiveGlobals
from kernelpass.analysis.opencl.metadata import is_kernel_of_any_target
from kernelpass.analysis.structors import structors_of
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.extraction import erase_dead_globals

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

    def run(self, module: ir.Module, report: Report) -> None:
        named = [_find(module, name) for name in self.names]
        for value in named:
            _export(value)
        live = LiveGlobals(module)
        live.add(named or _kernels(module))
        live.add_implicit_roots()
        if "main" in self.names:
            live.add(structors_of(module))
        report.count("globals erased", erase_dead_globals(live))


def _find(module: ir.Module, name: str) -> ir.GlobalValue:
    if (found := module.get(name)) is None:
        defined = (each.name for each in module.globals if not each.is_declaration)
        raise KernelpassError(f"there is no global '{name}'{suggestion(name, defined)}")
    if found.is_declaration:
        raise found.error(f"{found.reference} is only declared")
    return found


def _kernels(module: ir.Module) -> list[ir.GlobalValue]:
    kernels = list(filter(is_kernel_of_any_target, module.functions))
    # Up to clang 19, CUDA's kernels are marked only by this list.
    for part in module.metadata.named_parts().get("nvvm.annotations", ()):
        for entry in part.operands:
            match entry.operands if isinstance(entry, ir.MDNode) else ():
                case (ir.Function() as function, *properties) if (
                    ir.MDString("kernel") in properties
                ):
                    kernels.append(function)
    defined: list[ir.GlobalValue] = [each for each in kernels if not each.is_declaration]
    if not defined:
        raise KernelpassError(
            "the module defines no kernel; name what to keep, as in extract<main>"
        )
    return defined


def _export(root: ir.GlobalValue) -> None:
    """Give a requested symbol a linkage that dead code elimination keeps."""
    if root.is_local:
        root.linkage, root.visibility = "external", "hidden"
    elif root.linkage in _KEPT_BY_LINKERS:
        root.linkage = _KEPT_BY_LINKERS[root.linkage]
