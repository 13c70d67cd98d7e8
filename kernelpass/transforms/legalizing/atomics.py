"""Express the atomic operations that core SPIR-V lacks by atomic operations on integers."""

from __future__ import annotations

from functools import partial

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.rewriting import on

# This maps an `atomicrmw` operation to the intrinsic that computes its new value.
_INTRINSICS = {
    "fmax": "llvm.maxnum",
    "fmin": "llvm.minnum",
    "usub_sat": "llvm.usub.sat",
    "fmaximum": "llvm.maximum",
    "fminimum": "llvm.minimum",
    "fmaximumnum": "llvm.maximumnum",
    "fminimumnum": "llvm.minimumnum",
}
_EXPANDED_OPERATIONS = (*_INTRINSICS, "nand", "fadd", "fsub", "uinc_wrap", "udec_wrap", "usub_cond")
_KEEPS_OLD_IF = {"max": "sgt", "min": "slt", "umax": "ugt", "umin": "ult"}
# A `cmpxchg` that fails stores nothing, so its failure ordering cannot include a release.
_FAILURE_ORDERINGS = {"release": "monotonic", "acq_rel": "acquire"}


def emit_new_value(emit: Emitter, operation: str, old: ir.Value, operand: ir.Value) -> ir.Value:
    """Compute the value that an `atomicrmw` stores if memory holds `old`."""
    match operation:
        case "xchg":
            return operand
        case "add" | "sub" | "and" | "or" | "xor":
            return emit.op(operation, old, operand)
        case "max" | "min" | "umax" | "umin":
            return emit.select(emit.icmp(_KEEPS_OLD_IF[operation], old, operand), old, operand)
        case "nand":
            return emit.invert(emit.op("and", old, operand))
        case "fadd" | "fsub":
            return emit.binary(operation, old, operand)
        case "uinc_wrap":
            return emit.select(emit.icmp("uge", old, operand), 0, emit.op("add", old, 1))
        case "udec_wrap":
            decremented = emit.op("sub", old, 1)
            return emit.select(emit.icmp("uge", decremented, operand), operand, decremented)
        case "usub_cond":
            return emit.select(emit.icmp("uge", old, operand), emit.op("sub", old, operand), old)
    return emit.intrinsic(_INTRINSICS[operation], old, operand)


def _integer_type_for(emit: Emitter, type_: ir.Type) -> ir.IntType:
    """Return the integer type that has as many bits as `type_`."""
    if isinstance(type_, ir.IntType | ir.FloatType):
        return ir.IntType(type_.bits)
    return ir.IntType(emit.types.layout.bits_of(type_))


def _write_cmpxchg_loop(
    atomic: ir.Atomic, emit: Emitter, pointer: ir.Value, operand: ir.Value
) -> None:
    """Write the body of a helper that does what the `atomicrmw` does."""
    integer_type = _integer_type_for(emit, operand.type)
    (ordering,) = atomic.orderings
    failure_ordering = _FAILURE_ORDERINGS.get(ordering, ordering)
    entry = emit.block
    loop = emit.function.add_block("again")
    done = emit.function.add_block("done")
    emit.branch(loop)

    # The first attempt expects zero. If that is wrong, the `cmpxchg` serves as the initial load.
    emit.move_to_end(loop)
    expected = emit.phi(integer_type, [(0, entry)], "guess")
    old = emit.bitcast(expected, operand.type)
    new = emit.bitcast(emit_new_value(emit, atomic.operation, old, operand), integer_type)
    align = atomic.instruction.align
    cmpxchg = emit.cmpxchg(
        pointer, expected, new, ordering, failure_ordering, scope=atomic.scope, align=align
    )
    cmpxchg.volatile = atomic.instruction.volatile
    ir.Phi(expected).add_incoming(emit.member(cmpxchg, 0), loop)
    emit.branch_if(emit.member(cmpxchg, 1), done, loop)

    emit.move_to_end(done)
    emit.ret(old)


@on("atomicrmw")
def update(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Replace an `atomicrmw` that SPIR-V lacks with a call of a compare-and-exchange loop."""
    atomic = ir.Atomic(instruction)
    if atomic.operation not in _EXPANDED_OPERATIONS:
        return None
    write_body = partial(_write_cmpxchg_loop, atomic)
    return emit.call_helper(
        helper_name(instruction), instruction.type, instruction.operands, write_body
    )


def helper_name(instruction: ir.Instruction) -> str:
    """Name the helper for an atomic by all that its body depends on, since helpers are shared."""
    atomic = ir.Atomic(instruction)
    name_parts = ["atomic", *instruction.flags, *atomic.orderings]
    if atomic.scope:
        name_parts.append(atomic.scope)
    if instruction.align:
        name_parts.append(str(instruction.align))
    return ".".join(name_parts)


@on("atomicrmw", "cmpxchg")
def of_pointers(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Replace an atomic operation on a pointer value with the same operation on an integer."""
    atomic = ir.Atomic(instruction)
    address, *values = instruction.operands
    value_type = values[0].type
    if not isinstance(value_type, ir.PointerType):
        return None
    integer_type = _integer_type_for(emit, value_type)
    integers = [emit.cast("ptrtoint", value, integer_type) for value in values]
    scope = atomic.scope
    align = instruction.align
    if instruction.opcode == "atomicrmw":
        (ordering,) = atomic.orderings
        rmw = emit.atomic_rmw(
            atomic.operation, address, integers[0], ordering, scope=scope, align=align
        )
        rmw.flags = instruction.flags
        return emit.cast("inttoptr", rmw, value_type)
    expected, new = integers
    success, failure = atomic.orderings
    cmpxchg = emit.cmpxchg(address, expected, new, success, failure, scope=scope, align=align)
    cmpxchg.flags = instruction.flags
    old = emit.cast("inttoptr", emit.member(cmpxchg, 0), value_type)
    return emit.assemble(instruction.type, [old, emit.member(cmpxchg, 1)])


RULES = (update, of_pointers)
