"""Atomic updates that core SPIR-V lacks become loops that compare and exchange integers."""

from __future__ import annotations

from functools import partial

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.rewriting import on

_BY_INTRINSIC = {
    **{"fmax": "llvm.maxnum", "fmin": "llvm.minnum", "usub_sat": "llvm.usub.sat"},
    **{name: f"llvm.{name[1:]}" for name in ("fmaximum", "fminimum", "fmaximumnum", "fminimumnum")},
}
_LOOPED = (*_BY_INTRINSIC, "nand", "fadd", "fsub", "uinc_wrap", "udec_wrap", "usub_cond")
_ON_FAILURE = {"release": "monotonic", "acq_rel": "acquire"}


def _updated(emit: Emitter, operation: str, old: ir.Value, value: ir.Value) -> ir.Value:
    match operation:
        case "nand":
            return emit.invert(emit.op("and", old, value))
        case "fadd" | "fsub":
            return emit.binary(operation, old, value)
        case "uinc_wrap":
            return emit.select(emit.icmp("uge", old, value), 0, emit.op("add", old, 1))
        case "udec_wrap":
            less = emit.op("sub", old, 1)
            return emit.select(emit.icmp("uge", less, value), value, less)
        case "usub_cond":
            return emit.select(emit.icmp("uge", old, value), emit.op("sub", old, value), old)
    return emit.intrinsic(_BY_INTRINSIC[operation], old, value)


def _bits_type(emit: Emitter, type_: ir.Type) -> ir.IntType:
    return ir.IntType(
        type_.bits
        if isinstance(type_, ir.IntType | ir.FloatType)
        else emit.types.layout.bits_of(type_)
    )


def _write_loop(model: ir.Atomic, emit: Emitter, pointer: ir.Value, value: ir.Value) -> None:
    bits, (ordering,) = _bits_type(emit, value.type), model.orderings
    entry, again, done = emit.block, *map(emit.function.add_block, ("again", "done"))
    emit.branch(again)
    emit.move_to_end(again)
    guess = emit.phi(bits, [(0, entry)], "guess")
    old = emit.reinterpret(guess, value.type)
    new = emit.reinterpret(_updated(emit, model.operation, old, value), bits)
    failure = _ON_FAILURE.get(ordering, ordering)
    exchange = emit.cmpxchg(
        pointer, guess, new, ordering, failure, scope=model.scope, align=model.instruction.align
    )
    exchange.volatile = model.instruction.volatile
    ir.Phi(guess).add_incoming(emit.member(exchange, 0), again)
    emit.branch_if(emit.member(exchange, 1), done, again)
    emit.move_to_end(done)
    emit.ret(old)


@on("atomicrmw")
def update(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    atomic = ir.Atomic(instruction)
    if atomic.operation not in _LOOPED:
        return None
    words = (*instruction.flags, *atomic.orderings, atomic.scope, str(instruction.align or ""))
    name = ".".join(["atomic", *filter(None, words)])
    return emit.call_helper(
        name, instruction.type, instruction.operands, partial(_write_loop, atomic)
    )


@on("atomicrmw", "cmpxchg")
def of_pointers(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    atomic, (pointer, *values) = ir.Atomic(instruction), instruction.operands
    type_ = values[0].type
    if not isinstance(type_, ir.PointerType):
        return None
    first, *second = (emit.cast("ptrtoint", each, _bits_type(emit, type_)) for each in values)
    scope, align, orderings = atomic.scope, instruction.align, atomic.orderings
    if second:
        made = emit.cmpxchg(
            pointer, first, second[0], orderings[0], orderings[1], scope=scope, align=align
        )
    else:
        made = emit.atomic_rmw(
            atomic.operation, pointer, first, orderings[0], scope=scope, align=align
        )
    made.flags = instruction.flags
    old = emit.cast("inttoptr", emit.member(made, 0) if second else made, type_)
    return emit.assemble(instruction.type, [old, emit.member(made, 1)]) if second else old


RULES = (update, of_pointers)
