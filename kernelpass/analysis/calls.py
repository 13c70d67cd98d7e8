"""Who calls whom. networkx is slow to import, so it loads with the first graph."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kernelpass import ir

if TYPE_CHECKING:
    import networkx


def call_graph(
    module: ir.Module, callees: Iterable[ir.Function] | None = None
) -> networkx.DiGraph[ir.Function]:
    """Every function, in module order, with an edge to each one that it calls directly.

    An edge's `calls` lists them in order. Calls through constant casts and aliases count; debug
    intrinsics do not. With `callees`, only calls of those count, and only their callers are parsed.
    """
    import networkx

    graph: networkx.DiGraph[ir.Function] = networkx.DiGraph()
    functions = module.functions
    graph.add_nodes_from(functions)
    if callees is None:
        wanted = set(functions)
        callers = {each for each in functions if each.may_contain("call", "invoke")}
    else:
        wanted = set(callees)
        callers = {call.instruction.function for each in wanted for call in ir.calls_of(each)}
    for caller in filter(callers.__contains__, functions):
        for call in calls_in(caller):
            if (callee := call.target) and callee in wanted:
                if not graph.has_edge(caller, callee):
                    graph.add_edge(caller, callee, calls=[])
                graph.edges[caller, callee]["calls"].append(call)
    return graph


def calls_in(function: ir.Function) -> list[ir.Call]:
    """The calls in `function`, in order, without those of debug intrinsics."""
    calls = filter(None, map(ir.Call.of, function.instructions))
    return [call for call in calls if not call.instruction.is_debug]


def definitions_named_from(roots: Iterable[ir.Function]) -> list[ir.Function]:
    """The roots and every defined function that they may lead to. Parses no body."""
    found = dict.fromkeys(roots)
    pending = list(found)
    while pending:
        for named in pending.pop().references:
            if (function := ir.function_behind(named)) and function not in found:
                found[function] = None
                pending.append(function)
    return [function for function in found if not function.is_declaration]


def callers_of(function: ir.Function) -> list[ir.Function]:
    """Return the function around each direct call of `function`."""
    return [call.instruction.function for call in ir.calls_of(function)]


def callees_of(function: ir.Function) -> list[ir.Function]:
    """Return the target of each direct call in `function`."""
    return [callee for call in calls_in(function) if (callee := call.target)]
