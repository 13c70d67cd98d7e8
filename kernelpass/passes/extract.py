"""`extract<NAME;NAME>`: keep the named globals and all that they reach, and erase the rest."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.live_globals import LiveGlobals
from kernelpass.analysis.opencl.metadata import is_kernel_of_any_target
from kernelpass.analysis.structors import structors_of
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.extraction import erase_dead_globals

# An unused `linkonce` definition may be discarded, but its `weak` counterpart may not.
_WEAK_LINKAGES = {"linkonce": "weak", "linkonce_odr": "weak_odr"}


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
        requested = [_find_definition(module, name) for name in self.names]
        for value in requested:
            _export(value)
        live = LiveGlobals(module)
        live.add(requested or _defined_kernels(module))
        live.add_implicit_roots()
        if "main" in self.names:
            live.add(structors_of(module))
        report.count("globals erased", erase_dead_globals(live))


def _find_definition(module: ir.Module, name: str) -> ir.GlobalValue:
    value = module.get(name)
    if value is None:
        names = (other.name for other in module.globals if not other.is_declaration)
        raise KernelpassError(f"there is no global '{name}'{suggestion(name, names)}")
    if value.is_declaration:
        raise value.error(f"{value.reference} is only declared")
    return value


def _defined_kernels(module: ir.Module) -> list[ir.GlobalValue]:
    """Return the kernels that the module defines, or raise an error if there are none."""
    kernels = [*filter(is_kernel_of_any_target, module.functions), *_annotated_kernels(module)]
    defined: list[ir.GlobalValue] = [kernel for kernel in kernels if not kernel.is_declaration]
    if not defined:
        raise KernelpassError(
            "the module defines no kernel; name what to keep, as in extract<main>"
        )
    return defined


def _annotated_kernels(module: ir.Module) -> list[ir.Function]:
    """Return the kernels in `!nvvm.annotations`. Up to clang 19, CUDA marks them only there."""
    kernels = []
    for part in module.metadata.named_parts().get("nvvm.annotations", ()):
        for entry in part.operands:
            if isinstance(entry, ir.MDNode) and entry.operands:
                function, *properties = entry.operands
                if isinstance(function, ir.Function) and ir.MDString("kernel") in properties:
                    kernels.append(function)
    return kernels


def _export(root: ir.GlobalValue) -> None:
    """Give a requested symbol a linkage that dead code elimination keeps."""
    if root.is_local:
        root.linkage = "external"
        root.visibility = "hidden"
    elif root.linkage in _WEAK_LINKAGES:
        root.linkage = _WEAK_LINKAGES[root.linkage]
