"""Remove from named metadata the entries that refer to something that is being erased."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from kernelpass import ir
from kernelpass.analysis.metadata_tuples import containing_tuples


def prune_named_metadata(module: ir.Module, is_erased: Callable[[ir.Value], bool]) -> None:
    """Drop each operand for which `is_erased` holds.

    A tuple that holds only nodes is a list, which stays until it is empty. Any other tuple is a
    record, whose positions have a meaning, so it is dropped together with its operand.
    """
    named = module.metadata.named_parts()
    containers = containing_tuples(part for parts in named.values() for part in parts)
    pending = list(filter(is_erased, containers))
    dropped = set(pending)
    losses: Counter[ir.MDNode] = Counter()
    while pending:
        for node in containers[pending.pop()]:
            losses[node] += 1
            is_record = losses[node] == 1 and not _is_list(node)
            if node not in dropped and (is_record or losses[node] == len(node.operands)):
                dropped.add(node)
                pending.append(node)
    for node in losses:
        if node not in dropped:
            node.set_operands([operand for operand in node.operands if operand not in dropped])
    for name, parts in named.items():
        if dropped.issuperset(parts):
            module.metadata.erase_named(name)
        else:
            for part in parts:
                if part in dropped:
                    part.set_operands([])


def _is_list(node: ir.MDNode) -> bool:
    return all(isinstance(operand, ir.MDNode) for operand in node.operands)
