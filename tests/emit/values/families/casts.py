"""These rows run LLVM's casts of numbers."""

from math import isfinite

from tests.emit.values.edge_values import conversion_values
from tests.emit.values.expectations import UNDEFINED
from tests.emit.values.number_types import (
    BOOL,
    CHAR,
    DOUBLE,
    FLOAT,
    HALF,
    I24,
    I128,
    INT,
    LONG,
    SHORT,
    UCHAR,
    UINT,
    ULONG,
    USHORT,
    reinterpret,
)
from tests.emit.values.rows import llvm

# These casts keep the value, as far as the result's type can hold it.
CONVERSIONS = [
    ("trunc", ULONG, UINT),
    ("trunc", UINT, UCHAR),
    ("trunc", UINT, BOOL),
    ("trunc", I128, I24),
    ("trunc", UINT.vector(4), USHORT.vector(4)),
    ("trunc", UCHAR.vector(4), BOOL.vector(4)),
    ("zext", UCHAR, UINT),
    ("zext", UINT, ULONG),
    ("zext", BOOL, USHORT),
    ("zext", I24, I128),
    ("zext", USHORT.vector(3), ULONG.vector(3)),
    ("zext", BOOL.vector(4), UINT.vector(4)),
    ("sext", CHAR, INT),
    ("sext", INT, LONG),
    ("sext", BOOL.signed, SHORT),
    ("sext", I24.signed, I128.signed),
    ("sext", SHORT.vector(3), LONG.vector(3)),
    ("sext", BOOL.signed.vector(4), INT.vector(4)),
    ("fptrunc", DOUBLE, FLOAT),
    ("fptrunc", FLOAT, HALF),
    ("fptrunc", DOUBLE.vector(2), FLOAT.vector(2)),
    ("fpext", FLOAT, DOUBLE),
    ("fpext", HALF, FLOAT),
    ("fpext", FLOAT.vector(2), DOUBLE.vector(2)),
    ("uitofp", UCHAR, FLOAT),
    ("uitofp", UINT, FLOAT),
    ("uitofp", ULONG, FLOAT),
    ("uitofp", ULONG, DOUBLE),
    ("uitofp", USHORT, HALF),
    ("uitofp", BOOL, FLOAT),
    ("uitofp", I128, FLOAT),
    ("uitofp", UINT.vector(4), FLOAT.vector(4)),
    ("sitofp", CHAR, FLOAT),
    ("sitofp", INT, FLOAT),
    ("sitofp", LONG, FLOAT),
    ("sitofp", LONG, DOUBLE),
    ("sitofp", SHORT, HALF),
    ("sitofp", BOOL.signed, FLOAT),
    ("sitofp", I24.signed, FLOAT),
    ("sitofp", I128.signed, DOUBLE),
    ("sitofp", INT.vector(4), FLOAT.vector(4)),
]
TO_INTEGERS = [
    (FLOAT, UCHAR),
    (FLOAT, UINT),
    (FLOAT, ULONG),
    (DOUBLE, UINT),
    (DOUBLE, ULONG),
    (HALF, USHORT),
    (FLOAT, BOOL),
    (FLOAT, I128),
    (FLOAT.vector(4), UINT.vector(4)),
]
BITCASTS = [
    (FLOAT, UINT),
    (LONG, DOUBLE),
    (UINT, UCHAR.vector(4)),
    (USHORT.vector(4), ULONG),
    (FLOAT.vector(4), ULONG.vector(2)),
    (UCHAR.vector(3), I24),
    (I128, UINT.vector(4)),
]


def cast(opcode, source, target, reference, **options):
    code = f"%r = {opcode} {source.llvm} %a to {target.llvm}"
    return llvm(f"{opcode} to {target.llvm}", code, target, [source], reference, **options)


def conversion(opcode, source, target):
    return cast(opcode, source, target, lambda a: a, values=[conversion_values(source, target)])


def to_integer(opcode, source, target):
    def reference(a):
        return int(a) if isfinite(a) and target.holds(int(a)) else UNDEFINED

    return cast(opcode, source, target, reference, values=[conversion_values(source, target)])


def bitcast(source, target):
    return cast("bitcast", source, target, lambda a: reinterpret(a, source, target), by_lane=False)


def bits_of_mask(lanes):
    return sum(lane << position for position, lane in enumerate(lanes))


def mask_of_bits(number):
    return [number >> position & 1 for position in range(8)]


ROWS = [
    cast("bitcast", BOOL.vector(8), UCHAR, bits_of_mask, by_lane=False),
    cast("bitcast", UCHAR, BOOL.vector(8), mask_of_bits, by_lane=False),
]
for opcode, source, target in CONVERSIONS:
    ROWS.append(conversion(opcode, source, target))
for source, target in TO_INTEGERS:
    ROWS.append(to_integer("fptoui", source, target))
    ROWS.append(to_integer("fptosi", source, target.signed))
for source, target in BITCASTS:
    ROWS.append(bitcast(source, target))
