"""Expand the operations on integers of more than 64 bits that cannot be done limb by limb.

These are division, conversion to and from floats, and `switch`.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number
from kernelpass.transforms.legalizing.float_intrinsics import FloatFormat
from kernelpass.transforms.legalizing.types import is_wide_integer
from kernelpass.transforms.rewriting import on


def _write_division(emit: Emitter, dividend: ir.Value, divisor: ir.Value) -> None:
    """Write the body of a helper that does an unsigned long division, a bit at a time."""
    bits = bits_of(dividend)
    entry = emit.block
    step = emit.function.add_block("step")
    done = emit.function.add_block("done")
    emit.branch(step)

    emit.move_to_end(step)
    bits_left = emit.phi(ir.I32, [(bits, entry)], "left")
    remainder = emit.phi(dividend.type, [(0, entry)], "rest")
    # The dividend is shifted out of the top of this value, and the quotient into its bottom.
    digits = emit.phi(dividend.type, [(dividend, entry)], "digits")
    shifted = emit.op("or", emit.op("shl", remainder, 1), emit.op("lshr", digits, bits - 1))
    # If the shift lost the top bit of the remainder, the true value exceeds any divisor.
    quotient_bit = emit.op("or", emit.is_negative(remainder), emit.icmp("uge", shifted, divisor))
    next_digits = emit.op("or", emit.op("shl", digits, 1), emit.resize(quotient_bit, bits))
    next_bits_left = emit.op("sub", bits_left, 1)
    next_remainder = emit.select(quotient_bit, emit.op("sub", shifted, divisor), shifted)
    ir.Phi(bits_left).add_incoming(next_bits_left, step)
    ir.Phi(remainder).add_incoming(next_remainder, step)
    ir.Phi(digits).add_incoming(next_digits, step)
    emit.branch_if(emit.icmp("eq", next_bits_left, 0), done, step)

    emit.move_to_end(done)
    emit.ret(next_digits)


@on("udiv", "sdiv", "urem", "srem")
def expand_division(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Express a remainder by a division, `sdiv` by `udiv`, and `udiv` by a call of a helper."""
    if not is_wide_integer(instruction.type):
        return None
    opcode = instruction.opcode
    dividend, divisor = instruction.operands
    if opcode in ("urem", "srem"):
        quotient = emit.binary("udiv" if opcode == "urem" else "sdiv", dividend, divisor)
        return emit.op("sub", dividend, emit.op("mul", quotient, divisor))
    if opcode == "udiv":
        return emit.call_helper("udiv", instruction.type, [dividend, divisor], _write_division)
    dividend_is_negative = emit.is_negative(dividend)
    divisor_is_negative = emit.is_negative(divisor)
    signs_differ = emit.op("xor", dividend_is_negative, divisor_is_negative)
    dividend_magnitude = emit.negate_if(dividend_is_negative, dividend)
    divisor_magnitude = emit.negate_if(divisor_is_negative, divisor)
    return emit.negate_if(signs_differ, emit.op("udiv", dividend_magnitude, divisor_magnitude))


@on("uitofp", "sitofp")
def expand_int_to_float(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    """Convert the leading 64 bits, and multiply the result by a power of two."""
    (value,) = cast.operands
    format_ = FloatFormat.of(cast.type)
    if not is_wide_integer(value.type) or format_ is None:
        return None
    if cast.opcode == "sitofp":
        is_negative = emit.is_negative(value)
        magnitude = emit.cast("uitofp", emit.negate_if(is_negative, value), cast.type)
        return emit.select(is_negative, emit.fneg(magnitude), magnitude)

    bits = bits_of(value)
    leading_zeros = emit.resize(emit.intrinsic("llvm.ctlz", value, ir.constant(ir.I1, False)), 32)
    bits_beyond_64 = emit.op("sub", bits - 64, leading_zeros)
    dropped_bits = emit.intrinsic("llvm.smax", bits_beyond_64, ir.constant(ir.I32, 0))
    shift = emit.resize(dropped_bits, bits)
    leading = emit.op("lshr", value, shift)
    # The lowest bit is a sticky bit: it is set if any dropped bit was, so that rounding is right.
    is_inexact = emit.icmp("ne", emit.op("shl", leading, shift), value)
    significand = emit.op("or", emit.resize(leading, 64), emit.resize(is_inexact, 64))
    rounded = emit.cast("uitofp", significand, cast.type)

    exponent = emit.intrinsic("llvm.smin", dropped_bits, ir.constant(ir.I32, format_.bias))
    biased_exponent = emit.op("add", exponent, format_.bias)
    scale = emit.op("shl", emit.resize(biased_exponent, format_.bits), format_.fraction_bits)
    return emit.binary("fmul", rounded, emit.cast("bitcast", scale, cast.type))


@on("fptoui", "fptosi")
def expand_float_to_int(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    """Extract the significand, and shift it by the exponent."""
    (value,) = cast.operands
    format_ = FloatFormat.of(value.type)
    if not is_wide_integer(cast.type) or format_ is None:
        return None
    pattern = format_.bitcast_to_integer(emit, value)
    implicit_bit = 1 << format_.fraction_bits
    fraction = emit.op("and", pattern, implicit_bit - 1)
    significand = emit.resize(emit.op("or", fraction, implicit_bit), 64)
    sign_and_exponent = emit.op("lshr", pattern, format_.fraction_bits)
    biased_exponent = emit.resize(emit.op("and", sign_and_exponent, 2 * format_.bias + 1), 64)

    # At most one of the two shifts is by more than zero.
    shift = emit.op("sub", biased_exponent, format_.bias + format_.fraction_bits)
    left_shift = emit.intrinsic("llvm.smax", shift, number(ir.I64, 0))
    right_shift = emit.intrinsic("llvm.smin", emit.op("sub", left_shift, shift), number(ir.I64, 63))
    truncated = emit.resize(emit.op("lshr", significand, right_shift), bits_of(cast))
    magnitude = emit.op("shl", truncated, emit.resize(left_shift, bits_of(cast)))
    if cast.opcode == "fptosi":
        return emit.negate_if(emit.is_negative(pattern), magnitude)
    return magnitude


@on("switch")
def expand_switch(emit: Emitter, switch: ir.Instruction) -> bool:
    """Replace a switch on a wide integer or a boolean with a switch on the number of the case."""
    condition, default, *case_operands = switch.operands
    if not (is_wide_integer(condition.type) or condition.type == ir.I1):
        return False
    case_number = number(ir.I32, 0)
    for index, value in enumerate(case_operands[::2], start=1):
        case_number = emit.select(emit.icmp("eq", condition, value), index, case_number)
    targets = [target for target in case_operands[1::2] if isinstance(target, ir.Block)]
    assert isinstance(default, ir.Block)
    new_switch = emit.switch(case_number, default, enumerate(targets, start=1))
    new_switch.metadata.update(switch.metadata)
    return True


RULES = (expand_division, expand_int_to_float, expand_float_to_int, expand_switch)
