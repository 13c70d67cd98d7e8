"""The rules for legal instructions on numbers, booleans, vectors and aggregates."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.emit.spirv.core.functions import FunctionWriter, Rule

_ARITHMETIC = {
    "add": "IAdd",
    "sub": "ISub",
    "mul": "IMul",
    "udiv": "UDiv",
    "sdiv": "SDiv",
    "urem": "UMod",
    "srem": "SRem",
    "shl": "ShiftLeftLogical",
    "lshr": "ShiftRightLogical",
    "ashr": "ShiftRightArithmetic",
    "and": "BitwiseAnd",
    "or": "BitwiseOr",
    "xor": "BitwiseXor",
    "fneg": "FNegate",
    "fadd": "FAdd",
    "fsub": "FSub",
    "fmul": "FMul",
    "fdiv": "FDiv",
}
_LOGIC = {"and": "LogicalAnd", "or": "LogicalOr", "xor": "LogicalNotEqual"}
_CASTS = {
    "trunc": "UConvert",
    "zext": "UConvert",
    "sext": "SConvert",
    "fptrunc": "FConvert",
    "fpext": "FConvert",
    "fptoui": "ConvertFToU",
    "fptosi": "ConvertFToS",
    "uitofp": "ConvertUToF",
    "sitofp": "ConvertSToF",
}
INTEGER_COMPARISONS = {
    "eq": "IEqual",
    "ne": "INotEqual",
    "ugt": "UGreaterThan",
    "uge": "UGreaterThanEqual",
    "ult": "ULessThan",
    "ule": "ULessThanEqual",
    "sgt": "SGreaterThan",
    "sge": "SGreaterThanEqual",
    "slt": "SLessThan",
    "sle": "SLessThanEqual",
}
_BOOLEAN_COMPARISONS = {"eq": "LogicalEqual", "ne": "LogicalNotEqual"}
_FLOAT_COMPARISONS = {
    "oeq": "FOrdEqual",
    "one": "FOrdNotEqual",
    "ogt": "FOrdGreaterThan",
    "oge": "FOrdGreaterThanEqual",
    "olt": "FOrdLessThan",
    "ole": "FOrdLessThanEqual",
    "ord": "Ordered",
    "ueq": "FUnordEqual",
    "une": "FUnordNotEqual",
    "ugt": "FUnordGreaterThan",
    "uge": "FUnordGreaterThanEqual",
    "ult": "FUnordLessThan",
    "ule": "FUnordLessThanEqual",
    "uno": "Unordered",
}
_UNDEFINED_LANE = 0xFFFFFFFF


def arithmetic(writer: FunctionWriter, instruction: ir.Instruction) -> int:
    names = _LOGIC if instruction.type.scalar == ir.I1 else _ARITHMETIC
    return writer.emit(names[instruction.opcode], instruction.type, *instruction.operands)


def _cast(writer: FunctionWriter, cast: ir.Instruction) -> int:
    source, type_ = cast.operands[0], cast.type
    if source.type.scalar == ir.I1:
        true = writer.number(type_, -1 if cast.opcode == "sext" else 1)
        return writer.emit("Select", type_, source, true, writer.number(type_, 0))
    if type_.scalar == ir.I1:
        lowest_bit = writer.emit("BitwiseAnd", source.type, source, writer.number(source.type, 1))
        return writer.emit("INotEqual", type_, lowest_bit, writer.number(source.type, 0))
    return writer.emit(_CASTS[cast.opcode], type_, source)


def bitcast(writer: FunctionWriter, cast: ir.Instruction) -> int:
    source = cast.operands[0]
    if source.type == cast.type:
        return writer.id(source)
    return writer.emit("Bitcast", cast.type, source)


def integer_comparison(writer: FunctionWriter, comparison: ir.Instruction) -> int:
    is_boolean = comparison.operands[0].type.scalar == ir.I1
    names = _BOOLEAN_COMPARISONS if is_boolean else INTEGER_COMPARISONS
    return writer.emit(names[comparison.predicate], comparison.type, *comparison.operands)


def _float_comparison(writer: FunctionWriter, comparison: ir.Instruction) -> int:
    predicate = comparison.predicate
    if predicate in ("true", "false"):
        return writer.number(comparison.type, predicate == "true")
    return writer.emit(_FLOAT_COMPARISONS[predicate], comparison.type, *comparison.operands)


def select(writer: FunctionWriter, instruction: ir.Instruction) -> int:
    return writer.emit("Select", instruction.type, *instruction.operands)


def _constant_lane(vector: ir.Value, index: ir.Value) -> int | None:
    """Return the index if it is a constant within the vector, as a composite's index must be."""
    assert isinstance(vector.type, ir.VectorType)
    lane = index.unsigned if isinstance(index, ir.Literal) else None
    return lane if lane is not None and lane < vector.type.count else None


def _variable_lane(writer: FunctionWriter, vector: ir.Value, index: ir.Value) -> int:
    """Keep an index within the vector. Beyond it, LLVM gives poison, but SPIR-V is undefined."""
    assert isinstance(vector.type, ir.VectorType)
    count = writer.number(index.type, vector.type.count)
    is_inside = writer.emit("ULessThan", ir.I1, index, count)
    return writer.emit("Select", index.type, is_inside, index, writer.number(index.type, 0))


def _extract_element(writer: FunctionWriter, instruction: ir.Instruction) -> int:
    vector, index = instruction.operands
    lane = _constant_lane(vector, index)
    if lane is None:
        index_id = _variable_lane(writer, vector, index)
        return writer.emit("VectorExtractDynamic", instruction.type, vector, index_id)
    return writer.emit("CompositeExtract", instruction.type, vector, lane)


def _insert_element(writer: FunctionWriter, instruction: ir.Instruction) -> int:
    vector, element, index = instruction.operands
    lane = _constant_lane(vector, index)
    if lane is None:
        index_id = _variable_lane(writer, vector, index)
        return writer.emit("VectorInsertDynamic", instruction.type, vector, element, index_id)
    return writer.emit("CompositeInsert", instruction.type, element, vector, lane)


def _shuffle_vector(writer: FunctionWriter, shuffle: ir.Instruction) -> int:
    left, right, mask = shuffle.operands
    lanes = []
    for index in ir.elements(mask) or ():
        lane = index.unsigned if isinstance(index, ir.Literal) else None
        lanes.append(_UNDEFINED_LANE if lane is None else lane)
    return writer.emit("VectorShuffle", shuffle.type, left, right, *lanes)


def _extract_value(writer: FunctionWriter, instruction: ir.Instruction) -> int:
    aggregate = instruction.operands[0]
    return writer.emit("CompositeExtract", instruction.type, aggregate, *instruction.indices)


def _insert_value(writer: FunctionWriter, instruction: ir.Instruction) -> int:
    aggregate, member = instruction.operands
    return writer.emit("CompositeInsert", instruction.type, member, aggregate, *instruction.indices)


RULES: dict[str, Rule] = {
    "bitcast": bitcast,
    "icmp": integer_comparison,
    "fcmp": _float_comparison,
    "select": select,
    "extractelement": _extract_element,
    "insertelement": _insert_element,
    "shufflevector": _shuffle_vector,
    "extractvalue": _extract_value,
    "insertvalue": _insert_value,
}
RULES.update(dict.fromkeys(_ARITHMETIC, arithmetic))
RULES.update(dict.fromkeys(_CASTS, _cast))
