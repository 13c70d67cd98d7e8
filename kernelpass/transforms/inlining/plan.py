"""Decide which calls to inline and in what order, or refuse the request. The IR is not changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kernelpass import ir
from kernelpass.analysis.calls import call_graph, definitions_reachable_from
from kernelpass.analysis.cycles import cycle_through, nodes_on_cycles, spell_path
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.inlining.obstacles import (
    Traits,
    call_obstacle,
    definition_obstacle,
    soft_obstacle,
)

if TYPE_CHECKING:
    import networkx

# By default, inlining may add `GROWTH_LIMIT` instructions, or `GROWTH_FACTOR` times the size of the
# functions involved if that is more.
GROWTH_LIMIT = 1_000_000
GROWTH_FACTOR = 10


def is_local_helper(function: ir.Function) -> bool:
    return function.is_local and not is_kernel(function)


@dataclass(frozen=True)
class Request:
    """The calls that a pass wants to have inlined.

    Attributes:
        callees: Only calls of these functions are considered.
        wants: This predicate selects among those calls.
        callers: Only these functions are rewritten. None stands for all functions.
        is_by_name: The user named the callees, so a call that cannot be inlined is an error.
        is_forced: A call is inlined even if it has a `soft_obstacle`.
        is_always_inline: Interposable callees and some variadic ones are inlined too.
        may_delete: This predicate says which functions may be deleted once they are unused.
        max_growth: At most this many instructions may be added. None selects the default.
    """

    callees: Collection[ir.Function]
    wants: Callable[[ir.Call], bool] = lambda call: True
    callers: Collection[ir.Function] | None = None
    is_by_name: bool = False
    is_forced: bool = False
    is_always_inline: bool = False
    may_delete: Callable[[ir.Function], bool] = is_local_helper
    max_growth: int | None = None


@dataclass
class Plan:
    """The inlining that satisfies a request.

    Attributes:
        calls: Each call to inline, with its callee. This includes calls in functions that are not
            rewritten, which are inlined wherever that function's body is copied.
        callers: The functions to rewrite, with callees before their callers.
        calls_left: The number of requested calls that cannot be inlined.
        warnings: The warnings for the user, which may repeat.
    """

    calls: dict[ir.Instruction, ir.Function] = field(default_factory=dict)
    callers: list[ir.Function] = field(default_factory=list)
    calls_left: int = 0
    warnings: list[str] = field(default_factory=list)


def plan_inlining(module: ir.Module, request: Request) -> Plan:
    """Choose the calls to inline and the functions to rewrite. Recursive callees are left alone.

    A function that will be deleted is not rewritten; its calls are inlined in every copy of its
    body instead. That keeps the work linear in the size of the output, whereas rewriting every
    function of a long call chain would be quadratic.
    """
    import networkx

    plan = Plan()
    if request.is_by_name:
        _check_named_callees(module, request.callees, plan)
    graph = _wanted_calls(module, request)
    recursive = nodes_on_cycles(graph)
    graph.remove_edges_from(
        [(caller, callee) for caller, callee in graph.edges if callee in recursive]
    )
    callees_first = list(networkx.topological_sort(graph))[::-1]
    _choose_calls(graph, callees_first, request, plan)

    callers = {call.function for call in plan.calls}
    plan.callers = [
        function
        for function in callees_first
        if function in callers and _should_rewrite(function, request, plan)
    ]
    _check_growth(callees_first, plan, request.max_growth)
    return plan


def _check_named_callees(module: ir.Module, callees: Collection[ir.Function], plan: Plan) -> None:
    """Refuse a callee that cannot be inlined, and warn about properties that its copies lose."""
    graph = call_graph(module, definitions_reachable_from(callees))
    recursive = nodes_on_cycles(graph)
    for callee in callees:
        reason = definition_obstacle(callee)
        if not reason and callee in recursive:
            cycle = spell_path(function.reference for function in cycle_through(graph, callee))
            reason = f"it is recursive ({cycle})"
        if reason:
            raise callee.error(f"cannot inline {callee.reference}: {reason}")
        lost_properties = []
        if callee.section:
            lost_properties.append(f'section "{callee.section}"')
        if callee.align:
            lost_properties.append(f"align {callee.align}")
        if "noinline" in callee.attributes:
            lost_properties.append("noinline")
        plan.warnings += (
            f"{callee.reference} is inlined, so its {name} has no effect on those calls"
            for name in lost_properties
        )


def _wanted_calls(module: ir.Module, request: Request) -> networkx.DiGraph[ir.Function]:
    """Return the graph of the requested calls that the requested callers can reach."""
    graph = call_graph(module, request.callees)
    for caller, callee, edge in list(graph.edges(data=True)):
        edge["calls"] = list(filter(request.wants, edge["calls"]))
        if not edge["calls"]:
            graph.remove_edge(caller, callee)
    if request.callers is not None:
        reached = reachable(request.callers, graph.successors)
        graph.remove_nodes_from([function for function in graph if function not in reached])
    return graph


def _choose_calls(
    graph: networkx.DiGraph[ir.Function],
    callees_first: Sequence[ir.Function],
    request: Request,
    plan: Plan,
) -> None:
    """Add the calls in `graph` that can be inlined to the plan, and count or refuse the others."""
    traits = {
        function: Traits(function)
        for function in callees_first
        if graph.degree(function) and not function.is_declaration
    }
    obstacles = {
        function: definition_obstacle(function, request.is_always_inline)
        for function in callees_first
        if graph.in_degree(function)
    }
    for caller in callees_first:
        for callee, edge in graph[caller].items():
            if obstacles[callee]:
                plan.calls_left += len(edge["calls"])
                continue
            soft_reason = soft_obstacle(caller, traits[callee])
            if soft_reason and request.is_by_name:
                plan.warnings.append(f"{callee.reference} is inlined, though {soft_reason}")
            for call in edge["calls"]:
                reason = call_obstacle(call, traits[caller], traits[callee])
                if reason and request.is_by_name:
                    raise caller.error(
                        f"cannot inline {callee.reference} into {caller.reference}: {reason}"
                    )
                if reason or (soft_reason and not (request.is_forced or request.is_by_name)):
                    plan.calls_left += 1
                    continue
                if request.is_by_name and "noinline" in call.attributes:
                    plan.warnings.append(
                        f"{callee.reference} is inlined, though a call in {caller.reference}"
                        " is noinline"
                    )
                plan.calls[call.instruction] = callee
                traits[caller].merge(traits[callee])


def _should_rewrite(function: ir.Function, request: Request, plan: Plan) -> bool:
    if request.callers is not None:
        return function in request.callers
    return not _will_be_deleted(function, request, plan)


def _will_be_deleted(function: ir.Function, request: Request, plan: Plan) -> bool:
    """Return whether a deletable function is used, but only as the callee of inlined calls."""
    if not request.may_delete(function):
        return False
    users = function.users
    return bool(users) and all(
        user in plan.calls and function not in ir.definitions_in(user.operands[1:])
        for user in users
    )


def _check_growth(callees_first: Sequence[ir.Function], plan: Plan, limit: int | None) -> None:
    """Raise an error if the plan would add more than `limit` instructions."""
    calls_by_caller: dict[ir.Function, list[ir.Instruction]] = {
        callee: [] for callee in plan.calls.values()
    }
    for call in plan.calls:
        calls_by_caller.setdefault(call.function, []).append(call)
    original_sizes = {function: len(function.instructions) for function in calls_by_caller}
    if limit is None:
        limit = max(GROWTH_LIMIT, GROWTH_FACTOR * sum(original_sizes.values()))
    rewritten = set(plan.callers)
    copy_sizes: dict[ir.Function, int] = {}
    added: Counter[ir.Function] = Counter()
    for function in callees_first:
        if function not in calls_by_caller:
            continue
        calls = calls_by_caller[function]
        growth = sum(copy_sizes[plan.calls[call]] for call in calls)
        copy_size = original_sizes[function] - 1 + growth  # A copy has no `ret`.
        if function in rewritten:
            added[function] = growth
            # The inlined calls are gone from a rewritten function. With debug info they still
            # count, since each leaves an `inlinedAt` location that later copies must duplicate.
            if "dbg" not in function.metadata:
                copy_size -= len(calls)
        copy_sizes[function] = min(limit + 1, copy_size)  # Sizes can grow exponentially.
    if added.total() > limit:
        largest = max(plan.callers, key=lambda caller: added[caller])
        raise largest.error(
            f"inlining would add more than the limit of {limit:,} instructions, the most to"
            f" {largest.reference}; inline fewer calls, or raise the limit with max-growth=N"
        )
