"""These rows run OpenCL's geometric functions."""

import numpy as np

from tests.emit.values.edge_values import vectors_of
from tests.emit.values.expectations import ANY_ZERO, near
from tests.emit.values.number_types import DOUBLE, FLOAT
from tests.emit.values.rows import builtin

COORDINATES = [-7.25, -1.5, -0.125, 0.5, 1.0, 3.0, 100.75]


def as_array(vector):
    return np.atleast_1d(np.longdouble(vector))


def length(a):
    return np.sqrt(np.sum(as_array(a) ** 2))


def distance(a, b):
    return length(as_array(a) - as_array(b))


def normalize(a):
    unit = as_array(a) / length(a)
    return unit if isinstance(a, tuple) else unit[0]


def product_tolerance(a, b, operations):
    largest = max(*abs(as_array(a)), *abs(as_array(b)))
    return float(largest**2 * operations * FLOAT.epsilon)


def dot(a, b):
    products = as_array(a) * as_array(b)
    return near(float(sum(products)), product_tolerance(a, b, 2 * len(products) - 1))


def cross(a, b):
    lanes = [near(float(lane), product_tolerance(a, b, 3)) for lane in np.cross(a[:3], b[:3])]
    return lanes + [ANY_ZERO] * (len(a) - 3)


def row(name, result, type_, count, reference, ulps=0):
    values = [vectors_of(COORDINATES, type_.lanes, seed) for seed in range(count)]
    return builtin(
        name, result, [type_] * count, reference, values=values, ulps=ulps, by_lane=False
    )


def of_floats(type_):
    lanes = type_.lanes
    return [
        row("dot", FLOAT, type_, 2, dot),
        row("length", FLOAT, type_, 1, length, ulps=2.75 + lanes / 2),
        row("distance", FLOAT, type_, 2, distance, ulps=2.5 + 2 * lanes),
        row("normalize", type_, type_, 1, normalize, ulps=2 + lanes),
        row("fast_length", FLOAT, type_, 1, length, ulps=8191.5 + lanes),
        row("fast_distance", FLOAT, type_, 2, distance, ulps=8191.5 + 2 * lanes),
        row("fast_normalize", type_, type_, 1, normalize, ulps=8192 + lanes),
    ]


def of_doubles(type_):
    lanes = type_.lanes
    return [
        row("dot", DOUBLE, type_, 2, dot),
        row("length", DOUBLE, type_, 1, length, ulps=5.5 + lanes),
        row("distance", DOUBLE, type_, 2, distance, ulps=5.5 + 2 * lanes),
        row("normalize", type_, type_, 1, normalize, ulps=4.5 + lanes),
    ]


ROWS = [
    *of_floats(FLOAT),
    *of_floats(FLOAT.vector(3)),
    *of_doubles(DOUBLE.vector(4)),
    row("cross", FLOAT.vector(3), FLOAT.vector(3), 2, cross),
    row("cross", FLOAT.vector(4), FLOAT.vector(4), 2, cross),
]
