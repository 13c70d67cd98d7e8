"""These rows run OpenCL's `convert_*` functions, with each rounding and with saturation."""

from itertools import product
from math import isinf, isnan

from tests.emit.values.edge_values import conversion_values
from tests.emit.values.expectations import UNDEFINED
from tests.emit.values.number_types import (
    CHAR,
    DOUBLE,
    FLOAT,
    HALF,
    INT,
    LONG,
    ROUNDINGS,
    SHORT,
    UCHAR,
    UINT,
    ULONG,
    USHORT,
    Float,
)
from tests.emit.values.rows import builtin

# Each pair is a source and a target. It runs with every rounding, and with the default.
FLOAT_TO_INTEGER = [
    (FLOAT, INT),
    (FLOAT, UINT),
    (DOUBLE, LONG),
    (HALF, USHORT),
    (FLOAT.vector(4), UCHAR.vector(4)),
]
TO_FLOAT = [
    (INT, FLOAT),
    (UINT, FLOAT),
    (LONG, DOUBLE),
    (DOUBLE, FLOAT),
    (FLOAT, HALF),
    (ULONG.vector(2), FLOAT.vector(2)),
]
# These pairs narrow, keep and widen the type, with every combination of signs.
BETWEEN_INTEGERS = [
    *product([INT, UINT], [CHAR, UCHAR, INT, UINT, LONG, ULONG]),
    (CHAR, USHORT),
    (UCHAR, SHORT),
    (LONG, INT),
    (ULONG, INT),
    (SHORT.vector(4), UCHAR.vector(4)),
    (USHORT.vector(3), INT.vector(3)),
]


def converted(number, source, target, saturates, rounding):
    if isinstance(target, Float):
        return target.round(number, rounding or "rte")
    if isinstance(source, Float):
        if isnan(number):
            return 0 if saturates else UNDEFINED
        if not isinf(number):
            number = ROUNDINGS[rounding or "rtz"](number)
        if not saturates and not target.holds(number):
            return UNDEFINED
    return target.saturate(number) if saturates else number


def convert(source, target, saturates=False, rounding=None):
    name = f"convert_{target.opencl}"
    if saturates:
        name += "_sat"
    if rounding:
        name += f"_{rounding}"

    def reference(a):
        return converted(a, source, target, saturates, rounding)

    return builtin(name, target, [source], reference, values=[conversion_values(source, target)])


ROWS = [
    convert(FLOAT, FLOAT),
    convert(FLOAT, DOUBLE, rounding="rtz"),
    convert(HALF, FLOAT),
    convert(CHAR, FLOAT),
    convert(UCHAR, FLOAT),
    convert(FLOAT, ULONG, saturates=True),
    convert(INT, SHORT, saturates=True, rounding="rtp"),
]
for rounding in (None, *ROUNDINGS):
    for source, target in FLOAT_TO_INTEGER:
        ROWS.append(convert(source, target, rounding=rounding))
        ROWS.append(convert(source, target, saturates=True, rounding=rounding))
    for source, target in TO_FLOAT:
        ROWS.append(convert(source, target, rounding=rounding))
for source, target in BETWEEN_INTEGERS:
    ROWS.append(convert(source, target))
    ROWS.append(convert(source, target, saturates=True))
