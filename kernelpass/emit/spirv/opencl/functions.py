"""Extend the writer of a function's body with typed pointers, variables and opaque types."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.addresses import accessed_types
from kernelpass.analysis.opencl.address_spaces import PRIVATE_SPACE
from kernelpass.emit.spirv.core.functions import FunctionWriter
from kernelpass.emit.spirv.opencl.context import ModuleContext
from kernelpass.emit.spirv.opencl.decorations import copy_decorations
from kernelpass.emit.spirv.opencl.initializers import Typed
from kernelpass.emit.spirv.opencl.loop_hints import loop_merges
from kernelpass.emit.spirv.opencl.member_accesses import MemberAccesses
from kernelpass.emit.spirv.opencl.parameters import parameter_pointee, pointee_in_memory
from kernelpass.emit.spirv.opencl.types import OpenCLTypes, storage_class
from kernelpass.transforms.refusal import RefusalError


class OpenCLWriter(FunctionWriter):
    """A pointer has the pointee that its rule gave it, and is cast where it is used as another.

    `id` returns a pointer to bytes.
    """

    types: OpenCLTypes

    def __init__(self, context: ModuleContext, function: ir.Function) -> None:
        super().__init__(context.binary, context.types, context.constants, function)
        self.context = context
        self.type_of = context.type_of
        # The entry points that reach this function need to know these four.
        self.callees: dict[ir.Function, None] = {}
        self.variable_ids: set[int] = set()
        self.forbids_contraction = False
        self.uses_cross_device = False

        instructions = [instruction for block in self.blocks for instruction in block.instructions]
        self.accessed_types = accessed_types(instructions)
        self.member_accesses = MemberAccesses(instructions, self._variable_type, self.types.layout)
        self.loop_merges = loop_merges(function, self.binary.minor_version)
        self.arguments_to_load: dict[ir.Argument, Typed] = {}
        self._typed_pointers: dict[ir.Value, Typed] = {}
        self._casts_in_block: dict[tuple[int, int], int] = {}

    def _variable_type(self, pointer: ir.Value) -> ir.Type | None:
        """Return the type that a variable is declared with, or None for any other pointer."""
        if alloca := ir.Alloca.of(pointer):
            return self.context.allocated_type(alloca) if alloca.is_static else None
        if isinstance(pointer, ir.Argument):
            is_copy = "byval" in pointer.attributes and pointee_in_memory(pointer)
            return parameter_pointee(pointer) if is_copy else None
        if isinstance(pointer, ir.GlobalVariable) and not pointer.is_declaration:
            declared = self.context.variables.declare(pointer)
            if declared.type_id == self.types.id(pointer.value_type):
                return pointer.value_type
        return None

    def _start_block(self, block: ir.Block) -> None:
        super()._start_block(block)
        self._casts_in_block = {}
        while self.arguments_to_load:
            argument, struct = self.arguments_to_load.popitem()
            pointer = self.cast_pointer(struct, ir.PointerType(None, PRIVATE_SPACE), argument.type)
            self.define(argument, self.emit("Load", argument.type, pointer))

    def _describe_result(self, instruction: ir.Instruction, result: int) -> None:
        super()._describe_result(instruction, result)
        copy_decorations(self.binary, result, instruction.metadata.get("spirv.Decorations"))

    def phi_operand(self, phi: ir.Instruction, value: ir.Value) -> int:
        type_ = self.type_of(phi)
        if isinstance(type_, ir.PointerType):
            return self.pointer_to(value, self.likely_pointee(phi))
        return self.id_as(value, type_)

    def id(self, value: ir.Value) -> int:
        found = self._ids.get(value)
        if found is not None and value not in self._typed_pointers:
            return found
        if value in self._typed_pointers or isinstance(value, ir.GlobalVariable):
            return self.pointer_to(value, ir.I8)
        return super().id(value)

    def id_as(self, value: ir.Value, type_: ir.Type) -> int:
        """Return the id of a value that must have `type_`. A null pointer may be a handle."""
        if isinstance(value, ir.Literal) and isinstance(type_, ir.TargetType):
            return self.constants.id(value.with_type(type_))
        own_type = self.type_of(value)
        if self.types.id(own_type) != self.types.id(type_):
            raise RefusalError(f"a value of type {own_type} stands where {type_} is due")
        return self.id(value)

    def likely_pointee(self, pointer: ir.Value) -> ir.Type:
        """Return the type that a pointer is probably accessed as."""
        return self.accessed_types.get(pointer, ir.I8)

    def define_pointer(self, value: ir.Value, pointer: Typed) -> int:
        """Record the id of a pointer with its pointee, and return the id."""
        self._typed_pointers[value] = pointer
        return pointer.id

    def typed_pointer(self, value: ir.Value) -> Typed:
        """Return a pointer as it was defined, without a cast."""
        if isinstance(self.type_of(value), ir.TargetType):
            raise RefusalError("an image, sampler, pipe or event is used as an address")
        if isinstance(value, ir.GlobalVariable):
            variable = self.context.variables.declare(value)
            self.variable_ids.add(variable.id)
            return variable
        return self._typed_pointers.get(value) or Typed(self.id(value), self.types.id(ir.I8))

    def pointer_to(self, value: ir.Value, pointee: ir.Type | int) -> int:
        """Return the id of a pointer, cast to point to a type or to the id of one."""
        return self.cast_pointer(self.typed_pointer(value), value.type, pointee)

    def cast_pointer(self, pointer: Typed, pointer_type: ir.Type, pointee: ir.Type | int) -> int:
        pointee_id = pointee if isinstance(pointee, int) else self.types.id(pointee)
        if pointer.type_id == pointee_id:
            return pointer.id
        key = (pointer.id, pointee_id)
        if key not in self._casts_in_block:
            type_id = self.types.pointer(storage_class(pointer_type), pointee_id)
            self._casts_in_block[key] = self.emit("Bitcast", type_id, pointer.id)
        return self._casts_in_block[key]

    def emit_pointer(
        self, name: str, pointer_type: ir.Type, pointee: ir.Type | int, *operands: ir.Value | int
    ) -> Typed:
        """Write an instruction whose result points to `pointee`, in the space of `pointer_type`."""
        pointee_id = pointee if isinstance(pointee, int) else self.types.id(pointee)
        type_id = self.types.pointer(storage_class(pointer_type), pointee_id)
        return Typed(self.emit(name, type_id, *operands), pointee_id)

    def index(self, value: ir.Value) -> int:
        """Return the id of an index, sign-extended or truncated to the width of a pointer."""
        if value.type == self.types.size_t:
            return self.id(value)
        return self.emit("SConvert", self.types.size_t, value)

    def constant_index(self, value: int) -> int:
        size_t = self.types.size_t
        return self.number(size_t, value % (1 << size_t.bits))
