"""Plan the inlining, carry it out, and delete the functions that it leaves unused."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from kernelpass import ir
from kernelpass.errors import KernelpassError
from kernelpass.report import Report
from kernelpass.transforms.blocks import erase_unreachable_blocks
from kernelpass.transforms.cse import eliminate_common_subexpressions
from kernelpass.transforms.inlining.call_sites import copy_bodies_into
from kernelpass.transforms.inlining.callee import Callee
from kernelpass.transforms.inlining.plan import Plan, Request, plan_inlining

MAX_GROWTH_HELP = "refuse to add more instructions than this"


def run_inliner(
    module: ir.Module,
    request: Request,
    report: Report,
    merge_repeats: bool = False,
    also_delete: Iterable[ir.Function] = (),
) -> Plan:
    if request.max_growth is not None and request.max_growth < 0:
        raise KernelpassError(f"max-growth={request.max_growth}: the limit cannot be negative")
    plan = plan_inlining(module, request)
    for warning in dict.fromkeys(plan.warnings):
        report.warn(warning)
    outcome = _carry_out(plan, merge_repeats)
    deleted = _delete_unused(module, request, [*plan.calls.values(), *also_delete])
    report.count("calls inlined", outcome.calls_inlined)
    report.count("calls that cannot be inlined", plan.calls_left)
    report.count("instructions merged", outcome.instructions_merged)
    report.count("functions deleted", deleted)
    return plan


class _Outcome(NamedTuple):
    calls_inlined: int
    instructions_merged: int


def _carry_out(plan: Plan, merge_repeats: bool) -> _Outcome:
    body_of = cache(Callee)  # a callee is final by the time that its first caller is rewritten
    inlined = merged = 0
    for caller in plan.callers:
        calls = [(each, each) for each in caller.instructions]
        while sites := {
            copy: body_of(plan.calls[original])
            for original, copy in calls
            if original in plan.calls
        }:
            inlined += len(sites)
            calls = copy_bodies_into(caller, sites)
        erase_unreachable_blocks(caller)
        if merge_repeats:
            merged += eliminate_common_subexpressions(caller)
    return _Outcome(inlined, merged)


def _delete_unused(module: ir.Module, request: Request, candidates: Iterable[ir.Function]) -> int:
    """Delete those of `candidates` that nothing uses, or only others that are deleted."""
    deletable = {each: None for each in candidates if request.may_delete(each)}
    # The linker takes a comdat as a whole, so one with other members stays complete.
    if any(each.comdat for each in deletable):
        sizes = Counter(each.comdat for each in (*module.functions, *module.global_variables))
        deletable = {each: None for each in deletable if not each.comdat or sizes[each.comdat] == 1}
    pending, count = list(deletable), 0
    while pending:
        function = pending.pop()
        if function in deletable and not function.is_used:
            used = [value for each in function.instructions for value in each.operands]
            pending += (each for each in ir.definitions_in(used) if isinstance(each, ir.Function))
            del deletable[function]
            function.erase()
            count += 1
    return count
