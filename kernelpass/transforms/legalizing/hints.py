"""Remove the intrinsics that only inform or query an optimizer."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, number, unsigned_value
from kernelpass.transforms.rewriting import on


@on(
    "llvm.expect",
    "llvm.expect.with.probability",
    "llvm.annotation",
    "llvm.ptr.annotation",
    "llvm.ssa.copy",
    "llvm.arithmetic.fence",
)
def forward_first_argument(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    return ir.Call(instruction).arguments[0]


@on(
    "llvm.assume",
    "llvm.donothing",
    "llvm.sideeffect",
    "llvm.prefetch",
    "llvm.var.annotation",
    "llvm.pseudoprobe",
    "llvm.fake.use",
    "llvm.invariant.end",
)
def erase_hint(emit: Emitter, instruction: ir.Instruction) -> bool:
    return True


@on("llvm.invariant.start")
def fold_invariant_start(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    """Return null, since the result serves only `llvm.invariant.end`, which is erased."""
    return ir.zero(instruction.type)


@on("llvm.is.constant")
def fold_is_constant(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    if isinstance(ir.Call(instruction).arguments[0], ir.Literal):
        return number(instruction.type, 1)
    return ir.zero(instruction.type)


@on("llvm.objectsize")
def fold_object_size(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    """Return the answer for an unknown size: 0 for the minimum, and -1 for the maximum."""
    wants_minimum = unsigned_value(ir.Call(instruction).arguments[1])
    return number(instruction.type, 0 if wants_minimum else -1)


@on("llvm.ptrmask")
def expand_ptrmask(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Mask the address by adding an offset, so that the pointer keeps its provenance."""
    pointer, mask = ir.Call(instruction).arguments
    if not isinstance(mask.type, ir.IntType):
        return None
    address = emit.cast("ptrtoint", pointer, mask.type)
    offset = emit.op("sub", emit.op("and", address, mask), address)
    return emit.pointer_cast(emit.ptr_add(pointer, offset, inbounds=False), instruction.type)


RULES = (
    forward_first_argument,
    erase_hint,
    fold_invariant_start,
    fold_is_constant,
    fold_object_size,
    expand_ptrmask,
)
