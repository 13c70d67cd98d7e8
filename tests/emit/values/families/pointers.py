"""These rows run LLVM's instructions on pointers, and its plain loads and stores.

Most rows address the bytes of their first operand.
"""

from tests.emit.values.number_types import BOOL, CHAR, INT, LONG, SHORT, UCHAR, UINT, ULONG
from tests.emit.values.rows import GENERIC, llvm

BYTES = UCHAR.vector(16)
DISTINCT_BYTES = [tuple(range(0x81, 0x91)), tuple(range(16, 0, -1))]


def little_endian(data, start, size):
    return int.from_bytes(bytes(data[start : start + size]), "little")


def address(indexed, index, reference):
    """Make a row that finds how many bytes a `getelementptr` moves."""
    code = f"""
        %moved = getelementptr {indexed.replace("BASE", "ptr addrspace(1) %pa")}
        %start = ptrtoint ptr addrspace(1) %pa to i64
        %end = ptrtoint ptr addrspace(1) %moved to i64
        %r = sub i64 %end, %start
    """
    label = "getelementptr " + indexed.replace("BASE, ", "")
    return llvm(label, code, LONG, [index], reference, values=[[0, 1, 3, -1, -128, 127]])


def on_bytes(label, code, result, reference, indices, **options):
    """The first operand is sixteen distinct bytes, and the second is an `i32` index."""
    values = [DISTINCT_BYTES, indices]
    return llvm(
        label, code, result, [BYTES, INT], reference, values=values, by_lane=False, **options
    )


def pointer_comparison(predicate, reference):
    code = f"""
        %left = getelementptr i8, ptr addrspace(1) %pa, i32 %a
        %right = getelementptr i8, ptr addrspace(1) %pa, i32 %b
        %r = icmp {predicate} ptr addrspace(1) %left, %right
    """
    values = [range(3), range(3)]
    return llvm(f"icmp {predicate} ptr", code, BOOL, [INT, INT], reference, values=values)


UNALIGNED_LOAD = """
    %at = getelementptr inbounds i8, ptr addrspace(1) %pa, i32 %b
    %r = load i32, ptr addrspace(1) %at, align 1
"""
UNALIGNED_STORE = """
    %at = getelementptr inbounds i8, ptr addrspace(1) %pa, i32 %b
    store volatile i16 513, ptr addrspace(1) %at, align 1
    %r = load volatile <16 x i8>, ptr addrspace(1) %pa
"""
STORE_OF_THREE_BYTES = """
    %at = getelementptr inbounds i8, ptr addrspace(1) %pa, i32 %b
    store i24 197121, ptr addrspace(1) %at, align 1
    %r = load <16 x i8>, ptr addrspace(1) %pa
"""
LOAD_OF_STRUCT = """
    %whole = load {i8, [3 x i16], i64}, ptr addrspace(1) %pa
    %r = extractvalue {i8, [3 x i16], i64} %whole, 1, 2
"""
LOAD_OF_PACKED_STRUCT = """
    %whole = load <{i8, i32, i16}>, ptr addrspace(1) %pa
    %r = extractvalue <{i8, i32, i16}> %whole, 2
"""
PRIVATE_ARRAY = """
    %array = alloca i32, i32 4, align 16
    store <16 x i8> %a, ptr %array
    %at = getelementptr inbounds i32, ptr %array, i32 %b
    %r = load i32, ptr %at
"""
THROUGH_INTEGER = """
    %start = ptrtoint ptr addrspace(1) %pa to i64
    %offset = zext i32 %b to i64
    %end = add i64 %start, %offset
    %at = inttoptr i64 %end to ptr addrspace(1)
    %r = load i8, ptr addrspace(1) %at
"""
ADDRESS_BITS = """
    %at = getelementptr i8, ptr addrspace(1) %pa, i32 %b
    %address = ptrtoaddr ptr addrspace(1) %at to i64
    %r = and i64 %address, 15
"""
NARROW_INTTOPTR = """
    %pointer = inttoptr i32 %a to ptr addrspace(1)
    %r = ptrtoint ptr addrspace(1) %pointer to i64
    %s = ptrtoint ptr addrspace(1) %pointer to i8
"""
THROUGH_GENERIC = """
    %generic = addrspacecast ptr addrspace(1) %pa to ptr addrspace(4)
    %moved = getelementptr inbounds i8, ptr addrspace(4) %generic, i32 %b
    %at = addrspacecast ptr addrspace(4) %moved to ptr addrspace(1)
    %r = load i8, ptr addrspace(1) %at
"""
SELECT_OF_POINTERS = """
    %chosen = select i1 %a, ptr addrspace(1) %pb, ptr addrspace(1) %pc
    %r = load i32, ptr addrspace(1) %chosen
"""
CONSTANT_TABLE = """
    %at = getelementptr inbounds [4 x i16], ptr addrspace(2) @table, i64 0, i32 %a
    %r = load i16, ptr addrspace(2) %at
"""
TABLE = "@table = internal addrspace(2) constant [4 x i16] [i16 3, i16 -1, i16 400, i16 -32768]"

ROWS = [
    address("i32, BASE, i64 %a", LONG, lambda a: 4 * a),
    address("i16, BASE, i32 %a", INT, lambda a: 2 * a),
    address("i64, BASE, i8 %a", CHAR, lambda a: 8 * a),
    address("<3 x float>, BASE, i32 %a", INT, lambda a: 16 * a),
    address("[5 x i16], BASE, i32 2, i32 %a", INT, lambda a: 20 + 2 * a),
    address("{i8, i64, i16}, BASE, i32 %a, i32 2", INT, lambda a: 24 * a + 16),
    address("<{i8, i32, i16}>, BASE, i32 %a, i32 2", INT, lambda a: 7 * a + 5),
    address("{i8, [3 x i32]}, BASE, i32 -1, i32 1, i32 %a", INT, lambda a: -16 + 4 + 4 * a),
    address("{i8, [0 x i64]}, BASE, i32 %a, i32 1, i32 1", INT, lambda a: 8 * a + 16),
    pointer_comparison("eq", lambda a, b: a == b),
    pointer_comparison("ne", lambda a, b: a != b),
    pointer_comparison("ult", lambda a, b: a < b),
    pointer_comparison("uge", lambda a, b: a >= b),
    on_bytes(
        "unaligned load", UNALIGNED_LOAD, UINT, lambda a, b: little_endian(a, b, 4), range(13)
    ),
    on_bytes(
        "unaligned store",
        UNALIGNED_STORE,
        BYTES,
        lambda a, b: (*a[:b], 1, 2, *a[b + 2 :]),
        range(15),
    ),
    on_bytes(
        "store of i24",
        STORE_OF_THREE_BYTES,
        BYTES,
        lambda a, b: (*a[:b], 1, 2, 3, *a[b + 3 :]),
        range(14),
    ),
    on_bytes("load of a struct", LOAD_OF_STRUCT, SHORT, lambda a, b: little_endian(a, 6, 2), [0]),
    on_bytes(
        "load of a packed struct",
        LOAD_OF_PACKED_STRUCT,
        SHORT,
        lambda a, b: little_endian(a, 5, 2),
        [0],
    ),
    on_bytes("alloca", PRIVATE_ARRAY, UINT, lambda a, b: little_endian(a, 4 * b, 4), range(4)),
    on_bytes("ptrtoint, inttoptr", THROUGH_INTEGER, UCHAR, lambda a, b: a[b], range(16)),
    on_bytes("ptrtoaddr", ADDRESS_BITS, ULONG, lambda a, b: b, range(16)),
    on_bytes(
        "addrspacecast", THROUGH_GENERIC, UCHAR, lambda a, b: a[b], range(16), needs=[GENERIC]
    ),
    llvm("narrow inttoptr", NARROW_INTTOPTR, [ULONG, UCHAR], [UINT], lambda a: (a, a)),
    llvm("select ptr", SELECT_OF_POINTERS, INT, [BOOL, INT, INT], lambda a, b, c: b if a else c),
    llvm(
        "load of a constant",
        CONSTANT_TABLE,
        SHORT,
        [INT],
        lambda a: [3, -1, 400, -32768][a],
        values=[range(4)],
        declarations=[TABLE],
    ),
]
