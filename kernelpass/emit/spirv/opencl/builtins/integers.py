"""The integer functions, the operations on bit fields, and integer dot products."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table
from kernelpass.emit.spirv.opencl.builtins.mathematics import (
    extended_name,
    with_spirv_names,
    write_lanewise,
)

RULES = Table()

_BIT_INSTRUCTIONS = {
    "bitfield_insert": "BitFieldInsert",
    "bitfield_extract_signed": "BitFieldSExtract",
    "bitfield_extract_unsigned": "BitFieldUExtract",
    "bit_reverse": "BitReverse",
}
_PACKED_4X8 = 0
_CHAR4 = ir.VectorType(ir.I8, 4)


def _with_signed_names(names: str) -> str:
    """Add the `__spirv_ocl_s_` and `__spirv_ocl_u_` forms of each name in a list."""
    return " ".join(f"{{,__spirv_ocl_s_,__spirv_ocl_u_}}{name}" for name in names.split())


def _name_with_sign(call: Call) -> str:
    if call.name.startswith("__spirv_"):
        return extended_name(call)
    return f"s_{call.name}" if call.is_signed(0) else f"u_{call.name}"


@RULES.rule(with_spirv_names("clz ctz popcount"), "genint(genint)")
@RULES.rule(with_spirv_names("rotate"), "genint(genint, genint)")
def _without_sign(call: Call) -> int:
    return write_lanewise(call, extended_name(call))


@RULES.rule(_with_signed_names("abs"), "genint(genint)")
@RULES.rule(
    _with_signed_names("abs_diff add_sat sub_sat hadd rhadd mul_hi"), "genint(genint, genint)"
)
@RULES.rule(_with_signed_names("mad_hi mad_sat"), "genint(genint, genint, genint)")
@RULES.rule(_with_signed_names("max min"), "genint(genint, genint)", "genint(genint, sgentype)")
@RULES.rule(
    _with_signed_names("clamp"),
    "genint(genint, genint, genint)",
    "genint(genint, sgentype, sgentype)",
)
@RULES.rule(_with_signed_names("mul24"), "intn(genint, genint)")
@RULES.rule(_with_signed_names("mad24"), "intn(genint, genint, genint)")
def _with_sign(call: Call) -> int:
    if call.result_type != call.parameter_types[0]:
        raise call.wrong_types()
    return write_lanewise(call, _name_with_sign(call))


@RULES.rule(_with_signed_names("upsample"), "integern(genint, genint)")
def _upsample(call: Call) -> int:
    bits_of = call.writer.types.layout.bits_of
    if bits_of(call.result_type) != 2 * bits_of(call.parameter_types[0]):
        raise call.wrong_types()
    return write_lanewise(call, _name_with_sign(call))


@RULES.rule("bitfield_insert", "genint(genint, genint, int, int)")
@RULES.rule("bitfield_extract_{signed,unsigned}", "genint(genint, int, int)")
@RULES.rule("bit_reverse", "genint(genint)")
def _bit_field(call: Call) -> int:
    return call.writer.emit(_BIT_INSTRUCTIONS[call.name], call.result_type, *call.arguments)


@RULES.rule("__spirv_BitFieldInsert", "genint(genint, genint, integer, integer)")
@RULES.rule("__spirv_BitField{S,U}Extract", "genint(genint, integer, integer)")
@RULES.rule("__spirv_BitReverse", "genint(genint)")
@RULES.rule("__spirv_BitCount", "integern(genint)")
@RULES.rule("__spirv_SMod", "genint(genint, genint)")
def _spirv_instruction(call: Call) -> int:
    return call.writer.emit(call.instruction_name, call.result_type, *call.arguments)


def _write_dot(call: Call, name: str, operands: list[ir.Value]) -> int:
    """Write a dot product of two vectors, or of two words that each pack four bytes."""
    binary = call.writer.binary
    type_ = operands[0].type
    if not isinstance(type_, ir.VectorType):
        binary.require("DotProductInput4x8BitPacked")
        return call.writer.emit(name, call.result_type, *operands, _PACKED_4X8)
    binary.require("DotProductInput4x8Bit" if type_ == _CHAR4 else "DotProductInputAll")
    return call.writer.emit(name, call.result_type, *operands)


def _dot_by_signs(call: Call, is_left_signed: bool, is_right_signed: bool) -> int:
    left, right, *accumulator = call.arguments
    if is_left_signed == is_right_signed:
        name = "SDot" if is_left_signed else "UDot"
    else:
        name = "SUDot"
        if is_right_signed:
            left, right = right, left
    if accumulator:
        name += "AccSat"
    return _write_dot(call, name, [left, right, *accumulator])


@RULES.rule("dot", "int(char4, char4)")
@RULES.rule("dot_acc_sat", "int(char4, char4, int)")
def _dot_of_bytes(call: Call) -> int:
    return _dot_by_signs(call, call.is_signed(0), call.is_signed(1))


@RULES.rule("dot_4x8packed_{uu_uint,ss_int,us_int,su_int}", "int(int, int)")
@RULES.rule("dot_acc_sat_4x8packed_{uu_uint,ss_int,us_int,su_int}", "int(int, int, int)")
def _dot_of_words(call: Call) -> int:
    signs = call.name.split("_")[-2]
    return _dot_by_signs(call, signs[0] == "s", signs[1] == "s")


@RULES.rule("__spirv_{S,U,SU}Dot{,KHR}", "integer(genint, genint)", "integer(int, int, int)")
@RULES.rule(
    "__spirv_{S,U,SU}DotAccSat{,KHR}",
    "integer(genint, genint, integer)",
    "integer(int, int, integer, int)",
)
def _spirv_dot(call: Call) -> int:
    """Ignore a last argument for the packed format, since there is only one such format."""
    name = call.instruction_name.removesuffix("KHR")
    operands = list(call.arguments[: 3 if name.endswith("AccSat") else 2])
    factor_type = operands[0].type
    bits_of = call.writer.types.layout.bits_of
    if isinstance(factor_type, ir.VectorType):
        fits = bits_of(factor_type.element) <= bits_of(call.result_type)
    else:
        fits = factor_type == ir.I32
    if not fits or any(operand.type != call.result_type for operand in operands[2:]):
        raise call.wrong_types()
    return _write_dot(call, name, operands)
