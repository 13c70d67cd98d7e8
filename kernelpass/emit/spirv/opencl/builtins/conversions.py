"""Conversions between numbers, with every rounding mode and with saturation."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.emit.spirv.core.enumerations import ROUNDING_MODES, Decoration
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table
from kernelpass.transforms.refusal import RefusalError

RULES = Table()

_BITS = {"char": 8, "short": 16, "int": 32, "long": 64, "half": 16, "float": 32, "double": 64}
_LANES = "{,2,3,4,8,16}"
_ROUNDING = "{,_rte,_rtz,_rtp,_rtn}"


def _write_conversion(call: Call, name: str, suffixes: Sequence[str]) -> int:
    """Write the instruction `name`, and decorate it for suffixes such as `sat` and `rtz`."""
    source_type = call.parameter_types[0]
    writer = call.writer
    if source_type == call.result_type and not name.startswith("Sat"):
        return call.id(0)
    result = writer.emit(name, call.result_type, call.arguments[0])
    to_float = isinstance(call.result_type.scalar, ir.FloatType)
    if "sat" in suffixes and not name.startswith("Sat"):
        if to_float:
            raise call.wrong_types()
        writer.binary.decorate(result, Decoration.SATURATED_CONVERSION)
    if to_float or isinstance(source_type.scalar, ir.FloatType):
        for suffix in suffixes:
            if suffix in ROUNDING_MODES:
                writer.binary.decorate(result, Decoration.FP_ROUNDING_MODE, ROUNDING_MODES[suffix])
    return result


@RULES.rule(f"convert_{{,u}}{{char,short,int,long}}{_LANES}{{,_sat}}{_ROUNDING}", "genint(numbers)")
@RULES.rule(f"convert_{{half,float,double}}{_LANES}{_ROUNDING}", "genfloat(numbers)")
def _convert(call: Call) -> int:
    _, type_name, *suffixes = call.name.split("_")
    source_type = call.parameter_types[0]
    result_type = call.result_type
    source, target = source_type.scalar, result_type.scalar
    assert isinstance(source, ir.IntType | ir.FloatType)
    assert isinstance(target, ir.IntType | ir.FloatType)
    # Drop the sign and the lane count, so that `uchar4` is looked up as `char`.
    named_bits = _BITS[type_name.strip("u0123456789")]
    if source_type.with_scalar(target) != result_type or named_bits != target.bits:
        raise RefusalError(f"{call.name} cannot turn {source_type} into {result_type}")

    from_sign = "S" if call.is_signed(0) else "U"
    to_sign = "U" if type_name.startswith("u") else "S"
    if isinstance(source, ir.FloatType):
        name = f"ConvertFTo{to_sign}" if isinstance(target, ir.IntType) else "FConvert"
    elif isinstance(target, ir.FloatType):
        name = f"Convert{from_sign}ToF"
    elif target.bits > source.bits and (from_sign == "U" or to_sign == "S"):
        name = f"{from_sign}Convert"
        suffixes = []  # Every value fits, so there is nothing to saturate.
    elif "sat" in suffixes and from_sign != to_sign:
        name = f"SatConvert{from_sign}To{to_sign}"
    else:
        name = f"{from_sign}Convert"
    return _write_conversion(call, name, suffixes)


@RULES.rule("__spirv_ConvertFTo{U,S}", "genint(realn)")
@RULES.rule("__spirv_Convert{U,S}ToF", "genfloat(integern)")
@RULES.rule("__spirv_{U,S}Convert __spirv_SatConvert{SToU,UToS}", "genint(integern)")
@RULES.rule("__spirv_FConvert", "genfloat(realn)")
def _spirv_conversion(call: Call) -> int:
    return _write_conversion(call, call.instruction_name, call.name.split("_"))
