"""These rows run `atomicrmw`, `cmpxchg`, `fence`, and atomic loads and stores.

The first operand is the atomic object. The results are the old value and the new one.
"""

import operator

from tests.emit.values import real_functions as real
from tests.emit.values.number_types import BOOL, DOUBLE, FLOAT, INT, UINT, ULONG
from tests.emit.values.rows import llvm

# Every device has this scope and this ordering.
RELAXED = 'syncscope("workgroup") monotonic'


def features_for(type_):
    if type_.bits == 64:
        return ["cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"]
    return []


def atomicrmw(operation, type_, update, ordering=RELAXED):
    code = f"""
        %r = atomicrmw {operation} ptr addrspace(1) %pa, {type_.llvm} %b {ordering}
        %s = load {type_.llvm}, ptr addrspace(1) %pa
    """
    label = f"atomicrmw {operation}" if ordering == RELAXED else f"atomicrmw {operation} {ordering}"
    pair = [type_, type_]
    return llvm(label, code, pair, pair, lambda a, b: (a, update(a, b)), needs=features_for(type_))


def integer_updates(unsigned):
    return [
        atomicrmw("xchg", unsigned, lambda a, b: b),
        atomicrmw("add", unsigned, operator.add),
        atomicrmw("sub", unsigned, operator.sub),
        atomicrmw("and", unsigned, operator.and_),
        atomicrmw("nand", unsigned, lambda a, b: ~(a & b)),
        atomicrmw("or", unsigned, operator.or_),
        atomicrmw("xor", unsigned, operator.xor),
        atomicrmw("max", unsigned.signed, max),
        atomicrmw("min", unsigned.signed, min),
        atomicrmw("umax", unsigned, max),
        atomicrmw("umin", unsigned, min),
        atomicrmw("uinc_wrap", unsigned, lambda a, b: 0 if a >= b else a + 1),
        atomicrmw("udec_wrap", unsigned, lambda a, b: b if a == 0 or a > b else a - 1),
        atomicrmw("usub_cond", unsigned, lambda a, b: a - b if a >= b else a),
        atomicrmw("usub_sat", unsigned, lambda a, b: max(a - b, 0)),
    ]


def float_updates(type_):
    """LLVM 23's `fmaximumnum` and `fminimumnum` are missing, because the verifier rejects them."""
    return [
        atomicrmw("xchg", type_, lambda a, b: b),
        atomicrmw("fadd", type_, operator.add),
        atomicrmw("fsub", type_, operator.sub),
        atomicrmw("fmax", type_, real.fmax),
        atomicrmw("fmin", type_, real.fmin),
        atomicrmw("fmaximum", type_, real.maximum),
        atomicrmw("fminimum", type_, real.minimum),
    ]


def compare_and_exchange(type_, ordering):
    name = type_.llvm
    exchange = f"%pair = cmpxchg ptr addrspace(1) %pa, {name} %b, {name} %c {ordering}"
    values = f"""{exchange}
        %r = extractvalue {{{name}, i1}} %pair, 0
        %s = load {name}, ptr addrspace(1) %pa
    """
    success = f"{exchange} \n %r = extractvalue {{{name}, i1}} %pair, 1"
    three, needs = [type_] * 3, features_for(type_)
    return [
        llvm(
            f"cmpxchg {ordering}",
            values,
            [type_, type_],
            three,
            lambda a, b, c: (a, c if a == b else a),
            needs=needs,
        ),
        llvm(
            f"success of cmpxchg {ordering}",
            success,
            BOOL,
            three,
            lambda a, b, c: a == b,
            needs=needs,
        ),
    ]


def load_and_store(type_):
    code = f"""
        %r = load atomic {type_.llvm}, ptr addrspace(1) %pa {RELAXED}, align {type_.size}
        store atomic {type_.llvm} %b, ptr addrspace(1) %pa {RELAXED}, align {type_.size}
        fence syncscope("workgroup") acq_rel
        %s = load {type_.llvm}, ptr addrspace(1) %pa
    """
    pair, needs = [type_, type_], features_for(type_)
    return llvm("load atomic, store atomic", code, pair, pair, lambda a, b: (a, b), needs=needs)


# A weak exchange may fail spuriously, so it stands in a loop.
WEAK_EXCHANGE = f"""
    br label %again
again:
    %guess = phi i32 [%c, %entry], [%r, %again]
    %new = sub i32 %guess, %b
    %pair = cmpxchg weak ptr addrspace(1) %pa, i32 %guess, i32 %new {RELAXED} monotonic
    %r = extractvalue {{i32, i1}} %pair, 0
    %succeeded = extractvalue {{i32, i1}} %pair, 1
    br i1 %succeeded, label %done, label %again
done:
    %s = load i32, ptr addrspace(1) %pa
"""
EXCHANGE_OF_POINTERS = f"""
    %expected = inttoptr i64 %b to ptr addrspace(1)
    %new = inttoptr i64 %c to ptr addrspace(1)
    %pair = cmpxchg ptr addrspace(1) %pa, ptr addrspace(1) %expected, ptr addrspace(1) %new {RELAXED} monotonic
    %old = atomicrmw xchg ptr addrspace(1) %pa, ptr addrspace(1) %expected {RELAXED}
    %r = ptrtoint ptr addrspace(1) %old to i64
    %s = load i64, ptr addrspace(1) %pa
"""

ROWS = [
    *integer_updates(UINT),
    *integer_updates(ULONG),
    *float_updates(FLOAT),
    atomicrmw("fadd", DOUBLE, operator.add),
    atomicrmw("add", UINT, operator.add, "seq_cst"),
    atomicrmw("sub", UINT, operator.sub, 'syncscope("device") acq_rel'),
    atomicrmw("nand", UINT, lambda a, b: ~(a & b), "release"),
    *compare_and_exchange(UINT, f"{RELAXED} monotonic"),
    *compare_and_exchange(ULONG, f"{RELAXED} monotonic"),
    *compare_and_exchange(UINT, "seq_cst acquire"),
    llvm("cmpxchg weak", WEAK_EXCHANGE, [INT, INT], [INT] * 3, lambda a, b, c: (a, a - b)),
    llvm(
        "cmpxchg ptr, atomicrmw xchg ptr",
        EXCHANGE_OF_POINTERS,
        [ULONG, ULONG],
        [ULONG] * 3,
        lambda a, b, c: (c if a == b else a, b),
        needs=features_for(ULONG),
    ),
    load_and_store(UINT),
    load_and_store(ULONG),
    load_and_store(FLOAT),
]
