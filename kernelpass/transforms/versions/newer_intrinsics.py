"""Expansions of intrinsics that older versions lack and the legalizer has no need to expand."""

from __future__ import annotations

import math

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.rewriting import on

_PREDICATES_AGAINST_INFINITY = {3: "uno", 516: "oeq", 504: "one"}  # NaN, infinite, finite
_MOST_BYTES_IN_A_STORE = 4096


@on("llvm.threadlocal.address", "llvm.preserve.static.offset")
def _identity(_: Emitter, instruction: ir.Instruction) -> ir.Value:
    return ir.Call(instruction).arguments[0]


@on("llvm.fake.use", "llvm.coro.dead")
def _hint(_: Emitter, __: ir.Instruction) -> bool:
    return True


@on("llvm.allow.runtime.check", "llvm.allow.ubsan.check")
def _allowed(_: Emitter, __: ir.Instruction) -> ir.Value:
    return ir.constant(ir.I1, 1)


@on("llvm.dbg.assign")
def _plain_debug_value(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    arguments = ir.Call(instruction).arguments[:3]
    type_ = ir.FunctionType(ir.VOID, [argument.type for argument in arguments])
    return emit.call(emit.module.declare("llvm.dbg.value", type_), arguments)


@on("llvm.memset.inline")
def _store_of_bytes(emit: Emitter, instruction: ir.Instruction) -> ir.Value | bool | None:
    """Store a vector of bytes. `llvm.memset` might call the very function that is being defined."""
    pointer, byte, length, is_volatile = ir.Call(instruction).arguments
    count = ir.integer_value(length)
    if count is None or not 0 <= count <= _MOST_BYTES_IN_A_STORE:
        return None
    if count == 0:
        return True
    first = emit.insert_element(ir.poison(ir.VectorType(ir.I8, 1)), byte, 0)
    repeated = emit.shuffle_vector(
        first, ir.poison(first.type), ir.zero(ir.VectorType(ir.I32, count))
    )
    store = emit.store(repeated, pointer, align=1)
    store.volatile = bool(ir.integer_value(is_volatile))
    return store


@on("llvm.var.annotation", "llvm.ptr.annotation", "llvm.annotation")
def _annotation(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Move the operands to address space 0, as LLVM before 16 wants for all but a returned one."""
    old = ir.Call(instruction).arguments
    annotated, *details = old
    if instruction.type is ir.VOID:
        annotated = emit.pointer_cast(annotated, emit.module.pointer_type())
    arguments = [annotated, *(_in_default_address_space(emit, detail) for detail in details)]
    if arguments == list(old):
        return None
    type_ = ir.FunctionType(instruction.type, [argument.type for argument in arguments])
    overloads = [] if instruction.type is ir.VOID else [instruction.type]
    return ir.intrinsics.call_intrinsic(emit, instruction.kind, overloads, type_, arguments)


def _in_default_address_space(emit: Emitter, value: ir.Value) -> ir.Value:
    """Copy a string as older clangs place it, since SPIR allows no cast from constant memory."""
    module = emit.module
    if not isinstance(value.type, ir.PointerType) or not value.type.address_space:
        return value
    if isinstance(value, ir.Literal) and value.is_zero:
        return ir.zero(module.pointer_type())
    if not isinstance(value, ir.GlobalVariable) or value.initializer is None:
        return emit.pointer_cast(value, module.pointer_type())
    name = f"kernelpass.annotation.{value.name or value.reference[1:]}"
    if existing := module.get(name):
        return existing
    copy = module.add_global_variable(
        name, value.initializer, linkage="private", constant=True, address_space=0
    )
    copy.section = value.section
    return copy


@on("llvm.is.fpclass")
def _class_by_comparing(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Test for NaN, infinity or finiteness with `fcmp`. The legalizer handles other classes."""
    value, classes = ir.Call(instruction).arguments
    predicate = _PREDICATES_AGAINST_INFINITY.get(ir.integer_value(classes) or 0)
    if predicate is None or not ir.has_default_float_mode(emit.function):
        return None
    return emit.fcmp(predicate, emit.intrinsic("llvm.fabs", value), math.inf)


@on("llvm.sincos")
def _sine_and_cosine(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    (angle,) = ir.Call(instruction).arguments
    parts = [emit.intrinsic(name, angle) for name in ("llvm.sin", "llvm.cos")]
    return emit.assemble(instruction.type, parts)


@on("llvm.modf")
def _fraction_and_whole(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    (value,) = ir.Call(instruction).arguments
    whole = emit.intrinsic("llvm.trunc", value)
    is_infinite = emit.fcmp("oeq", emit.intrinsic("llvm.fabs", value), math.inf)
    rest = emit.select(is_infinite, ir.constant(value.type, 0.0), emit.binary("fsub", value, whole))
    return emit.assemble(instruction.type, [emit.intrinsic("llvm.copysign", rest, value), whole])


RULES = (
    _identity,
    _hint,
    _allowed,
    _plain_debug_value,
    _store_of_bytes,
    _annotation,
    _class_by_comparing,
    _sine_and_cosine,
    _fraction_and_whole,
)
