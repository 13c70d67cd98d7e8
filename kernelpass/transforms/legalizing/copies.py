"""Loops for the intrinsics that move or fill memory."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from kernelpass.analysis.targets import is_spir
from kernelpass.ir import (
    I8,
    I64,
    VOID,
    Call,
    Instruction,
    Literal,
    Phi,
    PointerType,
    Value,
    VectorType,
    intrinsics,
)
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, unsigned
from kernelpass.transforms.legalizing.types import WIDTHS, is_scalable
from kernelpass.transforms.rewriting import on

_GENERIC_SPACE = 4


def _for_each_byte(emit: Emitter, size: Value, step: Callable[[Value], None]) -> None:
    """End the helper with a loop."""
    entry, test, body, done = emit.block, *map(emit.function.add_block, ("test", "body", "done"))
    emit.branch(test)
    emit.move_to_end(test)
    index = emit.phi(size.type, [(0, entry)], "index")
    emit.branch_if(emit.icmp("ult", index, size), body, done)
    emit.move_to_end(body)
    step(index)
    Phi(index).add_incoming(emit.binary("add", index, 1), body)
    emit.branch(test)
    emit.move_to_end(done)
    emit.ret()


def _write_fill(is_volatile: bool, emit: Emitter, target: Value, byte: Value, size: Value) -> None:
    def fill(index: Value) -> None:
        emit.store(byte, emit.offset(target, index), align=1).volatile = is_volatile

    _for_each_byte(emit, size, fill)


def _write_move(
    is_volatile: bool, emit: Emitter, target: Value, source: Value, size: Value
) -> None:
    ends = [target, source]
    spaces = {each.type.address_space for each in ends if isinstance(each.type, PointerType)}
    if _GENERIC_SPACE in spaces and is_spir(emit.module) and spaces != {2, _GENERIC_SPACE}:
        ends = [
            emit.pointer_cast(each, emit.module.pointer_type(I8, _GENERIC_SPACE)) for each in ends
        ]
    to_address, from_address = (emit.cast("ptrtoint", each, I64) for each in ends)
    is_backwards, last = emit.icmp("ugt", to_address, from_address), emit.binary("sub", size, 1)

    def move(index: Value) -> None:
        at = emit.select(is_backwards, emit.binary("sub", last, index), index)
        byte = emit.load(I8, emit.offset(source, at), align=1)
        byte.volatile = emit.store(byte, emit.offset(target, at), align=1).volatile = is_volatile

    _for_each_byte(emit, size, move)


@on("llvm.memmove", "llvm.memcpy", "llvm.memcpy.inline", "llvm.memset", "llvm.memset.inline")
def block(emit: Emitter, instruction: Instruction) -> bool:
    kind, (target, content, size, volatile) = instruction.kind, Call(instruction).arguments
    is_fill, is_volatile = "memset" in kind, bool(unsigned(volatile))
    is_known = isinstance(size, Literal) and isinstance(content, Literal)
    if unsigned(size) == 0 and not is_volatile:
        return True
    if bits_of(size) in WIDTHS[2:] and (
        kind == "llvm.memcpy" or (kind == "llvm.memset" and is_known)
    ):
        return False
    size = size if bits_of(size) in WIDTHS[2:] else emit.resize(size, 64)
    if "memcpy" in kind and not is_volatile:
        intrinsics.memcpy(emit, target, content, size)
    else:
        name = ("memset" if is_fill else "memmove") + ".volatile" * is_volatile
        write = partial(_write_fill if is_fill else _write_move, is_volatile)
        emit.call_helper(name, VOID, [target, content, size], write)
    return True


def _write_access(
    align: int, is_store: bool, emit: Emitter, pointer: Value, is_on: Value, value: Value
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
def masked(emit: Emitter, instruction: Instruction) -> Value | bool:
    call, is_store = Call(instruction), instruction.type is VOID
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
    if isinstance(pointer.type, VectorType):
        pointers = emit.lanes(pointer)
    else:
        start = emit.pointer_cast(pointer, pointer.type.pointing_to(I8))  # type: ignore[attr-defined]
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
