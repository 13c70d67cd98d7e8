"""Write a module: its kernels, what it exports, and all that those lead to."""

from __future__ import annotations

from kernelpass.analysis.cycles import count_on_cycles
from kernelpass.analysis.opencl.metadata import is_kernel, language_version
from kernelpass.emit.spirv import instructions
from kernelpass.emit.spirv.decorations import numbers_in
from kernelpass.emit.spirv.entry_points import EntryPoints
from kernelpass.emit.spirv.functions import FunctionWriter
from kernelpass.emit.spirv.signatures import Shared
from kernelpass.emit.spirv.words import Binary, RefusalError
from kernelpass.ir import Function, MDNode, Module, special_lists

_PHYSICAL = {32: 1, 64: 2}
_OPENCL_MEMORY_MODEL = 2
_OPENCL_C = 3


class ModuleWriter:
    def __init__(self, module: Module, binary: Binary) -> None:
        self._module, self._binary = module, binary
        self._shared = Shared(module, binary)

    def write(self) -> list[str]:
        """Returns the names of its imports."""
        module, binary, shared = self._module, self._binary, self._shared
        for capability in ("Addresses", "Kernel"):
            binary.require(capability)
        binary.put("model", "MemoryModel", _PHYSICAL[shared.types.size.bits], _OPENCL_MEMORY_MODEL)
        self._check_what_has_no_place()
        defined = [each for each in module.functions if not each.is_declaration]
        kernels = list(filter(is_kernel, defined))
        for function in defined:
            if is_kernel(function) or not function.is_local:
                shared.id_of(function)
        for variable in module.global_variables:
            if not (
                variable.is_local or variable.is_declaration or variable.name.startswith("llvm.")
            ):
                shared.constants.variable(variable)
        written = {function: self._write_function(function) for function in shared.wanted}
        callees = {function: writer.callees for function, writer in written.items()}
        if count_on_cycles(callees):
            raise RefusalError("OpenCL allows no recursion", _on_a_cycle(callees))
        EntryPoints(shared, written).write(kernels)
        if not kernels:
            binary.require("Linkage")
        binary.put("strings", "Source", *self._language())
        return shared.constants.imports

    def _write_function(self, function: Function) -> FunctionWriter:
        writer = FunctionWriter(self._shared, function)
        try:
            writer.write(instructions.RULES)
        except RefusalError as refusal:
            refusal.place = refusal.place or function
            raise
        return writer

    def _check_what_has_no_place(self) -> None:
        module = self._module
        if module.has_assembly:
            raise RefusalError("the module has assembly code")
        for name in (special_lists.CONSTRUCTORS, special_lists.DESTRUCTORS):
            for function, *_ in special_lists.structors(module, name):
                if not is_kernel(function):
                    raise RefusalError(
                        f"it is in {name}, and a host can only launch a kernel", function
                    )
        for alias in module.aliases:
            if not (alias.is_local or (alias.function and is_kernel(alias.function))):
                raise RefusalError("only a kernel can be exported under a second name", alias)

    def _language(self) -> tuple[int, int]:
        listed = self._module.metadata.named("spirv.Source")
        entries = (each for each in (listed.operands if listed else ()) if isinstance(each, MDNode))
        if stated := [pair for each in entries if len(pair := numbers_in(each.operands)) == 2]:
            language, version = max(stated)
            return language, version
        if release := language_version(self._module):
            return _OPENCL_C, 100_000 * release[0] + 1000 * release[1]
        return 0, 0


def _on_a_cycle(callees: dict[Function, dict[Function, None]]) -> Function:
    import networkx

    graph: networkx.DiGraph[Function] = networkx.DiGraph()
    graph.add_edges_from((caller, each) for caller in callees for each in callees[caller])
    member: Function = networkx.find_cycle(graph)[0][0]
    return member
