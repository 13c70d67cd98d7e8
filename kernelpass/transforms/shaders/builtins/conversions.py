"""Lower the conversions between numbers, with every rounding mode and with saturation.

A shader cannot decorate a conversion with either, so both are computed.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.arithmetic.encoding import (
    encoding_of,
    normalize,
    pack,
    round_magnitude,
    unpack,
)
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.float_rules import check_float_types

RULES = Table()

_BITS = {"char": 8, "short": 16, "int": 32, "long": 64, "half": 16, "float": 32, "double": 64}
_LANES = "{,2,3,4,8,16}"
_ROUNDING = "{,_rte,_rtz,_rtp,_rtn}"
_TO_INTEGRAL = {"rte": "llvm.rint", "rtz": None, "rtp": "llvm.ceil", "rtn": "llvm.floor"}
# This tells whether the source and the result are signed. It does not matter for a float.
_SPIRV_SIGNS = {
    "ConvertFToS": (True, True),
    "ConvertFToU": (True, False),
    "ConvertSToF": (True, True),
    "ConvertUToF": (False, True),
    "FConvert": (True, True),
    "SConvert": (True, True),
    "UConvert": (False, False),
    "SatConvertSToU": (True, False),
    "SatConvertUToS": (False, True),
}


@RULES.rule(f"convert_{{,u}}{{char,short,int,long}}{_LANES}{{,_sat}}{_ROUNDING}", "genint(numbers)")
@RULES.rule(f"convert_{{half,float,double}}{_LANES}{_ROUNDING}", "genfloat(numbers)")
def _opencl_conversion(call: Call) -> ir.Value:
    _, type_name, *suffixes = call.name.split("_")
    source_type, result_type = call.parameter_types[0], call.result_type
    target = result_type.scalar
    assert isinstance(target, ir.IntType | ir.FloatType)
    named_bits = _BITS[type_name.strip("u0123456789")]
    if source_type.with_scalar(target) != result_type or named_bits != target.bits:
        raise RefusalError(f"{call.name} cannot turn {source_type} into {result_type}")
    return _convert(call, call.is_signed(0), not type_name.startswith("u"), suffixes)


@RULES.rule("__spirv_ConvertFTo{U,S}", "genint(realn)")
@RULES.rule("__spirv_Convert{U,S}ToF", "genfloat(integern)")
@RULES.rule("__spirv_{U,S}Convert __spirv_SatConvert{SToU,UToS}", "genint(integern)")
@RULES.rule("__spirv_FConvert", "genfloat(realn)")
def _spirv_conversion(call: Call) -> ir.Value:
    name, *suffixes = call.name.removeprefix("__spirv_").split("_")
    if name.startswith("Sat"):
        suffixes.append("sat")
    from_signed, to_signed = _SPIRV_SIGNS[name]
    return _convert(call, from_signed, to_signed, suffixes)


def _convert(call: Call, from_signed: bool, to_signed: bool, suffixes: Sequence[str]) -> ir.Value:
    emit, (value,), type_ = call.writer, call.arguments, call.result_type
    check_float_types(call)
    saturates = "sat" in suffixes
    rounding = next((suffix for suffix in suffixes if suffix in _TO_INTEGRAL), None)
    from_float = isinstance(value.type.scalar, ir.FloatType)
    if isinstance(type_.scalar, ir.FloatType):
        if saturates:
            raise call.wrong_types()
        if from_float:
            return _between_floats(emit, value, type_, rounding or "rte")
        return _integer_to_float(emit, value, from_signed, type_, rounding or "rte")
    if from_float:
        if intrinsic := _TO_INTEGRAL[rounding or "rtz"]:
            value = emit.intrinsic(intrinsic, value)
        return _truncate_to_integer(emit, value, type_, to_signed, saturates)
    assert isinstance(type_.scalar, ir.IntType)
    if saturates:
        value = _saturate(emit, value, from_signed, _range_of(type_.scalar.bits, to_signed))
    return emit.resize(value, type_.scalar.bits, from_signed)


def _range_of(bits: int, is_signed: bool) -> tuple[int, int]:
    """Return the least and the greatest value of an integer type."""
    if is_signed:
        return -(1 << (bits - 1)), (1 << (bits - 1)) - 1
    return 0, (1 << bits) - 1


def _saturate(emit: Emitter, value: ir.Value, is_signed: bool, limits: tuple[int, int]) -> ir.Value:
    low, high = limits
    own_low, own_high = _range_of(bits_of(value), is_signed)
    if own_low < low:
        value = emit.intrinsic("llvm.smax", value, number(value.type, low))
    if own_high > high:
        minimum = "llvm.smin" if is_signed else "llvm.umin"
        value = emit.intrinsic(minimum, value, number(value.type, high))
    return value


def _truncate_to_integer(
    emit: Emitter, value: ir.Value, type_: ir.Type, is_signed: bool, saturates: bool
) -> ir.Value:
    opcode = "fptosi" if is_signed else "fptoui"
    if not saturates:
        return emit.cast(opcode, value, type_)
    overloads, function_type = [type_, value.type], ir.FunctionType(type_, [value.type])
    name = f"llvm.{opcode}.sat"
    return ir.intrinsics.call_intrinsic(emit, name, overloads, function_type, [value])


def _is_away_from_zero(emit: Emitter, rounding: str, is_negative: ir.Value) -> ir.Value:
    if rounding == "rtz":
        return ir.zero(is_negative.type)
    return is_negative if rounding == "rtn" else emit.invert(is_negative)


def _integer_to_float(
    emit: Emitter, value: ir.Value, is_signed: bool, type_: ir.Type, rounding: str
) -> ir.Value:
    encoding = encoding_of(type_)
    if rounding == "rte" or bits_of(value) <= encoding.precision:
        return emit.cast("sitofp" if is_signed else "uitofp", value, type_)
    is_negative: ir.Value = ir.zero(value.type.with_scalar(ir.I1))
    if is_signed:
        is_negative = emit.is_negative(value)
        value = emit.negate_if(is_negative, value)
    exponent, significand = normalize(emit, encoding, value, 0)
    is_away = _is_away_from_zero(emit, rounding, is_negative)
    magnitude = round_magnitude(emit, encoding, exponent, significand, is_away)
    return pack(emit, type_, is_negative, emit.select(emit.icmp("eq", value, 0), 0, magnitude))


def _between_floats(emit: Emitter, value: ir.Value, type_: ir.Type, rounding: str) -> ir.Value:
    source, target = encoding_of(value.type), encoding_of(type_)
    if source == target:
        return value
    if source.bits < target.bits:
        return emit.cast("fpext", value, type_)
    if rounding == "rte":
        return emit.cast("fptrunc", value, type_)
    parts = unpack(emit, value)
    scale = emit.op("sub", parts.exponent, source.fraction_bits)
    exponent, significand = normalize(emit, target, parts.significand, scale)
    is_away = _is_away_from_zero(emit, rounding, parts.is_negative)
    magnitude = round_magnitude(emit, target, exponent, significand, is_away)
    magnitude = emit.select(parts.is_zero, 0, magnitude)
    magnitude = emit.select(parts.is_infinite, target.infinity, magnitude)
    magnitude = emit.select(parts.is_nan, target.quiet_nan, magnitude)
    return pack(emit, type_, parts.is_negative, magnitude)
