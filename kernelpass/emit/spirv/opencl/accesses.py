"""The rules for LLVM's instructions that allocate, access or order memory."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.emit.spirv.core.atomics import scope_of, semantics_of, update_of
from kernelpass.emit.spirv.core.enumerations import Decoration, MemoryAccess
from kernelpass.emit.spirv.opencl import ordering
from kernelpass.emit.spirv.opencl.access_chains import accessed_pointer
from kernelpass.emit.spirv.opencl.functions import OpenCLWriter
from kernelpass.emit.spirv.opencl.initializers import Typed
from kernelpass.transforms.refusal import RefusalError


def memory_operands(
    align: int | None, is_volatile: bool, is_nontemporal: bool = False
) -> list[int]:
    mask = 0
    if is_volatile:
        mask |= MemoryAccess.VOLATILE
    if is_nontemporal:
        mask |= MemoryAccess.NONTEMPORAL
    return [mask | MemoryAccess.ALIGNED, align] if align else [mask]


def _memory_operands_of(access: ir.Instruction) -> list[int]:
    return memory_operands(access.align, access.volatile, "nontemporal" in access.metadata)


def _atomic_operands(
    writer: OpenCLWriter, instruction: ir.Instruction, pointer: ir.Value, type_: ir.Type
) -> tuple[int, int, int]:
    """Return the pointer, the scope and the semantics."""
    (semantics,) = semantics_of(instruction)
    target = ordering.atomic_pointer(writer, pointer, type_)
    return target, *ordering.atomic_ordering(writer, scope_of(instruction), semantics)


def alloca(writer: OpenCLWriter, instruction: ir.Instruction) -> int:
    slot = ir.Alloca(instruction)
    if not slot.is_static:
        raise RefusalError("a variable must have a fixed size, and stand in the entry block")
    type_ = writer.context.allocated_type(slot)
    type_id = writer.types.id(type_)
    variable = writer.emit_variable(type_id)
    align = instruction.align or writer.types.layout.align_of(type_)
    writer.binary.decorate(variable, Decoration.ALIGNMENT, align)
    return writer.define_pointer(instruction, Typed(variable, type_id))


def load(writer: OpenCLWriter, instruction: ir.Instruction) -> int:
    pointer, type_ = instruction.operands[0], writer.type_of(instruction)
    if "atomic" in instruction.flags:
        operands = _atomic_operands(writer, instruction, pointer, type_)
        return writer.emit("AtomicLoad", type_, *operands)
    source = accessed_pointer(writer, instruction, pointer, type_)
    return writer.emit("Load", type_, source, *_memory_operands_of(instruction))


def store(writer: OpenCLWriter, instruction: ir.Instruction) -> None:
    value, pointer = instruction.operands
    type_ = writer.type_of(value)
    if slot := ir.Alloca.of(pointer):
        # A null pointer that is stored in the slot of a handle is that handle's null.
        type_ = writer.context.handles.get(slot.instruction, type_)
    if "atomic" in instruction.flags:
        operands = _atomic_operands(writer, instruction, pointer, type_)
        writer.emit_void("AtomicStore", *operands, value)
    else:
        target = accessed_pointer(writer, instruction, pointer, type_)
        stored = writer.id_as(value, type_)
        writer.emit_void("Store", target, stored, *_memory_operands_of(instruction))


def atomicrmw(writer: OpenCLWriter, instruction: ir.Instruction) -> int:
    pointer, value = instruction.operands
    name = update_of(instruction)
    operands = _atomic_operands(writer, instruction, pointer, value.type)
    return writer.emit(name, value.type, *operands, value)


def cmpxchg(writer: OpenCLWriter, instruction: ir.Instruction) -> int:
    pointer, expected, new = instruction.operands
    success, failure = semantics_of(instruction)
    scope = scope_of(instruction)
    old = ordering.compare_exchange(writer, (pointer, expected, new), scope, success, failure)
    is_exchanged = writer.emit("IEqual", ir.I1, old, expected)
    return writer.emit("CompositeConstruct", instruction.type, old, is_exchanged)


def fence(writer: OpenCLWriter, instruction: ir.Instruction) -> None:
    (semantics,) = semantics_of(instruction)
    ordering.memory_barrier(writer, scope_of(instruction), semantics)
