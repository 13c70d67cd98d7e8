"""Keep some globals and what they need, and erase all else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable

from kernelpass.ir import (
    UNIT_LISTS,
    GlobalValue,
    GlobalVariable,
    MDNode,
    Module,
    Reach,
    Structor,
    Value,
    definitions_in,
    special_lists,
    sweeping,
)

_UNITS = "llvm.dbg.cu"


def keep_only(module: Module, roots: Collection[GlobalValue], all_structors: bool = False) -> int:
    """Returns how many globals went. Constructors stay if what stays may see their work."""
    needs = _Needs(module)
    needs.add(roots)
    if module.has_assembly:  # which may name them
        needs.add([*module.used, *module.compiler_used])
    structors = [*module.constructors, *module.destructors]
    while wanted := [
        each
        for each in structors
        if each.function not in needs.reach and (all_structors or needs.may_see(each))
    ]:
        needs.add(each.function for each in wanted)

    lists = list(filter(special_lists.is_special_list, module.global_variables))
    needs.add_companions(lists)
    doomed = {
        each: None for each in module.globals if each not in needs.reach and each not in lists
    }
    module.unlist(doomed)
    _prune_named_metadata(module, doomed)
    _prune_units(module, needs.reach)
    module.erase(doomed)
    sweeping.erase_unused_metadata(module)
    sweeping.erase_unused_declarations(module)
    return len(doomed)


class _Needs:
    def __init__(self, module: Module) -> None:
        self._module = module
        self.reach = Reach(module)
        self._comdats: dict[str, list[GlobalValue]] = defaultdict(list)
        for each in module.globals if module.comdats else ():
            self._comdats[each.comdat].append(each)
        self._comdats.pop("", None)
        self._touched: dict[Structor, list[GlobalValue]] = {}

    def add(self, values: Iterable[GlobalValue]) -> None:
        """The linker takes a comdat whole from one file, so none may be left incomplete."""
        pending = list(values)
        while pending:
            known = len(self.reach.globals)
            self.reach.add(pending)
            added = list(self.reach.globals)[known:] if self._comdats else ()
            pending = [member for each in added for member in self._comdats.pop(each.comdat, ())]

    def may_see(self, structor: Structor) -> bool:
        """Whether it shares a variable with what stays, be it one of a library, like `cout`."""
        if structor not in self._touched:
            own = Reach(self._module)
            own.add([structor.function])
            self._touched[structor] = list(own.globals)
        touched = self._touched[structor]
        if structor.data in self.reach or any(
            _is_state(each) and each in self.reach for each in touched
        ):
            return True
        calls_out = any(
            each.is_declaration and not each.name.startswith("llvm.") for each in touched
        )
        return calls_out and any(
            _is_state(each) and each.is_declaration for each in self.reach.globals
        )

    def add_companions(self, lists: Iterable[GlobalValue]) -> None:
        """What is listed along with a global that stays, such as the text of its annotation."""
        table = self._module.metadata
        entries = [
            each for listed in lists for each in special_lists.entries_of(self._module, listed.name)
        ]
        named = (table.named(name) for name in table.names if name != _UNITS)
        entries += (each for listed in named if listed for each in listed.operands)
        waiting = [found for each in entries if len(found := _named_by(each)) > 1]
        while wanted := [
            each
            for first, *rest in waiting
            if first in self.reach
            for each in rest
            if each not in self.reach
        ]:
            self.add(wanted)


def _is_state(value: GlobalValue) -> bool:
    # Every C++ file that has a destructor names `__dso_handle`, and none reads it.
    return (
        isinstance(value, GlobalVariable) and not value.is_constant and value.name != "__dso_handle"
    )


def _named_by(entry: Value) -> list[GlobalValue]:
    parts = entry.operands if isinstance(entry, MDNode) else [entry]
    return [each for each in definitions_in(parts) if isinstance(each, GlobalValue)]


def _prune_named_metadata(module: Module, doomed: Collection[GlobalValue]) -> None:
    """An entry that names what goes, goes. A mere list of nodes only loses such entries."""
    stays: dict[MDNode, bool] = {}

    def prune(node: Value) -> bool:
        if not isinstance(node, MDNode) or node.kind:
            return not any(each in doomed for each in definitions_in([node]))
        if node not in stays:
            stays[node] = True
            kept = list(filter(prune, node.operands))
            if len(kept) < len(node.operands):
                stays[node] = bool(kept) and all(isinstance(each, MDNode) for each in node.operands)
                if stays[node]:
                    node.set_operands(kept)
        return stays[node]

    for name in module.metadata.names:
        if (listed := module.metadata.named(name)) and not prune(listed):
            module.metadata.erase_named(name)


def _prune_units(module: Module, reach: Reach) -> None:
    if (listed := module.metadata.named(_UNITS)) is None:
        return
    kept = []
    for unit in (each for each in listed.operands if isinstance(each, MDNode)):
        is_needed = unit in reach
        for field in UNIT_LISTS:
            if old := unit.node(field):
                new = [each for each in old.operands if _is_described(each, reach)]
                is_needed |= bool(new)
                if len(new) < len(old.operands):
                    unit.set_fields(**{field: module.metadata.tuple(new) if new else None})
        kept += [unit] * is_needed
    if not kept:
        module.metadata.erase_named(_UNITS)
    elif len(kept) < len(listed.operands):
        listed.set_operands(kept)


def _is_described(entry: Value, reach: Reach) -> bool:
    if entry in reach:
        return True
    if not isinstance(entry, MDNode) or entry.kind != "DIImportedEntity":
        return False
    return entry.node("scope") in reach and entry.node("entity") in reach
