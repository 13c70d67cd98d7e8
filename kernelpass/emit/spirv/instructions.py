"""The rule for each of LLVM's instructions, once they are legal."""

from __future__ import annotations

from kernelpass.emit.spirv import accesses, calls
from kernelpass.emit.spirv.constants import pointer_conversion
from kernelpass.emit.spirv.enumerations import Decoration
from kernelpass.emit.spirv.functions import FunctionWriter, Rule
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import (
    I1,
    Instruction,
    Literal,
    Phi,
    PointerType,
    TargetType,
    VectorType,
    elements,
)

_ARITHMETIC = {
    **{
        "add": "IAdd",
        "sub": "ISub",
        "mul": "IMul",
        "udiv": "UDiv",
        "sdiv": "SDiv",
        "urem": "UMod",
        "srem": "SRem",
    },
    **{"shl": "ShiftLeftLogical", "lshr": "ShiftRightLogical", "ashr": "ShiftRightArithmetic"},
    **{"and": "BitwiseAnd", "or": "BitwiseOr", "xor": "BitwiseXor"},
}
_FLOAT_ARITHMETIC = {"fadd": "FAdd", "fsub": "FSub", "fmul": "FMul", "fdiv": "FDiv", "frem": "FRem"}
_LOGIC = {"and": "LogicalAnd", "or": "LogicalOr", "xor": "LogicalNotEqual"}
_CONVERSIONS = {
    **{
        "trunc": "UConvert",
        "zext": "UConvert",
        "sext": "SConvert",
        "fptrunc": "FConvert",
        "fpext": "FConvert",
    },
    **{
        "fptoui": "ConvertFToU",
        "fptosi": "ConvertFToS",
        "uitofp": "ConvertUToF",
        "sitofp": "ConvertSToF",
    },
    **{"ptrtoint": "ConvertPtrToU", "ptrtoaddr": "ConvertPtrToU", "inttoptr": "ConvertUToPtr"},
}
_RELATIONS = {
    **{"eq": "Equal", "ne": "NotEqual", "gt": "GreaterThan", "ge": "GreaterThanEqual"},
    **{"lt": "LessThan", "le": "LessThanEqual"},
}
_WRAPPING = {"nsw": Decoration.NO_SIGNED_WRAP, "nuw": Decoration.NO_UNSIGNED_WRAP}
_FAST_MATH = {"nnan": 0x1, "ninf": 0x2, "nsz": 0x4, "arcp": 0x8, "fast": 0x1F}
_ANY_LANE = 0xFFFFFFFF


def _arithmetic(w: FunctionWriter, instruction: Instruction) -> int:
    opcode, type_ = instruction.opcode, instruction.type
    result = w.op(
        (_LOGIC if type_.scalar == I1 else _ARITHMETIC)[opcode], type_, *instruction.operands
    )
    for flag in instruction.flags if w.binary.minor >= 4 else ():
        if flag in _WRAPPING:
            w.binary.decorate(result, _WRAPPING[flag])
    return result


def _float_arithmetic(w: FunctionWriter, instruction: Instruction) -> int:
    opcode, flags = instruction.opcode, instruction.flags
    result = w.op(_FLOAT_ARITHMETIC[opcode], instruction.type, *instruction.operands)
    if opcode in ("fadd", "fsub", "fmul") and "contract" not in flags and "fast" not in flags:
        w.forbids_contraction = True
    if mode := sum(_FAST_MATH.get(each, 0) for each in set(flags)):
        w.binary.decorate(
            result, Decoration.FP_FAST_MATH_MODE, _FAST_MATH["fast"] if "fast" in flags else mode
        )
    return result


def _conversion(w: FunctionWriter, cast: Instruction) -> int:
    (source,), type_ = cast.operands, cast.type
    if any(isinstance(w.type_of(each), TargetType) for each in (source, cast)):
        raise RefusalError("an image, sampler, pipe or event is no number")
    if source.type.scalar == I1:
        true = w.number(type_, -1 if cast.opcode == "sext" else 1)
        return w.op("Select", type_, source, true, w.number(type_, 0))
    if type_.scalar == I1:
        lowest = w.op("BitwiseAnd", source.type, source, w.number(source.type, 1))
        return w.op("INotEqual", type_, lowest, w.number(source.type, 0))
    return w.op(_CONVERSIONS[cast.opcode], type_, source)


def _reinterpretation(w: FunctionWriter, cast: Instruction) -> int:
    (source,), type_ = cast.operands, w.type_of(cast)
    if (
        isinstance(type_, TargetType)
        or isinstance(w.type_of(source), TargetType)
        or type_ == source.type
    ):
        return w.fit(source, type_)
    name = pointer_conversion(source.type, type_) if isinstance(type_, PointerType) else "Bitcast"
    return w.op(name, type_, source) if name else w.id(source)


def _integer_comparison(w: FunctionWriter, comparison: Instruction) -> int:
    predicate, type_ = comparison.predicate, w.type_of(comparison.operands[0])
    if isinstance(type_, TargetType):
        raise RefusalError("an image, sampler, pipe or event cannot be compared")
    operands = list(map(w.id, comparison.operands))
    if isinstance(type_, PointerType):
        operands = [w.op("ConvertPtrToU", w.types.size, each) for each in operands]
    family = (
        "Logical" if type_.scalar == I1 else "I" if len(predicate) == 2 else predicate[0].upper()
    )
    return w.op(family + _RELATIONS[predicate[-2:]], comparison.type, *operands)


def _float_comparison(w: FunctionWriter, comparison: Instruction) -> int:
    predicate = comparison.predicate
    if predicate in ("true", "false"):
        return w.number(comparison.type, predicate == "true")
    name = {"ord": "Ordered", "uno": "Unordered"}.get(predicate)
    name = name or ("FOrd" if predicate[0] == "o" else "FUnord") + _RELATIONS[predicate[1:]]
    return w.op(name, comparison.type, *comparison.operands)


def _select(w: FunctionWriter, select: Instruction) -> int:
    (condition, *choices), type_ = select.operands, w.type_of(select)
    if_true, if_false = (w.fit(each, type_) for each in choices)
    if not isinstance(type_, TargetType):
        return w.op("Select", type_, condition, if_true, if_false)
    taken, skipped = w.when(w.id(condition), lambda: None)  # a handle can only pass through a phi
    return w.op("Phi", type_, if_true, taken, if_false, skipped)


def _lane(w: FunctionWriter, instruction: Instruction) -> int:
    vector, *inserted, index = instruction.operands
    lane = index.unsigned if isinstance(index, Literal) else None
    if lane is None or not isinstance(vector.type, VectorType) or lane >= vector.type.count:
        name = "VectorInsertDynamic" if inserted else "VectorExtractDynamic"
        return w.op(name, instruction.type, *instruction.operands)
    return w.op(
        "CompositeInsert" if inserted else "CompositeExtract",
        instruction.type,
        *inserted,
        vector,
        lane,
    )


def _shuffle(w: FunctionWriter, shuffle: Instruction) -> int:
    *vectors, mask = shuffle.operands
    picks = (each.unsigned if isinstance(each, Literal) else None for each in elements(mask) or ())
    return w.op(
        "VectorShuffle",
        shuffle.type,
        *vectors,
        *(_ANY_LANE if each is None else each for each in picks),
    )


def _member(w: FunctionWriter, instruction: Instruction) -> int:
    whole, *inserted = instruction.operands
    if any(each in w.shared.handles for each in (instruction, *inserted)):
        raise RefusalError("an aggregate holds an image, sampler, pipe or event as a pointer")
    name = "CompositeInsert" if inserted else "CompositeExtract"
    return w.op(name, instruction.type, *inserted, whole, *instruction.indices)


def _branch(w: FunctionWriter, branch: Instruction) -> None:
    *condition, last = branch.operands
    if condition and condition[1] is not last:
        w.do("BranchConditional", condition[0], w.label(condition[1]), w.label(last))
    else:
        w.do("Branch", w.label(last))


def _switch(w: FunctionWriter, switch: Instruction) -> None:
    value, default, *cases = switch.operands
    words: list[int] = []
    for case, target in zip(cases[::2], cases[1::2], strict=True):
        assert isinstance(case, Literal)
        words += (*w.constants.words_of(case), w.label(target))
    w.do("Switch", value, w.label(default), *words)


def _return(w: FunctionWriter, instruction: Instruction) -> None:
    result = w.shared.signature(w.function).result
    values = [w.fit(each, result) for each in instruction.operands]
    w.do("ReturnValue" if values else "Return", *values)


RULES: dict[str, Rule] = {
    **dict.fromkeys(_ARITHMETIC, _arithmetic),
    **dict.fromkeys(_FLOAT_ARITHMETIC, _float_arithmetic),
    **dict.fromkeys(_CONVERSIONS, _conversion),
    **dict.fromkeys(("bitcast", "addrspacecast"), _reinterpretation),
    **dict.fromkeys(("extractelement", "insertelement"), _lane),
    **dict.fromkeys(("extractvalue", "insertvalue"), _member),
    **accesses.RULES,
    "fneg": lambda w, each: w.op("FNegate", each.type, *each.operands),
    "icmp": _integer_comparison,
    "fcmp": _float_comparison,
    "select": _select,
    "shufflevector": _shuffle,
    "phi": lambda w, each: w.add_phi(Phi(each)),
    "call": calls.call,
    "br": _branch,
    "switch": _switch,
    "ret": _return,
    "unreachable": lambda w, _: w.do("Unreachable"),
}
