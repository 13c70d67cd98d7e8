"""These rows run LLVM's intrinsics that copy, fill or mask memory."""

from tests.emit.values.edge_values import vectors_of
from tests.emit.values.families.vector_data import spliced
from tests.emit.values.number_types import BOOL, INT, LONG, UCHAR
from tests.emit.values.rows import llvm

BYTES = UCHAR.vector(16)
INTS = INT.vector(4)
MASK = BOOL.vector(4)
GLOBAL = "ptr addrspace(1)"
POINTERS = f"<4 x {GLOBAL}>"
TARGET_BYTES = [tuple(range(16))]
SOURCE_BYTES = [tuple(range(0xE0, 0xF0))]
SIZES = [0, 1, 5, 12]


def block(name, content, size, reference, volatile="false"):
    """Make a row that writes to `a` from its fourth byte on. The operand `c` is a size."""
    content_type = content.rpartition(" ")[0]
    callee = f"llvm.{name}.p1.p1.i64" if content_type == GLOBAL else f"llvm.{name}.p1.i64"
    code = f"""
        %target = getelementptr i8, {GLOBAL} %pa, i64 3
        %lower = getelementptr i8, {GLOBAL} %pa, i64 1
        %higher = getelementptr i8, {GLOBAL} %pa, i64 4
        %byte = extractelement <16 x i8> %b, i32 0
        call void @{callee}({GLOBAL} %target, {content}, i64 {size}, i1 {volatile})
        %r = load <16 x i8>, {GLOBAL} %pa
    """
    return llvm(
        f"llvm.{name} of {content.split()[-1]}, {size}, {volatile}",
        code,
        BYTES,
        [BYTES, BYTES, LONG],
        lambda a, b, c: spliced(a, 3, reference(a, b, c)),
        values=[TARGET_BYTES, SOURCE_BYTES, SIZES],
        by_lane=False,
        declarations=[f"declare void @{callee}({GLOBAL}, {content_type}, i64, i1)"],
    )


def masked(name, code, declaration, reference):
    """The operand `a` is the memory, `b` is the mask, and `c` is the other vector."""
    return llvm(
        f"llvm.masked.{name}",
        code,
        INTS,
        [INTS, MASK, INTS],
        reference,
        values=[[(1, 2, 3, 4)], vectors_of([0, 1], 4), [(-5, -6, -7, -8)]],
        by_lane=False,
        declarations=[declaration],
    )


def blend(mask, if_true, if_false):
    return [if_true[lane] if mask[lane] else if_false[lane] for lane in range(4)]


BACKWARDS = f"%pointers = getelementptr i32, {GLOBAL} %pa, <4 x i32> <i32 3, i32 2, i32 1, i32 0>"
RELOAD = f"%r = load <4 x i32>, {GLOBAL} %pa"
MASKED_LOAD = f"%r = call <4 x i32> @llvm.masked.load.v4i32.p1({GLOBAL} align 4 %pa, <4 x i1> %b, <4 x i32> %c)"
MASKED_STORE = f"""
    call void @llvm.masked.store.v4i32.p1(<4 x i32> %c, {GLOBAL} align 4 %pa, <4 x i1> %b)
    {RELOAD}
"""
GATHER = f"""
    {BACKWARDS}
    %r = call <4 x i32> @llvm.masked.gather.v4i32.v4p1({POINTERS} align 4 %pointers, <4 x i1> %b, <4 x i32> %c)
"""
SCATTER = f"""
    {BACKWARDS}
    call void @llvm.masked.scatter.v4i32.v4p1(<4 x i32> %c, {POINTERS} align 4 %pointers, <4 x i1> %b)
    {RELOAD}
"""

ROWS = [
    block("memcpy", f"{GLOBAL} %pb", "7", lambda a, b, c: b[:7]),
    block("memcpy", f"{GLOBAL} %pb", "%c", lambda a, b, c: b[:c]),
    block("memcpy", f"{GLOBAL} %pb", "7", lambda a, b, c: b[:7], volatile="true"),
    block("memcpy", f"{GLOBAL} %pb", "0", lambda a, b, c: [], volatile="true"),
    block("memcpy.inline", f"{GLOBAL} %pb", "9", lambda a, b, c: b[:9]),
    block("memmove", f"{GLOBAL} %lower", "%c", lambda a, b, c: a[1 : 1 + c]),
    block("memmove", f"{GLOBAL} %higher", "%c", lambda a, b, c: a[4 : 4 + c]),
    block("memset", "i8 0", "6", lambda a, b, c: [0] * 6),
    block("memset", "i8 -56", "11", lambda a, b, c: [200] * 11),
    block("memset", "i8 %byte", "%c", lambda a, b, c: [b[0]] * c),
    block("memset.inline", "i8 %byte", "2", lambda a, b, c: [b[0]] * 2),
    masked(
        "load",
        MASKED_LOAD,
        f"declare <4 x i32> @llvm.masked.load.v4i32.p1({GLOBAL}, <4 x i1>, <4 x i32>)",
        lambda a, b, c: blend(b, a, c),
    ),
    masked(
        "store",
        MASKED_STORE,
        f"declare void @llvm.masked.store.v4i32.p1(<4 x i32>, {GLOBAL}, <4 x i1>)",
        lambda a, b, c: blend(b, c, a),
    ),
    masked(
        "gather",
        GATHER,
        f"declare <4 x i32> @llvm.masked.gather.v4i32.v4p1({POINTERS}, <4 x i1>, <4 x i32>)",
        lambda a, b, c: blend(b, a[::-1], c),
    ),
    masked(
        "scatter",
        SCATTER,
        f"declare void @llvm.masked.scatter.v4i32.v4p1(<4 x i32>, {POINTERS}, <4 x i1>)",
        lambda a, b, c: blend(b[::-1], c[::-1], a),
    ),
]
