"""SPIR-V's booleans are no numbers: they have logic and equality, and nothing else."""

from __future__ import annotations

from kernelpass.ir import I1, I8, Instruction, Value, constant, zero
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.rewriting import on

_AS_LOGIC = {"add": "xor", "sub": "xor", "mul": "and"}


@on(*_AS_LOGIC, "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr")
def arithmetic(emit: Emitter, instruction: Instruction) -> Value | None:
    if instruction.type.scalar != I1:
        return None
    left, right = instruction.operands
    if instruction.opcode in _AS_LOGIC:
        return emit.binary(_AS_LOGIC[instruction.opcode], left, right)
    # The only divisor is one, and the only shift is by zero.
    return zero(left.type) if instruction.opcode.endswith("rem") else left


@on("icmp")
def ordering(emit: Emitter, comparison: Instruction) -> Value | None:
    (left, right), predicate = comparison.operands, comparison.predicate
    if left.type.scalar != I1 or predicate in ("eq", "ne"):
        return None
    if (predicate[1] == "g") != (predicate[0] == "s"):  # with a sign, true is the lesser
        left, right = right, left
    return emit.op("and" if predicate[2] == "t" else "or", emit.invert(left), right)


@on("sitofp", "uitofp")
def to_float(emit: Emitter, cast: Instruction) -> Value | None:
    match cast:
        case Instruction(kind, [source]) if source.type.scalar == I1:
            return emit.select(source, constant(cast.type, -1 if kind == "sitofp" else 1), 0)
    return None


@on("fptosi", "fptoui")
def from_float(emit: Emitter, cast: Instruction) -> Value | None:
    if cast.type.scalar != I1:
        return None
    return emit.icmp("ne", emit.cast(cast.opcode, cast.operands[0], cast.type.with_scalar(I8)), 0)


RULES = (arithmetic, ordering, to_float, from_float)
