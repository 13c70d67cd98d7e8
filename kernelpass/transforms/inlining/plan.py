"""Decide which calls to inline and in what order, and refuse bad requests. Changes nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kernelpass import ir
from kernelpass.analysis.calls import call_graph, definitions_named_from
from kernelpass.analysis.cycles import cycle_through, nodes_on_cycles, spell_path
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.transforms.inlining.obstacles import (
    Traits,
    call_obstacle,
    definition_obstacle,
    reluctance,
)

if TYPE_CHECKING:
    import networkx

GROWTH_LIMIT = 1_000_000  # instructions
GROWTH_FACTOR = 10  # for large modules, times the instructions in the functions involved


def is_local_helper(function: ir.Function) -> bool:
    return function.is_local and not is_kernel(function)


@dataclass(frozen=True)
class Request:
    callees: Collection[ir.Function]  # whose calls are looked at
    wants: Callable[[ir.Call], bool] = lambda call: True
    callers: Collection[ir.Function] | None = None  # the functions that may change; None for all
    is_by_name: bool = False  # a call that has to stay is then an error
    is_forced: bool = False  # overrides `reluctance`
    is_always_inline: bool = False  # also takes replaceable and some variadic callees
    may_delete: Callable[[ir.Function], bool] = is_local_helper
    max_growth: int | None = None


@dataclass
class Plan:
    calls: dict[ir.Instruction, ir.Function] = field(default_factory=dict)  # also inside callees
    callers: list[ir.Function] = field(default_factory=list)  # those to rewrite, callees first
    calls_left: int = 0
    warnings: list[str] = field(default_factory=list)


def plan_inlining(module: ir.Module, request: Request) -> Plan:
    """A function that will be deleted is not rewritten: its calls are inlined in each copy of it.

    That keeps the work linear in the output, where rewriting each link of a chain is quadratic.
    """
    import networkx

    plan = Plan()
    if request.is_by_name:
        _validate_named(module, request.callees, plan)
    graph = _wanted_calls(module, request)
    recursive = nodes_on_cycles(graph)
    graph.remove_edges_from([edge for edge in graph.edges if edge[1] in recursive])
    order = list(networkx.topological_sort(graph))[::-1]
    _choose_calls(graph, order, request, plan)

    calling = {call.function for call in plan.calls}
    plan.callers = [
        function
        for function in order
        if function in calling
        and (request.callers is None or function in request.callers)
        and not (request.callers is None and _will_be_deleted(function, request, plan))
    ]
    _check_growth(order, plan, request.max_growth)
    return plan


def _validate_named(module: ir.Module, callees: Collection[ir.Function], plan: Plan) -> None:
    graph = call_graph(module, definitions_named_from(callees))
    recursive = nodes_on_cycles(graph)
    for callee in callees:
        reason = definition_obstacle(callee)
        if not reason and callee in recursive:
            cycle = spell_path(each.reference for each in cycle_through(graph, callee))
            reason = f"it is recursive ({cycle})"
        if reason:
            raise callee.error(f"cannot inline {callee.reference}: {reason}")
        properties = {
            f'section "{callee.section}"': callee.section,
            f"align {callee.align}": callee.align,
            "noinline": "noinline" in callee.attributes,
        }
        plan.warnings += (
            f"{callee.reference} is inlined, so its {name} has no effect on those calls"
            for name, is_present in properties.items()
            if is_present
        )


def _wanted_calls(module: ir.Module, request: Request) -> networkx.DiGraph[ir.Function]:
    import networkx

    graph = call_graph(module, request.callees)
    for caller, callee, edge in list(graph.edges(data=True)):
        edge["calls"] = list(filter(request.wants, edge["calls"]))
        if not edge["calls"]:
            graph.remove_edge(caller, callee)
    if request.callers is not None:
        reached = {
            each for layer in networkx.bfs_layers(graph, list(request.callers)) for each in layer
        }
        graph.remove_nodes_from([each for each in graph if each not in reached])
    return graph


def _choose_calls(
    graph: networkx.DiGraph[ir.Function], order: Sequence[ir.Function], request: Request, plan: Plan
) -> None:
    traits = {
        each: Traits(each) for each in order if graph.degree(each) and not each.is_declaration
    }
    obstacles = {
        each: definition_obstacle(each, request.is_always_inline)
        for each in order
        if graph.in_degree(each)
    }
    for caller in order:
        for callee, edge in graph[caller].items():
            if obstacles[callee]:
                plan.calls_left += len(edge["calls"])
                continue
            doubt = reluctance(caller, traits[callee])
            if doubt and request.is_by_name:
                plan.warnings.append(f"{callee.reference} is inlined, though {doubt}")
            for call in edge["calls"]:
                reason = call_obstacle(call, traits[caller], traits[callee])
                if reason and request.is_by_name:
                    raise caller.error(
                        f"cannot inline {callee.reference} into {caller.reference}: {reason}"
                    )
                if reason or (doubt and not (request.is_forced or request.is_by_name)):
                    plan.calls_left += 1
                    continue
                if request.is_by_name and "noinline" in call.attributes:
                    plan.warnings.append(
                        f"{callee.reference} is inlined, though a call in {caller.reference}"
                        " is noinline"
                    )
                plan.calls[call.instruction] = callee
                traits[caller].absorb(traits[callee])


def _will_be_deleted(function: ir.Function, request: Request, plan: Plan) -> bool:
    users = function.users if request.may_delete(function) else []
    return bool(users) and all(
        user in plan.calls and function not in ir.definitions_in(user.operands[1:])
        for user in users
    )


def _check_growth(order: Sequence[ir.Function], plan: Plan, limit: int | None) -> None:
    calls: dict[ir.Function, list[ir.Instruction]] = {callee: [] for callee in plan.calls.values()}
    for call in plan.calls:
        calls.setdefault(call.function, []).append(call)
    own = {each: len(each.instructions) for each in calls}
    if limit is None:
        limit = max(GROWTH_LIMIT, GROWTH_FACTOR * sum(own.values()))
    rewritten = set(plan.callers)
    sizes: dict[ir.Function, int] = {}  # of a copy, and so without its `ret`
    added: Counter[ir.Function] = Counter()
    for function in filter(calls.__contains__, order):
        growth = sum(sizes[plan.calls[call]] for call in calls[function])
        # An inlined call costs each later copy too, if it is done again there or left a location.
        gone = function in rewritten and "dbg" not in function.metadata
        sizes[function] = min(limit + 1, own[function] - 1 + growth - gone * len(calls[function]))
        added[function] = growth if function in rewritten else 0
    if added.total() > limit:
        largest = max(plan.callers, key=added.__getitem__)
        raise largest.error(
            f"inlining would add more than the limit of {limit:,} instructions, the most to"
            f" {largest.reference}; inline fewer calls, or raise the limit with max-growth=N"
        )
