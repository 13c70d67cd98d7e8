"""The state that the writers of all shaders in a module share."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.emit.spirv.core.binary import Binary
from kernelpass.emit.spirv.core.constants import Constants
from kernelpass.emit.spirv.core.enumerations import Decoration, StorageClass
from kernelpass.emit.spirv.core.grammar import BUILT_INS, INSTRUCTIONS
from kernelpass.emit.spirv.core.types import Types
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.arguments import LOCAL_SIZE_IDS
from kernelpass.transforms.shaders.arrays import Array
from kernelpass.transforms.shaders.operations import MAX_LANES

_WORD_SIZE = 4


class ShaderTypes(Types):
    def array(self, element_id: int, count: int) -> int:
        length = self._binary.constant("Constant", self.id(ir.I32), count)
        return self._binary.type("TypeArray", element_id, length)

    def _declare(self, type_: ir.Type) -> int:
        if isinstance(type_, ir.VectorType) and type_.count > MAX_LANES:
            raise RefusalError(f"Vulkan has no type {type_}")
        return super()._declare(type_)

    def pointer(self, storage: StorageClass, pointee: ir.Type | int) -> int:
        pointee_id = pointee if isinstance(pointee, int) else self.id(pointee)
        return self._binary.type("TypePointer", storage, pointee_id)


class ModuleContext:
    def __init__(self, module: ir.Module, binary: Binary) -> None:
        self.binary = binary
        self.types = ShaderTypes(binary, module.data_layout)
        self.constants = Constants(binary, self.types)
        self.features: set[str] = set()  # The capabilities do not imply these Vulkan features.
        self._built_ins: dict[str, int] = {}

    def uint(self, value: int) -> int:
        return self.constants.number(ir.I32, value)

    def specialization(self, spec_id: int) -> int:
        """Return the id of a size that the host sets. Its default is the smallest valid one."""
        default = ir.constant(ir.I32, 1)
        assert isinstance(default, ir.Literal)
        return self.constants.specialization(spec_id, default)

    def local_size(self, fixed_size: tuple[int, ...] | None) -> list[int]:
        """Return the ids of the three constants that give the size of a work-group."""
        if fixed_size:
            return [self.uint(size) for size in fixed_size]
        return [self.specialization(spec_id) for spec_id in LOCAL_SIZE_IDS]

    def built_in(self, name: str, type_: ir.Type) -> int:
        if name not in self._built_ins:
            variable = self._variable(StorageClass.INPUT, self.types.id(type_), name)
            self.binary.decorate(variable, Decoration.BUILT_IN, BUILT_INS[name])
            self._built_ins[name] = variable
        return self._built_ins[name]

    def push_constants(self, word_count: int) -> int:
        """Declare a block with one array of words. No other variable may use its laid-out types."""
        binary = self.binary
        word, length = self.types.id(ir.I32), self.uint(word_count)
        array, block = binary.new_id(), binary.new_id()
        binary.append_to_section("globals", "TypeArray", array, word, length)
        binary.decorate(array, Decoration.ARRAY_STRIDE, _WORD_SIZE)
        binary.append_to_section("globals", "TypeStruct", block, array)
        binary.decorate(block, Decoration.BLOCK)
        binary.append_to_section("decorations", "MemberDecorate", block, 0, Decoration.OFFSET, 0)
        return self._variable(StorageClass.PUSH_CONSTANT, block, "arguments")

    def workgroup_variable(self, array: Array) -> int:
        """Declare an array in local memory, whose length may depend on `local` arguments."""
        element = self.types.id(array.element)
        if array.size_ids:
            size = self.uint(array.fixed_size + array.element_size - 1)
            for size_id in array.size_ids:
                size = self._computed("IAdd", size, self.specialization(size_id))
            length = self._computed("UDiv", size, self.uint(array.element_size))
            type_id = self.binary.type("TypeArray", element, length)
        else:
            type_id = self.types.array(element, array.fixed_size // array.element_size)
        return self._variable(StorageClass.WORKGROUP, type_id, array.variable.name)

    def _computed(self, name: str, left: int, right: int) -> int:
        opcode, _ = INSTRUCTIONS[name]
        return self.binary.constant("SpecConstantOp", self.types.id(ir.I32), opcode, left, right)

    def _variable(self, storage: StorageClass, type_id: int, name: str) -> int:
        pointer_type, variable = self.types.pointer(storage, type_id), self.binary.new_id()
        self.binary.append_to_section("globals", "Variable", pointer_type, variable, storage)
        self.binary.name(variable, name)
        return variable
