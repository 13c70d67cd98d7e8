"""`always-inline`: inline where the callee or the call is `alwaysinline`, as LLVM's pass does."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.inlining.driver import MAX_GROWTH_HELP, run_inliner
from kernelpass.transforms.inlining.plan import Request, is_local_helper

_DEFINED_WHEREVER_USED = ("linkonce", "linkonce_odr", "available_externally")


class AlwaysInline(Pass):
    """Inline the calls that are alwaysinline, or whose callee is."""

    name = "always-inline"
    max_growth: int | None = parameter(default=None, metavar="N", help=MAX_GROWTH_HELP)

    def run(self, module: ir.Module, report: Report) -> None:
        marked = [each for each in module.functions if "alwaysinline" in each.attributes]
        targets = (call.target for call in ir.calls_with_attribute(module, "alwaysinline"))
        callees = [each for each in (*marked, *targets) if each and not each.is_declaration]
        if callees:
            request = Request(
                callees,
                _is_wanted,
                is_forced=True,
                is_always_inline=True,
                may_delete=_may_go,
                max_growth=self.max_growth,
            )
            run_inliner(module, request, report, also_delete=marked)


def _is_wanted(call: ir.Call) -> bool:
    return call.has_attribute("alwaysinline") and "noinline" not in call.attributes


def _may_go(function: ir.Function) -> bool:
    is_spare = function.linkage in _DEFINED_WHEREVER_USED and "alwaysinline" in function.attributes
    return is_spare or is_local_helper(function)
