"""These rows run LLVM's instructions on vectors and aggregates, `select` and `freeze`."""

from tests.emit.values.number_types import BOOL, FLOAT, I24, I128, INT, LONG, SHORT, UCHAR
from tests.emit.values.rows import llvm


def replaced(vector, lane, index):
    return (*vector[:index], lane, *vector[index + 1 :])


def lane_accesses(vector, index):
    lane, indices = vector.scalar, range(vector.lanes)
    extract = f"%r = extractelement {vector.llvm} %a"
    insert = f"%r = insertelement {vector.llvm} %a, {lane.llvm} %b"
    return [
        llvm(
            "extractelement 2", f"{extract}, i32 2", lane, [vector], lambda a: a[2], by_lane=False
        ),
        llvm(
            "extractelement",
            f"{extract}, {index.llvm} %b",
            lane,
            [vector, index],
            lambda a, b: a[b],
            values=[None, indices],
            by_lane=False,
        ),
        llvm(
            "insertelement 1",
            f"{insert}, i32 1",
            vector,
            [vector, lane],
            lambda a, b: replaced(a, b, 1),
            by_lane=False,
        ),
        llvm(
            "insertelement",
            f"{insert}, {index.llvm} %c",
            vector,
            [vector, lane, index],
            replaced,
            values=[None, None, indices],
            by_lane=False,
        ),
    ]


def shufflevector(vector, mask):
    listed = ", ".join(f"i32 {index}" for index in mask)
    code = f"%r = shufflevector {vector.llvm} %a, {vector.llvm} %b, <{len(mask)} x i32> <{listed}>"

    def reference(a, b):
        return [(a + b)[index] for index in mask]

    result = vector.vector(len(mask))
    return llvm(f"shufflevector {mask}", code, result, [vector, vector], reference, by_lane=False)


def choose(condition, if_true, if_false):
    return if_true if condition else if_false


def select(condition, type_):
    code = f"%r = select {condition.llvm} %a, {type_.llvm} %b, {type_.llvm} %c"
    return llvm("select", code, type_, [condition, type_, type_], choose)


NESTED_AGGREGATE = """
    %one = insertvalue {i8, [2 x i32], float} {i8 1, [2 x i32] [i32 2, i32 3], float 4.0}, i32 %a, 1, 1
    %two = insertvalue {i8, [2 x i32], float} %one, float %b, 2
    %array = extractvalue {i8, [2 x i32], float} %two, 1
    %first = extractvalue [2 x i32] %array, 0
    %second = extractvalue {i8, [2 x i32], float} %two, 1, 1
    %r = sub i32 %second, %first
    %s = extractvalue {i8, [2 x i32], float} %two, 2
"""
SELECT_OF_STRUCTS = """
    %given = insertvalue {i32, float} {i32 0, float 0.5}, i32 %b, 0
    %chosen = select i1 %a, {i32, float} %given, {i32, float} {i32 9, float -2.0}
    %r = extractvalue {i32, float} %chosen, 0
    %s = extractvalue {i32, float} %chosen, 1
"""
SHUFFLE_WITH_POISON = """
    %wide = shufflevector <2 x i32> %a, <2 x i32> poison, <4 x i32> <i32 poison, i32 1, i32 poison, i32 0>
    %r = shufflevector <4 x i32> %wide, <4 x i32> poison, <2 x i32> <i32 1, i32 3>
"""
# The sum is poison where it overflows, and then the difference is zero only because of `freeze`.
FROZEN_POISON = """
    %sum = add nsw i32 %a, %b
    %frozen = freeze i32 %sum
    %r = sub i32 %frozen, %frozen
"""

ROWS = [
    *lane_accesses(INT.vector(4), INT),
    *lane_accesses(FLOAT.vector(3), LONG),
    *lane_accesses(SHORT.vector(5), UCHAR),
    *lane_accesses(BOOL.vector(4), INT),
    shufflevector(INT.vector(4), (7, 0, 5, 2)),
    shufflevector(FLOAT.vector(2), (3, 0, 1)),
    shufflevector(UCHAR.vector(16), (31, 16)),
    shufflevector(SHORT.vector(3), (5, 4, 3, 0, 1)),
    llvm(
        "shufflevector with poison",
        SHUFFLE_WITH_POISON,
        INT.vector(2),
        [INT.vector(2)],
        lambda a: a[::-1],
        by_lane=False,
    ),
    select(BOOL, INT),
    select(BOOL, FLOAT),
    select(BOOL, BOOL),
    select(BOOL, I128),
    select(BOOL, INT.vector(4)),
    select(BOOL.vector(4), FLOAT.vector(4)),
    select(BOOL.vector(2), I24.vector(2)),
    llvm(
        "select of structs",
        SELECT_OF_STRUCTS,
        [INT, FLOAT],
        [BOOL, INT],
        lambda a, b: (b, 0.5) if a else (9, -2.0),
    ),
    llvm(
        "insertvalue, extractvalue",
        NESTED_AGGREGATE,
        [INT, FLOAT],
        [INT, FLOAT],
        lambda a, b: (a - 2, b),
    ),
    llvm("freeze", "%r = freeze float %a", FLOAT, [FLOAT], lambda a: a),
    llvm("freeze of poison", FROZEN_POISON, INT, [INT, INT], lambda a, b: 0),
]
