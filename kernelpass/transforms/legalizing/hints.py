"""Take out what only speaks to an optimiser."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number, unsigned
from kernelpass.transforms.rewriting import on

_CLAIMS = ir.opcodes.words("nsw nuw nusw exact disjoint nneg samesign inbounds nnan ninf")
_CLAIMING_METADATA = ("range", "nonnull", "align", "nofpclass")


@on(
    *("llvm.expect", "llvm.expect.with.probability", "llvm.annotation", "llvm.ptr.annotation"),
    *("llvm.ssa.copy", "llvm.arithmetic.fence"),
)
def identity(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    return ir.Call(instruction).arguments[0]


@on(
    *("llvm.assume", "llvm.donothing", "llvm.sideeffect", "llvm.prefetch", "llvm.var.annotation"),
    *("llvm.pseudoprobe", "llvm.fake.use", "llvm.invariant.end"),
)
def remark(emit: Emitter, instruction: ir.Instruction) -> bool:
    return True


@on("llvm.is.constant", "llvm.invariant.start")
def nothing_known(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    is_true = instruction.type == ir.IntType(1) and isinstance(
        ir.Call(instruction).arguments[0], ir.Literal
    )
    return number(instruction.type, 1) if is_true else ir.zero(instruction.type)


@on("llvm.objectsize")
def unknown_size(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    return number(instruction.type, 0 if unsigned(ir.Call(instruction).arguments[1]) else -1)


@on("llvm.ptrmask")
def masked_pointer(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    pointer, mask = ir.Call(instruction).arguments
    if not isinstance(mask.type, ir.IntType):
        return None
    address = emit.cast("ptrtoint", pointer, mask.type)
    distance = emit.op("sub", emit.op("and", address, mask), address)
    return emit.pointer_cast(emit.offset(pointer, distance, inbounds=False), instruction.type)


def defuse(emit: Emitter, freezes: list[ir.Instruction]) -> None:
    """Keep the operands of `freezes` from being poison, as far as instructions are to blame."""
    pending, seen = list(freezes), set(freezes)
    while pending:
        instruction = pending.pop()
        _drop_claims(instruction)
        if instruction.kind in ("call", "invoke", *ir.opcodes.MEMORY):
            continue
        _define_operands(emit, instruction)
        fresh = [
            each
            for each in instruction.operands
            if isinstance(each, ir.Instruction) and each not in seen
        ]
        seen.update(fresh)
        pending += fresh


def _drop_claims(instruction: ir.Instruction) -> None:
    flags = instruction.flags
    if "fast" in flags:
        flags = (
            *sorted(ir.opcodes.FAST_MATH_FLAGS - {"fast"}),
            *(each for each in flags if each != "fast"),
        )
    if not _CLAIMS.isdisjoint(flags):
        instruction.flags = [each for each in flags if each not in _CLAIMS]
    if "noundef" not in instruction.metadata:
        for kind in _CLAIMING_METADATA:
            instruction.metadata.pop(kind, None)


def _define_operands(emit: Emitter, instruction: ir.Instruction) -> None:
    if phi := ir.Phi.of(instruction):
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
            if isinstance(amount, ir.Instruction) and amount.opcode == "and"
            else amount
        )
        if (most := unsigned(bound)) is None or most >= bits:
            emit.position = instruction
            instruction.set_operand(1, emit.below_width(amount))


def _defined(value: ir.Value) -> ir.Value:
    if (
        isinstance(value, ir.Literal)
        and value.is_undefined
        and not isinstance(value.type, ir.TargetType)
    ):
        return ir.zero(value.type)
    if isinstance(value, ir.Aggregate):
        members = [_defined(each) for each in value.operands]
        return value if members == list(value.operands) else ir.aggregate(value.type, members)
    return value


@on("freeze")
def freeze(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    return instruction.operands[0]


RULES = (identity, remark, nothing_known, unknown_size, masked_pointer, freeze)
