"""What is not done word by word on integers of more than 64 bits: division, floats and switches."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number
from kernelpass.transforms.legalizing.float_intrinsics import Format
from kernelpass.transforms.legalizing.types import is_wide
from kernelpass.transforms.rewriting import on


def _write_division(emit: Emitter, dividend: ir.Value, divisor: ir.Value) -> None:
    """Long division. The bits of the quotient enter where those of the dividend leave."""
    bits, entry = bits_of(dividend), emit.block
    step, done = map(emit.function.add_block, ("step", "done"))
    emit.branch(step)
    emit.move_to_end(step)
    left = emit.phi(ir.I32, [(bits, entry)], "left")
    rest = emit.phi(dividend.type, [(0, entry)], "rest")
    digits = emit.phi(dividend.type, [(dividend, entry)], "digits")
    widened = emit.op("or", emit.op("shl", rest, 1), emit.op("lshr", digits, bits - 1))
    fits = emit.op("or", emit.is_negative(rest), emit.icmp("uge", widened, divisor))
    quotient = emit.op("or", emit.op("shl", digits, 1), emit.resize(fits, bits))
    fewer = emit.op("sub", left, 1)
    ir.Phi(left).add_incoming(fewer, step)
    ir.Phi(rest).add_incoming(emit.select(fits, emit.op("sub", widened, divisor), widened), step)
    ir.Phi(digits).add_incoming(quotient, step)
    emit.branch_if(emit.icmp("eq", fewer, 0), done, step)
    emit.move_to_end(done)
    emit.ret(quotient)


@on("udiv", "sdiv", "urem", "srem")
def division(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    if not is_wide(instruction.type):
        return None
    (dividend, divisor), opcode = instruction.operands, instruction.opcode
    if opcode.endswith("rem"):
        quotient = emit.binary(f"{opcode[0]}div", dividend, divisor)
        return emit.op("sub", dividend, emit.op("mul", quotient, divisor))
    if opcode == "udiv":
        return emit.call_helper("udiv", instruction.type, [dividend, divisor], _write_division)
    signs = [emit.is_negative(each) for each in (dividend, divisor)]
    sizes = map(emit.negated_if, signs, (dividend, divisor))
    return emit.negated_if(emit.op("xor", *signs), emit.op("udiv", *sizes))


@on("uitofp", "sitofp")
def to_float(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    """Convert the leading 64 bits, the last of which says whether any follow, and scale that."""
    (value,), format_ = cast.operands, Format.of(cast.type)
    if not is_wide(value.type) or format_ is None:
        return None
    if cast.opcode == "sitofp":
        is_negative = emit.is_negative(value)
        size = emit.cast("uitofp", emit.negated_if(is_negative, value), cast.type)
        return emit.select(is_negative, emit.fneg(size), size)
    bits = bits_of(value)
    zeros = emit.resize(emit.intrinsic("llvm.ctlz", value, ir.constant(ir.I1, False)), 32)
    excess = emit.intrinsic("llvm.smax", emit.op("sub", bits - 64, zeros), ir.constant(ir.I32, 0))
    shift = emit.resize(excess, bits)
    leading = emit.op("lshr", value, shift)
    is_inexact = emit.icmp("ne", emit.op("shl", leading, shift), value)
    rounded = emit.cast(
        "uitofp", emit.op("or", emit.resize(leading, 64), emit.resize(is_inexact, 64)), cast.type
    )
    exponent = emit.op(
        "add", emit.intrinsic("llvm.smin", excess, ir.constant(ir.I32, format_.bias)), format_.bias
    )
    scale = emit.op("shl", emit.resize(exponent, format_.bits), format_.fraction_bits)
    return emit.binary("fmul", rounded, emit.cast("bitcast", scale, cast.type))


@on("fptoui", "fptosi")
def from_float(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    (value,), format_ = cast.operands, Format.of(cast.operands[0].type)
    if not is_wide(cast.type) or format_ is None:
        return None
    pattern, one = format_.bits_of(emit, value), 1 << format_.fraction_bits
    digits = emit.resize(emit.op("or", emit.op("and", pattern, one - 1), one), 64)
    biased = emit.op("and", emit.op("lshr", pattern, format_.fraction_bits), 2 * format_.bias + 1)
    shift = emit.op("sub", emit.resize(biased, 64), format_.bias + format_.fraction_bits)
    up = emit.intrinsic("llvm.smax", shift, number(shift.type, 0))
    down = emit.intrinsic("llvm.smin", emit.op("sub", up, shift), number(shift.type, 63))
    whole = emit.resize(emit.op("lshr", digits, down), bits_of(cast))
    size = emit.op("shl", whole, emit.resize(up, bits_of(cast)))
    return emit.negated_if(emit.is_negative(pattern), size) if cast.opcode == "fptosi" else size


@on("switch")
def switch(emit: Emitter, instruction: ir.Instruction) -> bool:
    """Switch on the number of the case. A boolean needs that too."""
    value, default, *cases = instruction.operands
    if not (is_wide(value.type) or value.type == ir.I1):
        return False
    chosen = number(ir.I32, 0)
    for index, case in enumerate(cases[::2], 1):
        chosen = emit.select(emit.icmp("eq", value, case), index, chosen)
    targets = [each for each in cases[1::2] if isinstance(each, ir.Block)]
    assert isinstance(default, ir.Block)
    emit.switch(chosen, default, enumerate(targets, 1)).metadata.update(instruction.metadata)
    return True


RULES = (division, to_float, from_float, switch)
