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
from kernelpass.transforms.inlining.call_sites import inline_calls_in
from kernelpass.transforms.inlining.callee import Callee
from kernelpass.transforms.inlining.plan import Plan, Request, plan_inlining

MAX_GROWTH_HELP = "refuse to add more instructions than this"


def run_inliner(
    module: ir.Module,
    request: Request,
    report: Report,
    run_cse: bool = False,
    also_delete: Iterable[ir.Function] = (),
) -> Plan:
    """Inline the requested calls, and return the plan that was followed.

    With `run_cse`, common subexpressions are eliminated in the rewritten callers. The
    functions in `also_delete` are deleted if they are unused, even if no call of them was inlined.
    """
    if request.max_growth is not None and request.max_growth < 0:
        raise KernelpassError(f"max-growth={request.max_growth}: the limit cannot be negative")
    plan = plan_inlining(module, request)
    for warning in dict.fromkeys(plan.warnings):
        report.warn(warning)
    outcome = _carry_out(plan, run_cse)
    deleted = _delete_unused(module, request, [*plan.calls.values(), *also_delete])
    report.count("calls inlined", outcome.calls_inlined)
    report.count("calls that cannot be inlined", plan.calls_left)
    report.count("instructions merged", outcome.instructions_merged)
    report.count("functions deleted", deleted)
    return plan


class _Outcome(NamedTuple):
    calls_inlined: int
    instructions_merged: int


def _carry_out(plan: Plan, run_cse: bool) -> _Outcome:
    """Inline the calls in `plan`. Count them, and the instructions that CSE then merges."""
    # Callees are rewritten before their callers, so a callee does not change once it is analyzed.
    analyze = cache(Callee)
    inlined = merged = 0
    for caller in plan.callers:
        # An inlined body may contain more calls to inline. The plan knows only their originals, so
        # every round works on pairs of an original instruction and its copy in the caller.
        candidates = [(instruction, instruction) for instruction in caller.instructions]
        while sites := {
            copy: analyze(plan.calls[original])
            for original, copy in candidates
            if original in plan.calls
        }:
            inlined += len(sites)
            candidates = inline_calls_in(caller, sites)
        erase_unreachable_blocks(caller)
        if run_cse:
            merged += eliminate_common_subexpressions(caller)
    return _Outcome(inlined, merged)


def _delete_unused(module: ir.Module, request: Request, candidates: Iterable[ir.Function]) -> int:
    """Delete the candidates that are unused, or become so. Return how many were deleted."""
    deletable = {function: None for function in candidates if request.may_delete(function)}
    # The linker keeps or discards a comdat as a whole, so one with several members stays complete.
    if any(function.comdat for function in deletable):
        member_counts = Counter(
            symbol.comdat for symbol in (*module.functions, *module.global_variables)
        )
        deletable = {
            function: None
            for function in deletable
            if not function.comdat or member_counts[function.comdat] == 1
        }
    worklist = list(deletable)
    deleted_count = 0
    while worklist:
        function = worklist.pop()
        if function in deletable and not function.is_used:
            operands = [
                operand for instruction in function.instructions for operand in instruction.operands
            ]
            used = ir.definitions_in(operands)
            worklist += (value for value in used if isinstance(value, ir.Function))
            del deletable[function]
            function.erase()
            deleted_count += 1
    return deleted_count
