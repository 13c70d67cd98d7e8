"""Rewrite arithmetic on `i1`, since SPIR-V's booleans have only logic and equality."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.rewriting import on

_LOGICAL_EQUIVALENTS = {"add": "xor", "sub": "xor", "mul": "and"}


@on(*_LOGICAL_EQUIVALENTS, "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr")
def expand_arithmetic(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    if instruction.type.scalar != ir.I1:
        return None
    left, right = instruction.operands
    if instruction.opcode in _LOGICAL_EQUIVALENTS:
        return emit.binary(_LOGICAL_EQUIVALENTS[instruction.opcode], left, right)
    # The only defined divisor is one, and the only defined shift amount is zero.
    return ir.zero(left.type) if instruction.opcode in ("urem", "srem") else left


@on("icmp")
def expand_relational_comparison(emit: Emitter, comparison: ir.Instruction) -> ir.Value | None:
    """Rewrite `a < b` as `!a & b`, and `a <= b` as `!a | b`."""
    left, right = comparison.operands
    predicate = comparison.predicate
    if left.type.scalar != ir.I1 or predicate in ("eq", "ne"):
        return None
    # As a signed number true is -1, so the signed order is the reverse of the unsigned order.
    if predicate in ("ugt", "uge", "slt", "sle"):
        left, right = right, left
    is_strict = predicate in ("ult", "ugt", "slt", "sgt")
    return emit.op("and" if is_strict else "or", emit.invert(left), right)


@on("sitofp", "uitofp")
def expand_int_to_float(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    (source,) = cast.operands
    if source.type.scalar != ir.I1:
        return None
    if_true = ir.constant(cast.type, -1 if cast.opcode == "sitofp" else 1)
    return emit.select(source, if_true, 0)


@on("fptosi", "fptoui")
def expand_float_to_int(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    if cast.type.scalar != ir.I1:
        return None
    byte = emit.cast(cast.opcode, cast.operands[0], cast.type.with_scalar(ir.I8))
    return emit.icmp("ne", byte, 0)


RULES = (expand_arithmetic, expand_relational_comparison, expand_int_to_float, expand_float_to_int)
