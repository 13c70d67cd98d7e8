"""Lower the floating-point operations that take no more than a few instructions."""

from __future__ import annotations

import math

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.shaders.arithmetic.encoding import copy_sign, encoding_of, pattern_of
from kernelpass.transforms.shaders.arithmetic.fast_math import is_finite_math
from kernelpass.transforms.shaders.operations import glsl


def constant_lanes(value: ir.Value) -> list[float] | None:
    """Return the number in each lane of a constant, or None for any other value."""
    numbers = []
    for lane in ir.elements(value) or [value]:
        real = lane.real if isinstance(lane, ir.Literal) else None
        if real is None:
            return None
        numbers.append(real)
    return numbers


def _may_be_nan(value: ir.Value) -> bool:
    numbers = constant_lanes(value)
    return numbers is None or any(map(math.isnan, numbers))


def lower_fcmp(emit: Emitter, fcmp: ir.Instruction) -> ir.Value | None:
    """Compare each operand with itself, since only kernels have OpOrdered and OpUnordered."""
    if fcmp.predicate not in ("ord", "uno"):
        return None
    predicate, opcode = ("oeq", "and") if fcmp.predicate == "ord" else ("une", "or")
    operands = list(filter(_may_be_nan, dict.fromkeys(fcmp.operands)))
    if not operands:
        return ir.constant(fcmp.type, fcmp.predicate == "ord")
    return emit.combine(opcode, [emit.fcmp(predicate, operand, operand) for operand in operands])


def lower_fabs(emit: Emitter, call: ir.Instruction) -> ir.Value:
    (value,) = call.inputs
    if is_finite_math(call):
        return glsl(emit, "FAbs", call.type, value)
    magnitude = emit.op("and", pattern_of(emit, value), encoding_of(call.type).sign_bit - 1)
    return emit.bitcast(magnitude, call.type)


def lower_copysign(emit: Emitter, call: ir.Instruction) -> ir.Value:
    return copy_sign(emit, *call.inputs)


def lower_fmuladd(emit: Emitter, call: ir.Instruction) -> ir.Value:
    """Use GLSL's Fma, which likewise may or may not be fused."""
    return glsl(emit, "Fma", call.type, *call.inputs)


def lower_min_max(emit: Emitter, call: ir.Instruction) -> ir.Value:
    """Select an operand. Vulkan lets a driver assume that even NMin and NMax see no NaN."""
    first, second = call.inputs
    is_minimum = call.kind == "llvm.minnum"
    if is_finite_math(call):
        return glsl(emit, "NMin" if is_minimum else "NMax", call.type, first, second)
    if not _may_be_nan(first):
        first, second = second, first
    takes_first: ir.Value = emit.fcmp("olt" if is_minimum else "ogt", first, second)
    if _may_be_nan(second):
        takes_first = emit.op("or", takes_first, emit.fcmp("une", second, second))
    return emit.select(takes_first, first, second)


def lower_from_fp16(emit: Emitter, call: ir.Instruction) -> ir.Value:
    return emit.cast("fpext", emit.bitcast(call.inputs[0], ir.HALF), call.type)


def lower_to_fp16(emit: Emitter, call: ir.Instruction) -> ir.Value:
    return emit.bitcast(emit.cast("fptrunc", call.inputs[0], ir.HALF), call.type)
