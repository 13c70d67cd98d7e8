"""Declare the variables at module scope: the module's own, and those that the writer adds."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_extern_shared
from kernelpass.analysis.reachability import BitsReached, postorder
from kernelpass.emit.spirv.core.binary import Binary, string_words
from kernelpass.emit.spirv.core.constants import Constants
from kernelpass.emit.spirv.core.enumerations import Decoration, LinkageType, StorageClass
from kernelpass.emit.spirv.core.grammar import BUILT_INS
from kernelpass.emit.spirv.opencl.decorations import copy_decorations
from kernelpass.emit.spirv.opencl.initializers import Initializers, Typed
from kernelpass.emit.spirv.opencl.types import OpenCLTypes, storage_class
from kernelpass.transforms import refusal_reasons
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
        # Each variable that entry points must list has a bit, which is its position in this list.
        self._listed_ids: list[int] = []
        self._bits: dict[int, int] = {}
        self._interface_bits = BitsReached[int](
            lambda used: self._ids_in_initializer.get(used, ()),
            lambda used: self._bits.get(used, 0),
        )
        self.imports: list[str] = []

    def declare(self, variable: ir.GlobalVariable) -> Typed:
        """Declare a variable on first use, after the variables that its initializer names."""
        for named in postorder(variable, _named_by, self._variables):
            try:
                if any(other not in self._variables for other in _named_by(named)):
                    raise RefusalError(
                        "its initializer leads back to it, and SPIR-V cannot refer ahead"
                    )
                self._variables[named] = self._declare(named)
            except RefusalError as refusal:
                refusal.place = refusal.place or named
                raise
        return self._variables[variable]

    def _declared_earlier(self, variable: ir.GlobalVariable) -> Typed:
        return self._variables[variable]

    def _declare(self, variable: ir.GlobalVariable) -> Typed:
        """Write the `OpVariable` of a global variable, with its initializer and decorations."""
        binary = self._binary
        if reason := refusal_reasons.function_in_initializer(variable):
            raise RefusalError(reason)
        storage = storage_class(variable.type)
        content = variable.initializer
        if storage in (StorageClass.FUNCTION, StorageClass.GENERIC) or variable.thread_local:
            raise RefusalError("a module's variable must be in global, constant or local memory")
        if is_extern_shared(variable):
            raise RefusalError(
                "extern __shared__ must become an argument, by physical-pointer-args"
            )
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
        # Before SPIR-V 1.4, an entry point lists only the inputs.
        if storage is StorageClass.INPUT or self._binary.minor_version >= 4:
            self._bits[result] = 1 << len(self._listed_ids)
            self._listed_ids.append(result)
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

    def interface_bits(self, used_ids: Iterable[int]) -> int:
        """Return the variables that an entry point must list if it uses these, as a bit mask."""
        bits = 0
        for used in used_ids:
            bits |= self._interface_bits(used)
        return bits

    def interface(self, bits: int) -> list[int]:
        """Return the ids of the variables in a mask from `interface_bits`."""
        ids = []
        while bits:
            position = bits.bit_length() - 1
            ids.append(self._listed_ids[position])
            bits ^= 1 << position
        return ids[::-1]


def _named_by(variable: ir.GlobalVariable) -> list[ir.GlobalVariable]:
    named = ir.definitions_in(variable.operands)
    return [value for value in named if isinstance(value, ir.GlobalVariable)]
