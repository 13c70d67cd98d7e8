"""`always-inline`: inline where the callee or the call is `alwaysinline`, as LLVM's pass does."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.inlining.driver import MAX_GROWTH_HELP, run_inliner
from kernelpass.transforms.inlining.plan import Request, is_local_helper

# With these linkages, every module that uses a function has its own definition of it.
_DISCARDABLE_LINKAGES = ("linkonce", "linkonce_odr", "available_externally")


class AlwaysInline(Pass):
    """Inline the calls that are alwaysinline, or whose callee is."""

    name = "always-inline"
    max_growth: int | None = parameter(default=None, metavar="N", help=MAX_GROWTH_HELP)

    def run(self, module: ir.Module, report: Report) -> None:
        functions = module.functions
        marked = [function for function in functions if "alwaysinline" in function.attributes]
        targets = (call.target for call in ir.calls_with_attribute(module, "alwaysinline"))
        callees = [callee for callee in (*marked, *targets) if callee and not callee.is_declaration]
        if callees:
            request = Request(
                callees,
                _must_inline,
                is_forced=True,
                is_always_inline=True,
                may_delete=_may_delete,
                max_growth=self.max_growth,
            )
            run_inliner(module, request, report, also_delete=marked)


def _must_inline(call: ir.Call) -> bool:
    """Return whether the call or its callee is `alwaysinline`, and the call is not `noinline`."""
    return call.has_attribute("alwaysinline") and "noinline" not in call.attributes


def _may_delete(function: ir.Function) -> bool:
    """Return whether a function may be deleted once nothing in the module uses it."""
    if function.linkage in _DISCARDABLE_LINKAGES and "alwaysinline" in function.attributes:
        return True
    return is_local_helper(function)
