"""Convert a number to another type without changing it, looking through casts and splats.

An *origin* of a value is a value that holds the same number. For `%b = zext i8 %a to i32`, both
`%b` and the unsigned `%a` are origins of `%b`, so `%b` converts to `i16` without loss.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from kernelpass.errors import EditError
from kernelpass.ir.code.argument import Argument
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.constants import floats
from kernelpass.ir.constants.composites import Aggregate, ConstantExpression, aggregate
from kernelpass.ir.constants.literals import Literal, poison, zero
from kernelpass.ir.constants.numbers import constant, splat
from kernelpass.ir.editing.builder import Builder
from kernelpass.ir.types import I32, FloatType, IntType, Type
from kernelpass.ir.values import Constant, Value


class Origin(NamedTuple):
    """A value that holds a number. A scalar may stand for every lane of a vector."""

    value: Value
    signed: bool  # This says whether an integer is interpreted as signed.
    non_negative: bool = False  # The sign bit is known to be clear, so both interpretations agree.

    def is_exactly(self, type_: Type, signed: bool) -> bool:
        """Return whether the value already has the scalar type of `type_` and this signedness."""
        same_signedness = self.signed == signed or self.non_negative
        is_float = isinstance(type_.scalar, FloatType)
        return self.value.type.scalar == type_.scalar and (same_signedness or is_float)

    def fits(self, type_: Type, signed: bool) -> bool:
        """Return whether `type_` can represent every number that the value may hold."""
        source = self.value.type.scalar
        target = type_.scalar
        if self.is_exactly(type_, signed) or _fold_constant(self, type_, signed):
            return True
        if isinstance(source, FloatType):
            return isinstance(target, FloatType) and floats.holds(target, source)
        assert isinstance(source, IntType)
        magnitude_bits = source.bits - 1 if self.signed or self.non_negative else source.bits
        if isinstance(target, FloatType):
            return magnitude_bits <= target.precision
        if not isinstance(target, IntType):
            return False
        if signed:
            return magnitude_bits <= target.bits - 1
        may_be_negative = self.signed and not self.non_negative
        return not may_be_negative and magnitude_bits <= target.bits

    def cast(self, builder: Builder, type_: Type, signed: bool) -> Value:
        """Convert the number to `type_`, rounding or wrapping it if it is not representable."""
        if folded := _fold_constant(self, type_, signed):
            return folded
        value = self.value
        if value.type.scalar != type_.scalar:
            opcode = _cast_opcode(value.type.scalar, self.signed, type_.scalar, signed)
            value = builder.cast(opcode, value, value.type.with_scalar(type_.scalar))
        if value.type == type_:
            return value
        # The value is a scalar and `type_` is a vector, so splat the value.
        first_lane = builder.insert_element(poison(type_), value, 0)
        return builder.shuffle_vector(first_lane, poison(type_), zero(type_.with_scalar(I32)))


def lossless_cast(
    value: Value, type_: Type, signed: bool, builder: Builder | None = None
) -> Value | None:
    """Return the number in `value` as a `type_`, or None if the conversion might change it.

    `signed` says how integers are interpreted, both `value` and the result. New instructions go to
    `builder`, or else to where `value` is defined, so the result can be used wherever `value` can.
    The IR is unchanged if the result is None.
    """
    origin = lossless_origin(value, type_, signed)
    if origin is None:
        return None
    if origin.value.type == type_:
        return origin.value
    if folded := _fold_constant(origin, type_, signed):
        return folded
    builder = builder or _builder_at_definition(value, origin)
    return origin.cast(builder, type_, signed) if builder else None


def lossless_origin(value: Value, type_: Type, signed: bool) -> Origin | None:
    """Return the origin that `lossless_cast` would convert, or None, without changing the IR."""
    if value.type == type_:
        return Origin(value, signed)
    if value.type.with_scalar(type_.scalar) != type_:
        return None
    candidates = origins(value, signed)
    # Prefer an origin that needs no cast, and then the earliest one that can be cast.
    for origin in candidates:
        if origin.is_exactly(type_, signed):
            return origin
    for origin in reversed(candidates):
        if origin.fits(type_, signed):
            return origin
    return None


def origins(value: Value, signed: bool) -> list[Origin]:
    """Return the origins of `value`, starting with `value` and going back through its operands."""
    if not isinstance(value.type.scalar, IntType | FloatType):
        return []
    return _trace_origins(Origin(value, signed))


def has_default_float_mode(function: Function) -> bool:
    """Return whether `function` rounds to nearest, keeps denormals and ignores FP exceptions."""
    return not any(
        attribute.name == "strictfp"
        or (attribute.name.startswith("denormal") and attribute.value not in ("ieee", "ieee,ieee"))
        for attribute in function.attributes
    )


def _trace_origins(origin: Origin) -> list[Origin]:
    """Return `origin` and the values that it was widened or splatted from without change."""
    value = origin.value
    if not isinstance(value, Instruction):
        return [origin]
    if element := _splat_scalar(value):
        return [origin, *_trace_origins(origin._replace(value=element))]
    if value.opcode not in ("zext", "sext", "fpext", "sitofp", "uitofp"):
        return [origin]
    signed = value.opcode in ("sext", "sitofp")
    non_negative = "nneg" in value.flags or (value.opcode == "sext" and origin.non_negative)
    sources = _trace_origins(Origin(value.operands[0], signed, non_negative))
    if value.opcode == "sext":
        # If the result is interpreted as unsigned, the operand must not be negative.
        keeps_number = origin.signed or any(
            source.non_negative or not source.signed for source in sources
        )
    elif value.opcode == "fpext":
        # In another mode, `fpext` may flush a denormal to zero.
        keeps_number = has_default_float_mode(value.function)
    else:
        keeps_number = value.opcode == "zext" or sources[-1].fits(value.type, signed)
    return [origin, *sources] if keeps_number else [origin]


def _splat_scalar(value: Value) -> Value | None:
    """Return the scalar that `value` repeats in every lane, or None if it is not a splat."""
    if not isinstance(value, Instruction | ConstantExpression):
        return None
    if value.opcode == "splat":
        return value.operands[0]
    if value.opcode != "shufflevector" or not _is_zero(value.operands[2]):
        return None
    vector = value.operands[0]
    if isinstance(vector, Instruction | ConstantExpression) and vector.opcode == "insertelement":
        return vector.operands[1] if _is_zero(vector.operands[2]) else None
    return None


def _is_zero(value: Value) -> bool:
    if isinstance(value, Literal):
        return value.is_zero
    return isinstance(value, Aggregate) and all(map(_is_zero, value.operands))


def _fold_constant(origin: Origin, type_: Type, signed: bool) -> Constant | None:
    """Convert a constant origin to a constant of `type_`. Return None if a lane would change."""
    value = origin.value
    scalar = type_.scalar
    if not isinstance(value, Constant):
        return None
    if isinstance(value, Aggregate):
        lanes = []
        for element in value.operands:
            lane = _fold_constant(origin._replace(value=element), scalar, signed)
            if lane is None:
                return None
            lanes.append(lane)
        return aggregate(type_, lanes)
    value = _splat_scalar(value) or value
    if not isinstance(value, Literal):
        return None
    if value.is_undefined or value.is_zero:
        return poison(type_) if value.text == "poison" else zero(type_)
    folded = _fold_literal(value, origin.signed, scalar, signed)
    return None if folded is None else splat(type_, folded)


def _fold_literal(
    literal: Literal, source_signed: bool, type_: Type, signed: bool
) -> Constant | None:
    """Convert a scalar literal other than +0 to `type_`. Return None if it would change."""
    real = literal.real
    integer = literal.signed if source_signed else literal.unsigned
    number = integer if real is None else real
    # A zero here is -0.0, which no integer can represent.
    if number is None or (real == 0 and isinstance(type_, IntType)):
        return None
    try:
        folded = constant(type_, number, signed=signed)
    except EditError:
        return None
    if real is not None and math.isnan(real):
        # A NaN must keep its payload, so check that it survives a round trip.
        nan = folded.real if isinstance(folded, Literal) else None
        return folded if nan and constant(literal.type, nan) == literal else None
    return folded


def _cast_opcode(source: Type, source_signed: bool, target: Type, target_signed: bool) -> str:
    """Return the opcode that casts between two scalar integer or floating-point types."""
    if isinstance(source, IntType):
        if not isinstance(target, IntType):
            return "sitofp" if source_signed else "uitofp"
        if target.bits < source.bits:
            return "trunc"
        return "sext" if source_signed else "zext"
    if isinstance(source, FloatType) and isinstance(target, FloatType):
        return "fptrunc" if target.bits < source.bits else "fpext"
    return "fptosi" if target_signed else "fptoui"


def _builder_at_definition(value: Value, origin: Origin) -> Builder | None:
    """Return a builder next to the definition of `value`, at a point where `origin` exists."""
    if isinstance(value, Argument):
        return None if value.function.is_declaration else Builder.at_start(value.function.entry)
    if not isinstance(value, Instruction) or value.is_terminator:
        return None
    return Builder.after(value) if origin.value is value else Builder.before(value)
