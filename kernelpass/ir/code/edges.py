"""Split edges, many at once so that each phi is rewritten only once."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.views import Phi
from kernelpass.ir.values import Value


def split_edges(edges: Sequence[tuple[Block, Block]], name: str = "edge") -> list[Block]:
    """Put a new block on each edge. Repeats of an edge, as in a `switch`, share theirs."""
    for source, target in edges:
        _check_edge(source, target)
    made = []
    by_source: dict[Block, dict[Value, Value]] = {}
    by_target: dict[Block, dict[Block, Block]] = {}
    for source, target in edges:
        made.append(between := source.function.add_block(name, source.next))
        between._branch_to(target)
        by_source.setdefault(source, {})[target] = by_target.setdefault(target, {})[source] = (
            between
        )
    for source, mapping in by_source.items():
        assert source.terminator
        source.terminator.map_operands(mapping)
    for target, renames in by_target.items():
        for phi in map(Phi, target.phis):
            kept = [pair for pair in phi.incoming if pair[1] not in renames]
            moved = {renames[block]: value for value, block in phi.incoming if block in renames}
            phi.incoming = [*kept, *((value, block) for block, value in moved.items())]
    return made


def _check_edge(source: Block, target: Block) -> None:
    end = source.terminator
    if not (isinstance(target, Block) and end and end in target._uses):
        raise EditError(f"there is no edge from {source!r} to {target!r}")
    first = target.first
    while first and first.opcode == "phi":
        first = first.next
    is_pad = first is not None and first.opcode in opcodes.EXCEPTION_PADS
    if is_pad or end.opcode == "indirectbr" or target._uses[end]:
        raise EditError(f"no block can stand between '{end}' and {target.reference}")
