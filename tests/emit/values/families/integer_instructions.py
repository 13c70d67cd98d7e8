"""These rows run LLVM's integer operators and `icmp`."""

import operator
from fractions import Fraction

from tests.emit.values.edge_values import shift_amounts
from tests.emit.values.expectations import UNDEFINED
from tests.emit.values.number_types import BOOL, I24, I128, INT, UCHAR, UINT, ULONG, USHORT
from tests.emit.values.rows import binary, llvm

TYPES = [UCHAR, UINT, ULONG, USHORT.vector(4), BOOL, BOOL.vector(4), I24, I128]


def operators(unsigned):
    signed = unsigned.signed
    amounts = [None, shift_amounts(unsigned)]

    def sdiv(a, b):
        if b == 0 or (a, b) == (signed.min, -1):
            return UNDEFINED
        return int(Fraction(a, b))

    def srem(a, b):
        quotient = sdiv(a, b)
        return UNDEFINED if quotient is UNDEFINED else a - quotient * b

    return [
        binary("add", unsigned, operator.add),
        binary("sub", unsigned, operator.sub),
        binary("mul", unsigned, operator.mul),
        binary("udiv", unsigned, lambda a, b: a // b if b else UNDEFINED),
        binary("urem", unsigned, lambda a, b: a % b if b else UNDEFINED),
        binary("sdiv", signed, sdiv),
        binary("srem", signed, srem),
        binary("shl", unsigned, operator.lshift, values=amounts),
        binary("lshr", unsigned, operator.rshift, values=amounts),
        binary("ashr", signed, operator.rshift, values=amounts),
        binary("and", unsigned, operator.and_),
        binary("or", unsigned, operator.or_),
        binary("xor", unsigned, operator.xor),
    ]


def comparisons(unsigned):
    signed, result = unsigned.signed, BOOL.shaped_like(unsigned)
    return [
        binary("icmp eq", unsigned, operator.eq, result),
        binary("icmp ne", unsigned, operator.ne, result),
        binary("icmp ugt", unsigned, operator.gt, result),
        binary("icmp uge", unsigned, operator.ge, result),
        binary("icmp ult", unsigned, operator.lt, result),
        binary("icmp ule", unsigned, operator.le, result),
        binary("icmp sgt", signed, operator.gt, result),
        binary("icmp sge", signed, operator.ge, result),
        binary("icmp slt", signed, operator.lt, result),
        binary("icmp sle", signed, operator.le, result),
    ]


def without_wrapping(type_, operation):
    def reference(a, b):
        exact = operation(a, b)
        return exact if type_.holds(exact) else UNDEFINED

    return reference


def flagged_operators(unsigned):
    signed = unsigned.signed
    amounts = [None, shift_amounts(unsigned)]
    return [
        binary("add nsw", signed, without_wrapping(signed, operator.add)),
        binary("add nuw", unsigned, without_wrapping(unsigned, operator.add)),
        binary("sub nsw", signed, without_wrapping(signed, operator.sub)),
        binary("sub nuw", unsigned, without_wrapping(unsigned, operator.sub)),
        binary("mul nsw", signed, without_wrapping(signed, operator.mul)),
        binary("mul nuw", unsigned, without_wrapping(unsigned, operator.mul)),
        binary("shl nsw", signed, without_wrapping(signed, operator.lshift), values=amounts),
        binary("shl nuw", unsigned, without_wrapping(unsigned, operator.lshift), values=amounts),
        binary("udiv exact", unsigned, lambda a, b: a // b if b and a % b == 0 else UNDEFINED),
        binary("or disjoint", unsigned, lambda a, b: UNDEFINED if a & b else a + b),
    ]


def increment_and_compare(flag, promised, predicate, compared):
    """A driver that is given the other flag folds the comparison to true."""
    code = f"%sum = add {flag} i32 %a, 1 \n %r = icmp {predicate} i32 %sum, %a"

    def reference(a):
        return UNDEFINED if a == promised.max else compared.wrap(a + 1) > compared.wrap(a)

    return llvm(f"add {flag}, icmp {predicate}", code, BOOL, [promised], reference)


ROWS = [
    *flagged_operators(UINT),
    increment_and_compare("nsw", INT, "ugt", UINT),
    increment_and_compare("nuw", UINT, "sgt", INT),
    *operators(UINT.vector(5)),
]
for type_ in TYPES:
    ROWS += operators(type_) + comparisons(type_)
