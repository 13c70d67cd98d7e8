"""Lower `frexp` and `ldexp`. GLSL's are undefined for special values and for large exponents."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of
from kernelpass.transforms.shaders.arithmetic.encoding import (
    EXTRA_BITS,
    clamp,
    encoding_of,
    pack,
    round_magnitude,
    unpack,
)

# This takes any finite float out of the range of its type.
_LARGEST_SCALE = 4096


def frexp(emit: Emitter, value: ir.Value) -> tuple[ir.Value, ir.Value]:
    """Return a fraction from one half up to one, and the `i32` exponent that scales it back.

    A zero, an infinity or a NaN is its own fraction, with an exponent of zero.
    """
    encoding, parts = encoding_of(value.type), unpack(emit, value)
    is_ordinary = emit.op("and", parts.is_finite, emit.invert(parts.is_zero))
    # The leading bit adds one to the exponent field.
    magnitude = emit.op("add", parts.significand, (encoding.bias - 2) << encoding.fraction_bits)
    fraction = emit.select(is_ordinary, pack(emit, value.type, parts.is_negative, magnitude), value)
    return fraction, emit.select(is_ordinary, emit.op("add", parts.exponent, 1), 0)


def lower_frexp(emit: Emitter, call: ir.Instruction) -> ir.Value | None:
    assert isinstance(call.type, ir.StructType)
    if call.type.fields[1].scalar != ir.I32:
        return None
    return emit.assemble(call.type, frexp(emit, call.inputs[0]))


def ldexp(emit: Emitter, value: ir.Value, scale: ir.Value) -> ir.Value:
    """Multiply by two to the power of `scale`, which is an `i32` for each lane."""
    encoding, parts = encoding_of(value.type), unpack(emit, value)
    exponent = emit.op("add", parts.exponent, clamp(emit, scale, -_LARGEST_SCALE, _LARGEST_SCALE))
    significand = emit.op("shl", parts.significand, EXTRA_BITS)
    scaled = round_magnitude(emit, encoding, exponent, significand)
    is_ordinary = emit.op("and", parts.is_finite, emit.invert(parts.is_zero))
    magnitude = emit.select(is_ordinary, scaled, parts.magnitude)
    return pack(emit, value.type, parts.is_negative, magnitude)


def lower_ldexp(emit: Emitter, call: ir.Instruction) -> ir.Value | None:
    value, scale = call.inputs
    if bits_of(scale) != 32:
        return None
    return ldexp(emit, value, scale)
