"""Loops for the intrinsics that move or fill memory."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE, GENERIC_SPACE
from kernelpass.analysis.targets import is_spir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number, unsigned
from kernelpass.transforms.legalizing.types import WIDTHS, is_scalable
from kernelpass.transforms.rewriting import on

# A writer copies a `memset` from a constant of its size, so a longer one becomes a loop.
_MAX_KEPT_FILL = 256
# A loop that fills memory stores the widest of these that the size and the alignment allow.
_FILL_UNITS: dict[int, ir.Type] = {16: ir.VectorType(ir.I32, 4), 4: ir.I32, 2: ir.I16, 1: ir.I8}


def _write_loop(emit: Emitter, count: ir.Value, step: Callable[[ir.Value], None]) -> None:
    """End the helper with a loop whose index runs from zero up to `count`."""
    entry, test, body, done = emit.block, *map(emit.function.add_block, ("test", "body", "done"))
    emit.branch(test)
    emit.move_to_end(test)
    index = emit.phi(count.type, [(0, entry)], "index")
    emit.branch_if(emit.icmp("ult", index, count), body, done)
    emit.move_to_end(body)
    step(index)
    ir.Phi(index).add_incoming(emit.binary("add", index, 1), body)
    emit.branch(test)
    emit.move_to_end(done)
    emit.ret()


def _write_fill(
    align: int, is_volatile: bool, emit: Emitter, target: ir.Value, unit: ir.Value, count: ir.Value
) -> None:
    def fill(index: ir.Value) -> None:
        address = emit.gep(unit.type, target, [index])
        emit.store(unit, address, align=align).volatile = is_volatile

    _write_loop(emit, count, fill)


def _call_fill(emit: Emitter, call: ir.Call, size: ir.Value, is_volatile: bool) -> None:
    target, unit = call.arguments[:2]
    byte, known_size, unit_size = unsigned(unit), unsigned(size), 1
    if byte is not None and known_size is not None:
        common = math.gcd(known_size, call.argument_attributes[0].align or 1)
        unit_size = next(width for width in _FILL_UNITS if common % width == 0)
        unit = number(_FILL_UNITS[unit_size], byte * 0x01010101)
        size = number(size.type, known_size // unit_size)
    name = "memset.volatile" if is_volatile else "memset"
    write = partial(_write_fill, unit_size, is_volatile)
    emit.call_helper(name, ir.VOID, [target, unit, size], write)


def _write_move(
    is_volatile: bool, emit: Emitter, target: ir.Value, source: ir.Value, size: ir.Value
) -> None:
    ends = [target, source]
    spaces = {each.type.address_space for each in ends if isinstance(each.type, ir.PointerType)}
    if GENERIC_SPACE in spaces and is_spir(emit.module) and CONSTANT_SPACE not in spaces:
        ends = [
            emit.pointer_cast(each, emit.module.pointer_type(ir.I8, GENERIC_SPACE)) for each in ends
        ]
    to_address, from_address = (emit.cast("ptrtoint", each, ir.I64) for each in ends)
    is_backwards, last = emit.icmp("ugt", to_address, from_address), emit.binary("sub", size, 1)

    def move(index: ir.Value) -> None:
        at = emit.select(is_backwards, emit.binary("sub", last, index), index)
        byte = emit.load(ir.I8, emit.offset(source, at), align=1)
        byte.volatile = emit.store(byte, emit.offset(target, at), align=1).volatile = is_volatile

    _write_loop(emit, size, move)


@on("llvm.memmove", "llvm.memcpy", "llvm.memcpy.inline", "llvm.memset", "llvm.memset.inline")
def block(emit: Emitter, instruction: ir.Instruction) -> bool:
    kind, call = instruction.kind, ir.Call(instruction)
    target, content, size, volatile = call.arguments
    is_volatile, known_size = bool(unsigned(volatile)), unsigned(size)
    if known_size == 0:
        return True
    if bits_of(size) in WIDTHS[2:]:
        is_short = known_size is not None and known_size <= _MAX_KEPT_FILL
        is_short_fill = kind == "llvm.memset" and is_short and isinstance(content, ir.Literal)
        if kind == "llvm.memcpy" or is_short_fill:
            return False
    else:
        size = emit.resize(size, 64)
    if "memset" in kind:
        _call_fill(emit, call, size, is_volatile)
    elif "memcpy" in kind and not is_volatile:
        ir.intrinsics.memcpy(emit, target, content, size)
    else:
        name = "memmove.volatile" if is_volatile else "memmove"
        emit.call_helper(name, ir.VOID, [target, content, size], partial(_write_move, is_volatile))
    return True


def _write_access(
    align: int, is_store: bool, emit: Emitter, pointer: ir.Value, is_on: ir.Value, value: ir.Value
) -> None:
    taken, skipped = map(emit.function.add_block, ("on", "off"))
    emit.branch_if(is_on, taken, skipped)
    emit.move_to_end(taken)
    if is_store:
        emit.store(value, pointer, align=align)
    emit.ret(value if is_store else emit.load(value.type, pointer, align=align))
    emit.move_to_end(skipped)
    emit.ret(value)


@on("llvm.masked.load", "llvm.masked.store", "llvm.masked.gather", "llvm.masked.scatter")
def masked(emit: Emitter, instruction: ir.Instruction) -> ir.Value | bool:
    call, is_store = ir.Call(instruction), instruction.type is ir.VOID
    # Since LLVM 22 the alignment is an attribute, and no argument.
    arguments, where = list(call.arguments), int(is_store)
    align = (
        unsigned(arguments.pop(where + 1))
        if len(arguments) == 4
        else call.argument_attributes[where].align
    )
    values, pointer, mask = arguments if is_store else (arguments[2], *arguments[:2])
    if is_scalable(values.type) or not emit.types.has_plain_lanes(values.type):
        return False
    align = align or 1
    if isinstance(pointer.type, ir.VectorType):
        pointers = emit.lanes(pointer)
    else:
        start = emit.pointer_cast(pointer, pointer.type.pointing_to(ir.I8))  # type: ignore[attr-defined]
        pointers = [
            emit.offset(start, at, inbounds=False) for at, _ in emit.types.places(values.type)
        ]
        both = align | emit.types.layout.size_of(values.type.scalar)
        align = both & -both
    name, write = (
        f"{'store' if is_store else 'load'}_if.{align}",
        partial(_write_access, align, is_store),
    )
    lanes = [
        emit.call_helper(name, values.type.scalar, each, write)
        for each in zip(pointers, emit.lanes(mask), emit.lanes(values), strict=True)
    ]
    return is_store or emit.assemble(values.type, lanes)


RULES = (block, masked)
