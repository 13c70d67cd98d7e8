"""The same number in another type, found through widening casts, splats and constants."""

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
    """A value that holds a number. It may be a scalar that stands for every lane."""

    value: Value
    signed: bool  # how an integer is read
    non_negative: bool = False  # so it may be read either way

    def is_exactly(self, type_: Type, signed: bool) -> bool:
        same_reading = self.signed == signed or self.non_negative
        is_float = isinstance(type_.scalar, FloatType)
        return self.value.type.scalar == type_.scalar and (same_reading or is_float)

    def fits(self, type_: Type, signed: bool) -> bool:
        """Whether `type_` holds every number that this can be."""
        source, target = self.value.type.scalar, type_.scalar
        if self.is_exactly(type_, signed) or _converted(self, type_, signed):
            return True
        if isinstance(source, FloatType):
            return isinstance(target, FloatType) and floats.holds(target, source)
        assert isinstance(source, IntType)
        digits = source.bits - (self.signed or self.non_negative)
        if isinstance(target, FloatType):
            return digits <= target.precision
        keeps_sign = signed or self.non_negative or not self.signed
        return isinstance(target, IntType) and keeps_sign and digits <= target.bits - signed

    def cast(self, builder: Builder, type_: Type, signed: bool) -> Value:
        """The number as a `type_`, rounded or wrapped if it does not fit."""
        if converted := _converted(self, type_, signed):
            return converted
        value = self.value
        if value.type.scalar != type_.scalar:
            opcode = _cast_opcode(value.type.scalar, self.signed, type_.scalar, signed)
            value = builder.cast(opcode, value, value.type.with_scalar(type_.scalar))
        if value.type == type_:
            return value
        first = builder.insert_element(poison(type_), value, 0)
        return builder.shuffle_vector(first, poison(type_), zero(type_.with_scalar(I32)))


def lossless_cast(
    value: Value, type_: Type, signed: bool, builder: Builder | None = None
) -> Value | None:
    """The number in `value` as a `type_`, or None if it might not fit. None changes nothing.

    `signed` is how integers are read, both `value` and the result. New instructions go to
    `builder`, or else to where `value` is defined, so the result can be used wherever `value` can.
    """
    origin = lossless_origin(value, type_, signed)
    if origin is None:
        return None
    if origin.value.type == type_:
        return origin.value
    if converted := _converted(origin, type_, signed):
        return converted
    builder = builder or _builder_at(value, origin)
    return origin.cast(builder, type_, signed) if builder else None


def lossless_origin(value: Value, type_: Type, signed: bool) -> Origin | None:
    """What `lossless_cast` would make its result from. This changes nothing."""
    if value.type == type_:
        return Origin(value, signed)
    if value.type.with_scalar(type_.scalar) != type_:
        return None
    chain = origins(value, signed)
    ready = (each for each in chain if each.is_exactly(type_, signed))
    fitting = (each for each in reversed(chain) if each.fits(type_, signed))
    return next(ready, None) or next(fitting, None)


def origins(value: Value, signed: bool) -> list[Origin]:
    """The values that hold the same number, from `value` itself to the one it was made from."""
    if not isinstance(value.type.scalar, IntType | FloatType):
        return []
    return _chain(Origin(value, signed))


def has_default_float_mode(function: Function) -> bool:
    """Whether it rounds to nearest, keeps denormals, and does not watch the exception flags."""
    return not any(
        each.name == "strictfp"
        or (each.name.startswith("denormal") and each.value not in ("ieee", "ieee,ieee"))
        for each in function.attributes
    )


def _chain(origin: Origin) -> list[Origin]:
    value = origin.value
    if not isinstance(value, Instruction):
        return [origin]
    if element := _splatted(value):
        return [origin, *_chain(origin._replace(value=element))]
    if value.opcode not in ("zext", "sext", "fpext", "sitofp", "uitofp"):
        return [origin]
    signed = value.opcode in ("sext", "sitofp")
    promised = "nneg" in value.flags or (value.opcode == "sext" and origin.non_negative)
    rest = _chain(Origin(value.operands[0], signed, promised))
    if value.opcode == "sext":
        is_same = origin.signed or any(each.non_negative or not each.signed for each in rest)
    elif value.opcode == "fpext":
        is_same = has_default_float_mode(value.function)  # or it may flush a denormal
    else:
        is_same = value.opcode == "zext" or rest[-1].fits(value.type, signed)
    return [origin, *rest] if is_same else [origin]


def _splatted(value: Value) -> Value | None:
    """The scalar that `value` repeats in each lane."""
    if not isinstance(value, Instruction | ConstantExpression):
        return None
    if value.opcode == "splat":
        return value.operands[0]
    if value.opcode != "shufflevector" or not _is_zero(value.operands[2]):
        return None
    first = value.operands[0]
    if isinstance(first, Instruction | ConstantExpression) and first.opcode == "insertelement":
        return first.operands[1] if _is_zero(first.operands[2]) else None
    return None


def _is_zero(value: Value) -> bool:
    if isinstance(value, Literal):
        return value.is_zero
    return isinstance(value, Aggregate) and all(map(_is_zero, value.operands))


def _converted(origin: Origin, type_: Type, signed: bool) -> Constant | None:
    """A constant as a constant of `type_`, if no lane changes."""
    value, scalar = origin.value, type_.scalar
    if not isinstance(value, Constant):
        return None
    if isinstance(value, Aggregate):
        lanes = [_converted(origin._replace(value=each), scalar, signed) for each in value.operands]
        return aggregate(type_, list(filter(None, lanes))) if all(lanes) else None
    value = _splatted(value) or value
    if not isinstance(value, Literal):
        return None
    if value.is_undefined or value.is_zero:
        return poison(type_) if value.text == "poison" else zero(type_)
    converted = _converted_literal(value, origin.signed, scalar, signed)
    return converted and splat(type_, converted)


def _converted_literal(
    literal: Literal, is_signed: bool, type_: Type, signed: bool
) -> Constant | None:
    real, integer = literal.real, literal.signed if is_signed else literal.unsigned
    number = integer if real is None else real
    if number is None or (real == 0 and isinstance(type_, IntType)):  # that zero is -0.0
        return None
    try:
        converted = constant(type_, number, signed=signed)
    except EditError:
        return None
    if real is not None and math.isnan(real):
        back = converted.real if isinstance(converted, Literal) else None
        return converted if back and constant(literal.type, back) == literal else None
    return converted


def _cast_opcode(source: Type, is_signed: bool, target: Type, signed: bool) -> str:
    """The cast between two scalar types of numbers, each with whether it is signed."""
    if isinstance(source, IntType):
        if isinstance(target, IntType):
            return "trunc" if target.bits < source.bits else "sext" if is_signed else "zext"
        return "sitofp" if is_signed else "uitofp"
    if isinstance(source, FloatType) and isinstance(target, FloatType):
        return "fptrunc" if target.bits < source.bits else "fpext"
    return "fptosi" if signed else "fptoui"


def _builder_at(value: Value, origin: Origin) -> Builder | None:
    if isinstance(value, Argument):
        return None if value.function.is_declaration else Builder.at_start(value.function.entry)
    if not isinstance(value, Instruction) or value.is_terminator:
        return None
    return Builder.after(value) if origin.value is value else Builder.before(value)
