"""Lower the geometric functions, and `hypot`.

`length`, `distance` and `normalize` must not overflow or underflow on the way to a result that
does neither, so they scale the vector by a power of two first. GLSL's functions do not.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.shaders.arithmetic.encoding import copy_sign, encoding_of
from kernelpass.transforms.shaders.arithmetic.fast_math import allow_ulps
from kernelpass.transforms.shaders.arithmetic.roots import (
    REFINED_SQRT_ULPS,
    reciprocal_sqrt,
    refine,
)
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.float_rules import (
    BINARY,
    UNARY,
    approximately,
    as_value,
    formula,
    function_name,
    multiply_add,
)
from kernelpass.transforms.shaders.operations import glsl

RULES = Table()


def _lanes(call: Call, value: ir.Value) -> list[ir.Value]:
    if not isinstance(value.type, ir.VectorType):
        return [value]
    return call.writer.lanes(value)


def _coordinates(call: Call, value: ir.Value) -> list[ir.Value]:
    """Return the lanes of a point, which has at most four."""
    lanes = _lanes(call, value)
    if len(lanes) > 4:
        raise call.wrong_types()
    return lanes


def _point(call: Call, coordinates: Sequence[ir.Value]) -> ir.Value:
    if not isinstance(call.result_type, ir.VectorType):
        return coordinates[0]
    return call.writer.assemble(call.result_type, coordinates)


def _sum_of_products(
    emit: Emitter, left: Sequence[ir.Value], right: Sequence[ir.Value]
) -> ir.Value:
    total: ir.Value = emit.binary("fmul", left[0], right[0])
    for left_lane, right_lane in zip(left[1:], right[1:], strict=True):
        total = multiply_add(emit, left_lane, right_lane, total)
    return total


@formula(RULES, "dot __spirv_Dot", "sgentype(genfloat, genfloat)")
def _dot(call: Call, left: ir.Value, right: ir.Value) -> ir.Value:
    return _sum_of_products(call.writer, _lanes(call, left), _lanes(call, right))


@formula(RULES, "cross", BINARY)
def _cross(call: Call, left: ir.Value, right: ir.Value) -> ir.Value:
    emit = call.writer
    left_lanes, right_lanes = _coordinates(call, left), _coordinates(call, right)
    if len(left_lanes) < 3:
        raise call.wrong_types()
    lanes: list[ir.Value] = []
    for first, second in ((1, 2), (2, 0), (0, 1)):
        minuend = emit.binary("fmul", left_lanes[first], right_lanes[second])
        subtrahend = emit.binary("fmul", left_lanes[second], right_lanes[first])
        lanes.append(emit.binary("fsub", minuend, subtrahend))
    if len(left_lanes) == 4:
        lanes.append(ir.zero(left.type.scalar))
    return _point(call, lanes)


def _widened(emit: Emitter, coordinates: Sequence[ir.Value]) -> list[ir.Value]:
    """Extend halves to floats, in whose range their squares fit."""
    type_ = coordinates[0].type
    if type_.scalar != ir.HALF:
        return list(coordinates)
    return [emit.cast("fpext", lane, type_.with_scalar(ir.FLOAT)) for lane in coordinates]


def _narrowed(emit: Emitter, value: ir.Value, type_: ir.Type) -> ir.Value:
    return value if value.type == type_ else emit.cast("fptrunc", value, type_)


class _Scaling:
    """Tells whether the largest coordinate is far from one, and by what to scale in that case."""

    def __init__(self, emit: Emitter, coordinates: Sequence[ir.Value]) -> None:
        self._emit, self._type = emit, coordinates[0].type
        self.largest, *others = (emit.intrinsic("llvm.fabs", lane) for lane in coordinates)
        for magnitude in others:
            self.largest = emit.intrinsic("llvm.maxnum", self.largest, magnitude)
        # With this threshold, the square of any scaled normal number that matters is normal too.
        threshold = 2.0 ** (encoding_of(self._type).bias * 5 // 16)
        self._factor = threshold**2
        self._is_large = emit.fcmp("ogt", self.largest, threshold)
        self._is_small = emit.fcmp("olt", self.largest, 1 / threshold)

    def power(self, if_small: int, if_large: int) -> ir.Value:
        """Return the factor to one of these powers, or one if there is no need to scale."""
        for_small = as_value(self._factor**if_small, self._type)
        unless_large = self._emit.select(self._is_small, for_small, 1)
        return self._emit.select(self._is_large, self._factor**if_large, unless_large)


def _times(emit: Emitter, coordinates: Sequence[ir.Value], factor: ir.Value) -> list[ir.Value]:
    return [emit.binary("fmul", lane, factor) for lane in coordinates]


def _length(emit: Emitter, coordinates: Sequence[ir.Value], type_: ir.Type) -> ir.Value:
    if len(coordinates) == 1:
        return emit.intrinsic("llvm.fabs", coordinates[0])
    coordinates = _widened(emit, coordinates)
    scaling = _Scaling(emit, coordinates)
    scaled = _times(emit, coordinates, scaling.power(if_small=1, if_large=-1))
    return _length_of_scaled(emit, scaled, scaling, type_)


def _length_of_scaled(
    emit: Emitter, scaled: Sequence[ir.Value], scaling: _Scaling, type_: ir.Type
) -> ir.Value:
    root = emit.intrinsic("llvm.sqrt", _sum_of_products(emit, scaled, scaled))
    if root.type.scalar == ir.FLOAT:
        allow_ulps(root, REFINED_SQRT_ULPS)
    return _narrowed(emit, emit.binary("fmul", root, scaling.power(if_small=-1, if_large=1)), type_)


@formula(RULES, "{,fast_}length", "sgentype(genfloat)")
def _length_of_vector(call: Call, vector: ir.Value) -> ir.Value:
    emit, coordinates = call.writer, _coordinates(call, vector)
    if function_name(call).startswith("fast_") and call.result_type == ir.FLOAT:
        square = _sum_of_products(emit, coordinates, coordinates)
        return approximately(emit.intrinsic("llvm.sqrt", square))
    return _length(emit, coordinates, call.result_type)


@formula(RULES, "{,fast_}distance", "sgentype(genfloat, genfloat)")
def _distance(call: Call, left: ir.Value, right: ir.Value) -> ir.Value:
    emit = call.writer
    if function_name(call).startswith("fast_") or not isinstance(left.type, ir.VectorType):
        return _length_of_vector(call, emit.binary("fsub", left, right))
    starts, ends = (_widened(emit, _coordinates(call, point)) for point in (left, right))
    differences = [emit.binary("fsub", *pair) for pair in zip(starts, ends, strict=True)]
    scaling = _Scaling(emit, differences)
    factor = scaling.power(if_small=1, if_large=-1)
    scaled = []
    for start, end, difference in zip(starts, ends, differences, strict=True):
        # The difference of small coordinates may be flushed, so those are scaled first.
        is_small = emit.fcmp("olt", emit.intrinsic("llvm.fabs", start), 1)
        scaled_start, scaled_end = _times(emit, [start, end], factor)
        scaled_first = emit.binary("fsub", scaled_start, scaled_end)
        scaled.append(emit.select(is_small, scaled_first, emit.binary("fmul", difference, factor)))
    return _length_of_scaled(emit, scaled, scaling, call.result_type)


def _is_infinite(emit: Emitter, value: ir.Value) -> ir.Value:
    return emit.fcmp("oeq", emit.intrinsic("llvm.fabs", value), math.inf)


@formula(RULES, "hypot", BINARY)
def _hypot(call: Call, left: ir.Value, right: ir.Value) -> ir.Value:
    """A side of zero leaves exactly the other. An infinite side outweighs even a NaN."""
    emit = call.writer
    is_ordinary = emit.op("and", emit.fcmp("one", left, 0), emit.fcmp("one", right, 0))
    total = emit.binary(
        "fadd", emit.intrinsic("llvm.fabs", left), emit.intrinsic("llvm.fabs", right)
    )
    length = emit.select(is_ordinary, _length(emit, [left, right], call.result_type), total)
    is_infinite = emit.op("or", _is_infinite(emit, left), _is_infinite(emit, right))
    return emit.select(is_infinite, math.inf, length)


@formula(RULES, "{,fast_}normalize", UNARY)
def _normalize(call: Call, vector: ir.Value) -> ir.Value:
    emit, coordinates = call.writer, _coordinates(call, vector)
    if function_name(call).startswith("fast_") and vector.type.scalar == ir.FLOAT:
        square = _sum_of_products(emit, coordinates, coordinates)
        # The vector of zeros is its own result.
        inverse = emit.select(emit.fcmp("oeq", square, 0), 1, reciprocal_sqrt(emit, square))
        return _point(call, _times(emit, coordinates, inverse))
    unit = _unit_vector(emit, _widened(emit, coordinates))
    return _point(call, [_narrowed(emit, lane, vector.type.scalar) for lane in unit])


def _unit_vector(emit: Emitter, coordinates: Sequence[ir.Value]) -> list[ir.Value]:
    scaling = _Scaling(emit, coordinates)
    has_infinity = emit.fcmp("oeq", scaling.largest, math.inf)
    finite = [emit.select(has_infinity, _direction(emit, lane), lane) for lane in coordinates]
    # A small lane would underflow if it were scaled down before it is divided by the length.
    enlarged = _times(emit, finite, scaling.power(if_small=1, if_large=0))
    reduction = emit.select(has_infinity, 1, scaling.power(if_small=0, if_large=-1))
    scaled = _times(emit, enlarged, reduction)
    inverse = _inverse_length(emit, _sum_of_products(emit, scaled, scaled))
    return _times(emit, _times(emit, enlarged, inverse), reduction)


def _direction(emit: Emitter, coordinate: ir.Value) -> ir.Value:
    """Map an infinity to one and a finite number to zero, with their signs. A NaN stays."""
    one = copy_sign(emit, as_value(1, coordinate.type), coordinate)
    return emit.select(_is_infinite(emit, coordinate), one, emit.binary("fmul", coordinate, 0))


def _inverse_length(emit: Emitter, square: ir.Value) -> ir.Value:
    """Return one over the root of a normal number, within two ulps. A zero or a NaN stays."""
    if square.type == ir.FLOAT:
        estimate = glsl(emit, "InverseSqrt", square.type, square)
        ratio = emit.binary("fmul", emit.binary("fmul", square, estimate), estimate)
        inverse = refine(emit, estimate, ratio)
    else:
        inverse = emit.binary("fdiv", 1, emit.intrinsic("llvm.sqrt", square))
    return emit.select(emit.fcmp("ogt", square, 0), inverse, square)
