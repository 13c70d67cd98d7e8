"""These rows run LLVM's intrinsics on integers, and its reductions of them."""

import operator
from functools import partial, reduce

from tests.emit.values import bit_functions as bits
from tests.emit.values.edge_values import shift_amounts
from tests.emit.values.expectations import UNDEFINED
from tests.emit.values.number_types import BOOL, CHAR, I24, I128, UCHAR, UINT, ULONG, USHORT
from tests.emit.values.rows import intrinsic, llvm


def choices_and_counts(unsigned):
    signed = unsigned.signed
    leading_zeros = partial(bits.leading_zeros, type_=unsigned)
    trailing_zeros = partial(bits.trailing_zeros, type_=unsigned)
    return [
        intrinsic("abs", signed, [signed], abs, immediate="i1 false"),
        intrinsic("smax", signed, [signed, signed], max),
        intrinsic("smin", signed, [signed, signed], min),
        intrinsic("umax", unsigned, [unsigned, unsigned], max),
        intrinsic("umin", unsigned, [unsigned, unsigned], min),
        intrinsic("ctpop", unsigned, [unsigned], partial(bits.population, type_=unsigned)),
        intrinsic("ctlz", unsigned, [unsigned], leading_zeros, immediate="i1 false"),
        intrinsic("cttz", unsigned, [unsigned], trailing_zeros, immediate="i1 false"),
    ]


def permutations(unsigned):
    three = [unsigned] * 3

    def bswap(a):
        return int.from_bytes(a.to_bytes(unsigned.bits // 8, "little"), "big")

    return [
        intrinsic("bswap", unsigned, [unsigned], bswap),
        intrinsic("bitreverse", unsigned, [unsigned], partial(bits.reversed_bits, type_=unsigned)),
        intrinsic("fshl", unsigned, three, partial(bits.funnel_left, type_=unsigned)),
        intrinsic("fshr", unsigned, three, partial(bits.funnel_right, type_=unsigned)),
    ]


def with_overflow(name, type_, operation):
    def reference(a, b):
        exact = operation(a, b)
        return exact, not type_.holds(exact)

    results = [type_, BOOL.shaped_like(type_)]
    return intrinsic(f"{name}.with.overflow", results, [type_, type_], reference)


def saturating(name, type_, operation, **options):
    def reference(a, b):
        return type_.saturate(operation(a, b))

    return intrinsic(f"{name}.sat", type_, [type_, type_], reference, **options)


def three_way(name, type_):
    result = CHAR.shaped_like(type_)

    def reference(a, b):
        return (a > b) - (a < b)

    return intrinsic(name, result, [type_, type_], reference, overloads=[result, type_])


def arithmetic(unsigned):
    signed = unsigned.signed
    amounts = [None, shift_amounts(unsigned)]
    return [
        with_overflow("sadd", signed, operator.add),
        with_overflow("uadd", unsigned, operator.add),
        with_overflow("ssub", signed, operator.sub),
        with_overflow("usub", unsigned, operator.sub),
        with_overflow("smul", signed, operator.mul),
        with_overflow("umul", unsigned, operator.mul),
        saturating("sadd", signed, operator.add),
        saturating("uadd", unsigned, operator.add),
        saturating("ssub", signed, operator.sub),
        saturating("usub", unsigned, operator.sub),
        saturating("sshl", signed, operator.lshift, values=amounts),
        saturating("ushl", unsigned, operator.lshift, values=amounts),
        three_way("scmp", signed),
        three_way("ucmp", unsigned),
    ]


def reduction(name, vector, operation):
    reference = partial(reduce, operation)
    return intrinsic(f"vector.reduce.{name}", vector.scalar, [vector], reference, by_lane=False)


def reductions(unsigned):
    return [
        reduction("add", unsigned, operator.add),
        reduction("mul", unsigned, operator.mul),
        reduction("and", unsigned, operator.and_),
        reduction("or", unsigned, operator.or_),
        reduction("xor", unsigned, operator.xor),
        reduction("smax", unsigned.signed, max),
        reduction("smin", unsigned.signed, min),
        reduction("umax", unsigned, max),
        reduction("umin", unsigned, min),
    ]


def by_constant(name, amount, reference):
    code = f"%r = call i32 @llvm.{name}.i32(i32 %a, i32 %b, i32 {amount})"
    return llvm(
        f"llvm.{name}.i32 by {amount}",
        code,
        UINT,
        [UINT, UINT],
        partial(reference, amount=amount, type_=UINT),
        declarations=[f"declare i32 @llvm.{name}.i32(i32, i32, i32)"],
    )


def nonzero_leading_zeros(a):
    return bits.leading_zeros(a, UINT) if a else UNDEFINED


ROWS = [
    *choices_and_counts(UCHAR),
    *choices_and_counts(UINT),
    *choices_and_counts(ULONG.vector(2)),
    *choices_and_counts(I24),
    *choices_and_counts(I128),
    intrinsic("ctlz", UINT, [UINT], nonzero_leading_zeros, immediate="i1 true"),
    *permutations(UINT),
    *permutations(ULONG),
    *permutations(USHORT.vector(4)),
    by_constant("fshl", 37, bits.funnel_left),
    by_constant("fshr", 5, bits.funnel_right),
    by_constant("fshr", 32, bits.funnel_right),
    *arithmetic(UINT),
    *arithmetic(ULONG),
    *arithmetic(UCHAR.vector(4)),
    *reductions(UINT.vector(4)),
    reduction("and", BOOL.vector(3), operator.and_),
    reduction("or", BOOL.vector(3), operator.or_),
]
