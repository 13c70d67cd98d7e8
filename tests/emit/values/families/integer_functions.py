"""These rows run OpenCL's integer functions, with its bit operations and integer dot products."""

from functools import partial

from tests.emit.values import bit_functions as bits
from tests.emit.values.expectations import UNDEFINED
from tests.emit.values.number_types import (
    CHAR,
    INT,
    LONG,
    SHORT,
    UCHAR,
    UINT,
    ULONG,
    USHORT,
    Integer,
    reinterpret,
)
from tests.emit.values.rows import builtin

BIT_OPERATIONS = ["cl_khr_extended_bit_ops"]
DOT_PRODUCTS = ["cl_khr_integer_dot_product"]


def arithmetic(type_):
    two, three = [type_] * 2, [type_] * 3
    return [
        builtin("abs", type_.unsigned, [type_], abs),
        builtin("abs_diff", type_.unsigned, two, lambda a, b: abs(a - b)),
        builtin("add_sat", type_, two, lambda a, b: type_.saturate(a + b)),
        builtin("sub_sat", type_, two, lambda a, b: type_.saturate(a - b)),
        builtin("hadd", type_, two, lambda a, b: (a + b) >> 1),
        builtin("rhadd", type_, two, lambda a, b: (a + b + 1) >> 1),
        builtin("mul_hi", type_, two, lambda a, b: a * b >> type_.bits),
        builtin("mad_hi", type_, three, lambda a, b, c: (a * b >> type_.bits) + c),
        builtin("mad_sat", type_, three, lambda a, b, c: type_.saturate(a * b + c)),
        *choices(type_, type_),
    ]


def clamp(a, low, high):
    return min(max(a, low), high) if low <= high else UNDEFINED


def choices(type_, other):
    return [
        builtin("max", type_, [type_, other], max),
        builtin("min", type_, [type_, other], min),
        builtin("clamp", type_, [type_, other, other], clamp),
    ]


def of_24_bits(type_):
    narrow = Integer(24, 1, type_.is_signed)
    factors = [[0, 1, 7, 0x5A3C96, narrow.min, narrow.max, narrow.wrap(-7)]] * 2
    return [
        builtin("mul24", type_, [type_] * 2, lambda a, b: a * b, values=factors),
        builtin("mad24", type_, [type_] * 3, lambda a, b, c: a * b + c, values=factors),
    ]


def upsample(high):
    result = Integer(2 * high.bits, high.lanes, high.is_signed)
    return builtin("upsample", result, [high, high.unsigned], lambda a, b: (a << high.bits) + b)


def counts(type_):
    return [
        builtin("clz", type_, [type_], partial(bits.leading_zeros, type_=type_)),
        builtin("ctz", type_, [type_], partial(bits.trailing_zeros, type_=type_)),
        builtin("popcount", type_, [type_], partial(bits.population, type_=type_)),
        builtin("rotate", type_, [type_, type_], lambda a, b: bits.funnel_left(a, a, b, type_)),
    ]


def bit_fields(type_):
    places = [0, 1, 3, type_.bits // 2, type_.bits - 1, type_.bits]

    def insert(base, field, offset, count):
        if offset + count > type_.bits:
            return UNDEFINED
        mask = (1 << count) - 1 << offset
        return base & ~mask | field << offset & mask

    def extract(base, offset, count, is_signed):
        if offset + count > type_.bits:
            return UNDEFINED
        return Integer(count, 1, is_signed).wrap(base >> offset) if count else 0

    def row(name, result, operands, reference):
        values = [None] * len(operands) + [places, places]
        operands = [*operands, UINT, UINT]
        return builtin(name, result, operands, reference, values=values, needs=BIT_OPERATIONS)

    reverse = partial(bits.reversed_bits, type_=type_)
    return [
        row("bitfield_insert", type_, [type_, type_], insert),
        row("bitfield_extract_signed", type_.signed, [type_], partial(extract, is_signed=True)),
        row(
            "bitfield_extract_unsigned", type_.unsigned, [type_], partial(extract, is_signed=False)
        ),
        builtin("bit_reverse", type_, [type_], reverse, needs=BIT_OPERATIONS),
    ]


def dot(a, b):
    return sum(left * right for left, right in zip(a, b, strict=True))


def dot_products(left_lane, right_lane, result, suffix):
    left, right = left_lane.vector(4), right_lane.vector(4)

    def dot_acc_sat(a, b, c):
        return result.saturate(dot(a, b) + c)

    def packed(reference):
        return lambda a, b, *c: reference(
            reinterpret(a, UINT, left), reinterpret(b, UINT, right), *c
        )

    def row(name, operands, reference):
        return builtin(name, result, operands, reference, by_lane=False, needs=DOT_PRODUCTS)

    return [
        row("dot", [left, right], dot),
        row("dot_acc_sat", [left, right, result], dot_acc_sat),
        row(f"dot_4x8packed_{suffix}", [UINT, UINT], packed(dot)),
        row(f"dot_acc_sat_4x8packed_{suffix}", [UINT, UINT, result], packed(dot_acc_sat)),
    ]


ROWS = [
    *choices(INT.vector(4), INT),
    *choices(UCHAR.vector(3), UCHAR),
    *of_24_bits(INT),
    *of_24_bits(UINT),
    *of_24_bits(INT.vector(2)),
    upsample(CHAR),
    upsample(USHORT),
    upsample(INT.vector(2)),
    *counts(CHAR),
    *counts(UINT),
    *counts(LONG.vector(2)),
    *bit_fields(INT),
    *bit_fields(ULONG),
    *bit_fields(USHORT.vector(4)),
    *dot_products(UCHAR, UCHAR, UINT, "uu_uint"),
    *dot_products(CHAR, CHAR, INT, "ss_int"),
    *dot_products(UCHAR, CHAR, INT, "us_int"),
    *dot_products(CHAR, UCHAR, INT, "su_int"),
]
for type_ in (CHAR, UCHAR, SHORT.vector(4), USHORT.vector(4), INT, UINT, LONG, ULONG):
    ROWS += arithmetic(type_)
