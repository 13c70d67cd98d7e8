"""`inline-calls`: inline all direct calls that allow it, or only the calls of named functions."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.calls import definitions_reachable_from
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.inlining.driver import MAX_GROWTH_HELP, run_inliner
from kernelpass.transforms.inlining.plan import Request


class InlineCalls(Pass):
    """Inline the direct calls that are not noinline, or those that are named."""

    name = "inline-calls"
    callee: tuple[str, ...] = parameter(
        default=(), metavar="NAME", help="inline the calls of this function, or fail"
    )
    caller: tuple[str, ...] = parameter(
        default=(), metavar="NAME", help="change only this function"
    )
    max_growth: int | None = parameter(default=None, metavar="N", help=MAX_GROWTH_HELP)

    def run(self, module: ir.Module, report: Report) -> None:
        named_callees = dict.fromkeys(
            _find_function(module, "callee", name) for name in self.callee
        )
        callers = dict.fromkeys(_find_function(module, "caller", name) for name in self.caller)
        for caller in callers:
            if caller.is_declaration:
                raise caller.error(
                    f"cannot inline into {caller.reference}: it is not defined in this module"
                )
        candidates = definitions_reachable_from(callers) if callers else module.functions
        request = Request(
            callees=named_callees or list(filter(_allows_inlining, candidates)),
            wants=lambda call: bool(named_callees) or "noinline" not in call.attributes,
            callers=callers or None,
            is_by_name=bool(named_callees),
            max_growth=self.max_growth,
        )
        plan = run_inliner(module, request, report, run_cse=True)
        inlined = set(plan.calls.values())
        for callee in named_callees:
            if callee not in inlined:
                caller_names = ", ".join(caller.reference for caller in callers)
                where = f" from {caller_names}" if callers else ""
                report.warn(f"there is no direct call of {callee.reference}{where} to inline")


def _allows_inlining(function: ir.Function) -> bool:
    return not function.is_declaration and "noinline" not in function.attributes


def _find_function(module: ir.Module, key: str, name: str) -> ir.Function:
    """Return the function that the parameter `key=name` names, directly or through an alias."""
    value = module.get(name) if name else None
    function = ir.function_behind(value)
    if value is None or function is None:
        hint = suggestion(name, (other.name for other in module.functions))
        raise KernelpassError(f"{key}={name}: no function '{name}' is defined in this module{hint}")
    if alias := ir.replaceable_alias(value):
        raise alias.error(f"{key}={name}: the alias is replaceable at link time")
    return function
