"""Lower `srem` and the integer intrinsics. Vulkan counts and finds bits only in 32-bit words."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number
from kernelpass.transforms.shaders import operations
from kernelpass.transforms.shaders.operations import glsl

_MIN_MAX = {"llvm.smax": "SMax", "llvm.smin": "SMin", "llvm.umax": "UMax", "llvm.umin": "UMin"}


def lower_srem(emit: Emitter, srem: ir.Instruction) -> ir.Value:
    """Subtract the multiple of the divisor, since OpSRem is undefined for negative operands."""
    dividend, divisor = srem.operands
    quotient = emit.binary("sdiv", dividend, divisor)
    return emit.binary("sub", dividend, emit.binary("mul", quotient, divisor))


def lower_abs(emit: Emitter, call: ir.Instruction) -> ir.Value:
    return glsl(emit, "SAbs", call.type, call.inputs[0])


def lower_min_max(emit: Emitter, call: ir.Instruction) -> ir.Value:
    return glsl(emit, _MIN_MAX[call.kind], call.type, *call.inputs)


def _words(emit: Emitter, value: ir.Value) -> list[ir.Value]:
    """Split an integer into 32-bit words, from the lowest on."""
    starts = range(0, bits_of(value), 32)
    return [emit.resize(emit.op("lshr", value, start), 32) for start in starts]


def _find_bit(emit: Emitter, name: str, value: ir.Value) -> list[ir.Value]:
    """Find a set bit in each word. Return its position in the whole value, or else -1."""
    positions = []
    for index, word in enumerate(_words(emit, value)):
        positions.append(emit.op("or", glsl(emit, name, word.type, word), 32 * index))
    return positions


def lower_ctpop(emit: Emitter, call: ir.Instruction) -> ir.Value:
    words = _words(emit, call.inputs[0])
    counts = [operations.instruction(emit, "BitCount", word.type, word) for word in words]
    return emit.resize(emit.combine("add", counts), bits_of(call))


def lower_ctlz(emit: Emitter, call: ir.Instruction) -> ir.Value:
    highest, *others = _find_bit(emit, "FindUMsb", call.inputs[0])
    for position in others:
        highest = glsl(emit, "SMax", highest.type, highest, position)
    return emit.resize(emit.op("sub", bits_of(call) - 1, highest), bits_of(call))


def lower_cttz(emit: Emitter, call: ir.Instruction) -> ir.Value:
    lowest = number(call.type.with_scalar(ir.I32), bits_of(call))
    for position in _find_bit(emit, "FindILsb", call.inputs[0]):
        lowest = glsl(emit, "UMin", lowest.type, lowest, position)
    return emit.resize(lowest, bits_of(call))
