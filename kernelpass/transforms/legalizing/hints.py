"""Take out what only speaks to an optimiser."""

from __future__ import annotations

from kernelpass.ir import (
    Aggregate,
    Call,
    Instruction,
    IntType,
    Literal,
    Phi,
    TargetType,
    Value,
    aggregate,
    opcodes,
    zero,
)
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number, unsigned
from kernelpass.transforms.rewriting import on

_CLAIMS = opcodes.words("nsw nuw nusw exact disjoint nneg samesign inbounds nnan ninf")
_CLAIMING_METADATA = ("range", "nonnull", "align", "nofpclass")


@on(
    *("llvm.expect", "llvm.expect.with.probability", "llvm.annotation", "llvm.ptr.annotation"),
    *("llvm.ssa.copy", "llvm.arithmetic.fence"),
)
def identity(emit: Emitter, instruction: Instruction) -> Value:
    return Call(instruction).arguments[0]


@on(
    *("llvm.assume", "llvm.donothing", "llvm.sideeffect", "llvm.prefetch", "llvm.var.annotation"),
    *("llvm.pseudoprobe", "llvm.fake.use", "llvm.invariant.end"),
)
def remark(emit: Emitter, instruction: Instruction) -> bool:
    return True


@on("llvm.is.constant", "llvm.invariant.start")
def nothing_known(emit: Emitter, instruction: Instruction) -> Value:
    is_true = instruction.type == IntType(1) and isinstance(Call(instruction).arguments[0], Literal)
    return number(instruction.type, 1) if is_true else zero(instruction.type)


@on("llvm.objectsize")
def unknown_size(emit: Emitter, instruction: Instruction) -> Value:
    return number(instruction.type, 0 if unsigned(Call(instruction).arguments[1]) else -1)


@on("llvm.ptrmask")
def masked_pointer(emit: Emitter, instruction: Instruction) -> Value | None:
    pointer, mask = Call(instruction).arguments
    if not isinstance(mask.type, IntType):
        return None
    address = emit.cast("ptrtoint", pointer, mask.type)
    distance = emit.op("sub", emit.op("and", address, mask), address)
    return emit.pointer_cast(emit.offset(pointer, distance, inbounds=False), instruction.type)


def defuse(emit: Emitter, freezes: list[Instruction]) -> None:
    """Keep the operands of `freezes` from being poison, as far as instructions are to blame."""
    pending, seen = list(freezes), set(freezes)
    while pending:
        instruction = pending.pop()
        _drop_claims(instruction)
        if instruction.kind in ("call", "invoke", *opcodes.MEMORY):
            continue
        _define_operands(emit, instruction)
        fresh = [
            each
            for each in instruction.operands
            if isinstance(each, Instruction) and each not in seen
        ]
        seen.update(fresh)
        pending += fresh


def _drop_claims(instruction: Instruction) -> None:
    flags = instruction.flags
    if "fast" in flags:
        flags = (
            *sorted(opcodes.FAST_MATH_FLAGS - {"fast"}),
            *(each for each in flags if each != "fast"),
        )
    if not _CLAIMS.isdisjoint(flags):
        instruction.flags = [each for each in flags if each not in _CLAIMS]
    if "noundef" not in instruction.metadata:
        for kind in _CLAIMING_METADATA:
            instruction.metadata.pop(kind, None)


def _define_operands(emit: Emitter, instruction: Instruction) -> None:
    if phi := Phi.of(instruction):
        if (
            incoming := [(_defined(value), block) for value, block in phi.incoming]
        ) != phi.incoming:
            phi.incoming = incoming
        return
    for index, operand in enumerate(instruction.operands):
        if (defined := _defined(operand)) is not operand:
            instruction.set_operand(index, defined)
    if instruction.opcode in ("shl", "lshr", "ashr") and bits_of(instruction) > 1:
        amount, bits = instruction.operands[1], bits_of(instruction)
        bound = (
            amount.operands[1]
            if isinstance(amount, Instruction) and amount.opcode == "and"
            else amount
        )
        if (most := unsigned(bound)) is None or most >= bits:
            emit.position = instruction
            instruction.set_operand(1, emit.below_width(amount))


def _defined(value: Value) -> Value:
    if isinstance(value, Literal) and value.is_undefined and not isinstance(value.type, TargetType):
        return zero(value.type)
    if isinstance(value, Aggregate):
        members = [_defined(each) for each in value.operands]
        return value if members == list(value.operands) else aggregate(value.type, members)
    return value


@on("freeze")
def freeze(emit: Emitter, instruction: Instruction) -> Value:
    return instruction.operands[0]


RULES = (identity, remark, nothing_known, unknown_size, masked_pointer, freeze)
