"""Lower integer dot products. Those of four bytes into 32 bits have instructions in hardware."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.builtins.tables import without_suffixes
from kernelpass.transforms.legalizing.emitting import bits_of
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.operations import instruction

RULES = Table()

_FOUR_BYTES = ir.VectorType(ir.I8, 4)
# The names of SPIR-V's instructions begin with these, by whether each factor is signed.
_SIGNS = {(True, True): "S", (True, False): "SU", (False, False): "U"}


def _dot(
    call: Call, operands: Sequence[ir.Value], is_left_signed: bool, is_right_signed: bool
) -> ir.Value:
    """Multiply two vectors or packed words. Add a third operand, if any, with saturation."""
    emit, (left, right, *accumulator) = call.writer, operands
    if is_right_signed and not is_left_signed:
        return _dot(call, [right, left, *accumulator], True, False)
    if call.result_type == ir.I32 and left.type in (ir.I32, _FOUR_BYTES):
        signs = _SIGNS[is_left_signed, is_right_signed]
        name = f"{signs}DotAccSat" if accumulator else f"{signs}Dot"
        return instruction(emit, name, ir.I32, left, right, *accumulator)

    if left.type == ir.I32:
        left, right = emit.bitcast(left, _FOUR_BYTES), emit.bitcast(right, _FOUR_BYTES)
    bits = bits_of(call.instruction)
    if bits_of(left) > bits:
        raise call.wrong_types()
    left, right = emit.resize(left, bits, is_left_signed), emit.resize(right, bits, is_right_signed)
    total = emit.combine("add", emit.lanes(emit.op("mul", left, right)))
    if not accumulator:
        return total
    # SPIR-V leaves the result undefined if anything but this last addition overflows.
    name = "llvm.sadd.sat" if is_left_signed else "llvm.uadd.sat"
    return emit.intrinsic(name, total, *accumulator)


@RULES.rule("dot", "int(char4, char4)")
@RULES.rule("dot_acc_sat", "int(char4, char4, int)")
def _dot_of_bytes(call: Call) -> ir.Value:
    return _dot(call, call.arguments, call.is_signed(0), call.is_signed(1))


@RULES.rule("dot_4x8packed_{uu_uint,ss_int,us_int,su_int}", "int(int, int)")
@RULES.rule("dot_acc_sat_4x8packed_{uu_uint,ss_int,us_int,su_int}", "int(int, int, int)")
def _dot_of_words(call: Call) -> ir.Value:
    signs = call.name.split("_")[-2]
    return _dot(call, call.arguments, signs[0] == "s", signs[1] == "s")


@RULES.rule("__spirv_{S,U,SU}Dot{,KHR}", "integer(genint, genint)", "integer(int, int, int)")
@RULES.rule(
    "__spirv_{S,U,SU}DotAccSat{,KHR}",
    "integer(genint, genint, integer)",
    "integer(int, int, integer, int)",
)
def _spirv_dot(call: Call) -> ir.Value:
    """Ignore a last argument for the packed format, since there is only one such format."""
    signs, _, ending = without_suffixes(call.name).removeprefix("__spirv_").partition("Dot")
    operands = call.arguments[: 3 if ending.startswith("AccSat") else 2]
    factor_type = operands[0].type
    if factor_type != ir.I32 and not isinstance(factor_type, ir.VectorType):
        raise call.wrong_types()
    if any(accumulator.type != call.result_type for accumulator in operands[2:]):
        raise call.wrong_types()
    return _dot(call, operands, signs != "U", signs == "S")
