"""`inline-entry-points`: inline all that a kernel calls, directly or not, even if `noinline`."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.calls import definitions_reachable_from
from kernelpass.analysis.opencl.metadata import is_kernel_of_any_target
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.inlining.driver import MAX_GROWTH_HELP, run_inliner
from kernelpass.transforms.inlining.plan import Request


class InlineEntryPoints(Pass):
    """Flatten everything that the kernels call into them."""

    name = "inline-entry-points"
    max_growth: int | None = parameter(default=None, metavar="N", help=MAX_GROWTH_HELP)

    def run(self, module: ir.Module, report: Report) -> None:
        annotated = _annotated_kernels(module)
        kernels = {
            function: None
            for function in module.functions
            if (is_kernel_of_any_target(function) or function in annotated)
            and not function.is_declaration
        }
        if kernels:
            request = Request(
                definitions_reachable_from(kernels),
                callers=kernels,
                is_forced=True,
                may_delete=lambda function: function.is_local and function not in kernels,
                max_growth=self.max_growth,
            )
            run_inliner(module, request, report)


def _annotated_kernels(module: ir.Module) -> set[ir.Value]:
    """Return the kernels that older CUDA marks only with `!{ptr @k, !"kernel", i32 1}`."""
    annotations = module.metadata.named("nvvm.annotations")
    if annotations is None:
        return set()
    kernels = set()
    for entry in annotations.operands:
        if isinstance(entry, ir.MDNode):
            operands = entry.operands
            for key, value in zip(operands[1::2], operands[2::2], strict=False):
                if key == ir.MDString("kernel") and ir.integer_value(value):
                    kernels.add(ir.strip_casts(operands[0]))
    return kernels
