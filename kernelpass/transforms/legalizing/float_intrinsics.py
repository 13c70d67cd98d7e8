"""Expand the floating-point intrinsics that OpenCL has no function for."""

from __future__ import annotations

import math
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.targets import is_spir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number, unsigned_value
from kernelpass.transforms.rewriting import on

# This is a half-open range of bit patterns, which are read as unsigned integers.
_Range = tuple[int, int]
_TO_NEAREST = 1  # This is a result of `llvm.get.rounding`.
_ROUNDING_MODE_RTZ = 4463  # This is an execution mode of SPIR-V.


class FloatFormat(NamedTuple):
    """Describes the encoding of an IEEE 754 float of at most 64 bits."""

    bits: int
    fraction_bits: int

    @staticmethod
    def of(type_: ir.Type) -> FloatFormat | None:
        """Return the format of such a float or of a vector of them, and otherwise None."""
        scalar = type_.scalar
        if isinstance(scalar, ir.FloatType) and scalar.bits <= 64:
            return FloatFormat(scalar.bits, scalar.precision - 1)
        return None

    @property
    def bias(self) -> int:
        """Return the bias of the exponent, which is also the largest exponent."""
        exponent_bits = self.bits - self.fraction_bits - 1
        return (1 << (exponent_bits - 1)) - 1

    def bitcast_to_integer(self, emit: Emitter, value: ir.Value) -> ir.Value:
        return emit.cast("bitcast", value, value.type.with_scalar(ir.IntType(self.bits)))


def _class_ranges(format_: FloatFormat) -> list[list[_Range]]:
    """List the bit patterns of each class, in the order of the mask of `llvm.is.fpclass`."""
    sign = 1 << (format_.bits - 1)
    first_normal = 1 << format_.fraction_bits
    first_infinity = sign - first_normal
    first_quiet_nan = first_infinity + first_normal // 2

    zero = (0, 1)
    subnormal = (1, first_normal)
    normal = (first_normal, first_infinity)
    infinity = (first_infinity, first_infinity + 1)
    signaling_nan = (first_infinity + 1, first_quiet_nan)
    quiet_nan = (first_quiet_nan, sign)

    def negative(positive: _Range) -> _Range:
        return positive[0] + sign, positive[1] + sign

    return [
        [signaling_nan, negative(signaling_nan)],
        [quiet_nan, negative(quiet_nan)],
        [negative(infinity)],
        [negative(normal)],
        [negative(subnormal)],
        [negative(zero)],
        [zero],
        [subnormal],
        [normal],
        [infinity],
    ]


def _merge_adjacent(ranges: list[_Range]) -> list[_Range]:
    merged: list[_Range] = []
    for start, end in sorted(ranges):
        if merged and merged[-1][1] == start:
            start = merged.pop()[0]
        merged.append((start, end))
    return merged


@on("llvm.is.fpclass")
def classification(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Test whether the value's bit pattern lies in a range of one of the requested classes."""
    value, mask = ir.Call(instruction).arguments
    format_ = FloatFormat.of(value.type)
    if format_ is None:
        return None
    requested_classes = unsigned_value(mask) or 0
    ranges = []
    for bit, class_ranges in enumerate(_class_ranges(format_)):
        if requested_classes & (1 << bit):
            ranges += class_ranges
    pattern = format_.bitcast_to_integer(emit, value)
    tests = [
        emit.icmp("ule", emit.op("sub", pattern, start), number(pattern.type, end - start - 1))
        for start, end in _merge_adjacent(ranges)
    ]
    return emit.combine("or", [ir.zero(instruction.type), *tests])


@on("llvm.minimum", "llvm.maximum", "llvm.minimumnum", "llvm.maximumnum")
def extreme(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Expand a minimum or maximum that orders -0 below +0.

    `minimum` and `maximum` give NaN if either operand is NaN, and the others only if both are.
    """
    left, right = ir.Call(instruction).arguments
    format_ = FloatFormat.of(left.type)
    if format_ is None:
        return None
    is_minimum = instruction.kind.startswith("llvm.minimum")
    # Equal operands differ at most in the sign of zero, which `or` sets and `and` clears.
    left_pattern = format_.bitcast_to_integer(emit, left)
    right_pattern = format_.bitcast_to_integer(emit, right)
    pattern_if_equal = emit.op("or" if is_minimum else "and", left_pattern, right_pattern)
    result = emit.select(emit.fcmp("olt" if is_minimum else "ogt", left, right), left, right)
    are_equal = emit.fcmp("oeq", left, right)
    result = emit.select(are_equal, emit.cast("bitcast", pattern_if_equal, left.type), result)
    if instruction.kind.endswith("num"):
        result = emit.select(emit.fcmp("uno", right, right), left, result)
        return emit.select(emit.fcmp("uno", result, result), math.nan, result)
    return emit.select(emit.fcmp("uno", left, right), math.nan, result)


@on("llvm.fptosi.sat", "llvm.fptoui.sat")
def expand_saturating_conversion(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Convert as usual, and select the limit for a value out of range and zero for NaN."""
    (value,) = ir.Call(instruction).arguments
    format_ = FloatFormat.of(value.type)
    if format_ is None:
        return None
    type_ = instruction.type
    is_signed = instruction.kind == "llvm.fptosi.sat"
    magnitude_bits = bits_of(instruction) - 1 if is_signed else bits_of(instruction)
    limit = math.inf if magnitude_bits > format_.bias else 2.0**magnitude_bits
    is_too_large = emit.fcmp("oge", value, limit)
    converted = emit.cast("fptosi" if is_signed else "fptoui", value, type_)
    result = emit.select(is_too_large, number(type_, (1 << magnitude_bits) - 1), converted)
    if not is_signed:
        return emit.select(emit.fcmp("ule", value, 0), 0, result)
    lowest = number(type_, 1 << magnitude_bits)
    result = emit.select(emit.fcmp("ole", value, -limit), lowest, result)
    return emit.select(emit.fcmp("uno", value, value), 0, result)


@on("llvm.lround", "llvm.llround", "llvm.lrint", "llvm.llrint")
def expand_rounding_conversion(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    rounding = "llvm.rint" if instruction.kind.endswith("rint") else "llvm.round"
    rounded = emit.intrinsic(rounding, *ir.Call(instruction).arguments)
    return emit.cast("fptosi", rounded, instruction.type)


@on("llvm.canonicalize")
def expand_canonicalize(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    return emit.binary("fmul", ir.Call(instruction).arguments[0], ir.constant(instruction.type, 1))


@on("llvm.get.rounding", "llvm.flt.rounds")
def fold_rounding_mode(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """OpenCL rounds to nearest. The call stays if the target or the module can choose a mode."""
    module = instruction.function.module
    if not is_spir(module) or module.get("llvm.set.rounding"):
        return None
    modes = module.metadata.named("spirv.ExecutionMode")
    for mode in modes.operands if modes else ():
        numbers = map(ir.integer_value, mode.operands[1:2]) if isinstance(mode, ir.MDNode) else ()
        if _ROUNDING_MODE_RTZ in numbers:
            return None
    return number(instruction.type, _TO_NEAREST)


RULES = (
    classification,
    extreme,
    expand_saturating_conversion,
    expand_rounding_conversion,
    expand_canonicalize,
    fold_rounding_mode,
)
