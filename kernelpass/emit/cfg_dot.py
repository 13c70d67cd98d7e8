"""`--emit=cfg-dot`: each function's blocks and branches, for Graphviz."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from kernelpass import ir
from kernelpass.analysis import loops
from kernelpass.emit import Settings
from kernelpass.emit.dot import quoted_lines


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    defined = [each for each in module.functions if not each.is_declaration]
    str(module)  # gives new values their numbers
    lines = [line for index, each in enumerate(defined) for line in _cluster(index, each)]
    opening = "digraph blocks {\nnode [shape=box, fontname=monospace];\n"
    return map(str.encode, [opening, *(f"{line}\n" for line in lines), "}\n"])


def _cluster(index: int, function: ir.Function) -> Iterator[str]:
    nodes = {block: f"b{index}_{place}" for place, block in enumerate(function.blocks)}
    backwards = {(latch, loop.header) for loop in loops(function) for latch in loop.latches}
    yield f"subgraph cluster_{index} {{"
    yield f"  label={quoted_lines([function.reference])};"
    for block, node in nodes.items():
        code = [f"  {each}" for each in block.instructions if not each.is_debug]
        yield f"  {node} [label={quoted_lines([f'{block.reference}:', *code])}];"
        for successor in dict.fromkeys(block.successors):
            style = " [style=dashed]" * ((block, successor) in backwards)
            yield f"  {node} -> {nodes[successor]}{style};"
    yield "}"
