"""Lower `llvm.fma` to integer arithmetic, since GLSL's Fma need not be fused."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.shaders.arithmetic.encoding import (
    Encoding,
    Unpacked,
    clamp,
    encoding_of,
    normalize,
    pack,
    round_magnitude,
    shift_right_sticky,
    unpack,
)
from kernelpass.transforms.shaders.arithmetic.fast_math import flags_of

# A zero has this scale, so that the other term is never shifted to meet it.
_SCALE_OF_ZERO = -8192


class _Term(NamedTuple):
    """The number `integer * 2**scale`. The top two bits of the integer are free for the sum."""

    is_negative: ir.Value
    is_zero: ir.Value
    integer: ir.Value
    scale: ir.Value


def needs_i128(call: ir.Instruction) -> bool:
    """Return whether the expansion of a call has an illegal type."""
    return call.kind == "llvm.fma" and call.type.scalar == ir.DOUBLE


def lower_fma(emit: Emitter, call: ir.Instruction) -> ir.Value:
    if "afn" in flags_of(call):
        return emit.intrinsic("llvm.fmuladd", *call.inputs)
    encoding = encoding_of(call.type)
    left, right, addend = (unpack(emit, operand) for operand in call.inputs)
    product = _product_term(emit, encoding, left, right)
    is_negative, magnitude = _add(emit, encoding, product, _addend_term(emit, encoding, addend))

    is_product_infinite = emit.op("or", left.is_infinite, right.is_infinite)
    is_negative = emit.select(is_product_infinite, product.is_negative, is_negative)
    is_negative = emit.select(addend.is_infinite, addend.is_negative, is_negative)
    is_infinite = emit.op("or", is_product_infinite, addend.is_infinite)
    magnitude = emit.select(is_infinite, encoding.infinity, magnitude)

    # An infinite product is invalid with a factor of zero, or with the opposite infinity to add.
    signs_differ = emit.op("xor", product.is_negative, addend.is_negative)
    is_cancelled = emit.op("or", product.is_zero, emit.op("and", addend.is_infinite, signs_differ))
    is_invalid = emit.op("and", is_product_infinite, is_cancelled)
    is_nan = emit.combine("or", [left.is_nan, right.is_nan, addend.is_nan, is_invalid])
    return pack(emit, call.type, is_negative, emit.select(is_nan, encoding.quiet_nan, magnitude))


def _product_term(emit: Emitter, encoding: Encoding, left: Unpacked, right: Unpacked) -> _Term:
    bits = 2 * encoding.bits
    shift = bits - 2 - 2 * encoding.precision
    factors = emit.resize(left.significand, bits), emit.resize(right.significand, bits)
    exponent = emit.op("add", left.exponent, right.exponent)
    return _Term(
        emit.op("xor", left.is_negative, right.is_negative),
        emit.op("or", left.is_zero, right.is_zero),
        emit.op("shl", emit.op("mul", *factors), shift),
        emit.op("sub", exponent, 2 * encoding.fraction_bits + shift),
    )


def _addend_term(emit: Emitter, encoding: Encoding, addend: Unpacked) -> _Term:
    bits = 2 * encoding.bits
    shift = bits - 2 - encoding.precision
    return _Term(
        addend.is_negative,
        addend.is_zero,
        emit.op("shl", emit.resize(addend.significand, bits), shift),
        emit.op("sub", addend.exponent, encoding.fraction_bits + shift),
    )


def _add(emit: Emitter, encoding: Encoding, *terms: _Term) -> tuple[ir.Value, ir.Value]:
    """Return the sign and the magnitude of the rounded sum of two terms.

    Each integer ends in several zeros. So a term loses bits only if it is much smaller than the
    other, and then the sticky bit stays below the bits that decide the rounding.
    """
    scales = [emit.select(term.is_zero, _SCALE_OF_ZERO, term.scale) for term in terms]
    common_scale = emit.intrinsic("llvm.smax", *scales)
    summands = []
    for term, scale in zip(terms, scales, strict=True):
        shift = clamp(emit, emit.op("sub", common_scale, scale), 0, 2 * encoding.bits - 1)
        aligned = shift_right_sticky(emit, emit.select(term.is_zero, 0, term.integer), shift)
        summands.append(emit.negate_if(term.is_negative, aligned))
    total = emit.combine("add", summands)
    is_negative = emit.is_negative(total)
    exponent, significand = normalize(
        emit, encoding, emit.negate_if(is_negative, total), common_scale
    )
    magnitude = round_magnitude(emit, encoding, exponent, significand)

    is_zero = emit.icmp("eq", significand, 0)
    are_both_negative = emit.combine("and", [term.is_negative for term in terms])
    return emit.op("or", is_negative, are_both_negative), emit.select(is_zero, 0, magnitude)
