"""SPIR-V's booleans are no numbers: they have logic and equality, and nothing else."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.rewriting import on

_AS_LOGIC = {"add": "xor", "sub": "xor", "mul": "and"}


@on(*_AS_LOGIC, "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr")
def arithmetic(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    if instruction.type.scalar != ir.I1:
        return None
    left, right = instruction.operands
    if instruction.opcode in _AS_LOGIC:
        return emit.binary(_AS_LOGIC[instruction.opcode], left, right)
    # The only divisor is one, and the only shift is by zero.
    return ir.zero(left.type) if instruction.opcode.endswith("rem") else left


@on("icmp")
def ordering(emit: Emitter, comparison: ir.Instruction) -> ir.Value | None:
    (left, right), predicate = comparison.operands, comparison.predicate
    if left.type.scalar != ir.I1 or predicate in ("eq", "ne"):
        return None
    if (predicate[1] == "g") != (predicate[0] == "s"):  # with a sign, true is the lesser
        left, right = right, left
    return emit.op("and" if predicate[2] == "t" else "or", emit.invert(left), right)


@on("sitofp", "uitofp")
def to_float(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    match cast:
        case ir.Instruction(kind, [source]) if source.type.scalar == ir.I1:
            return emit.select(source, ir.constant(cast.type, -1 if kind == "sitofp" else 1), 0)
    return None


@on("fptosi", "fptoui")
def from_float(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    if cast.type.scalar != ir.I1:
        return None
    return emit.icmp(
        "ne", emit.cast(cast.opcode, cast.operands[0], cast.type.with_scalar(ir.I8)), 0
    )


RULES = (arithmetic, ordering, to_float, from_float)
