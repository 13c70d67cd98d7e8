"""Lower the operations on bit fields to shifts, since Vulkan has them only for 32 bits.

An offset or a count may equal the width, so each shift amount is reduced modulo the width, and an
empty field is a case of its own.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import bits_of, number
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.lanewise import splat

RULES = Table()


def _offset_and_count(call: Call) -> list[ir.Value]:
    """Return the last two arguments in the width of the result's lanes."""
    return [call.writer.resize(value, bits_of(call.instruction)) for value in call.arguments[-2:]]


def _shift(call: Call, opcode: str, value: ir.Value, amount: ir.Value) -> ir.Value:
    emit = call.writer
    return emit.op(opcode, value, splat(emit, emit.modulo_width(amount), value.type))


@RULES.rule("bitfield_insert", "genint(genint, genint, int, int)")
@RULES.rule("__spirv_BitFieldInsert", "genint(genint, genint, integer, integer)")
def _insert(call: Call) -> ir.Value:
    emit, (base, field) = call.writer, call.arguments[:2]
    offset, count = _offset_and_count(call)
    low_ones = _shift(call, "lshr", number(count.type, -1), emit.op("sub", bits_of(base), count))
    mask = emit.select(emit.icmp("eq", count, 0), 0, _shift(call, "shl", low_ones, offset))
    differences = emit.op("xor", base, _shift(call, "shl", field, offset))
    return emit.op("xor", base, emit.op("and", differences, splat(emit, mask, base.type)))


def _extract(call: Call, right_shift: str) -> ir.Value:
    """Move the field to the highest bits, and from there to the lowest."""
    emit, base = call.writer, call.arguments[0]
    offset, count = _offset_and_count(call)
    other_bits = emit.op("sub", bits_of(base), count)
    at_top = _shift(call, "shl", base, emit.op("sub", other_bits, offset))
    return emit.select(emit.icmp("eq", count, 0), 0, _shift(call, right_shift, at_top, other_bits))


@RULES.rule("bitfield_extract_signed", "genint(genint, int, int)")
@RULES.rule("__spirv_BitFieldSExtract", "genint(genint, integer, integer)")
def _extract_signed(call: Call) -> ir.Value:
    return _extract(call, "ashr")


@RULES.rule("bitfield_extract_unsigned", "genint(genint, int, int)")
@RULES.rule("__spirv_BitFieldUExtract", "genint(genint, integer, integer)")
def _extract_unsigned(call: Call) -> ir.Value:
    return _extract(call, "lshr")


@RULES.rule("bit_reverse __spirv_BitReverse", "genint(genint)")
def _reverse(call: Call) -> ir.Value:
    return call.writer.intrinsic("llvm.bitreverse", call.arguments[0])
