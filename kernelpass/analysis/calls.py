"""Find the callers and callees of functions, and build the call graph.

networkx is slow to import, so it is loaded only when a graph is built.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kernelpass import ir

if TYPE_CHECKING:
    import networkx


def call_graph(
    module: ir.Module, callees: Iterable[ir.Function] | None = None
) -> networkx.DiGraph[ir.Function]:
    """Return a graph of all functions, in module order, with edges from callers to callees.

    The attribute `calls` of an edge lists its direct calls in order. Calls through constant casts
    and aliases count, but calls of debug intrinsics do not. If `callees` is given, the graph has
    only the edges to those functions, and only their callers are parsed.
    """
    import networkx

    graph: networkx.DiGraph[ir.Function] = networkx.DiGraph()
    functions = module.functions
    graph.add_nodes_from(functions)
    if callees is None:
        wanted = set(functions)
        callers = {function for function in functions if function.may_contain("call", "invoke")}
    else:
        wanted = set(callees)
        callers = {call.instruction.function for target in wanted for call in ir.calls_of(target)}
    for caller in functions:
        if caller not in callers:
            continue
        for call in calls_in(caller):
            if (callee := call.target) and callee in wanted:
                if not graph.has_edge(caller, callee):
                    graph.add_edge(caller, callee, calls=[])
                graph.edges[caller, callee]["calls"].append(call)
    return graph


def calls_in(function: ir.Function) -> list[ir.Call]:
    """Return the calls in `function`, in order, except for calls of debug intrinsics."""
    calls = map(ir.Call.of, function.instructions)
    return [call for call in calls if call and not call.instruction.is_debug]


def definitions_reachable_from(roots: Iterable[ir.Function]) -> list[ir.Function]:
    """Return the defined functions among the roots and all that they refer to, directly or not.

    No body is parsed. The order of this walk reaches the output of the passes that use it.
    """
    reached = dict.fromkeys(roots)
    pending = list(reached)
    while pending:
        for reference in pending.pop().references:
            if (function := ir.function_behind(reference)) and function not in reached:
                reached[function] = None
                pending.append(function)
    return [function for function in reached if not function.is_declaration]


def callers_of(function: ir.Function) -> list[ir.Function]:
    """Return the caller for each direct call of `function`."""
    return [call.instruction.function for call in ir.calls_of(function)]


def callees_of(function: ir.Function) -> list[ir.Function]:
    """Return the target of each direct call in `function`."""
    return [callee for call in calls_in(function) if (callee := call.target)]
