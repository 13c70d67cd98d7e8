"""`--emit=callgraph-dot` writes the call graph, without intrinsics, for Graphviz."""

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
# A wrapper may turn an address into a pointer, or cast a typed pointer, before it passes that on.
_CASTS = ("inttoptr", "bitcast")
_INDIRECT_CALL_NODE = '"@indirect"'
_STYLES_BY_ROLE = {
    "kernel": "shape=box, penwidth=2",
    "wrapper": "style=filled, fillcolor=lightblue",
    "declaration": "style=dashed",
}


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    """Return the module's call graph, without intrinsics, in Graphviz's DOT language."""
    graph = call_graph(module)
    graph.remove_nodes_from(list(filter(_is_intrinsic, graph)))
    legacy_wrappers = {legacy_wrapper_of(pipeline) for pipeline in find_pipelines(module)}
    nodes = {function: _node_name(function) for function in graph}
    lines = ["rankdir=LR"]
    for function, node in nodes.items():
        is_wrapper = (
            function in legacy_wrappers or _is_stage_wrapper(function) or _only_forwards(function)
        )
        lines.append(node + _node_attributes(function, is_wrapper))
    for caller, callee, edge in graph.edges(data=True):
        call_count = len(edge["calls"])
        label = f' [label="{call_count}"]' if call_count > 1 else ""
        lines.append(f"{nodes[caller]} -> {nodes[callee]}{label}")
    indirect_callers = [function for function in graph if _calls_indirectly(function)]
    if indirect_callers:
        lines.append(f'{_INDIRECT_CALL_NODE} [label="indirect call", shape=plaintext]')
    for caller in indirect_callers:
        lines.append(f"{nodes[caller]} -> {_INDIRECT_CALL_NODE} [style=dotted]")
    return map(str.encode, ["digraph calls {\n", *(f"  {line};\n" for line in lines), "}\n"])


def _node_name(function: ir.Function) -> str:
    return quoted_name(function.name) if function.name else f'"{function.reference}"'


def _is_stage_wrapper(function: ir.Function) -> bool:
    """Return whether the function's name shows that `wrap-legacy-extern-stages` added it."""
    return bool(_STAGE_WRAPPER.fullmatch(function.name)) and not function.is_declaration


def _only_forwards(function: ir.Function) -> bool:
    """Return whether a function only passes its arguments to another and returns the result."""
    if not function.may_contain("call"):
        return False
    instructions = [
        instruction
        for instruction in function.instructions
        if not instruction.is_debug and instruction.opcode not in _CASTS
    ]
    if [instruction.opcode for instruction in instructions] != ["call", "ret"]:
        return False
    call = ir.Call(instructions[0])
    if not call.target or call.target is function or _is_intrinsic(call.target):
        return False
    passed = [_strip_casts(argument) for argument in call.arguments]
    returned = [_strip_casts(operand) for operand in instructions[1].operands]
    results = [] if call.instruction.type is ir.VOID else [call.instruction]
    return passed == list(function.arguments) and returned == results


def _strip_casts(value: ir.Value) -> ir.Value:
    while isinstance(value, ir.Instruction) and value.opcode in _CASTS:
        value = value.operands[0]
    return value


def _is_intrinsic(function: ir.Function) -> bool:
    return function.name.startswith("llvm.")


def _node_attributes(function: ir.Function, is_wrapper: bool) -> str:
    """Return the attribute list that marks a kernel, a wrapper or a declaration, if any."""
    roles = []
    if is_kernel(function):
        roles.append("kernel")
    if is_wrapper:
        roles.append("wrapper")
    if function.is_declaration:
        roles.append("declaration")
    if not roles:
        return ""
    classes = " ".join(roles)
    styles = ", ".join(_STYLES_BY_ROLE[role] for role in roles)
    return f' [class="{classes}", {styles}]'


def _calls_indirectly(function: ir.Function) -> bool:
    return any(
        call.target is None and not isinstance(call.callee, ir.InlineAsm)
        for call in calls_in(function)
    )
