"""Declare the variables at module scope: the module's own, and those that the writer adds."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import ir
from kernelpass.analysis.reachability import reachable
from kernelpass.emit.spirv.core.binary import Binary, string_words
from kernelpass.emit.spirv.core.constants import Constants
from kernelpass.emit.spirv.core.enumerations import Decoration, LinkageType, StorageClass
from kernelpass.emit.spirv.core.grammar import BUILT_INS
from kernelpass.emit.spirv.opencl.decorations import copy_decorations
from kernelpass.emit.spirv.opencl.initializers import Initializers, Typed
from kernelpass.emit.spirv.opencl.types import OpenCLTypes, storage_class
from kernelpass.transforms.refusal import RefusalError


class Variables:
    def __init__(self, binary: Binary, types: OpenCLTypes, constants: Constants) -> None:
        self._binary = binary
        self._types = types
        self._initializers = Initializers(binary, types, constants, self._declared_earlier)
        self._variables: dict[ir.GlobalVariable, Typed] = {}
        self._built_ins: dict[str, int] = {}
        self._patterns: dict[tuple[int, int], Typed] = {}
        self._ids_in_initializer: dict[int, list[int]] = {}
        self.imports: list[str] = []

    def declare(self, variable: ir.GlobalVariable) -> Typed:
        """Declare a variable on first use, after the variables that its initializer names."""
        # The chain of initializers may be too long for recursion.
        path = {variable: iter(_named_by(variable))} if variable not in self._variables else {}
        while path:
            last = next(reversed(path))
            named = next((other for other in path[last] if other not in self._variables), None)
            if named in path:
                message = "its initializer leads back to it, and SPIR-V cannot refer ahead"
                raise RefusalError(message, named)
            if named:
                path[named] = iter(_named_by(named))
                continue
            del path[last]
            try:
                self._variables[last] = self._declare(last)
            except RefusalError as refusal:
                refusal.place = refusal.place or last
                raise
        return self._variables[variable]

    def _declared_earlier(self, variable: ir.GlobalVariable) -> Typed:
        return self._variables[variable]

    def _declare(self, variable: ir.GlobalVariable) -> Typed:
        binary, storage, content = self._binary, storage_class(variable.type), variable.initializer
        if storage in (StorageClass.FUNCTION, StorageClass.GENERIC) or variable.thread_local:
            raise RefusalError("a module's variable must be in global, constant or local memory")
        is_undefined = isinstance(content, ir.Literal) and content.is_undefined
        if storage is StorageClass.WORKGROUP and not is_undefined:
            raise RefusalError("a variable in local memory must be defined, with no initializer")
        if content is None or storage is StorageClass.WORKGROUP:
            declared = self._add(storage, self._types.id(variable.value_type))
        else:
            initializer = self._initializers.write(content)
            declared = self._add(storage, initializer.type_id, initializer.id)
        self._ids_in_initializer[declared.id] = [
            self._variables[named].id for named in _named_by(variable)
        ]
        binary.name(declared.id, variable.name)
        align = variable.align or self._types.layout.align_of(variable.value_type)
        binary.decorate(declared.id, Decoration.ALIGNMENT, align)
        if variable.is_constant and not variable.is_externally_initialized:
            binary.decorate(declared.id, Decoration.CONSTANT)
        if not variable.is_local and storage is not StorageClass.WORKGROUP:
            self.add_linkage(declared.id, variable)
        copy_decorations(binary, declared.id, variable.metadata.get("spirv.Decorations"))
        return declared

    def _add(self, storage: StorageClass, type_id: int, *initializer: int) -> Typed:
        pointer_type = self._types.pointer(storage, type_id)
        result = self._binary.new_id()
        self._binary.append_to_section(
            "globals", "Variable", pointer_type, result, storage, *initializer
        )
        return Typed(result, type_id)

    def add_linkage(self, target: int, value: ir.GlobalValue) -> None:
        """Export a definition, or import a declaration, of a variable or a function."""
        if value.linkage == "extern_weak":
            raise RefusalError("SPIR-V has no import that may be missing", value)
        self._binary.require("Linkage")
        linkage = LinkageType.EXPORT
        if value.is_declaration:
            linkage = LinkageType.IMPORT
            self.imports.append(value.name)
        name = string_words(value.name)
        self._binary.decorate(target, Decoration.LINKAGE_ATTRIBUTES, *name, linkage)

    def pattern(self, byte: int, size: int) -> Typed:
        """Return an array in constant memory that repeats a byte, for a small `memset` to copy."""
        if (byte, size) not in self._patterns:
            content = ir.zero(ir.ArrayType(ir.I8, size))
            if byte:
                content = ir.byte_string(bytes([byte]) * size)
            array = self._initializers.write(content)
            storage = StorageClass.UNIFORM_CONSTANT
            self._patterns[byte, size] = self._add(storage, array.type_id, array.id)
        return self._patterns[byte, size]

    def built_in(self, name: str, type_: ir.Type) -> int:
        """Return the input variable for a built-in such as `GlobalInvocationId`."""
        if name not in self._built_ins:
            result = self._built_ins[name] = self._add(StorageClass.INPUT, self._types.id(type_)).id
            self._binary.name(result, f"__spirv_BuiltIn{name}")
            self._binary.decorate(result, Decoration.BUILT_IN, BUILT_INS[name])
            self._binary.decorate(result, Decoration.CONSTANT)
        return self._built_ins[name]

    def interface(self, used_ids: Iterable[int]) -> list[int]:
        """Return what an entry point must list, given the variables that its functions use."""
        if self._binary.minor_version < 4:
            return sorted(set(used_ids).intersection(self._built_ins.values()))
        return sorted(reachable(used_ids, lambda used: self._ids_in_initializer.get(used, ())))


def _named_by(variable: ir.GlobalVariable) -> list[ir.GlobalVariable]:
    named = ir.definitions_in(variable.operands)
    return [value for value in named if isinstance(value, ir.GlobalVariable)]
