"""Lower the intrinsics that round a float to an integral value."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.shaders.arithmetic.encoding import copy_sign, encoding_of, pattern_of
from kernelpass.transforms.shaders.arithmetic.fast_math import is_finite_math
from kernelpass.transforms.shaders.operations import glsl

_GLSL_NAMES = {
    "llvm.ceil": "Ceil",
    "llvm.floor": "Floor",
    "llvm.nearbyint": "RoundEven",
    "llvm.rint": "RoundEven",
    "llvm.roundeven": "RoundEven",
    "llvm.trunc": "Trunc",
}


def lower_rounding(emit: Emitter, call: ir.Instruction) -> ir.Value:
    """Round in hardware, and restore NaNs, infinities and the sign of zero where they matter."""
    (value,) = call.inputs
    if call.kind == "llvm.round":
        rounded = _round_half_away(emit, value)
    else:
        rounded = _round(emit, _GLSL_NAMES[call.kind], value)
    if is_finite_math(call) or all(map(_is_conversion_to_integer, call.users)):
        return rounded
    encoding = encoding_of(call.type)
    magnitude = emit.op("and", pattern_of(emit, value), encoding.sign_bit - 1)
    is_finite = emit.icmp("ult", magnitude, encoding.infinity)
    return emit.select(is_finite, copy_sign(emit, rounded, value), value)


def _is_conversion_to_integer(user: ir.User) -> bool:
    return isinstance(user, ir.Instruction) and user.opcode in ("fptosi", "fptoui")


def _round(emit: Emitter, name: str, value: ir.Value) -> ir.Value:
    """Apply a rounding function of GLSL. Lavapipe gets only Floor and Ceil right for doubles."""
    if value.type.scalar != ir.DOUBLE or name in ("Ceil", "Floor"):
        return glsl(emit, name, value.type, value)
    magnitude = glsl(emit, "FAbs", value.type, value)
    if name == "Trunc":
        return copy_sign(emit, glsl(emit, "Floor", value.type, magnitude), value)
    halved = glsl(emit, "Floor", value.type, emit.binary("fmul", magnitude, 0.5))
    even = emit.binary("fmul", halved, 2)
    rest = emit.binary("fsub", magnitude, even)
    step = emit.select(emit.fcmp("ogt", rest, 0.5), ir.constant(value.type, 1), 0)
    step = emit.select(emit.fcmp("oge", rest, 1.5), 2, step)
    return copy_sign(emit, emit.binary("fadd", even, step), value)


def _round_half_away(emit: Emitter, value: ir.Value) -> ir.Value:
    """Decide ties here, since GLSL's Round leaves them to the driver. Every step is exact."""
    whole = _round(emit, "Trunc", value)
    fraction = emit.binary("fsub", value, whole)
    # Twice the fraction truncates to 1 or -1 from one half on, and to zero below that.
    step = _round(emit, "Trunc", emit.binary("fadd", fraction, fraction))
    return emit.binary("fadd", whole, step)


def modf(emit: Emitter, value: ir.Value) -> tuple[ir.Value, ir.Value]:
    """Return the fractional and the integral part, both with the sign of the value."""
    whole = emit.intrinsic("llvm.trunc", value)
    # The difference would be NaN for an infinity.
    fraction = emit.select(emit.fcmp("oeq", value, whole), 0, emit.binary("fsub", value, whole))
    return copy_sign(emit, fraction, value), whole


def lower_modf(emit: Emitter, call: ir.Instruction) -> ir.Value:
    return emit.assemble(call.type, modf(emit, call.inputs[0]))
