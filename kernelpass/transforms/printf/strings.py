"""Emit loops over strings whose text is only known at run time."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter


def as_value(number: int | ir.Value) -> ir.Value:
    return ir.constant(ir.I32, number) if isinstance(number, int) else number


def load_character(emit: Emitter, string: ir.Value, index: ir.Value) -> ir.Value:
    return emit.load(ir.I8, emit.gep(ir.I8, string, [index]), align=1)


@contextmanager
def repeat(emit: Emitter, count: ir.Value) -> Iterator[ir.Value]:
    """Put what is emitted inside into a loop, whose index runs from 0 to a signed count."""
    before, function = emit.block, emit.block.function
    header, body, done = (function.add_block(name) for name in ("loop", "body", "done"))
    emit.branch(header)
    emit.move_to_end(header)
    index = emit.phi(ir.I32, [(0, before)], "index")
    emit.branch_if(emit.icmp("slt", index, count), body, done)
    emit.move_to_end(body)
    yield index
    ir.Phi(index).add_incoming(emit.op("add", index, 1), emit.block)
    emit.branch(header)
    emit.move_to_end(done)


def string_length(emit: Emitter, string: ir.Value, precision: int | ir.Value) -> ir.Value:
    """Count the bytes that `%s` prints. No byte past the precision is read."""
    return emit.call_helper("string_length", ir.I32, [string, as_value(precision)], _write_length)


def _write_length(emit: Emitter, string: ir.Value, precision: ir.Value) -> None:
    entry, function = emit.block, emit.block.function
    header, body, done = (function.add_block(name) for name in ("loop", "body", "done"))
    emit.branch(header)
    emit.move_to_end(header)
    length = emit.phi(ir.I32, [(0, entry)], "length")
    # A negative precision means none, and is huge as an unsigned number.
    emit.branch_if(emit.icmp("ult", length, precision), body, done)
    emit.move_to_end(body)
    ir.Phi(length).add_incoming(emit.op("add", length, 1), body)
    emit.branch_if(emit.icmp("eq", load_character(emit, string, length), 0), done, header)
    emit.move_to_end(done)
    emit.ret(length)
