"""Expand `memset`, `memmove` and the masked loads and stores into calls of helper functions."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE, GENERIC_SPACE
from kernelpass.analysis.targets import is_spir
from kernelpass.transforms.legalizing.emitting import (
    Emitter,
    bits_of,
    common_alignment,
    number,
    unsigned_value,
)
from kernelpass.transforms.legalizing.types import is_scalable
from kernelpass.transforms.rewriting import on

# A SPIR-V writer turns a `memset` into a copy from a constant of that size, so a longer `memset`
# becomes a loop.
_MAX_KEPT_MEMSET_SIZE = 256
# A `memset` loop stores the widest of these types that the size and the alignment allow.
_MEMSET_TYPES: dict[int, ir.Type] = {16: ir.VectorType(ir.I32, 4), 4: ir.I32, 2: ir.I16, 1: ir.I8}


def _write_loop(emit: Emitter, count: ir.Value, write_step: Callable[[ir.Value], None]) -> None:
    """End a helper with a loop whose index runs from zero up to `count`."""
    entry = emit.block
    test = emit.function.add_block("test")
    body = emit.function.add_block("body")
    done = emit.function.add_block("done")
    emit.branch(test)

    emit.move_to_end(test)
    index = emit.phi(count.type, [(0, entry)], "index")
    emit.branch_if(emit.icmp("ult", index, count), body, done)

    emit.move_to_end(body)
    write_step(index)
    ir.Phi(index).add_incoming(emit.binary("add", index, 1), body)
    emit.branch(test)

    emit.move_to_end(done)
    emit.ret()


def _write_memset(
    align: int, is_volatile: bool, emit: Emitter, target: ir.Value, value: ir.Value, count: ir.Value
) -> None:
    """Write the body of a helper that stores `count` copies of `value`."""

    def store_element(index: ir.Value) -> None:
        address = emit.gep(value.type, target, [index])
        store = emit.store(value, address, align=align)
        store.volatile = is_volatile

    _write_loop(emit, count, store_element)


def _expand_memset(emit: Emitter, call: ir.Call, size: ir.Value, is_volatile: bool) -> None:
    """Call a loop that stores bytes, or wider elements if the byte and the size are constants."""
    target, value = call.arguments[:2]
    constant_byte = unsigned_value(value)
    constant_size = unsigned_value(size)
    element_size = 1
    count = size
    if constant_byte is not None and constant_size is not None:
        granularity = math.gcd(constant_size, call.argument_attributes[0].align or 1)
        element_size = next(width for width in _MEMSET_TYPES if granularity % width == 0)
        value = number(_MEMSET_TYPES[element_size], constant_byte * 0x01010101)
        count = number(size.type, constant_size // element_size)
    name = "memset.volatile" if is_volatile else "memset"
    write_body = partial(_write_memset, element_size, is_volatile)
    emit.call_helper(name, ir.VOID, [target, value, count], write_body)


def _write_memmove(
    is_volatile: bool, emit: Emitter, target: ir.Value, source: ir.Value, size: ir.Value
) -> None:
    """Write the body of a helper that copies bytes, backwards if the target follows the source."""
    pointers = [target, source]
    spaces = {
        pointer.type.address_space
        for pointer in pointers
        if isinstance(pointer.type, ir.PointerType)
    }
    # A generic pointer may overlap one of a named space, so both are compared as generic pointers.
    if GENERIC_SPACE in spaces and is_spir(emit.module) and CONSTANT_SPACE not in spaces:
        generic_type = emit.module.pointer_type(ir.I8, GENERIC_SPACE)
        pointers = [emit.pointer_cast(pointer, generic_type) for pointer in pointers]
    target_address = emit.cast("ptrtoint", pointers[0], ir.I64)
    source_address = emit.cast("ptrtoint", pointers[1], ir.I64)
    is_backwards = emit.icmp("ugt", target_address, source_address)
    last_offset = emit.binary("sub", size, 1)

    def copy_byte(index: ir.Value) -> None:
        offset = emit.select(is_backwards, emit.binary("sub", last_offset, index), index)
        load = emit.load(ir.I8, emit.ptr_add(source, offset), align=1)
        load.volatile = is_volatile
        store = emit.store(load, emit.ptr_add(target, offset), align=1)
        store.volatile = is_volatile

    _write_loop(emit, size, copy_byte)


@on("llvm.memmove", "llvm.memcpy", "llvm.memcpy.inline", "llvm.memset", "llvm.memset.inline")
def expand_memory_intrinsic(emit: Emitter, instruction: ir.Instruction) -> bool:
    """Expand all but a plain `memcpy` and a short constant `memset`, which SPIR-V writers take."""
    kind = instruction.kind
    call = ir.Call(instruction)
    target, source_or_byte, size, volatile = call.arguments
    is_volatile = bool(unsigned_value(volatile))
    constant_size = unsigned_value(size)
    if constant_size == 0:
        return True
    is_short = constant_size is not None and constant_size <= _MAX_KEPT_MEMSET_SIZE
    is_kept_memset = kind == "llvm.memset" and is_short and isinstance(source_or_byte, ir.Literal)
    if bits_of(size) not in (32, 64):
        size = emit.resize(size, 64)
    elif kind == "llvm.memcpy" or is_kept_memset:
        return False
    if "memset" in kind:
        _expand_memset(emit, call, size, is_volatile)
    elif "memcpy" in kind and not is_volatile:
        ir.intrinsics.memcpy(emit, target, source_or_byte, size)
    else:
        name = "memmove.volatile" if is_volatile else "memmove"
        write_body = partial(_write_memmove, is_volatile)
        emit.call_helper(name, ir.VOID, [target, source_or_byte, size], write_body)
    return True


def _write_conditional_access(
    align: int, is_store: bool, emit: Emitter, pointer: ir.Value, enabled: ir.Value, value: ir.Value
) -> None:
    """Write the body of a helper that accesses one lane. It returns `value` unless it loads."""
    if_enabled = emit.function.add_block("on")
    if_disabled = emit.function.add_block("off")
    emit.branch_if(enabled, if_enabled, if_disabled)

    emit.move_to_end(if_enabled)
    if is_store:
        emit.store(value, pointer, align=align)
        emit.ret(value)
    else:
        emit.ret(emit.load(value.type, pointer, align=align))

    emit.move_to_end(if_disabled)
    emit.ret(value)


@on("llvm.masked.load", "llvm.masked.store", "llvm.masked.gather", "llvm.masked.scatter")
def scalarize_masked_access(emit: Emitter, instruction: ir.Instruction) -> ir.Value | bool:
    call = ir.Call(instruction)
    is_store = instruction.type is ir.VOID
    arguments = list(call.arguments)
    pointer_position = 1 if is_store else 0
    # Before LLVM 22 the alignment is the argument after the pointer. Since then it is an attribute.
    if len(arguments) == 4:
        align = unsigned_value(arguments.pop(pointer_position + 1)) or 1
    else:
        align = call.argument_attributes[pointer_position].align or 1
    if is_store:
        values, pointer, mask = arguments
    else:
        pointer, mask, values = arguments  # The values are the result in the disabled lanes.
    if is_scalable(values.type) or not emit.types.has_array_layout(values.type):
        return False

    lane_type = values.type.scalar
    if isinstance(pointer.type, ir.VectorType):
        lane_pointers = emit.lanes(pointer)
    else:
        assert isinstance(pointer.type, ir.PointerType)
        base = emit.pointer_cast(pointer, pointer.type.pointing_to(ir.I8))
        lane_pointers = [
            emit.ptr_add(base, offset, inbounds=False)
            for offset, _ in emit.types.members_with_offsets(values.type)
        ]
        align = common_alignment(align, emit.types.layout.size_of(lane_type))
    name = f"store_if.{align}" if is_store else f"load_if.{align}"
    write_body = partial(_write_conditional_access, align, is_store)
    lanes = [
        emit.call_helper(name, lane_type, lane_arguments, write_body)
        for lane_arguments in zip(lane_pointers, emit.lanes(mask), emit.lanes(values), strict=True)
    ]
    if is_store:
        return True
    return emit.assemble(values.type, lanes)


RULES = (expand_memory_intrinsic, scalarize_masked_access)
