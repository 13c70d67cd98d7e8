"""Reduce LLVM's atomic instructions to those that Vulkan has without an optional float feature.

What remains are loads, stores, exchanges and plain updates of 32-bit and 64-bit integers, none of
them sequentially consistent. Floats and pointers are moved as integers, and float arithmetic
becomes a compare-and-exchange loop. The legalizer, which runs afterwards, widens the narrow atomics
that built-in functions have become.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing import atomics as legalizing
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.sequential_consistency import expand_sequential_consistency


def lower_atomics(module: ir.Module) -> None:
    """Lower the atomics of a module whose built-in functions have been lowered."""
    atomics = _atomic_instructions(module)
    for instruction in atomics:
        if instruction.opcode != "fence":
            _check_access(instruction)
    # This comes before the loops are made, so that its fences stay outside of them.
    if expand_sequential_consistency(module, atomics):
        atomics = _atomic_instructions(module)
    context = Context(module)
    for instruction in atomics:
        if instruction.opcode != "fence":
            _lower_to_integers(Emitter(ir.Builder.before(instruction), context), instruction)


def atomic_size(type_: ir.Type, layout: ir.DataLayout) -> int:
    """Return the size in bytes of a type that is accessed atomically, or refuse the type."""
    if isinstance(type_, ir.VectorType) or layout.bits_of(type_) not in (8, 16, 32, 64):
        raise RefusalError(f"Vulkan has no atomics of {type_}, only of scalars of 8 to 64 bits")
    return layout.size_of(type_)


def is_atomic_instruction(instruction: ir.Instruction) -> bool:
    return instruction.opcode in ("atomicrmw", "cmpxchg", "fence") or "atomic" in instruction.flags


def _atomic_instructions(module: ir.Module) -> list[ir.Instruction]:
    return [
        instruction
        for function in module.functions
        if function.may_contain("atomic", "cmpxchg", "fence")
        for instruction in function.instructions
        if is_atomic_instruction(instruction)
    ]


def _accessed_type(access: ir.Instruction) -> ir.Type:
    if access.opcode == "store":
        return access.operands[0].type
    return access.type if access.opcode == "load" else access.operands[1].type


def _check_access(access: ir.Instruction) -> None:
    try:
        size = atomic_size(_accessed_type(access), access.function.module.data_layout)
    except RefusalError as refusal:
        refusal.place = access
        raise
    if access.align is not None and access.align < size:
        raise RefusalError("an atomic access must be aligned to its size", access)


def _lower_to_integers(emit: Emitter, access: ir.Instruction) -> None:
    if access.opcode == "atomicrmw" and (loop := legalizing.update(emit, access)):
        _replace(access, loop)
    elif isinstance(_accessed_type(access), ir.IntType):
        return
    elif access.opcode == "cmpxchg":
        _replace(access, legalizing.of_pointers(emit, access))
    else:
        _replace(access, _move_as_integer(emit, access))


def _replace(access: ir.Instruction, result: ir.Value | None) -> None:
    if result is not None:
        access.replace_uses_with(result)
    access.erase()


def _move_as_integer(emit: Emitter, access: ir.Instruction) -> ir.Value | None:
    """Load, store or exchange the bits of a float or a pointer, and return the old value."""
    atomic, type_ = ir.Atomic(access), _accessed_type(access)
    (ordering,), scope = atomic.orderings, atomic.scope
    size = emit.module.data_layout.size_of(type_)
    integer_type = ir.IntType(8 * size)
    is_pointer = isinstance(type_, ir.PointerType)
    to_integer, from_integer = ("ptrtoint", "inttoptr") if is_pointer else ("bitcast", "bitcast")
    if access.opcode == "load":
        moved = emit.atomic_load(
            integer_type, access.operands[0], ordering, scope=scope, align=size
        )
    elif access.opcode == "store":
        value, pointer = access.operands
        bits = emit.cast(to_integer, value, integer_type)
        moved = emit.atomic_store(bits, pointer, ordering, scope=scope, align=size)
    else:
        pointer, value = access.operands
        bits = emit.cast(to_integer, value, integer_type)
        moved = emit.atomic_rmw("xchg", pointer, bits, ordering, scope=scope, align=size)
    moved.volatile = access.volatile
    return None if access.opcode == "store" else emit.cast(from_integer, moved, type_)
