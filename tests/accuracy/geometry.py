"""The rows for the geometric functions, and for the common functions that round.

A kernel has three operands, so the vectors repeat them. OpenCL bounds the absolute error of `dot`,
`cross`, `mix` and `smoothstep`, so each of those rows has a unit of its own.
"""

import numpy as np
from mpmath import mp

from tests.accuracy.arithmetic import THREE_REALS
from tests.accuracy.elementary import PI
from tests.accuracy.measuring import Function


def of_one_size(sizes, spread):
    """Return coordinates that are within a factor of 2**spread of a common size."""

    def draw(s):
        size = sizes(s)
        return tuple(size * s.exponents(-spread, 0) for _ in range(3))

    return draw


VECTORS = [
    lambda s: (s.uniform(-2, 2), s.uniform(-2, 2), s.uniform(-2, 2)),
    of_one_size(lambda s: s.any(), 2),
    of_one_size(lambda s: s.any(), 30),
    of_one_size(lambda s: s.around([s.info.max, 4 * s.info.smallest_normal]), 2),
    lambda s: tuple(s.around(16 * s.info.smallest_normal) for _ in range(3)),
]
UNIT_CUBE = [lambda s: (s.uniform(-1, 1), s.uniform(-1, 1), s.uniform(0, 1))]
EDGES = [
    lambda s: (s.uniform(-1, 0), s.uniform(0, 1), s.uniform(-1, 1)),
    of_one_size(lambda s: s.any(), 2),
]


def length(*lanes):
    return sum(lane * lane for lane in lanes) ** 0.5


def first_of_unit_vector(*lanes):
    """OpenCL keeps a vector of zeros, and takes each infinity for a one."""
    has_infinity = np.isinf(lanes).any(axis=0)
    directions = np.where(np.isinf(lanes), np.sign(lanes), np.multiply(lanes, 0))
    lanes = np.where(has_infinity, directions, lanes)
    return np.where(length(*lanes) == 0, lanes[0], lanes[0] / length(*lanes))


def unit_of_products(info, *lanes):
    """Return epsilon times the largest square. A product may be flushed, and a sum may overflow."""
    square = np.abs(lanes).max(axis=0) ** 2
    unit = np.maximum(square * info.eps, info.smallest_normal)
    return np.where(4 * square <= info.max, unit, np.inf)


def unit_of_mix(info, start, end, weight):
    size = np.maximum(np.abs(start), np.abs(end))
    is_defined = (weight >= 0) & (weight <= 1) & (2 * size <= info.max)
    return np.where(is_defined, np.maximum(size, 1) * info.eps, np.inf)


def smoothstep(low, high, x):
    position = np.clip((x - low) / (high - low), 0, 1)
    return position * position * (3 - 2 * position)


def unit_of_smoothstep(info, low, high, x):
    """OpenCL defines the function by a formula, whose differences may overflow or be flushed."""
    is_defined = (high - low >= info.smallest_normal / info.eps) & (high - low <= info.max)
    return np.where(is_defined & ~np.isnan(x), info.eps, np.inf)


def formula(name, bound, reference, hard, expression="", **options):
    """Return a row whose reference serves as the screen too."""
    return Function(name, bound, reference, reference, hard, THREE_REALS, expression, **options)


ANGLES = [lambda s: s.uniform(-360, 360)]
FUNCTIONS = [
    Function("degrees", 2, lambda x: x * 180 / PI, mp.degrees, ANGLES),
    Function("radians", 2, lambda x: x * PI / 180, mp.radians, ANGLES),
    # For floats, OpenCL allows absolute errors of 1e-3 and 1e-5.
    formula(
        "mix",
        8388,
        lambda start, end, weight: start + (end - start) * weight,
        UNIT_CUBE,
        unit=unit_of_mix,
        other_bounds={"half": 8388},
    ),
    formula(
        "smoothstep", 83, smoothstep, EDGES, unit=unit_of_smoothstep, other_bounds={"half": 83}
    ),
    formula(
        "dot",
        7,
        lambda x, y, z: x * y + y * z + z * x + x * x,
        VECTORS,
        "dot((real4)(x, y, z, x), (real4)(y, z, x, x))",
        unit=unit_of_products,
        other_bounds={"half": 7},
    ),
    formula(
        "cross",
        3,
        lambda x, y, z: y * x - z * z,
        VECTORS,
        "cross((real4)(x, y, z, 0), (real4)(y, z, x, 0)).x",
        unit=unit_of_products,
        other_bounds={"half": 3},
    ),
    formula(
        "length",
        4.75,
        lambda x, y, z: length(x, y, z, x),
        VECTORS,
        "length((real4)(x, y, z, x))",
        other_bounds={"half": 2.25, "double": 9.5},
    ),
    formula(
        "distance",
        10.5,
        lambda x, y, z: length(x - y, y - z, z - x, x - y),
        VECTORS,
        "distance((real4)(x, y, z, x), (real4)(y, z, x, y))",
        other_bounds={"half": 8, "double": 13.5},
    ),
    Function(
        "normalize",
        6,
        lambda x, y, z: first_of_unit_vector(x, y, z, y),
        lambda x, y, z: x / length(x, y, z, y),
        VECTORS,
        THREE_REALS,
        "normalize((real4)(x, y, z, y)).x",
        other_bounds={"half": 5, "double": 8.5},
    ),
]
