"""The rules for LLVM's instructions that reach memory."""

from __future__ import annotations

from functools import reduce

from kernelpass.emit.spirv.enumerations import Scope, Semantics
from kernelpass.emit.spirv.functions import FunctionWriter, Rule
from kernelpass.emit.spirv.ordering import atomic_pointer, compare_exchange, semantics
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import (
    I1,
    Alloca,
    ArrayType,
    Atomic,
    GetElementPtr,
    Instruction,
    Literal,
    StructType,
    Type,
    VectorType,
)

_VOLATILE, _ALIGNED, _NONTEMPORAL = 1, 2, 4
_ORDERS = {
    **dict.fromkeys(("unordered", "monotonic"), Semantics.RELAXED),
    **{"acquire": Semantics.ACQUIRE, "release": Semantics.RELEASE},
    **{"acq_rel": Semantics.ACQUIRE_RELEASE, "seq_cst": Semantics.SEQUENTIALLY_CONSISTENT},
}
_SCOPES = {
    **dict.fromkeys(("", "all_svm_devices"), Scope.CROSS_DEVICE),
    **dict.fromkeys(("device", "agent"), Scope.DEVICE),
    **dict.fromkeys(("workgroup", "work_group"), Scope.WORKGROUP),
    **dict.fromkeys(("subgroup", "sub_group", "wavefront"), Scope.SUBGROUP),
    **dict.fromkeys(("singlethread", "work_item"), Scope.INVOCATION),
}
_UPDATES = {
    **{
        "xchg": "AtomicExchange",
        "add": "AtomicIAdd",
        "sub": "AtomicISub",
        "and": "AtomicAnd",
        "or": "AtomicOr",
    },
    **{
        "xor": "AtomicXor",
        "max": "AtomicSMax",
        "min": "AtomicSMin",
        "umax": "AtomicUMax",
        "umin": "AtomicUMin",
    },
}


def memory_operands(
    align: int | None, is_volatile: bool, is_nontemporal: bool = False
) -> list[int]:
    mask = _VOLATILE * is_volatile | _ALIGNED * bool(align) | _NONTEMPORAL * is_nontemporal
    return [mask, *filter(None, [align])]


def _operands_of(access: Instruction) -> list[int]:
    return memory_operands(access.align, access.volatile, "nontemporal" in access.metadata)


def _scope_of(instruction: Instruction) -> Scope:
    name = Atomic(instruction).scope
    if name not in _SCOPES:
        raise RefusalError(f"there is no rule for the scope '{name}'")
    return _SCOPES[name]


def _ordering(w: FunctionWriter, instruction: Instruction) -> tuple[int, int]:
    return w.word(_scope_of(instruction)), w.word(
        semantics(_ORDERS[Atomic(instruction).orderings[0]])
    )


def _load(w: FunctionWriter, load: Instruction) -> int:
    (pointer,), type_ = load.operands, w.type_of(load)
    if "atomic" in load.flags:
        return w.op("AtomicLoad", type_, atomic_pointer(w, pointer, type_), *_ordering(w, load))
    return w.op("Load", type_, w.pointer(pointer, type_), *_operands_of(load))


def _store(w: FunctionWriter, store: Instruction) -> None:
    value, pointer = store.operands
    slot = Alloca.of(pointer)
    type_ = (slot and w.shared.handles.get(slot.instruction)) or w.type_of(value)
    if "atomic" in store.flags:
        w.do("AtomicStore", atomic_pointer(w, pointer, type_), *_ordering(w, store), value)
    else:
        w.do("Store", w.pointer(pointer, type_), w.fit(value, type_), *_operands_of(store))


def _alloca(w: FunctionWriter, instruction: Instruction) -> None:
    slot = Alloca(instruction)
    if not slot.is_static:
        raise RefusalError("a variable must have a fixed size, and stand in the entry block")
    count = slot.count.unsigned if isinstance(slot.count, Literal) else 1
    type_ = w.shared.handles.get(instruction, slot.allocated_type)
    whole = type_ if count == 1 else ArrayType(type_, count or 0)
    w.add_variable(
        instruction, w.types.of(whole), instruction.align or w.types.layout.align_of(type_)
    )


def _address(w: FunctionWriter, instruction: Instruction) -> int:
    gep, layout, size = GetElementPtr(instruction), w.types.layout, w.types.size
    type_: Type = ArrayType(gep.source_type, 0)
    offset, terms = 0, []
    for index in gep.indices:
        known = index.signed if isinstance(index, Literal) else None
        if isinstance(type_, StructType):
            offset, type_ = offset + layout.offset_of(type_, known or 0), type_.fields[known or 0]
            continue
        assert isinstance(type_, ArrayType | VectorType)
        type_ = type_.element
        if known is not None:
            offset += known and known * layout.size_of(type_)
            continue
        term, stride = (
            w.id(index) if index.type == size else w.op("SConvert", size, index),
            layout.size_of(type_),
        )
        terms.append(
            term
            if stride == 1
            else w.op("IMul", size, term, w.number(size, stride % (1 << size.bits)))
        )
    if offset:
        terms.append(w.number(size, offset % (1 << size.bits)))
    base = w.fit(gep.pointer, instruction.type)
    if not terms:
        return base
    distance = reduce(lambda left, right: w.op("IAdd", size, left, right), terms)
    name = "InBoundsPtrAccessChain" if "inbounds" in instruction.flags else "PtrAccessChain"
    return w.op(name, instruction.type, base, distance)


def _update(w: FunctionWriter, instruction: Instruction) -> int:
    (pointer, value), operation = instruction.operands, Atomic(instruction).operation
    if operation not in _UPDATES:
        raise RefusalError(f"there is no rule for the atomic '{operation}'")
    return w.op(
        _UPDATES[operation],
        value.type,
        atomic_pointer(w, pointer, value.type),
        *_ordering(w, instruction),
        value,
    )


def _exchange(w: FunctionWriter, instruction: Instruction) -> int:
    pointer, expected, new = instruction.operands
    success, failure = (_ORDERS[each] for each in Atomic(instruction).orderings)
    old = compare_exchange(
        w, pointer, new.type, _scope_of(instruction), success, failure, w.id(expected), w.id(new)
    )
    return w.op("CompositeConstruct", instruction.type, old, w.op("IEqual", I1, old, expected))


RULES: dict[str, Rule] = {
    "load": _load,
    "store": _store,
    "alloca": _alloca,
    "getelementptr": _address,
    "atomicrmw": _update,
    "cmpxchg": _exchange,
    "fence": lambda w, fence: w.do("MemoryBarrier", *_ordering(w, fence)),
}
