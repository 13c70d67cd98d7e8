"""Lower the remaining intrinsics, and the arithmetic that Vulkan lacks or leaves undefined.

The rules run in three rounds: those for opcodes, those for the intrinsics that take many
instructions, and those for the basic intrinsics. A rule may emit what a later round lowers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from kernelpass import ir
from kernelpass.transforms.legalizing.driver import legalize
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.legalizing.types import WIDTHS
from kernelpass.transforms.shaders.arithmetic import (
    division,
    exponents,
    floats,
    fma,
    integers,
    remainder,
    roots,
    rounding,
)
from kernelpass.transforms.shaders.arithmetic.fast_math import finish_expansion
from kernelpass.transforms.shaders.operations import MAX_LANES

# A rule returns the value that replaces the instruction, or None if the instruction may stay.
Rule = Callable[[Emitter, ir.Instruction], ir.Value | None]

_OPCODES: dict[str, Rule] = {
    "srem": integers.lower_srem,
    "fcmp": floats.lower_fcmp,
    "fdiv": division.lower_fdiv,
    "frem": remainder.lower_frem,
}
_LONG_INTRINSICS: dict[str, Rule] = {
    "llvm.fma": fma.lower_fma,
    "llvm.frexp": exponents.lower_frexp,
    "llvm.ldexp": exponents.lower_ldexp,
    "llvm.modf": rounding.lower_modf,
    "llvm.sqrt": roots.lower_sqrt,
}
_BASIC_INTRINSICS: dict[str, Rule] = {
    "llvm.abs": integers.lower_abs,
    "llvm.smax": integers.lower_min_max,
    "llvm.smin": integers.lower_min_max,
    "llvm.umax": integers.lower_min_max,
    "llvm.umin": integers.lower_min_max,
    "llvm.ctlz": integers.lower_ctlz,
    "llvm.ctpop": integers.lower_ctpop,
    "llvm.cttz": integers.lower_cttz,
    "llvm.convert.from.fp16": floats.lower_from_fp16,
    "llvm.convert.to.fp16": floats.lower_to_fp16,
    "llvm.copysign": floats.lower_copysign,
    "llvm.fabs": floats.lower_fabs,
    "llvm.fmuladd": floats.lower_fmuladd,
    "llvm.maxnum": floats.lower_min_max,
    "llvm.minnum": floats.lower_min_max,
    "llvm.ceil": rounding.lower_rounding,
    "llvm.floor": rounding.lower_rounding,
    "llvm.nearbyint": rounding.lower_rounding,
    "llvm.rint": rounding.lower_rounding,
    "llvm.round": rounding.lower_rounding,
    "llvm.roundeven": rounding.lower_rounding,
    "llvm.trunc": rounding.lower_rounding,
}
_NUMBER_TYPES = frozenset({ir.HALF, ir.FLOAT, ir.DOUBLE, *map(ir.IntType, WIDTHS)})


def lower_arithmetic(module: ir.Module) -> None:
    """Lower the arithmetic of a legalized module. An intrinsic without a rule stays."""
    instructions = []
    for function in module.functions:
        for instruction in function.instructions:
            if instruction.opcode in _OPCODES:
                instructions.append(instruction)
    _lower(module, _OPCODES, instructions)

    calls = _calls_of_intrinsics(module, _LONG_INTRINSICS)
    needs_i128 = any(map(fma.needs_i128, calls))
    _lower(module, _LONG_INTRINSICS, calls)
    if needs_i128:
        legalize(module, MAX_LANES)

    _lower(module, _BASIC_INTRINSICS, _calls_of_intrinsics(module, _BASIC_INTRINSICS))


def _calls_of_intrinsics(module: ir.Module, rules: Mapping[str, Rule]) -> list[ir.Instruction]:
    calls = []
    for function in module.functions:
        if ir.intrinsics.base_name(function) in rules:
            calls += [call.instruction for call in ir.calls_of(function)]
    return [call for call in calls if call.kind in rules]


def _lower(
    module: ir.Module, rules: Mapping[str, Rule], instructions: Iterable[ir.Instruction]
) -> None:
    """Replace all instructions at the end, so that each rule sees the original operands."""
    context = Context(module, MAX_LANES)
    replacements: dict[ir.Instruction, ir.Value] = {}
    for instruction in instructions:
        if instruction.inputs[0].type.scalar not in _NUMBER_TYPES:
            continue  # A later step refuses the type.
        previous = instruction.previous
        emit = Emitter(ir.Builder.before(instruction), context)
        if result := rules[instruction.kind](emit, instruction):
            finish_expansion(instruction, previous, result)
            replacements[instruction] = result
    ir.replace_uses(replacements)
    for instruction in replacements:
        instruction.erase()
