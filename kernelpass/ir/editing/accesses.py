"""Change the pointer of a memory access to one of another type."""

from __future__ import annotations

from kernelpass.errors import EditError
from kernelpass.ir.code.instruction import ACCESSES, Instruction
from kernelpass.ir.editing.builder import Builder
from kernelpass.ir.types import PointerType
from kernelpass.ir.values import Piece, Value, check_value, typed


def set_access_pointer(access: Instruction, pointer: Value) -> None:
    """Point a `load`, `store`, `atomicrmw` or `cmpxchg` at `pointer`, in any address space.

    The access keeps its flags, ordering, alignment and metadata. A typed pointer is cast to point
    to the accessed type, for which `access` must be in a block.
    """
    if not isinstance(access, Instruction) or access.opcode not in ACCESSES:
        raise EditError(f"expected a load, store, atomicrmw or cmpxchg, not {access!r}")
    access._check_not_erased()
    type_ = check_value(pointer).type
    if not isinstance(type_, PointerType):
        raise EditError(f"{pointer.reference} has type {type_} and is not a pointer")
    operands = list(access.operands)
    index = 1 if access.opcode == "store" else 0
    old_type = operands[index].type
    assert isinstance(old_type, PointerType)
    if type_.pointee and old_type.pointee and type_.pointee != old_type.pointee:
        pointer = Builder.before(access).pointer_cast(pointer, type_.pointing_to(old_type.pointee))
    operands[index] = pointer
    loaded_type: list[Piece] = [access.type, ", "] if access.opcode == "load" else []
    ordering_and_alignment = access._shape.layout[-1]
    access._lay_out([" ", *loaded_type, *typed(*operands), ordering_and_alignment])
