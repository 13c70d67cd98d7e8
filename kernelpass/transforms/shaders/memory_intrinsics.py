"""Expand the `memcpy` and `memset` calls that the legalizer leaves into loads and stores.

A short one becomes straight code, so that a private variable can stay in registers.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.blocks import split_after
from kernelpass.transforms.legalizing.emitting import (
    Context,
    Emitter,
    common_alignment,
    number,
    unsigned_value,
)

KEPT_INTRINSICS = ("llvm.memcpy", "llvm.memset")

_MAX_STRAIGHT_ACCESSES = 32
# Each type is listed with its size, and with the alignment that an access of it needs.
_CHUNKS: list[tuple[ir.Type, int, int]] = [
    (ir.VectorType(ir.I32, 4), 16, 4),
    (ir.VectorType(ir.I32, 2), 8, 4),
    (ir.I32, 4, 4),
    (ir.I16, 2, 2),
    (ir.I8, 1, 1),
]


def expand_memory_intrinsics(context: Context, function: ir.Function) -> None:
    calls = [call for call in function.instructions if call.kind in KEPT_INTRINSICS]
    # A block is split from its end, so that no instruction moves twice.
    for call in reversed(calls):
        _Expansion(Emitter(ir.Builder.before(call), context), call).emit_all()
        call.erase()


class _Expansion:
    def __init__(self, emit: Emitter, instruction: ir.Instruction) -> None:
        call = ir.Call(instruction)
        self._emit = emit
        self._instruction = instruction
        self._target, self._source, self._size, volatile = call.arguments
        self._is_volatile = bool(unsigned_value(volatile))
        self._is_copy = instruction.kind == "llvm.memcpy"
        pointer_count = 2 if self._is_copy else 1
        pointer_attributes = call.argument_attributes[:pointer_count]
        self._align = min(attributes.align or 1 for attributes in pointer_attributes)

    def emit_all(self) -> None:
        """Move the bytes in the widest chunks first."""
        emit = self._emit
        size = emit.resize(self._size, 64)
        start = number(ir.I64, 0)
        for type_, chunk_size, needed_alignment in _CHUNKS:
            if needed_alignment > self._align:
                continue
            end = emit.op("and", size, -chunk_size)
            first, last = unsigned_value(start), unsigned_value(end)
            if first is None or last is None:
                if type_ in (ir.I32, ir.I8):
                    self._emit_loop(type_, chunk_size, start, end)
                    start = end
                continue
            offsets = range(first, last, chunk_size)
            if len(offsets) > _MAX_STRAIGHT_ACCESSES:
                self._emit_loop(type_, chunk_size, start, end)
            else:
                for offset in offsets:
                    align = common_alignment(self._align, offset)
                    self._move(type_, number(ir.I64, offset), align)
            start = end

    def _emit_loop(self, type_: ir.Type, chunk_size: int, start: ir.Value, end: ir.Value) -> None:
        emit = self._emit
        placeholder = emit.unreachable()
        done = split_after({placeholder: "copy.done"})[placeholder]
        before = placeholder.block
        placeholder.erase()
        test = emit.function.add_block("copy.test", done)
        body = emit.function.add_block("copy.body", done)
        emit.move_to_end(before)
        emit.branch(test)

        emit.move_to_end(test)
        offset = emit.phi(ir.I64, [(start, before)], "offset")
        emit.branch_if(emit.icmp("ult", offset, end), body, done)

        emit.move_to_end(body)
        self._move(type_, offset, min(self._align, chunk_size))
        ir.Phi(offset).add_incoming(emit.binary("add", offset, chunk_size), body)
        emit.branch(test)
        emit.block, emit.position = done, self._instruction

    def _move(self, type_: ir.Type, offset: ir.Value, align: int) -> None:
        emit = self._emit
        value: ir.Value
        if self._is_copy:
            value = load = emit.load(type_, emit.ptr_add(self._source, offset), align=align)
            load.volatile = self._is_volatile
        else:
            # The legalizer leaves only a `memset` of a constant byte.
            value = number(type_, (unsigned_value(self._source) or 0) * 0x01010101)
        store = emit.store(value, emit.ptr_add(self._target, offset), align=align)
        store.volatile = self._is_volatile
