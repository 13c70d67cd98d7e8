"""Spell out the conversions between numbers that the SPIR-V back end gets wrong."""

from __future__ import annotations

import re

from kernelpass.ir import (
    I1,
    I32,
    Builder,
    FloatType,
    IntType,
    Module,
    Type,
    Value,
    calls_of,
    cast_opcode,
    constant,
)

_CONVERT = re.compile(
    r"_Z\d+convert_(?P<result>u?(?:char|short|int|long)|half|float|double)\d*(?P<saturate>_sat)?"
    r"(?:_rte|(?P<directed>_rt[znp]))?(?:Dv\d+_)?(?P<source>[cahstijlmfd]|Dh)"
)
_SIGNED_CODES = "casil"  # in mangled names; OpenCL's plain char is signed


def repair_conversions(module: Module) -> None:
    _expand_convert_calls(module)
    _widen_signed_bits(module)


def _expand_convert_calls(module: Module) -> None:
    """The back end guesses an integer's sign from the result's, and converts a type to itself.

    It also leaves the conversions to a scalar `half` or `double` as imports.
    """
    for function in module.functions:
        named = _CONVERT.fullmatch(function.name)
        if not (named and function.is_declaration and len(function.arguments) == 1):
            continue
        source, result = function.arguments[0].type, function.return_type
        from_signed, to_signed = named["source"] in _SIGNED_CODES, named["result"][0] != "u"
        if source != result and not _is_a_cast(
            source.scalar, result.scalar, bool(named["directed"])
        ):
            continue
        opcode = source != result and cast_opcode(
            source.scalar, from_signed, result.scalar, to_signed
        )
        for call in calls_of(function):
            builder, value = Builder.before(call.instruction), call.arguments[0]
            if named["saturate"] and isinstance(result.scalar, IntType):
                value = _clamped(builder, value, from_signed, _range(result, to_signed))
            call.instruction.replace_with(builder.cast(opcode, value, result) if opcode else value)


def _is_a_cast(source: Type, result: Type, is_directed: bool) -> bool:
    """Whether a cast does the conversion. Casts round to the nearest."""
    if isinstance(source, IntType) and isinstance(result, FloatType):
        return not is_directed or source.bits <= result.precision
    if isinstance(source, FloatType) and isinstance(result, FloatType):
        return not is_directed or result.bits > source.bits
    return isinstance(source, IntType) and isinstance(result, IntType)


def _range(type_: Type, is_signed: bool) -> tuple[int, int]:
    assert isinstance(type_.scalar, IntType)
    count = 1 << type_.scalar.bits
    return (-count // 2, count // 2 - 1) if is_signed else (0, count - 1)


def _clamped(builder: Builder, value: Value, is_signed: bool, limits: tuple[int, int]) -> Value:
    lowest, highest = _range(value.type, is_signed)
    for limit, beyond in zip(limits, ("lt", "gt"), strict=True):
        if lowest < limit < highest:
            bound = constant(value.type, limit)
            is_outside = builder.icmp(f"{'s' if is_signed else 'u'}{beyond}", value, bound)
            value = builder.select(is_outside, bound, value)
    return value


def _widen_signed_bits(module: Module) -> None:
    """`sitofp` of a true `i1` is -1, and the back end makes it 1."""
    for function in module.functions:
        if function.may_contain("sitofp") and function.may_contain("i1"):
            for cast in [each for each in function.instructions if each.opcode == "sitofp"]:
                (bit,) = cast.operands
                if bit.type.scalar == I1:
                    builder = Builder.before(cast)
                    wide = builder.cast("sext", bit, bit.type.with_scalar(I32))
                    cast.replace_with(builder.cast("sitofp", wide, cast.type))
