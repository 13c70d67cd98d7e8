"""`--emit=callgraph-dot`: who calls whom, for Graphviz."""

from __future__ import annotations

import re
from collections.abc import Iterable

from kernelpass import ir
from kernelpass.analysis.calls import call_graph, calls_in
from kernelpass.analysis.halide.metadata import find_pipelines
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.emit import Settings
from kernelpass.emit.c_header.halide import legacy_wrapper_of
from kernelpass.emit.dot import quoted_name

_STAGE_WRAPPER = re.compile(r"(?s).*\.legacy_wrapper(?:\.\d+)?")
_CASTS = ("inttoptr", "bitcast")  # of an address, and of a typed pointer
_UNKNOWN_CALLEE = '"@indirect"'
_LOOKS = {
    "kernel": "shape=box, penwidth=2",
    "wrapper": "style=filled, fillcolor=lightblue",
    "declaration": "style=dashed",
}


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    graph = call_graph(module)
    graph.remove_nodes_from(list(filter(_is_intrinsic, graph)))
    legacy = set(map(legacy_wrapper_of, find_pipelines(module)))
    nodes = {function: _node(function) for function in graph}
    lines = ["rankdir=LR"]
    for function, node in nodes.items():
        is_wrapper = function in legacy or _wraps_stage(function) or _only_forwards(function)
        lines.append(node + _marks(function, is_wrapper))
    for caller, callee, edge in graph.edges(data=True):
        calls = edge["calls"]
        count = f' [label="{len(calls)}"]' if len(calls) > 1 else ""
        lines.append(f"{nodes[caller]} -> {nodes[callee]}{count}")
    if callers := [each for each in graph if _calls_indirectly(each)]:
        lines.append(f'{_UNKNOWN_CALLEE} [label="indirect call", shape=plaintext]')
        lines += (f"{nodes[each]} -> {_UNKNOWN_CALLEE} [style=dotted]" for each in callers)
    return map(str.encode, ["digraph calls {\n", *(f"  {line};\n" for line in lines), "}\n"])


def _node(function: ir.Function) -> str:
    return quoted_name(function.name) or f'"{function.reference}"'


def _wraps_stage(function: ir.Function) -> bool:
    return bool(_STAGE_WRAPPER.fullmatch(function.name)) and not function.is_declaration


def _only_forwards(function: ir.Function) -> bool:
    """Whether all it does is pass its arguments to another function, and return the result."""
    if not function.may_contain("call"):
        return False
    steps = [each for each in function.instructions if not (each.is_debug or each.opcode in _CASTS)]
    call = ir.Call.of(steps[0]) if [each.opcode for each in steps] == ["call", "ret"] else None
    if not (call and call.target) or call.target is function or _is_intrinsic(call.target):
        return False
    result = [] if call.instruction.type is ir.VOID else [call.instruction]
    passed, returned = (list(map(_uncast, each)) for each in (call.arguments, steps[1].operands))
    return passed == list(function.arguments) and returned == result


def _uncast(value: ir.Value) -> ir.Value:
    while isinstance(value, ir.Instruction) and value.opcode in _CASTS:
        value = value.operands[0]
    return value


def _is_intrinsic(function: ir.Function) -> bool:
    return function.name.startswith("llvm.")


def _marks(function: ir.Function, is_wrapper: bool) -> str:
    roles = {
        "kernel": is_kernel(function),
        "wrapper": is_wrapper,
        "declaration": function.is_declaration,
    }
    held = [role for role, holds in roles.items() if holds]
    looks = ", ".join(_LOOKS[role] for role in held)
    return f' [class="{" ".join(held)}", {looks}]' if held else ""


def _calls_indirectly(function: ir.Function) -> bool:
    return any(
        call.target is None and not isinstance(call.callee, ir.InlineAsm)
        for call in calls_in(function)
    )
