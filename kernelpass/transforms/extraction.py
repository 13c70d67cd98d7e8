"""Erase the globals that are not live, with their metadata, types, comdats and attributes."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.live_globals import LiveGlobals
from kernelpass.analysis.metadata_tuples import COMPILE_UNITS
from kernelpass.transforms.named_metadata import prune_named_metadata


def erase_dead_globals(live: LiveGlobals) -> int:
    """Erase each global that is not in `live`, and return how many were erased."""
    module = live.module
    dead = dict.fromkeys(
        value
        for value in module.globals
        if value not in live.reach and not ir.special_lists.is_special_list(value)
    )
    dead_units = _prune_compile_units(module, live.reach)

    def is_dead(operand: ir.Value) -> bool:
        return operand in dead_units or any(value in dead for value in ir.definitions_in([operand]))

    module.unlist(dead)
    prune_named_metadata(module, is_dead)
    module.erase(dead)
    ir.sweeping.erase_unused_metadata(module)
    ir.sweeping.erase_unused_declarations(module)
    return len(dead)


def _prune_compile_units(module: ir.Module, reach: ir.Reach) -> set[ir.MDNode]:
    """Drop what the units list for dead globals, and return the units that have no use left."""
    dead_units = set()
    for part in module.metadata.named_parts().get(COMPILE_UNITS, ()):
        for unit in part.operands:
            if isinstance(unit, ir.MDNode):
                _prune_unit_lists(unit, reach)
                if unit not in reach and not _lists_anything(unit):
                    dead_units.add(unit)
    return dead_units


def _prune_unit_lists(unit: ir.MDNode, reach: ir.Reach) -> None:
    for field in ir.UNIT_LISTS:
        if entries := unit.node(field):
            kept = [entry for entry in entries.operands if _is_live_entry(entry, reach)]
            if len(kept) < len(entries.operands):
                unit.set_fields(**{field: unit.module.metadata.tuple(kept) if kept else None})


def _lists_anything(unit: ir.MDNode) -> bool:
    return any(entries and entries.operands for entries in map(unit.node, ir.UNIT_LISTS))


def _is_live_entry(entry: ir.Value, reach: ir.Reach) -> bool:
    if entry in reach:
        return True
    if not isinstance(entry, ir.MDNode) or entry.kind != "DIImportedEntity":
        return False
    return entry.node("scope") in reach and entry.node("entity") in reach
