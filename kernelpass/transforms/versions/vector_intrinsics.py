"""Expand the intrinsics that vectorizers write. Most expansions work only on fixed vectors."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, number
from kernelpass.transforms.rewriting import on

_INTERLEAVE_FACTORS = range(2, 9)


@on("llvm.lrint", "llvm.llrint", "llvm.lround", "llvm.llround")
def _rounding_by_lanes(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    call = ir.Call(instruction)
    if not _is_fixed_vector(instruction.type) or not call.called_function:
        return None
    lanes = [
        ir.intrinsics.call_for_one_lane(emit, call.called_function, [lane])
        for lane in emit.lanes(call.arguments[0])
    ]
    return emit.assemble(instruction.type, lanes)


@on(*(f"llvm.vector.interleave{factor}" for factor in _INTERLEAVE_FACTORS))
def _interleave(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    if not _is_fixed_vector(instruction.type):
        return None
    rows = zip(*map(emit.lanes, ir.Call(instruction).arguments), strict=True)
    return emit.assemble(instruction.type, [lane for row in rows for lane in row])


@on(*(f"llvm.vector.deinterleave{factor}" for factor in _INTERLEAVE_FACTORS))
def _deinterleave(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    (vector,) = ir.Call(instruction).arguments
    if not _is_fixed_vector(vector.type):
        return None
    lanes = emit.lanes(vector)
    types = ir.member_types(instruction.type)
    parts = [emit.assemble(type_, lanes[start :: len(types)]) for start, type_ in enumerate(types)]
    return emit.assemble(instruction.type, parts)


@on("llvm.experimental.cttz.elts")
def _first_set_lane(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    vector, _ = ir.Call(instruction).arguments
    if not _is_fixed_vector(vector.type):
        return None
    lanes = emit.lanes(vector)
    count = number(instruction.type, len(lanes))
    for index, lane in reversed(list(enumerate(lanes))):
        count = emit.select(emit.icmp("ne", lane, 0), number(instruction.type, index), count)
    return count


@on("llvm.experimental.vector.extract.last.active")
def _last_active_lane(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    vector, mask, chosen = ir.Call(instruction).arguments
    if not _is_fixed_vector(vector.type):
        return None
    for is_active, lane in zip(emit.lanes(mask), emit.lanes(vector), strict=True):
        chosen = emit.select(is_active, lane, chosen)
    return chosen


@on("llvm.vector.partial.reduce.add", "llvm.experimental.vector.partial.reduce.add")
def _partial_sums(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    """Add the wide vector slice by slice, since only the total of the result's lanes is defined."""
    sums, wide = ir.Call(instruction).arguments
    assert isinstance(sums.type, ir.VectorType) and isinstance(wide.type, ir.VectorType)
    overloads = [sums.type, wide.type]
    type_ = ir.FunctionType(sums.type, [wide.type, ir.I64])
    for start in range(0, wide.type.count, sums.type.count):
        part = ir.intrinsics.call_intrinsic(
            emit, "llvm.vector.extract", overloads, type_, [wide, start]
        )
        sums = emit.binary("add", sums, part)
    return sums


def _is_fixed_vector(type_: ir.Type) -> bool:
    return isinstance(type_, ir.VectorType) and not type_.scalable


RULES = (
    _rounding_by_lanes,
    _interleave,
    _deinterleave,
    _first_set_lane,
    _last_active_lane,
    _partial_sums,
)
