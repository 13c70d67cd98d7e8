"""Keep some globals and what they need, and erase all else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable

from kernelpass.analysis.library_state import is_stateless
from kernelpass.analysis.opencl.initializers import is_launched_for_globals
from kernelpass.analysis.opencl.metadata import globals_argument, is_kernel
from kernelpass.ir import (
    UNIT_LISTS,
    GlobalValue,
    GlobalVariable,
    MDNode,
    Module,
    Reach,
    Value,
    definitions_in,
    special_lists,
    sweeping,
)

_UNITS = "llvm.dbg.cu"
_RUN_SECTIONS = (".init_array", ".fini_array", ".preinit_array", ".ctors", ".dtors")


def run_by_loader(module: Module) -> list[GlobalValue]:
    """What a program may run or read without naming it."""
    structors = (each.function for each in (*module.constructors, *module.destructors))
    return [*structors, *(each for each in (*module.used, *module.compiler_used) if each.section)]


def keep_only(module: Module, roots: Collection[GlobalValue]) -> int:
    """Returns how many globals went. Constructors stay if what stays may see their work."""
    needs = _Needs(module)
    needs.add(roots)
    if module.has_assembly:  # which may name them
        needs.add([*module.used, *module.compiler_used])
    while wanted := needs.unnamed():
        needs.add(wanted)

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
        self._kernels = list(filter(is_kernel, module.functions))
        self._comdats: dict[str, list[GlobalValue]] = defaultdict(list)
        for each in module.globals if module.comdats else ():
            self._comdats[each.comdat].append(each)
        self._comdats.pop("", None)
        self._touched: dict[GlobalValue, list[GlobalValue]] = {}

    def add(self, values: Iterable[GlobalValue]) -> None:
        """The linker takes a comdat whole from one file, so none may be left incomplete."""
        pending = list(values)
        while pending:
            added = self.reach.add(pending)
            names = [each.comdat for each in added] if self._comdats else []
            pending = [member for name in names for member in self._comdats.pop(name, ())]

    def unnamed(self) -> list[GlobalValue]:
        """What the code that stays depends on, though it does not lead there."""
        module, reach = self._module, self.reach
        structors = [
            (each.function, each.data) for each in (*module.constructors, *module.destructors)
        ]
        sectioned = [each for each in module.global_variables if each not in reach and each.section]
        found: list[GlobalValue] = [
            each
            for each in sectioned
            if any(module.get(f"__{end}_{each.section}") in reach for end in ("start", "stop"))
        ]
        starts = [
            *structors,
            *((each, None) for each in sectioned if each.section.startswith(_RUN_SECTIONS)),
        ]
        if any(globals_argument(each) is not None for each in self._kernels if each in reach):
            found += (
                each
                for each in self._kernels
                if each not in reach and is_launched_for_globals(each)
            )
        return found + [
            start
            for start, data in starts
            if start not in reach and (data in reach or self._may_see(start))
        ]

    def _may_see(self, start: GlobalValue) -> bool:
        """Whether it shares a variable with what stays, or both use libraries, which have state."""
        if start not in self._touched:
            self._touched[start] = Reach(self._module, beside=self.reach).add([start])
        touched = self._touched[start]
        if any(_is_state(each) and each in self.reach for each in touched):
            return True
        return any(map(_is_outside, touched)) and any(map(_is_outside, self.reach.globals))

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
    is_variable = isinstance(value, GlobalVariable) and not value.is_constant
    return is_variable and not (value.is_declaration and is_stateless(value))


def _is_outside(value: GlobalValue) -> bool:
    return value.is_declaration and not is_stateless(value)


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
