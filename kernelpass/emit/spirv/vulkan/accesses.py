"""The rules for the instructions that allocate, address, access or order memory.

A pointer is an alloca, an element of an array, or an `inttoptr` of a device address.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import (
    CONSTANT_SPACE,
    GLOBAL_SPACE,
    LOCAL_SPACE,
    PRIVATE_SPACE,
)
from kernelpass.analysis.opencl.memory_model import Scope, merged_semantics
from kernelpass.emit.spirv.core.atomics import scope_of, semantics_of, update_of
from kernelpass.emit.spirv.core.enumerations import MemoryAccess, StorageClass
from kernelpass.emit.spirv.vulkan import ordering
from kernelpass.emit.spirv.vulkan.functions import ShaderWriter
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.alias_sets import space_of
from kernelpass.transforms.shaders.pointer_checks import ADDRESSED_SPACES

_STORAGE_CAPABILITIES = {8: "StorageBuffer8BitAccess", 16: "StorageBuffer16BitAccess"}
# These are the spaces that other work-items may write, each with the scope of those work-items.
_SHARED_SPACES: dict[int | None, Scope] = {GLOBAL_SPACE: Scope.DEVICE, LOCAL_SPACE: Scope.WORKGROUP}
_INT64_ATOMIC_FEATURES: dict[int | None, str] = {
    GLOBAL_SPACE: "shaderBufferInt64Atomics",
    LOCAL_SPACE: "shaderSharedInt64Atomics",
}


def alloca(writer: ShaderWriter, instruction: ir.Instruction) -> int:
    return writer.emit_variable(writer.types.id(ir.Alloca(instruction).allocated_type))


def getelementptr(writer: ShaderWriter, instruction: ir.Instruction) -> int:
    gep = ir.GetElementPtr(instruction)
    assert isinstance(gep.source_type, ir.ArrayType)
    is_private = space_of(instruction) == PRIVATE_SPACE
    storage = StorageClass.FUNCTION if is_private else StorageClass.WORKGROUP
    pointer_type = writer.types.pointer(storage, gep.source_type.element)
    return writer.emit("AccessChain", pointer_type, gep.pointer, gep.indices[1])


def inttoptr(writer: ShaderWriter, cast: ir.Instruction) -> int:
    """Pass the address on. The access converts it, since only that knows the pointee."""
    return writer.id(cast.operands[0])


def _pointer_to(writer: ShaderWriter, pointer: ir.Value, type_: ir.Type) -> int:
    if space_of(pointer) not in ADDRESSED_SPACES:
        return writer.id(pointer)
    if capability := _STORAGE_CAPABILITIES.get(writer.types.layout.bits_of(type_.scalar)):
        writer.binary.require(capability)
    pointer_type = writer.types.pointer(StorageClass.PHYSICAL_STORAGE_BUFFER, type_)
    return writer.emit("ConvertUToPtr", pointer_type, pointer)


def _memory_operands(
    writer: ShaderWriter, access: ir.Instruction, pointer: ir.Value, type_: ir.Type
) -> list[int]:
    space = space_of(pointer)
    mask, operands = 0, []
    if space in ADDRESSED_SPACES:
        mask |= MemoryAccess.ALIGNED
        operands.append(access.align or writer.types.layout.align_of(type_))
    if space in _SHARED_SPACES:
        # No barrier orders an access without this.
        mask |= MemoryAccess.NON_PRIVATE_POINTER
        if access.volatile:
            is_load = access.opcode == "load"
            mask |= MemoryAccess.VOLATILE
            mask |= (
                MemoryAccess.MAKE_POINTER_VISIBLE
                if is_load
                else MemoryAccess.MAKE_POINTER_AVAILABLE
            )
            operands.append(ordering.scope_id(writer, _SHARED_SPACES[space]))
    return [mask, *operands] if mask else []


def _is_written_as_atomic(access: ir.Instruction, pointer: ir.Value, type_: ir.Type) -> bool:
    """Old OpenCL C passes flags by `volatile` words, which would be data races unless atomic."""
    is_volatile_word = access.volatile and type_ == ir.I32 and space_of(pointer) in _SHARED_SPACES
    return is_volatile_word or "atomic" in access.flags


def _atomic_pointer(writer: ShaderWriter, pointer: ir.Value, type_: ir.Type) -> int:
    if type_ not in (ir.I32, ir.I64):
        raise RefusalError(f"Vulkan has no atomics of {type_}")
    if space_of(pointer) == CONSTANT_SPACE:
        raise RefusalError("OpenCL has no atomics in constant memory")
    if type_ == ir.I64:
        writer.binary.require("Int64Atomics")
        writer.context.features.add(_INT64_ATOMIC_FEATURES[space_of(pointer)])
    return _pointer_to(writer, pointer, type_)


def _semantics_id(writer: ShaderWriter, access: ir.Instruction, semantics: int) -> int:
    volatile = ordering.VOLATILE if access.volatile else 0
    return writer.uint(ordering.vulkan_semantics(semantics) | volatile)


def _atomic_operands(
    writer: ShaderWriter, access: ir.Instruction, pointer: ir.Value, type_: ir.Type
) -> tuple[int, int, int]:
    """Return the pointer, the scope and the semantics."""
    target = _atomic_pointer(writer, pointer, type_)
    if orders := semantics_of(access):
        scope, semantics = scope_of(access), orders[0]
    else:
        scope, semantics = _SHARED_SPACES[space_of(pointer)], 0
    memory_scope = ordering.memory_scope_id(writer, scope, semantics)
    return target, memory_scope, _semantics_id(writer, access, semantics)


def load(writer: ShaderWriter, access: ir.Instruction) -> int:
    pointer, type_ = access.operands[0], access.type
    if _is_written_as_atomic(access, pointer, type_):
        return writer.emit("AtomicLoad", type_, *_atomic_operands(writer, access, pointer, type_))
    source = _pointer_to(writer, pointer, type_)
    return writer.emit("Load", type_, source, *_memory_operands(writer, access, pointer, type_))


def store(writer: ShaderWriter, access: ir.Instruction) -> None:
    value, pointer = access.operands
    type_ = value.type
    if _is_written_as_atomic(access, pointer, type_):
        writer.emit_void("AtomicStore", *_atomic_operands(writer, access, pointer, type_), value)
    else:
        target = _pointer_to(writer, pointer, type_)
        writer.emit_void("Store", target, value, *_memory_operands(writer, access, pointer, type_))


def atomicrmw(writer: ShaderWriter, access: ir.Instruction) -> int:
    pointer, value = access.operands
    operands = _atomic_operands(writer, access, pointer, value.type)
    return writer.emit(update_of(access), value.type, *operands, value)


def cmpxchg(writer: ShaderWriter, access: ir.Instruction) -> int:
    pointer, expected, new = access.operands
    success, failure = semantics_of(access)
    # SPIR-V wants a success to be at least as strong as a failure.
    success = merged_semantics(success, failure)
    operands = (
        _atomic_pointer(writer, pointer, new.type),
        ordering.memory_scope_id(writer, scope_of(access), success),
        _semantics_id(writer, access, success),
        _semantics_id(writer, access, failure),
    )
    old = writer.emit("AtomicCompareExchange", new.type, *operands, new, expected)
    is_exchanged = writer.emit("IEqual", ir.I1, old, expected)
    return writer.emit("CompositeConstruct", access.type, old, is_exchanged)


def fence(writer: ShaderWriter, instruction: ir.Instruction) -> None:
    (semantics,) = semantics_of(instruction)
    ordering.memory_barrier(writer, scope_of(instruction), semantics)
