"""These rows run OpenCL's relational functions and its shuffles of vectors."""

import operator
from math import isfinite, isinf, isnan

from tests.emit.values.edge_values import edge_values, vectors_of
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
    reinterpret,
)
from tests.emit.values.rows import builtin

# Python's comparisons are ordered, except for `!=`.
RELATIONS = [
    ("isequal", operator.eq),
    ("isnotequal", operator.ne),
    ("isgreater", operator.gt),
    ("isgreaterequal", operator.ge),
    ("isless", operator.lt),
    ("islessequal", operator.le),
    ("islessgreater", lambda a, b: a < b or a > b),
    ("isordered", lambda a, b: not isnan(a) and not isnan(b)),
    ("isunordered", lambda a, b: isnan(a) or isnan(b)),
]


def predicate(name, operands, test, **options):
    """True is 1 in a scalar, and -1 in a vector."""
    if operands[0].lanes == 1:
        return builtin(name, INT, operands, test, **options)
    return builtin(name, operands[0].signed, operands, lambda *lanes: -test(*lanes), **options)


def relations(type_):
    return [predicate(name, [type_, type_], relation) for name, relation in RELATIONS]


def classifications(type_):
    lane = type_.scalar
    values = [[*edge_values(lane), lane.min_normal / 2]]

    def isnormal(a):
        return lane.min_normal <= abs(a) <= lane.max

    return [
        predicate("isfinite", [type_], isfinite, values=values),
        predicate("isinf", [type_], isinf, values=values),
        predicate("isnan", [type_], isnan, values=values),
        predicate("isnormal", [type_], isnormal, values=values),
        predicate("signbit", [type_], lambda a: reinterpret(a, lane, lane.signed) < 0),
    ]


def sign_tests(type_):
    def signs(a):
        return [lane < 0 for lane in a] if type_.lanes > 1 else [a < 0]

    values = [vectors_of([-1, type_.min, 0, 1], type_.lanes)]
    return [
        builtin("any", INT, [type_], lambda a: any(signs(a)), values=values, by_lane=False),
        builtin("all", INT, [type_], lambda a: all(signs(a)), values=values, by_lane=False),
    ]


def select(type_, condition):
    """A scalar condition is true unless it is zero, and a lane is true if its highest bit is set."""

    def reference(a, b, c):
        is_true = c != 0 if type_.lanes == 1 else condition.signed.wrap(c) < 0
        return b if is_true else a

    return builtin("select", type_, [type_, type_, condition], reference)


def bitselect(a, b, c):
    return a & ~c | b & c


def bitselect_of_floats(a, b, c):
    bits = [reinterpret(number, FLOAT, UINT) for number in (a, b, c)]
    return reinterpret(bitselect(*bits), UINT, FLOAT)


def shuffles(source, lanes):
    """Only the low bits of a mask's lanes count."""
    result, mask = source.vector(lanes), source.unsigned.vector(lanes)
    masks = vectors_of(range(200), lanes)

    def shuffle(a, indices):
        return [a[index % len(a)] for index in indices]

    return [
        builtin("shuffle", result, [source, mask], shuffle, values=[None, masks], by_lane=False),
        builtin(
            "shuffle2",
            result,
            [source, source, mask],
            lambda a, b, c: shuffle(a + b, c),
            values=[None, None, masks],
            by_lane=False,
        ),
    ]


ROWS = [
    *relations(FLOAT),
    *relations(FLOAT.vector(4)),
    *relations(DOUBLE.vector(2)),
    *classifications(FLOAT),
    *classifications(FLOAT.vector(3)),
    *classifications(DOUBLE),
    *classifications(HALF.vector(2)),
    *sign_tests(INT),
    *sign_tests(CHAR.vector(3)),
    *sign_tests(LONG.vector(2)),
    select(INT, INT),
    select(FLOAT, UINT),
    select(SHORT.vector(4), SHORT.vector(4)),
    select(FLOAT.vector(4), UINT.vector(4)),
    builtin("bitselect", INT, [INT] * 3, bitselect),
    builtin("bitselect", UCHAR.vector(4), [UCHAR.vector(4)] * 3, bitselect),
    builtin("bitselect", FLOAT, [FLOAT] * 3, bitselect_of_floats, values=[[1.0, -2.5, 100.75]] * 3),
    *shuffles(INT.vector(4), 4),
    *shuffles(FLOAT.vector(2), 8),
    *shuffles(UCHAR.vector(8), 2),
]
