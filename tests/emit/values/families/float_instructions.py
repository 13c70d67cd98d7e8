"""These rows run LLVM's floating-point operators and `fcmp`."""

import operator
from math import isfinite, isnan

from tests.emit.values import real_functions as real
from tests.emit.values.expectations import UNDEFINED
from tests.emit.values.number_types import BOOL, DOUBLE, FLOAT, HALF
from tests.emit.values.rows import binary, llvm

RELATIONS = [
    ("eq", operator.eq),
    ("ne", operator.ne),
    ("gt", operator.gt),
    ("ge", operator.ge),
    ("lt", operator.lt),
    ("le", operator.le),
]


def operators(type_):
    return [
        llvm("fneg", f"%r = fneg {type_.llvm} %a", type_, [type_], operator.neg),
        binary("fadd", type_, operator.add),
        binary("fsub", type_, operator.sub),
        binary("fmul", type_, operator.mul),
        binary("fdiv", type_, real.divide, ulps=2.5 if type_.scalar == FLOAT else 0),
        binary("frem", type_, real.fmod),
    ]


def has_nan(a, b):
    return isnan(a) or isnan(b)


def ordered(relation):
    return lambda a, b: not has_nan(a, b) and relation(a, b)


def unordered(relation):
    return lambda a, b: has_nan(a, b) or relation(a, b)


def comparisons(type_):
    result = BOOL.shaped_like(type_)
    rows = [
        binary("fcmp false", type_, lambda a, b: False, result),
        binary("fcmp true", type_, lambda a, b: True, result),
        binary("fcmp ord", type_, lambda a, b: not has_nan(a, b), result),
        binary("fcmp uno", type_, has_nan, result),
    ]
    for name, relation in RELATIONS:
        rows.append(binary(f"fcmp o{name}", type_, ordered(relation), result))
        rows.append(binary(f"fcmp u{name}", type_, unordered(relation), result))
    return rows


def without_contraction(type_):
    code = f"%product = fmul {type_.llvm} %a, %b \n %r = fadd {type_.llvm} %product, %c"

    def reference(a, b, c):
        return type_.round(a * b) + c

    values = real.fma_values(type_)
    return llvm("fmul, fadd", code, type_, [type_] * 3, reference, values=values)


def fsub_nnan(a, b):
    return UNDEFINED if isnan(a - b) else a - b


def fmul_ninf(a, b):
    is_poison = abs(a * b) > FLOAT.max or not all(isfinite(x) or isnan(x) for x in (a, b))
    return UNDEFINED if is_poison else a * b


ROWS = [
    *operators(FLOAT),
    *operators(FLOAT.vector(4)),
    *operators(DOUBLE),
    *operators(HALF),
    *comparisons(FLOAT),
    *comparisons(DOUBLE.vector(2)),
    without_contraction(FLOAT),
    without_contraction(DOUBLE),
    binary("fsub nnan", FLOAT, fsub_nnan),
    binary("fmul ninf", FLOAT, fmul_ninf),
    binary("fadd fast", FLOAT, operator.add, values=[[1.0, -2.5, 100.75], [3.0, 0.5]]),
]
