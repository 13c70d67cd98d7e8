"""Split control-flow edges, in batches so that each phi is rewritten only once."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.views import Phi
from kernelpass.ir.values import Value


def split_edges(edges: Sequence[tuple[Block, Block]], name: str = "edge") -> list[Block]:
    """Insert a new block on each `(source, target)` edge, and return the new blocks in order.

    Parallel edges between two blocks, as from a `switch`, go through one new block.
    """
    for source, target in edges:
        _check_edge(source, target)
    new_blocks = []
    new_targets: dict[Block, dict[Value, Value]] = {}
    new_sources: dict[Block, dict[Block, Block]] = {}
    for source, target in edges:
        middle = source.function.add_block(name, source.next)
        middle._branch_to(target)
        new_blocks.append(middle)
        new_targets.setdefault(source, {})[target] = middle
        new_sources.setdefault(target, {})[source] = middle
    for source, mapping in new_targets.items():
        assert source.terminator
        source.terminator.map_operands(mapping)
    for target, middles in new_sources.items():
        for phi in map(Phi, target.phis):
            kept = [(value, block) for value, block in phi.incoming if block not in middles]
            # The dictionary merges the entries of parallel edges, which are now a single edge.
            moved = {middles[block]: value for value, block in phi.incoming if block in middles}
            phi.incoming = kept + [(value, block) for block, value in moved.items()]
    return new_blocks


def _check_edge(source: Block, target: Block) -> None:
    """Raise unless the edge exists and can be split."""
    terminator = source.terminator
    if not (isinstance(target, Block) and terminator and terminator in target._uses):
        raise EditError(f"there is no edge from {source!r} to {target!r}")
    first_non_phi = target.first
    while first_non_phi and first_non_phi.opcode == "phi":
        first_non_phi = first_non_phi.next
    is_pad = first_non_phi is not None and first_non_phi.opcode in opcodes.EXCEPTION_PADS
    uses_block_address = target._uses[terminator]
    if is_pad or terminator.opcode == "indirectbr" or uses_block_address:
        raise EditError(f"no block can stand between '{terminator}' and {target.reference}")
