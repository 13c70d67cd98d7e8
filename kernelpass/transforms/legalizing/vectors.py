"""Do the work on an odd vector lane by lane, so that only putting in and taking out is left."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, unsigned
from kernelpass.transforms.legalizing.types import is_illegal_vector, is_odd_integer, is_scalable
from kernelpass.transforms.rewriting import on

_LANEWISE_INTRINSICS = ir.opcodes.words(
    """abs acos asin atan atan2 ceil copysign cos cosh ctlz ctpop cttz exp exp10 exp2 fabs floor
    fma fmuladd frexp ldexp log log10 log2 maxnum minnum modf nearbyint pow powi rint round
    roundeven sin sincos sinh smax smin sqrt tan tanh trunc umax umin"""
)
_REDUCTIONS = {
    **{name: name for name in ("add", "mul", "and", "or", "xor", "fadd", "fmul")},
    **{name: f"llvm.{name}" for name in ("smax", "smin", "umax", "umin")},
    **{"fmax": "llvm.maxnum", "fmin": "llvm.minnum"},
    **{"fmaximum": "llvm.maximum", "fminimum": "llvm.minimum"},
}


def _has_odd_vector(instruction: ir.Instruction) -> bool:
    types = [each.type for each in (instruction, *instruction.operands)]
    return any(map(is_illegal_vector, types)) and not any(map(is_scalable, types))


def _by_lane(emit: Emitter, values: tuple[ir.Value, ...]) -> list[tuple[ir.Value, ...]]:
    """The operands for each lane. A scalar goes to all."""
    count = max(each.type.count for each in values if isinstance(each.type, ir.VectorType))
    lanes = (
        emit.lanes(each) if isinstance(each.type, ir.VectorType) else [each] * count
        for each in values
    )
    return list(zip(*lanes, strict=True))


@on(
    *ir.opcodes.BINARY,
    *ir.opcodes.COMPARISONS,
    *ir.opcodes.CASTS,
    "fneg",
    "select",
    "getelementptr",
)
def operation(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    regroups = instruction.opcode == "bitcast" and not isinstance(
        instruction.type.scalar, ir.PointerType
    )
    if (
        regroups
        or not isinstance(instruction.type, ir.VectorType)
        or not _has_odd_vector(instruction)
    ):
        return None
    lanes = [_one_lane(emit, instruction, *each) for each in _by_lane(emit, instruction.operands)]
    return emit.assemble(instruction.type, lanes)


def _one_lane(
    emit: Emitter, instruction: ir.Instruction, first: ir.Value, *rest: ir.Value
) -> ir.Value:
    opcode = instruction.opcode
    if opcode in ir.opcodes.CASTS:
        made = emit.cast(opcode, first, instruction.type.scalar)
    elif opcode in ir.opcodes.BINARY:
        made = emit.binary(opcode, first, rest[0])
    elif opcode in ir.opcodes.COMPARISONS:
        made = (emit.icmp if opcode == "icmp" else emit.fcmp)(instruction.predicate, first, rest[0])
    elif gep := ir.GetElementPtr.of(instruction):
        made = emit.gep(gep.source_type, first, rest)
    else:
        made = emit.fneg(first) if opcode == "fneg" else emit.select(first, rest[0], rest[1])
    made.flags = instruction.flags
    if accuracy := instruction.metadata.get("fpmath"):
        made.metadata["fpmath"] = accuracy
    return made


@on(*(f"llvm.{name}" for name in sorted(_LANEWISE_INTRINSICS)))
def intrinsic(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    call, type_ = ir.Call(instruction), instruction.type
    if not (_has_odd_vector(instruction) and call.called_function):
        return None
    lanes = [
        ir.intrinsics.call_for_one_lane(emit, call.called_function, each)
        for each in _by_lane(emit, call.arguments)
    ]
    for lane in lanes:
        lane.flags = instruction.flags
    if not isinstance(type_, ir.StructType):
        return emit.assemble(type_, lanes)
    fields = [
        emit.assemble(field, [emit.member(lane, index) for lane in lanes])
        for index, field in enumerate(type_.fields)
    ]
    return emit.assemble(type_, fields)


@on("shufflevector")
def shuffle(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    if not _has_odd_vector(instruction):
        return None
    *sources, mask = instruction.operands
    count = len(ir.member_types(sources[0].type))
    picks = [unsigned(each) for each in ir.elements(mask) or ()]
    lanes = {
        pick: emit.member(sources[pick // count], pick % count)
        for pick in dict.fromkeys(picks)
        if pick is not None
    }
    unused = ir.poison(instruction.type.scalar)
    return emit.assemble(
        instruction.type, [unused if each is None else lanes[each] for each in picks]
    )


@on("extractelement", "insertelement")
def variable_lane(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    vector, *inserted, index = instruction.operands
    if is_scalable(vector.type):
        return None
    if index.type != ir.I32 and (is_odd_integer(index.type) or bits_of(index) == 1):
        index = emit.resize(index, 32)
        return (
            emit.insert_element(vector, inserted[0], index)
            if inserted
            else emit.extract_element(vector, index)
        )
    if not is_illegal_vector(vector.type) or unsigned(index) is not None:
        return None
    index, lanes = emit.resize(index, 32), emit.lanes(vector)
    if inserted:
        lanes = [
            emit.select(emit.icmp("eq", index, at), inserted[0], old)
            for at, old in enumerate(lanes)
        ]
        return emit.assemble(vector.type, lanes)
    chosen = lanes[0]
    for at, lane in enumerate(lanes[1:], 1):
        chosen = emit.select(emit.icmp("eq", index, at), lane, chosen)
    return chosen


@on(*(f"llvm.vector.reduce.{name}" for name in _REDUCTIONS))
def reduction(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    *start, vector = ir.Call(instruction).arguments
    if is_scalable(vector.type):
        return None
    step = _REDUCTIONS[instruction.kind.rpartition(".")[2]]
    total, *others = (*start, *emit.lanes(vector))
    for lane in others:
        is_call = step.startswith("llvm.")
        total = (
            emit.intrinsic(step, total, lane)
            if is_call
            else emit.binary(step, total, lane, flags=instruction.flags)
        )
    return total


@on("bitcast")
def regrouping(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    """Shift the bits of each lane to where they go."""
    source, target = cast.operands[0], cast.type
    ends = (source.type, target)
    old_bits, new_bits = map(_lane_bits, ends)
    is_legal = all(map(emit.types.is_storable, ends))
    if is_legal or not (old_bits and new_bits) or any(map(is_scalable, ends)):
        return None
    if not any(isinstance(each, ir.VectorType) for each in ends):
        return source if source.type == target else None
    order = -1 if emit.types.layout.is_big_endian else 1
    lanes = emit.lanes(source) if isinstance(source.type, ir.VectorType) else [source]
    old = [emit.reinterpret(each, ir.IntType(old_bits)) for each in lanes[::order]]
    new = []
    for start in range(0, len(old) * old_bits, new_bits):
        pieces = []
        for index in range(start // old_bits, (start + new_bits - 1) // old_bits + 1):
            gap = index * old_bits - start
            piece = emit.resize(emit.op("lshr", old[index], max(0, -gap)), new_bits)
            pieces.append(emit.op("shl", piece, max(0, gap)))
        new.append(emit.reinterpret(emit.combine("or", pieces), target.scalar))
    return emit.assemble(target, new[::order]) if isinstance(target, ir.VectorType) else new[0]


def _lane_bits(type_: ir.Type) -> int:
    return type_.scalar.bits if isinstance(type_.scalar, ir.IntType | ir.FloatType) else 0


@on("select")
def wide_choice(emit: Emitter, select: ir.Instruction) -> ir.Value | None:
    """Before version 1.4, SPIR-V chooses scalars, or lanes by as many booleans."""
    condition, if_true, if_false = select.operands
    type_ = select.type
    if isinstance(type_, ir.VectorType):
        if isinstance(condition.type, ir.VectorType) or type_.scalable:
            return None
        first = emit.insert_element(ir.poison(type_.with_scalar(condition.type)), condition, 0)
        each_lane = emit.shuffle_vector(
            first, ir.poison(first.type), ir.zero(type_.with_scalar(ir.I32))
        )
        chosen = emit.select(each_lane, if_true, if_false)
        chosen.flags = select.flags
        return chosen
    if not isinstance(type_, ir.ArrayType | ir.StructType):
        return None
    members = [
        emit.select(condition, emit.member(if_true, index), emit.member(if_false, index))
        for index in range(len(ir.member_types(type_)))
    ]
    return emit.assemble(type_, members)


RULES = (operation, intrinsic, shuffle, variable_lane, reduction, regrouping, wide_choice)
