"""Find all the globals that some roots need in order to run, whether or not they name them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from kernelpass import ir
from kernelpass.analysis.library_symbols import replaces_library_symbol
from kernelpass.analysis.metadata_tuples import (
    COMPILE_UNITS,
    containing_tuples,
)
from kernelpass.analysis.opencl.initializers import is_marked_structor
from kernelpass.analysis.opencl.metadata import globals_argument, is_kernel
from kernelpass.analysis.structors import StructorEffects


class LiveGlobals:
    """A set of globals that is closed under what they need. It grows with each `add`."""

    def __init__(self, module: ir.Module) -> None:
        self.module = module
        self.reach = ir.Reach(module)
        self._structors = StructorEffects(module)
        # This maps a global to those that it needs without referring to them.
        self._companions: dict[ir.GlobalValue, list[ir.GlobalValue]] = defaultdict(list)
        self._connect_comdats()
        self._connect_sections()
        self._connect_list_entries()
        self._connect_structor_data()
        self._connect_initializer_kernels()
        self.add(self._used_by_module())

    def add(self, roots: Iterable[ir.GlobalValue | ir.MDNode]) -> list[ir.GlobalValue]:
        """Add `roots` and what they need, and return the globals that were not live before."""
        added: list[ir.GlobalValue] = []
        pending = list(roots)
        while pending:
            reached = self.reach.add(pending)
            added += reached
            pending = []
            for value in reached:
                pending += self._companions.get(value, ())
                pending += self._structors.that_may_change(value)
        return added

    def add_implicit_roots(self) -> list[ir.GlobalValue]:
        """Add what the loader, a library or a back end may use in any program."""
        module = self.module
        roots = list(filter(replaces_library_symbol, module.globals))
        roots += (value for value in (*module.used, *module.compiler_used) if value.section)
        roots += self._structors.with_unknown_effects()
        return self.add(roots)

    def _used_by_module(self) -> list[ir.GlobalValue | ir.MDNode]:
        """List what assembly and named metadata refer to, since those are never erased."""
        module = self.module
        used: list[ir.GlobalValue | ir.MDNode] = []
        if module.has_assembly:
            # A macro can form a name that is nowhere in the text, so the `used` lists count too.
            used += (*ir.named_in_module_assembly(module), *module.used, *module.compiler_used)
        for operand in containing_tuples(_named_metadata_except_units(module)):
            if isinstance(operand, ir.MDNode) and operand.is_debug:
                used.append(operand)
        return used

    def _connect_comdats(self) -> None:
        """Keep a comdat's members together, since the linker takes a comdat from one file alone."""
        if not self.module.comdats:
            return
        leaders: dict[str, ir.GlobalValue] = {}
        for value in self.module.globals:
            if value.comdat:
                leader = leaders.setdefault(value.comdat, value)
                self._companions[value].append(leader)
                self._companions[leader].append(value)

    def _connect_sections(self) -> None:
        """Keep the contents of a section with the symbols that mark its bounds."""
        bounds: dict[str, list[ir.GlobalValue]] = defaultdict(list)
        for value in self.module.globals:
            if value.name.startswith(("__start_", "__stop_")):
                section = value.name.removeprefix("__").partition("_")[2]
                bounds[section].append(value)
        if not bounds:
            return
        for value in self.module.globals:
            for bound in bounds.get(value.section, ()):
                self._companions[bound].append(value)

    def _connect_list_entries(self) -> None:
        """Keep all globals of a list entry, such as an annotation, with its first global."""
        module = self.module
        entries: list[ir.Value] = []
        for variable in filter(ir.special_lists.is_special_list, module.global_variables):
            entries += ir.special_lists.entries_of(module, variable.name)
        for node in _named_metadata_except_units(module):
            entries += node.operands
        for entry in entries:
            if named := _globals_in(entry):
                self._companions[named[0]] += named[1:]

    def _connect_structor_data(self) -> None:
        """Keep a structor with the global that the third field of its entry names."""
        for name in (ir.special_lists.CONSTRUCTORS, ir.special_lists.DESTRUCTORS):
            for entry in ir.special_lists.entries_of(self.module, name):
                match _globals_in(entry):
                    case [structor, data]:
                        self._companions[data].append(structor)

    def _connect_initializer_kernels(self) -> None:
        """Keep the kernels that initialize the block of globals with each kernel that takes it."""
        kernels = list(filter(is_kernel, self.module.functions))
        initializers = list(filter(is_marked_structor, kernels))
        if not initializers:
            return
        first, *others = initializers
        self._companions[first] += others
        for kernel in kernels:
            if globals_argument(kernel) is not None:
                self._companions[kernel].append(first)


def _named_metadata_except_units(module: ir.Module) -> list[ir.MDNode]:
    named = module.metadata.named_parts()
    named.pop(COMPILE_UNITS, None)
    return [part for parts in named.values() for part in parts]


def _globals_in(entry: ir.Value) -> list[ir.GlobalValue]:
    parts = entry.operands if isinstance(entry, ir.MDNode) else [entry]
    return [value for value in ir.definitions_in(parts) if isinstance(value, ir.GlobalValue)]
