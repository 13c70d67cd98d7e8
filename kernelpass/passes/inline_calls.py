"""`inline-calls`: inline every direct call that allows it, or those that are named."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass.analysis.call_graph import definitions_named_from
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.ir import Function, GlobalAlias, Module
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.inlining.driver import carry_out, delete_unused
from kernelpass.transforms.inlining.plan import Plan, Request, plan_inlining

MAX_GROWTH_HELP = "refuse to add more instructions than this"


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

    def run(self, module: Module, report: Report) -> None:
        named = dict.fromkeys(_find(module, "callee", name) for name in self.callee)
        callers = dict.fromkeys(_find(module, "caller", name) for name in self.caller)
        for caller in callers:
            if caller.is_declaration:
                raise caller.error(
                    f"cannot inline into {caller.reference}: it is not defined in this module"
                )
        candidates = definitions_named_from(callers) if callers else module.functions
        request = Request(
            callees=named or list(filter(_is_open_to_inlining, candidates)),
            wants=lambda call: bool(named) or "noinline" not in call.attributes,
            callers=callers or None,
            is_by_name=bool(named),
            max_growth=self.max_growth,
        )
        plan = run_inliner(module, request, report, merge_repeats=True)
        inlined = set(plan.calls.values())
        for callee in named:
            if callee not in inlined:
                where = f" from {', '.join(each.reference for each in callers)}" if callers else ""
                report.warn(f"there is no direct call of {callee.reference}{where} to inline")


def run_inliner(
    module: Module,
    request: Request,
    report: Report,
    merge_repeats: bool = False,
    also_delete: Iterable[Function] = (),
) -> Plan:
    if request.max_growth is not None and request.max_growth < 0:
        raise KernelpassError(f"max-growth={request.max_growth}: the limit cannot be negative")
    plan = plan_inlining(module, request)
    for warning in dict.fromkeys(plan.warnings):
        report.warn(warning)
    outcome = carry_out(plan, merge_repeats)
    deleted = delete_unused(module, request, [*plan.calls.values(), *also_delete])
    report.count("calls inlined", outcome.calls_inlined)
    report.count("calls that cannot be inlined", plan.calls_left)
    report.count("instructions merged", outcome.instructions_merged)
    report.count("functions deleted", deleted)
    return plan


def _is_open_to_inlining(function: Function) -> bool:
    return not function.is_declaration and "noinline" not in function.attributes


def _find(module: Module, key: str, name: str) -> Function:
    found = module.get(name) if name else None
    function = found.function if isinstance(found, GlobalAlias) else found
    if not isinstance(function, Function):
        hint = suggestion(name, (each.name for each in module.functions))
        raise KernelpassError(f"{key}={name}: no function '{name}' is defined in this module{hint}")
    if isinstance(found, GlobalAlias) and found.is_replaceable:
        raise found.error(f"{key}={name}: the alias is replaceable at link time")
    return function
