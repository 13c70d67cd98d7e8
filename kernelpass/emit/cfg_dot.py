"""`--emit=cfg-dot` writes the control-flow graph of every defined function for Graphviz."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from kernelpass import ir
from kernelpass.analysis import loops
from kernelpass.emit import Settings
from kernelpass.emit.dot import quoted_lines


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    functions = [function for function in module.functions if not function.is_declaration]
    str(module)  # Printing gives new unnamed values their numbers.
    lines = ["digraph blocks {", "node [shape=box, fontname=monospace];"]
    for index, function in enumerate(functions):
        lines += _cluster_lines(index, function)
    lines.append("}")
    return (f"{line}\n".encode() for line in lines)


def _cluster_lines(index: int, function: ir.Function) -> Iterator[str]:
    """Yield the subgraph for one function, in which the back edges of loops are dashed."""
    nodes = {block: f"b{index}_{position}" for position, block in enumerate(function.blocks)}
    back_edges = {(latch, loop.header) for loop in loops(function) for latch in loop.latches}
    yield f"subgraph cluster_{index} {{"
    yield f"  label={quoted_lines([function.reference])};"
    for block, node in nodes.items():
        code = [
            f"  {instruction}" for instruction in block.instructions if not instruction.is_debug
        ]
        label = quoted_lines([f"{block.reference}:", *code])
        yield f"  {node} [label={label}];"
        for successor in dict.fromkeys(block.successors):
            style = " [style=dashed]" if (block, successor) in back_edges else ""
            yield f"  {node} -> {nodes[successor]}{style};"
    yield "}"
