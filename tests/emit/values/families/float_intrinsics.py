"""These rows run LLVM's intrinsics on floats, with the bounds of OpenCL's functions."""

import math
import operator
from functools import partial, reduce
from math import inf, isfinite, isnan, nan

import numpy as np

from tests.emit.values import real_functions as real
from tests.emit.values.edge_values import conversion_values, edge_values, vectors_of
from tests.emit.values.expectations import UNDEFINED
from tests.emit.values.number_types import (
    BOOL,
    CHAR,
    DOUBLE,
    FLOAT,
    HALF,
    INT,
    LONG,
    UINT,
    ULONG,
    USHORT,
    reinterpret,
)
from tests.emit.values.real_functions import EXPONENTS, extended, unary_values
from tests.emit.values.rows import intrinsic, llvm

# A row has a name, a reference and the bound in ulps.
UNARY = [
    ("acos", extended(np.arccos), 4),
    ("asin", extended(np.arcsin), 4),
    ("atan", extended(np.arctan), 5),
    ("canonicalize", lambda a: a, 0),
    ("ceil", np.ceil, 0),
    ("cos", extended(np.cos), 4),
    ("cosh", extended(np.cosh), 4),
    ("exp", extended(np.exp), 3),
    ("exp2", extended(np.exp2), 3),
    ("exp10", real.exp10, 3),
    ("fabs", abs, 0),
    ("floor", np.floor, 0),
    ("log", extended(np.log), 3),
    ("log2", extended(np.log2), 3),
    ("log10", extended(np.log10), 3),
    ("nearbyint", np.rint, 0),
    ("rint", np.rint, 0),
    ("round", real.round_half_away, 0),
    ("roundeven", np.rint, 0),
    ("sin", extended(np.sin), 4),
    ("sinh", extended(np.sinh), 4),
    ("sqrt", np.sqrt, 3),
    ("tan", extended(np.tan), 5),
    ("tanh", extended(np.tanh), 5),
    ("trunc", np.trunc, 0),
]
# These are the bits of `llvm.is.fpclass`, from the lowest on, with floats in each class.
CLASSES = [
    [0x7F800001, 0xFFBFFFFF],
    [0x7FC00000, 0xFFFFFFFF],
    [0xFF800000],
    [0x80800000, 0xFF7FFFFF],
    [0x80000001, 0x807FFFFF],
    [0x80000000],
    [0x00000000],
    [0x00000001, 0x007FFFFF],
    [0x00800000, 0x7F7FFFFF],
    [0x7F800000],
]


def transcendental(type_):
    rows = [
        intrinsic("atan2", type_, [type_, type_], extended(np.arctan2), ulps=6),
        intrinsic("pow", type_, [type_, type_], extended(np.power), ulps=16),
    ]
    for name, reference, ulps in UNARY:
        values = [unary_values(type_)]
        rows.append(intrinsic(name, type_, [type_], reference, ulps=ulps, values=values))
    return rows


def extremes(type_):
    pair = [type_, type_]
    return [
        intrinsic("copysign", type_, pair, math.copysign),
        intrinsic("maxnum", type_, pair, real.fmax),
        intrinsic("minnum", type_, pair, real.fmin),
        intrinsic("maximum", type_, pair, real.maximum),
        intrinsic("minimum", type_, pair, real.minimum),
        intrinsic("maximumnum", type_, pair, real.maximumnum),
        intrinsic("minimumnum", type_, pair, real.minimumnum),
    ]


def irregular(type_):
    ints, unary, exponents = INT.shaped_like(type_), [unary_values(type_)], [None, EXPONENTS]
    three, fma_values = [type_] * 3, real.fma_values(type_)
    with_int, with_ints, pair = [type_, INT], [type_, ints], [type_, type_]
    return [
        intrinsic("fma", type_, three, real.fma, values=fma_values),
        intrinsic("fmuladd", type_, three, real.fused_or_not(type_), values=fma_values),
        intrinsic("powi", type_, with_int, extended(np.power), with_int, ulps=16, values=exponents),
        intrinsic("ldexp", type_, with_ints, real.ldexp, with_ints, values=exponents),
        intrinsic("frexp", with_ints, [type_], real.frexp, with_ints, values=unary),
        intrinsic("modf", pair, [type_], math.modf, values=unary),
        intrinsic("sincos", pair, [type_], real.sincos, ulps=4, values=unary),
    ]


def to_integer(name, source, target, reference):
    values = [conversion_values(source, target)]
    return intrinsic(name, target, [source], reference, overloads=[target, source], values=values)


def saturating(source, target):
    def reference(a):
        return 0 if isnan(a) else int(target.saturate(a))

    name = "fptosi.sat" if target.is_signed else "fptoui.sat"
    return to_integer(name, source, target, reference)


def rounding(name, source, target, round_):
    def reference(a):
        return round_(a) if isfinite(a) and target.holds(int(round_(a))) else UNDEFINED

    return to_integer(name, source, target, reference)


def is_fpclass(mask, lanes=1):
    """The operand is an integer, because the host could make a signalling NaN quiet."""
    bits, floats, result = UINT.vector(lanes), FLOAT.vector(lanes), BOOL.vector(lanes)
    callee = f"llvm.is.fpclass.{floats.suffix}"
    code = f"""
        %float = bitcast {bits.llvm} %a to {floats.llvm}
        %r = call {result.llvm} @{callee}({floats.llvm} %float, i32 {mask})
    """
    class_of = {}
    for position, members in enumerate(CLASSES):
        class_of.update(dict.fromkeys(members, position))
    return llvm(
        f"{callee} with {mask}",
        code,
        result,
        [bits],
        lambda a: mask >> class_of[a] & 1,
        values=[list(class_of)],
        declarations=[f"declare {result.llvm} @{callee}({floats.llvm}, i32)"],
    )


def reduction(name, operation):
    """The lanes have no zeros, whose order `fmax` and `fmin` leave open."""
    vector, values = FLOAT.vector(4), [vectors_of([1.0, -1.5, 100.75, 0.5, -inf, nan], 4)]
    reference = partial(reduce, operation)
    label = f"vector.reduce.{name}"
    return intrinsic(label, FLOAT, [vector], reference, values=values, by_lane=False)


def ordered_reduction(name, operation):
    vector = FLOAT.vector(4)
    lanes = [FLOAT.round(number) for number in (0.1, -7.3, 1e8, -1e8, 3.0)]

    def reference(start, vector):
        return reduce(lambda total, lane: FLOAT.round(operation(total, lane)), vector, start)

    return intrinsic(
        f"vector.reduce.{name}",
        FLOAT,
        [FLOAT, vector],
        reference,
        overloads=[vector],
        values=[lanes, vectors_of(lanes, 4)],
        by_lane=False,
    )


def half_conversions():
    halves = [number for number in edge_values(HALF) if not isnan(number)]
    floats = [number for number in conversion_values(FLOAT, HALF) if not isnan(number)]
    return [
        intrinsic(
            "convert.from.fp16",
            FLOAT,
            [USHORT],
            lambda a: reinterpret(a, USHORT, HALF),
            overloads=[FLOAT],
            values=[[reinterpret(number, HALF, USHORT) for number in halves]],
            needs=["cl_khr_fp16"],
        ),
        intrinsic(
            "convert.to.fp16",
            USHORT,
            [FLOAT],
            lambda a: reinterpret(HALF.round(a), HALF, USHORT),
            values=[floats],
            needs=["cl_khr_fp16"],
        ),
    ]


ROWS = [
    *transcendental(FLOAT),
    *extremes(FLOAT),
    *extremes(DOUBLE.vector(2)),
    *irregular(FLOAT),
    *irregular(FLOAT.vector(2)),
    intrinsic("sqrt", DOUBLE, [DOUBLE], np.sqrt),
    intrinsic("floor", FLOAT.vector(5), [FLOAT.vector(5)], np.floor),
    saturating(FLOAT, CHAR),
    saturating(FLOAT, INT),
    saturating(FLOAT, UINT),
    saturating(DOUBLE, LONG),
    saturating(DOUBLE, ULONG),
    saturating(HALF, INT),
    saturating(FLOAT.vector(4), USHORT.vector(4)),
    rounding("lround", FLOAT, INT, real.round_half_away),
    rounding("llround", FLOAT, LONG, real.round_half_away),
    rounding("lrint", FLOAT, INT, np.rint),
    rounding("llrint", FLOAT, LONG, np.rint),
    *[is_fpclass(1 << position) for position in range(len(CLASSES))],
    is_fpclass(0b0111111000),
    is_fpclass(0b1000000111, lanes=4),
    reduction("fmax", real.fmax),
    reduction("fmin", real.fmin),
    reduction("fmaximum", real.maximum),
    reduction("fminimum", real.minimum),
    ordered_reduction("fadd", operator.add),
    ordered_reduction("fmul", operator.mul),
    *half_conversions(),
]
