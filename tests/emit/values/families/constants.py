"""These rows give an instruction a constant operand of each kind."""

from math import inf

from tests.emit.values.number_types import BOOL, CHAR, DOUBLE, FLOAT, HALF, I128, INT, LONG, SHORT
from tests.emit.values.rows import llvm

# A row has a type, a constant in LLVM's syntax, and its value.
CONSTANTS = [
    (BOOL, "true", 1),
    (CHAR, "-128", -128),
    (SHORT, "-2", -2),
    (INT, "-2147483648", -(2**31)),
    (LONG, "-81985529216486896", -0x0123456789ABCDF0),
    (I128, "18446744073709551619", 2**64 + 3),
    (HALF, "0xHC100", -2.5),
    (FLOAT, "0x3FB99999A0000000", 0.1),
    (FLOAT, "0xFFF0000000000000", -inf),
    (DOUBLE, "1.0e-01", 0.1),
    (DOUBLE, "-0.0", -0.0),
    (SHORT.vector(3), "<i16 1, i16 -2, i16 300>", (1, -2, 300)),
    (FLOAT.vector(2), "splat (float 1.5)", (1.5, 1.5)),
    (INT.vector(4), "zeroinitializer", (0, 0, 0, 0)),
    (BOOL.vector(2), "<i1 false, i1 true>", (0, 1)),
]


def row(type_, text, value):
    return llvm(
        f"constant {text}",
        f"%r = select i1 %a, {type_.llvm} {text}, {type_.llvm} %b",
        type_,
        [BOOL, type_],
        lambda a, b: value if a else b,
        by_lane=False,
    )


ROWS = [row(*constant) for constant in CONSTANTS]
