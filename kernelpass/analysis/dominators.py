"""Which blocks can run, and which always run before which."""

from __future__ import annotations

from kernelpass.ir import Block, Function


def reachable_blocks(function: Function) -> set[Block]:
    reached, pending = {function.entry}, [function.entry]
    while pending:
        for successor in pending.pop().successors:
            if successor not in reached:
                reached.add(successor)
                pending.append(successor)
    return reached


def dominator_tree(function: Function) -> dict[Block, list[Block]]:
    """The blocks that each reachable block immediately dominates, in the function's order."""
    blocks, entry = function.blocks, function.entry
    if len(blocks) == 1:
        return {entry: []}
    import networkx

    graph: networkx.DiGraph[Block] = networkx.DiGraph()
    graph.add_node(entry)
    # Last predecessor first: in the other order, n early exits to one block take n * n steps.
    graph.add_edges_from((block, each) for block in reversed(blocks) for each in block.successors)
    parents = networkx.immediate_dominators(graph, entry)
    tree: dict[Block, list[Block]] = {b: [] for b in blocks if b is entry or b in parents}
    for block in blocks[1:]:
        if block in parents:
            tree[parents[block]].append(block)
    return tree
