"""Read what an instruction's fast-math flags and `!fpmath` allow, and pass the flags on."""

from __future__ import annotations

from kernelpass import ir

_FINITE_MATH = frozenset({"nnan", "ninf", "nsz"})
_TAKING_FLAGS = ir.opcodes.words("fneg fadd fsub fmul fdiv frem call")


def flags_of(instruction: ir.Instruction) -> frozenset[str]:
    """Return the fast-math flags, with `fast` spelled out."""
    if "fast" in instruction.flags:
        return ir.opcodes.FAST_MATH_FLAGS - {"fast"}
    return ir.opcodes.FAST_MATH_FLAGS.intersection(instruction.flags)


def is_finite_math(instruction: ir.Instruction) -> bool:
    """Return whether NaNs, infinities and the sign of zero may all be ignored.

    Vulkan lets a driver ignore them in the instructions of GLSL.std.450, in any execution mode.
    """
    return flags_of(instruction) >= _FINITE_MATH


def allowed_ulps(instruction: ir.Instruction) -> float:
    """Return the error that `!fpmath` allows, which is zero without that metadata."""
    node = instruction.metadata.get("fpmath")
    bound = node.operands[0] if node and node.operands else None
    return (bound.real or 0) if isinstance(bound, ir.Literal) else 0


def allow_ulps(value: ir.Value, ulps: float) -> ir.Value:
    """Attach `!fpmath` to a new instruction, and return the instruction."""
    assert isinstance(value, ir.Instruction)
    value.metadata["fpmath"] = value.function.module.metadata.tuple([ir.constant(ir.FLOAT, ulps)])
    return value


def finish_expansion(
    original: ir.Instruction, previous: ir.Instruction | None, result: ir.Value
) -> None:
    """Tidy up the instructions between `previous` and `original`, which compute `result`.

    Those that nothing uses are erased, and the floating-point operations get the flags of the
    original. Only an operation that stands alone gets `reassoc`, since a sequence of them depends
    on how each one rounds.
    """
    operations = []
    instruction = original.previous
    while instruction and instruction is not previous:
        current, instruction = instruction, instruction.previous
        if current.opcode in ir.opcodes.PURE and not current.is_used and current is not result:
            current.erase()
        elif _takes_flags(current):
            operations.append(current)
    flags = flags_of(original)
    if len(operations) > 1:
        flags -= {"reassoc"}
    for operation in operations:
        if missing := flags - flags_of(operation):
            operation.flags = [*sorted(missing), *operation.flags]


def _takes_flags(instruction: ir.Instruction) -> bool:
    if instruction.opcode in _TAKING_FLAGS:
        return isinstance(instruction.type.scalar, ir.FloatType)
    return instruction.opcode == "fcmp"
