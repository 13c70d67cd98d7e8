"""Choose the execution modes that keep a shader's floats to the IR's semantics.

Without them a driver may assume that there are no NaNs, infinities or signed zeros, and may round
in any direction.
"""

from __future__ import annotations

from kernelpass import ir

PRESERVE = "SignedZeroInfNanPreserve"
ROUND_TO_EVEN = "RoundingModeRTE"

_COMPUTING = ("fneg", "fadd", "fsub", "fmul", "fdiv", "fcmp", "call")
_ROUNDING_CASTS = ("sitofp", "uitofp", "fptrunc")
_FINITE_MATH = frozenset({"nnan", "ninf", "nsz"})


def float_controls(function: ir.Function) -> list[tuple[str, int]]:
    """List the names of the modes that a shader needs, each with a width in bits."""
    used: set[int] = set()
    fast: set[int] = set()
    strict: set[int] = set()
    rounded: set[int] = set()
    for instruction in function.instructions:
        scalar = instruction.type.scalar
        if not isinstance(scalar, ir.FloatType) and instruction.operands:
            scalar = instruction.operands[-1].type.scalar
        if not isinstance(scalar, ir.FloatType):
            continue
        used.add(scalar.bits)
        if instruction.opcode in _ROUNDING_CASTS:
            rounded.add(scalar.bits)
        elif instruction.opcode in _COMPUTING:
            if "fast" in instruction.flags or _FINITE_MATH.issubset(instruction.flags):
                fast.add(scalar.bits)
            else:
                strict.add(scalar.bits)
    # A float that is only copied must keep its bits, unless all else is fast-math.
    preserved = strict | (used - fast)
    controls = [(PRESERVE, bits) for bits in sorted(preserved)]
    return controls + [(ROUND_TO_EVEN, bits) for bits in sorted(strict | rounded)]
