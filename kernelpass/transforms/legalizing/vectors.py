"""Scalarize operations on illegal vectors, and expand the vector operations that SPIR-V lacks.

Afterwards an illegal vector is only moved around, or has a constant lane inserted or extracted.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, unsigned_value
from kernelpass.transforms.legalizing.types import (
    is_illegal_integer,
    is_scalable,
)
from kernelpass.transforms.rewriting import on

_LANEWISE_OPCODES = (
    *ir.opcodes.BINARY,
    *ir.opcodes.COMPARISONS,
    *ir.opcodes.CASTS,
    "fneg",
    "select",
    "getelementptr",
)
_LANEWISE_INTRINSICS = ir.opcodes.words(
    """abs acos asin atan atan2 ceil copysign cos cosh ctlz ctpop cttz exp exp10 exp2 fabs floor
    fma fmuladd frexp ldexp log log10 log2 maxnum minnum modf nearbyint pow powi rint round
    roundeven sin sincos sinh smax smin sqrt tan tanh trunc umax umin"""
)
# This maps each reduction to the opcode or intrinsic that combines two lanes.
_REDUCTIONS = {
    "llvm.vector.reduce.add": "add",
    "llvm.vector.reduce.mul": "mul",
    "llvm.vector.reduce.and": "and",
    "llvm.vector.reduce.or": "or",
    "llvm.vector.reduce.xor": "xor",
    "llvm.vector.reduce.fadd": "fadd",
    "llvm.vector.reduce.fmul": "fmul",
    "llvm.vector.reduce.smax": "llvm.smax",
    "llvm.vector.reduce.smin": "llvm.smin",
    "llvm.vector.reduce.umax": "llvm.umax",
    "llvm.vector.reduce.umin": "llvm.umin",
    "llvm.vector.reduce.fmax": "llvm.maxnum",
    "llvm.vector.reduce.fmin": "llvm.minnum",
    "llvm.vector.reduce.fmaximum": "llvm.maximum",
    "llvm.vector.reduce.fminimum": "llvm.minimum",
}


def _should_scalarize(emit: Emitter, instruction: ir.Instruction) -> bool:
    types = [value.type for value in (instruction, *instruction.operands)]
    return any(map(emit.types.is_illegal_vector, types)) and not any(map(is_scalable, types))


def _operands_by_lane(emit: Emitter, operands: tuple[ir.Value, ...]) -> list[tuple[ir.Value, ...]]:
    """Return the scalar operands for each lane. An operand that is not a vector is repeated."""
    count = max(value.type.count for value in operands if isinstance(value.type, ir.VectorType))
    lanes_by_operand = [
        emit.lanes(operand) if isinstance(operand.type, ir.VectorType) else [operand] * count
        for operand in operands
    ]
    return list(zip(*lanes_by_operand, strict=True))


@on(*_LANEWISE_OPCODES)
def scalarize_operation(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    type_ = instruction.type
    # A bitcast of numbers may change the number of lanes, so it is left to `expand_bitcast`.
    if instruction.opcode == "bitcast" and not isinstance(type_.scalar, ir.PointerType):
        return None
    if not isinstance(type_, ir.VectorType) or not _should_scalarize(emit, instruction):
        return None
    lanes = [
        _emit_scalar_operation(emit, instruction, operands)
        for operands in _operands_by_lane(emit, instruction.operands)
    ]
    return emit.assemble(type_, lanes)


def _emit_scalar_operation(
    emit: Emitter, instruction: ir.Instruction, operands: tuple[ir.Value, ...]
) -> ir.Value:
    """Repeat a vector instruction on the operands of one lane."""
    opcode = instruction.opcode
    if opcode in ir.opcodes.CASTS:
        scalar = emit.cast(opcode, operands[0], instruction.type.scalar)
    elif opcode in ir.opcodes.BINARY:
        scalar = emit.binary(opcode, operands[0], operands[1])
    elif opcode == "icmp":
        scalar = emit.icmp(instruction.predicate, operands[0], operands[1])
    elif opcode == "fcmp":
        scalar = emit.fcmp(instruction.predicate, operands[0], operands[1])
    elif gep := ir.GetElementPtr.of(instruction):
        scalar = emit.gep(gep.source_type, operands[0], operands[1:])
    elif opcode == "fneg":
        scalar = emit.fneg(operands[0])
    else:
        scalar = emit.select(operands[0], operands[1], operands[2])
    scalar.flags = instruction.flags
    if accuracy := instruction.metadata.get("fpmath"):
        scalar.metadata["fpmath"] = accuracy
    return scalar


@on(*(f"llvm.{name}" for name in sorted(_LANEWISE_INTRINSICS)))
def scalarize_intrinsic(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    call = ir.Call(instruction)
    if not (_should_scalarize(emit, instruction) and call.called_function):
        return None
    lanes = [
        ir.intrinsics.call_for_one_lane(emit, call.called_function, arguments)
        for arguments in _operands_by_lane(emit, call.arguments)
    ]
    for lane in lanes:
        lane.flags = instruction.flags
        if accuracy := instruction.metadata.get("fpmath"):
            lane.metadata["fpmath"] = accuracy
    type_ = instruction.type
    if not isinstance(type_, ir.StructType):
        return emit.assemble(type_, lanes)
    # An intrinsic such as `llvm.frexp` returns a struct of vectors.
    fields = [
        emit.assemble(field_type, [emit.member(lane, index) for lane in lanes])
        for index, field_type in enumerate(type_.fields)
    ]
    return emit.assemble(type_, fields)


@on("shufflevector")
def scalarize_shuffle(emit: Emitter, shuffle: ir.Instruction) -> ir.Value | None:
    if not _should_scalarize(emit, shuffle):
        return None
    *sources, mask = shuffle.operands
    source_length = len(ir.member_types(sources[0].type))
    indices = [unsigned_value(element) for element in ir.elements(mask) or ()]
    # The index is None for an undefined element of the mask.
    lanes: dict[int | None, ir.Value] = {None: ir.poison(shuffle.type.scalar)}
    for index in indices:
        if index is not None and index not in lanes:
            source, lane = divmod(index, source_length)
            lanes[index] = emit.member(sources[source], lane)
    return emit.assemble(shuffle.type, [lanes[index] for index in indices])


@on("extractelement", "insertelement")
def legalize_lane_index(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Make an illegal index `i32`, and expand a variable index of an illegal vector to selects."""
    vector, index = instruction.operands[0], instruction.operands[-1]
    is_insert = instruction.opcode == "insertelement"
    if is_scalable(vector.type):
        return None
    if is_illegal_integer(index.type) or bits_of(index) == 1:
        index = emit.resize(index, 32)
        if is_insert:
            return emit.insert_element(vector, instruction.operands[1], index)
        return emit.extract_element(vector, index)
    if not emit.types.is_illegal_vector(vector.type) or unsigned_value(index) is not None:
        return None
    index = emit.resize(index, 32)
    lanes = emit.lanes(vector)
    if is_insert:
        new_lanes = [
            emit.select(emit.icmp("eq", index, position), instruction.operands[1], lane)
            for position, lane in enumerate(lanes)
        ]
        return emit.assemble(vector.type, new_lanes)
    result = lanes[0]
    for position, lane in enumerate(lanes[1:], start=1):
        result = emit.select(emit.icmp("eq", index, position), lane, result)
    return result


@on(*_REDUCTIONS)
def reduction(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Combine the lanes in order. `fadd` and `fmul` begin with their start value."""
    *start_value, vector = ir.Call(instruction).arguments
    if is_scalable(vector.type):
        return None
    operation = _REDUCTIONS[instruction.kind]
    terms = start_value + emit.lanes(vector)
    result = terms[0]
    for term in terms[1:]:
        if operation.startswith("llvm."):
            result = emit.intrinsic(operation, result, term)
        else:
            result = emit.binary(operation, result, term, flags=instruction.flags)
    return result


@on("bitcast")
def expand_bitcast(emit: Emitter, cast: ir.Instruction) -> ir.Value | None:
    """Expand a bitcast to or from an unstorable type into shifts that regroup the lanes' bits."""
    (source,) = cast.operands
    both_types = (source.type, cast.type)
    if all(map(emit.types.is_storable, both_types)) or any(map(is_scalable, both_types)):
        return None
    old_bits, new_bits = _lane_bits(source.type), _lane_bits(cast.type)
    if old_bits is None or new_bits is None:
        return None
    if not any(isinstance(type_, ir.VectorType) for type_ in both_types):
        return source if source.type == cast.type else None

    # Both lists of lanes start with the least significant one.
    is_big_endian = emit.types.layout.is_big_endian
    old_lanes = emit.lanes(source) if isinstance(source.type, ir.VectorType) else [source]
    if is_big_endian:
        old_lanes.reverse()
    old_lanes = [emit.bitcast(lane, ir.IntType(old_bits)) for lane in old_lanes]
    new_lanes = []
    for first_bit in range(0, len(old_lanes) * old_bits, new_bits):
        last_bit = first_bit + new_bits - 1
        pieces = []
        for index in range(first_bit // old_bits, last_bit // old_bits + 1):
            # The position of the old lane in the new one is negative if the old one starts first.
            position = index * old_bits - first_bit
            piece = emit.resize(emit.op("lshr", old_lanes[index], max(0, -position)), new_bits)
            pieces.append(emit.op("shl", piece, max(0, position)))
        new_lanes.append(emit.bitcast(emit.combine("or", pieces), cast.type.scalar))
    if not isinstance(cast.type, ir.VectorType):
        return new_lanes[0]
    if is_big_endian:
        new_lanes.reverse()
    return emit.assemble(cast.type, new_lanes)


def _lane_bits(type_: ir.Type) -> int | None:
    """Return the width of a number or of each lane of a vector of numbers, and otherwise None."""
    return type_.scalar.bits if isinstance(type_.scalar, ir.IntType | ir.FloatType) else None


@on("select")
def expand_composite_select(emit: Emitter, select: ir.Instruction) -> ir.Value | None:
    """Splat the scalar condition of a vector select, and split a select of aggregates.

    Before version 1.4, `OpSelect` takes only scalars, or vectors with a condition for each lane.
    """
    condition, if_true, if_false = select.operands
    type_ = select.type
    if isinstance(type_, ir.VectorType):
        if isinstance(condition.type, ir.VectorType) or type_.scalable:
            return None
        poison = ir.poison(type_.with_scalar(condition.type))
        first_lane = emit.insert_element(poison, condition, 0)
        splat = emit.shuffle_vector(first_lane, poison, ir.zero(type_.with_scalar(ir.I32)))
        new_select = emit.select(splat, if_true, if_false)
        new_select.flags = select.flags
        return new_select
    if not isinstance(type_, ir.ArrayType | ir.StructType):
        return None
    members = [
        emit.select(condition, emit.member(if_true, index), emit.member(if_false, index))
        for index in range(len(ir.member_types(type_)))
    ]
    return emit.assemble(type_, members)


RULES = (
    scalarize_operation,
    scalarize_intrinsic,
    scalarize_shuffle,
    legalize_lane_index,
    reduction,
    expand_bitcast,
    expand_composite_select,
)
