"""These rows run `vload`, `vstore` and their forms for `half`.

The operand `a` is the memory, and `b` is the offset.
"""

from math import isnan

from tests.emit.values.edge_values import conversion_values, vectors_of
from tests.emit.values.expectations import ANY_INTEGER
from tests.emit.values.number_types import (
    DOUBLE,
    FLOAT,
    HALF,
    INT,
    ROUNDINGS,
    SHORT,
    UCHAR,
    ULONG,
    USHORT,
    next_power_of_two,
    reinterpret,
)
from tests.emit.values.rows import opencl

# Some of these halves are subnormal, and these functions must not flush them.
HALF_BITS = (0xC155, 0x0001, 0x7C00, 0x8000, *range(0x0234, 0x7C00, 0x0A35))
COUNTING = tuple(range(1, 17))


def lanes_suffix(lanes):
    return "" if lanes == 1 else str(lanes)


def stride_of(name, lanes):
    """The aligned functions treat three halves as four."""
    return 4 if lanes == 3 and "a_half" in name else lanes


def memory_for(lane, stride):
    """The memory has room for two vectors if it can. A larger one would slow Mesa's compiler."""
    return lane.vector(min(next_power_of_two(2 * stride), 16))


def spliced(memory, start, lanes):
    return (*memory[:start], *lanes, *memory[start + len(lanes) :])


def vload(vector):
    lanes, memory = vector.lanes, memory_for(vector.scalar, vector.lanes)
    return opencl(
        f"vload{lanes}",
        f"r = vload{lanes}(b, (global {vector.scalar.opencl} *)pa);",
        vector,
        [memory, ULONG],
        lambda a, b: a[b * lanes :][:lanes],
        values=[[COUNTING[: memory.lanes]], range(memory.lanes // lanes)],
        by_lane=False,
    )


def vstore(vector):
    lanes, memory = vector.lanes, memory_for(vector.scalar, vector.lanes)
    return opencl(
        f"vstore{lanes}",
        f"vstore{lanes}(c, b, (global {vector.scalar.opencl} *)pa); r = *pa;",
        memory,
        [memory, ULONG, vector],
        lambda a, b, c: spliced(a, b * lanes, c),
        values=[
            [COUNTING[: memory.lanes]],
            range(memory.lanes // lanes),
            [tuple(range(100, 100 + lanes))],
        ],
        by_lane=False,
    )


def vload_half(stem, lanes):
    name, stride = stem + lanes_suffix(lanes), stride_of(stem, lanes)
    memory = memory_for(USHORT, stride)

    def reference(a, b):
        floats = reinterpret(a, memory, HALF.shaped_like(memory))[b * stride :][:lanes]
        return floats if lanes > 1 else floats[0]

    code = f"r = {name}(b, (global half *)pa);"
    values = [[HALF_BITS[: memory.lanes]], range(memory.lanes // stride)]
    result = FLOAT.vector(lanes)
    return opencl(name, code, result, [memory, ULONG], reference, values=values, by_lane=False)


def vstore_half(stem, source, rounding=None):
    name, stride = stem + lanes_suffix(source.lanes), stride_of(stem, source.lanes)
    memory = memory_for(USHORT, stride)
    if rounding:
        name += f"_{rounding}"
    numbers = [number for number in conversion_values(source, HALF) if not isnan(number)]

    def reference(a, b, c):
        floats = c if source.lanes > 1 else [c]
        halves = [HALF.round(number, rounding or "rte") for number in floats]
        padding = [ANY_INTEGER] * (stride - source.lanes)
        return spliced(
            a, b * stride, [reinterpret(half, HALF, USHORT) for half in halves] + padding
        )

    return opencl(
        name,
        f"{name}(c, b, (global half *)pa); r = *pa;",
        memory,
        [memory, ULONG, source],
        reference,
        values=[[COUNTING[: memory.lanes]], range(2), vectors_of(numbers, source.lanes)],
        by_lane=False,
    )


PRIVATE_MEMORY = """
    int array[8] = {0};
    vstore4(a, 0, array + 1);
    r = vload2(b, array);
"""
CONSTANT_MEMORY = "r = vload3(a, constant_ints);"

ROWS = [
    opencl(
        "vstore4, vload2 in private memory",
        PRIVATE_MEMORY,
        INT.vector(2),
        [INT.vector(4), ULONG],
        lambda a, b: (0, *a, 0, 0, 0)[2 * b :][:2],
        values=[None, range(4)],
        by_lane=False,
    ),
    opencl(
        "vload3 in constant memory",
        CONSTANT_MEMORY,
        INT.vector(3),
        [ULONG],
        lambda a: [(3, 1, 4), (1, 5, 9)][a],
        values=[range(2)],
        by_lane=False,
        declarations=["constant int constant_ints[6] = {3, 1, 4, 1, 5, 9};"],
    ),
    vstore_half("vstore_half", DOUBLE),
    vstore_half("vstore_half", DOUBLE.vector(2), "rtp"),
    vstore_half("vstore_half", FLOAT.vector(4)),
    vstore_half("vstorea_half", FLOAT.vector(4)),
]
for vector in (INT.vector(2), FLOAT.vector(3), ULONG.vector(4), SHORT.vector(8), UCHAR.vector(16)):
    ROWS += [vload(vector), vstore(vector)]
for lanes in (1, 2, 3, 4, 8, 16):
    ROWS.append(vload_half("vload_half", lanes))
for lanes in (2, 3, 4, 8, 16):
    ROWS.append(vload_half("vloada_half", lanes))
for rounding in (None, *ROUNDINGS):
    ROWS.append(vstore_half("vstore_half", FLOAT, rounding))
    ROWS.append(vstore_half("vstore_half", FLOAT.vector(3), rounding))
    ROWS.append(vstore_half("vstorea_half", FLOAT.vector(3), rounding))
