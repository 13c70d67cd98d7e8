"""Remove `freeze`, which SPIR-V lacks, after removing what could make its operand poison."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, unsigned_value
from kernelpass.transforms.rewriting import on

_POISON_GENERATING_FLAGS = ir.opcodes.words(
    "nsw nuw nusw exact disjoint nneg samesign inbounds nnan ninf"
)
_POISON_GENERATING_METADATA = ("range", "nonnull", "align", "nofpclass")


def remove_poison_sources(emit: Emitter, freezes: list[ir.Instruction]) -> None:
    """Keep the instructions that compute the operands of `freezes` from generating poison.

    The walk ends at calls and memory accesses, so poison that comes from them remains.
    """
    pending = list(freezes)
    seen = set(freezes)
    while pending:
        instruction = pending.pop()
        _drop_poison_generating_flags(instruction)
        _drop_poison_generating_metadata(instruction)
        if instruction.kind in ("call", "invoke") or instruction.kind in ir.opcodes.MEMORY:
            continue
        _replace_undefined_operands(instruction)
        if instruction.opcode in ("shl", "lshr", "ashr") and bits_of(instruction) > 1:
            _limit_shift_amount(emit, instruction)
        unseen = [
            operand
            for operand in instruction.operands
            if isinstance(operand, ir.Instruction) and operand not in seen
        ]
        seen.update(unseen)
        pending += unseen


def _drop_poison_generating_flags(instruction: ir.Instruction) -> None:
    flags = list(instruction.flags)
    if "fast" in flags:
        other_flags = [flag for flag in flags if flag != "fast"]
        flags = sorted(ir.opcodes.FAST_MATH_FLAGS - {"fast"}) + other_flags
    if not _POISON_GENERATING_FLAGS.isdisjoint(flags):
        instruction.flags = [flag for flag in flags if flag not in _POISON_GENERATING_FLAGS]


def _drop_poison_generating_metadata(instruction: ir.Instruction) -> None:
    # With `!noundef`, a violation is undefined behaviour and not poison, so the metadata may stay.
    if "noundef" not in instruction.metadata:
        for kind in _POISON_GENERATING_METADATA:
            instruction.metadata.pop(kind, None)


def _replace_undefined_operands(instruction: ir.Instruction) -> None:
    if phi := ir.Phi.of(instruction):
        incoming = [(_zero_if_undefined(value), block) for value, block in phi.incoming]
        if incoming != phi.incoming:
            phi.incoming = incoming
        return
    for index, operand in enumerate(instruction.operands):
        replacement = _zero_if_undefined(operand)
        if replacement is not operand:
            instruction.set_operand(index, replacement)


def _zero_if_undefined(value: ir.Value) -> ir.Value:
    """Replace `undef` and `poison` with zero, also inside a constant aggregate."""
    if isinstance(value, ir.Literal) and value.is_undefined:
        return value if isinstance(value.type, ir.TargetType) else ir.zero(value.type)
    if isinstance(value, ir.Aggregate):
        members = [_zero_if_undefined(member) for member in value.operands]
        return value if members == list(value.operands) else ir.aggregate(value.type, members)
    return value


def _limit_shift_amount(emit: Emitter, shift: ir.Instruction) -> None:
    """Take the amount of a shift modulo the width, unless it is known to be less than the width."""
    amount = shift.operands[1]
    if isinstance(amount, ir.Instruction) and amount.opcode == "and":
        upper_bound = unsigned_value(amount.operands[1])
    else:
        upper_bound = unsigned_value(amount)
    if upper_bound is None or upper_bound >= bits_of(shift):
        emit.position = shift
        shift.set_operand(1, emit.modulo_width(amount))


@on("freeze")
def remove_freeze(emit: Emitter, freeze: ir.Instruction) -> ir.Value:
    """Replace a `freeze` with its operand. `remove_poison_sources` must have run before."""
    return freeze.operands[0]


RULES = (remove_freeze,)
