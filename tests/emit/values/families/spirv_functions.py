"""These rows run a sample of the `__spirv_*` functions that one work-item calls by itself.

Those for work-items, groups, address spaces, images and `printf` are in their families' files.
"""

import math
import operator
from functools import partial

import numpy as np

from tests.emit.values import bit_functions as bits, real_functions as real
from tests.emit.values.edge_values import conversion_values, vectors_of
from tests.emit.values.expectations import UNDEFINED
from tests.emit.values.families.conversions import converted
from tests.emit.values.families.geometric_functions import COORDINATES, dot as float_dot
from tests.emit.values.families.integer_functions import (
    BIT_OPERATIONS,
    DOT_PRODUCTS,
    dot as integer_dot,
)
from tests.emit.values.number_types import (
    CHAR,
    DOUBLE,
    FLOAT,
    HALF,
    INT,
    LONG,
    SHORT,
    UCHAR,
    UINT,
    ULONG,
    USHORT,
    reinterpret,
)
from tests.emit.values.rows import opencl, spirv, spirv_declaration

# These are SPIR-V's numbers for a scope, for memory semantics and for a rounding mode.
WORKGROUP, RELAXED, RTP = 2, 0, 2
FLOAT4, INT4 = FLOAT.vector(4), INT.vector(4)


def called(name, signature, code, results, operands, reference, **options):
    """Make a row with code of its own. The signature lists the result and the parameters."""
    declarations = [spirv_declaration(signature[0], name, *signature[1:])]
    label = f"__spirv_{name}"
    return opencl(label, code, results, operands, reference, declarations=declarations, **options)


def predicate(name, count, reference):
    code = f"r = __spirv_{name}({', '.join('ab'[:count])});"
    return called(name, ["bool"] + ["float"] * count, code, INT, [FLOAT] * count, reference)


def conversion(name, source, target, saturates=False, rounding=None):
    def reference(a):
        return converted(a, source, target, saturates, rounding)

    return spirv(name, target, [source], reference, values=[conversion_values(source, target)])


def atomic(name, type_, function, **options):
    signature = [type_.opencl, f"global {type_.opencl} *", "int", "int", type_.opencl]
    code = f"r = __spirv_{name}(pa, {WORKGROUP}, {RELAXED}, b); s = *pa;"
    pair = [type_, type_]
    return called(name, signature, code, pair, pair, lambda a, b: (a, function(a, b)), **options)


def compare_exchange(name):
    """The new value comes before the comparator. The weak form is as strong as the other."""
    signature = ["int", "global int *", "int", "int", "int", "int", "int"]
    code = f"r = __spirv_{name}(pa, {WORKGROUP}, {RELAXED}, {RELAXED}, b, c); s = *pa;"
    return called(
        name, signature, code, [INT, INT], [INT] * 3, lambda a, b, c: (a, b if a == c else a)
    )


def smod(a, b):
    return UNDEFINED if b == 0 or (a, b) == (INT.min, -1) else a % b


def vector_vote(name, reference):
    code = f"r = __spirv_{name}(a);"
    options = {"values": [vectors_of([0, -1], 2)], "by_lane": False}
    return called(name, ["bool", "char2"], code, INT, [CHAR.vector(2)], reference, **options)


PLAIN = [
    spirv("SMod", INT, [INT, INT], smod),
    spirv("FMod", FLOAT, [FLOAT, FLOAT], operator.mod, values=[[7.5, -7.5], [2.0, -2.0]]),
    spirv("BitCount", UINT, [UINT], partial(bits.population, type_=UINT)),
    spirv(
        "BitReverse", UINT, [UINT], partial(bits.reversed_bits, type_=UINT), needs=BIT_OPERATIONS
    ),
    spirv("VectorTimesScalar", FLOAT4, [FLOAT4, FLOAT], operator.mul),
    spirv(
        "VectorExtractDynamic",
        INT,
        [INT4, INT],
        operator.getitem,
        values=[None, range(4)],
        by_lane=False,
    ),
    spirv("CompositeConstruct", INT.vector(2), [INT, INT], lambda a, b: (a, b), by_lane=False),
    spirv(
        "Dot",
        FLOAT,
        [FLOAT4, FLOAT4],
        float_dot,
        values=[vectors_of(COORDINATES, 4)] * 2,
        by_lane=False,
    ),
]
PREDICATES = [
    predicate("IsNan", 1, math.isnan),
    predicate("IsInf", 1, math.isinf),
    predicate("FOrdLessThan", 2, operator.lt),
    predicate("FUnordLessThan", 2, lambda a, b: not a >= b),
    predicate("LessOrGreater", 2, lambda a, b: a < b or a > b),
    spirv("IsFinite", CHAR.vector(4), [FLOAT4], lambda a: -math.isfinite(a)),
    vector_vote("Any", any),
    vector_vote("All", all),
]
CONVERSIONS = [
    conversion("ConvertFToS_Rint_rtn", FLOAT, INT, rounding="rtn"),
    conversion("ConvertFToU_Ruchar_sat_rtp", FLOAT, UCHAR, saturates=True, rounding="rtp"),
    conversion("ConvertSToF_Rfloat_rtz", INT, FLOAT, rounding="rtz"),
    conversion("ConvertUToF_Rfloat2", UINT.vector(2), FLOAT.vector(2)),
    conversion("FConvert_Rfloat_rtp", DOUBLE, FLOAT, rounding="rtp"),
    conversion("SConvert_Rlong", SHORT, LONG),
    conversion("UConvert_Rushort_sat", ULONG, USHORT, saturates=True),
    conversion("SatConvertSToU_Ruint", INT, UINT, saturates=True),
    conversion("SatConvertUToS_Rchar", UINT, CHAR, saturates=True),
]
ATOMICS = [
    atomic("AtomicISub", INT, operator.sub),
    atomic("AtomicSMin", INT, min),
    atomic("AtomicUMax", UINT, max),
    atomic("AtomicExchange", FLOAT, lambda a, b: b),
    atomic("AtomicFAddEXT", FLOAT, operator.add, needs=["cl_ext_float_atomics"]),
    compare_exchange("AtomicCompareExchange"),
    compare_exchange("AtomicCompareExchangeWeak"),
    called(
        "AtomicStore",
        ["void", "global int *", "int", "int", "int"],
        f"__spirv_AtomicStore(pa, {WORKGROUP}, {RELAXED}, b); r = *pa;",
        INT,
        [INT, INT],
        lambda a, b: b,
    ),
]
INTEGER_DOTS = [
    spirv(
        "SUDot",
        INT,
        [CHAR.vector(4), UCHAR.vector(4)],
        integer_dot,
        by_lane=False,
        needs=DOT_PRODUCTS,
    ),
    spirv(
        "UDotAccSatKHR",
        UINT,
        [UINT] * 3,
        lambda a, b, c: UINT.saturate(integer_dot(UINT.encode(a), UINT.encode(b)) + c),
        constants=[0],
        needs=DOT_PRODUCTS,
    ),
]
SPECIALIZATION_CONSTANTS = [
    called(
        "SpecConstant",
        ["bool", "int", "bool"],
        "r = __spirv_SpecConstant(5, true) ? a : b; s = __spirv_SpecConstant(6, false) ? a : b;",
        [INT, INT],
        [INT, INT],
        lambda a, b: (a, b),
    ),
    called(
        "SpecConstant",
        ["int", "int", "int"],
        "r = a + __spirv_SpecConstant(7, -40);",
        INT,
        [INT],
        lambda a: a - 40,
    ),
    called(
        "SpecConstant",
        ["float", "int", "float"],
        "r = a * __spirv_SpecConstant(8, 1.5f);",
        FLOAT,
        [FLOAT],
        lambda a: a * 1.5,
    ),
]
EXTENDED_INSTRUCTIONS = [
    spirv("ocl_sinh", FLOAT, [FLOAT], real.extended(np.sinh), ulps=4),
    spirv("ocl_fmax", FLOAT4, [FLOAT4, FLOAT], real.fmax),
    spirv("ocl_s_max", INT, [INT, INT], max),
    spirv("ocl_u_mul_hi", UINT, [UINT, UINT], lambda a, b: a * b >> 32),
    called(
        "ocl_frexp",
        ["float", "float", "private int *"],
        "r = __spirv_ocl_frexp(a, &s);",
        [FLOAT, INT],
        [FLOAT],
        math.frexp,
    ),
    called(
        "ocl_vloadn_Rint2",
        ["int2", "size_t", "global int *", "int"],
        "r = __spirv_ocl_vloadn_Rint2(1, (global int *)pa, 2);",
        INT.vector(2),
        [INT4],
        lambda a: a[2:],
        by_lane=False,
    ),
    called(
        "ocl_vstore_half_r",
        ["void", "float", "size_t", "global half *", "int"],
        f"__spirv_ocl_vstore_half_r(b, 0, (global half *)pa, {RTP}); r = *pa;",
        USHORT,
        [USHORT, FLOAT],
        lambda a, b: reinterpret(HALF.round(b, "rtp"), HALF, USHORT),
        values=[[0], [8193.0, -8199.0, 0.5]],
    ),
]

ROWS = [
    *PLAIN,
    *PREDICATES,
    *CONVERSIONS,
    *ATOMICS,
    *INTEGER_DOTS,
    *SPECIALIZATION_CONSTANTS,
    *EXTENDED_INSTRUCTIONS,
]
