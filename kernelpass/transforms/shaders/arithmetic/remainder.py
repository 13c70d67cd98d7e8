"""Lower `frem` to a long division in integers, since OpFRem only approximates the remainder."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.shaders.arithmetic.encoding import (
    encoding_of,
    normalize,
    pack,
    round_magnitude,
    unpack,
)


def lower_frem(emit: Emitter, frem: ir.Instruction) -> ir.Value:
    dividend, divisor = frem.operands
    if not isinstance(frem.type, ir.VectorType):
        return _remainder(emit, dividend, divisor)
    pairs = zip(emit.lanes(dividend), emit.lanes(divisor), strict=True)
    return emit.assemble(frem.type, [_remainder(emit, *pair) for pair in pairs])


def _remainder(emit: Emitter, dividend: ir.Value, divisor: ir.Value) -> ir.Value:
    encoding = encoding_of(dividend.type)
    top, bottom = unpack(emit, dividend), unpack(emit, divisor)
    is_nan = emit.combine("or", [emit.invert(top.is_finite), bottom.is_nan, bottom.is_zero])
    steps = emit.select(is_nan, 0, emit.op("sub", top.exponent, bottom.exponent))
    arguments = [top.significand, bottom.significand, steps]
    remainder = emit.call_helper("frem", top.significand.type, arguments, _write_long_division)
    scale = emit.op("sub", bottom.exponent, encoding.fraction_bits)
    magnitude = round_magnitude(emit, encoding, *normalize(emit, encoding, remainder, scale))

    magnitude = emit.select(emit.icmp("eq", remainder, 0), 0, magnitude)
    is_smaller = emit.icmp("ult", top.magnitude, bottom.magnitude)
    magnitude = emit.select(is_smaller, top.magnitude, magnitude)
    magnitude = emit.select(is_nan, encoding.quiet_nan, magnitude)
    return pack(emit, dividend.type, top.is_negative, magnitude)


def _write_long_division(
    emit: Emitter, numerator: ir.Value, denominator: ir.Value, steps: ir.Value
) -> None:
    """Return the remainder of `numerator << steps`, for significands of the same length."""
    entry = emit.block
    loop, done = emit.function.add_block("loop"), emit.function.add_block("done")
    emit.branch(loop)

    emit = Emitter(ir.Builder(loop), emit.context)
    partial, steps_left = emit.phi(numerator.type), emit.phi(steps.type)
    fits = emit.icmp("uge", partial, denominator)
    remainder = emit.select(fits, emit.op("sub", partial, denominator), partial)
    ir.Phi(partial).incoming = [(numerator, entry), (emit.op("shl", remainder, 1), loop)]
    ir.Phi(steps_left).incoming = [(steps, entry), (emit.op("sub", steps_left, 1), loop)]
    emit.branch_if(emit.icmp("sgt", steps_left, 0), loop, done)

    ir.Builder(done).ret(remainder)
