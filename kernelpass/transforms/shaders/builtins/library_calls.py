"""Lower the math functions that the device library computes.

For `sin`, the library has `sin_f32` and `sin_f64`, which take scalars. A call on vectors is made
for each lane, and one on `half` is made in `float`. If the call has the flag `afn` and the library
has `sin_approximate_f32`, that function is called instead.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.shaders.arithmetic.fast_math import flags_of
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.float_rules import (
    BINARY,
    UNARY,
    check_float_types,
    function_name,
    store_result,
)
from kernelpass.transforms.shaders.builtins.lanewise import with_spirv_names
from kernelpass.transforms.shaders.library import call_library, library_functions

RULES = Table()

_OTHER_NAMES = {"powi": "pown"}


@RULES.rule(with_spirv_names("exp{,2,10,m1} log{,2,10,1p} {cos,sin,tan}{,pi}"), UNARY)
@RULES.rule(with_spirv_names("a{cos,sin,tan}{,h,pi} {cos,sin,tan}h cbrt erf{,c} {l,t}gamma"), UNARY)
@RULES.rule(with_spirv_names("half_{cos,sin,tan,log,log2,log10}"), UNARY)
@RULES.rule(with_spirv_names("atan2{,pi} pow powr half_powr remainder"), BINARY)
@RULES.rule(with_spirv_names("pown rootn"), "genfloat(genfloat, intn)")
@RULES.rule("llvm.{cos,sin,tan,exp,exp2,exp10,log,log2,log10}", UNARY)
@RULES.rule("llvm.a{cos,sin,tan} llvm.{cos,sin,tan}h", UNARY)
@RULES.rule("llvm.{atan2,pow}", BINARY)
@RULES.rule("llvm.powi", "genfloat(genfloat, int)")
def _one_result(call: Call) -> ir.Value:
    (result,) = _call_for_each_lane(call, call.arguments, [call.result_type])
    return result


@RULES.rule(with_spirv_names("sincos"), "genfloat(genfloat, writable_pointer)")
def _with_float_through_pointer(call: Call) -> ir.Value:
    return store_second_result(call, call.result_type)


@RULES.rule(with_spirv_names("lgamma_r"), "genfloat(genfloat, writable_pointer)")
@RULES.rule(with_spirv_names("remquo"), "genfloat(genfloat, genfloat, writable_pointer)")
def _with_int_through_pointer(call: Call) -> ir.Value:
    return store_second_result(call, call.result_type.with_scalar(ir.I32))


@RULES.rule("llvm.sincos", "any(genfloat)")
def _with_two_results(call: Call) -> ir.Value:
    type_ = call.parameter_types[0]
    results = _call_for_each_lane(call, call.arguments, [type_, type_])
    return call.writer.assemble(call.result_type, results)


def store_second_result(call: Call, type_: ir.Type) -> ir.Value:
    """Lower a call whose last argument points to a `type_`, in any address space."""
    *operands, pointer = call.arguments
    first, second = _call_for_each_lane(call, operands, [call.result_type, type_])
    store_result(call.writer, second, pointer)
    return first


def _call_for_each_lane(
    call: Call, operands: Sequence[ir.Value], result_types: Sequence[ir.Type]
) -> list[ir.Value]:
    """Return the results. The library gives those after the first through private pointers."""
    check_float_types(call)
    emit, name = call.writer, _library_name(call)
    entry = ir.Builder.at_start(emit.function.entry)
    slot_types = [_widened_type(type_.scalar) for type_ in result_types[1:]]
    slots = [entry.alloca(type_) for type_ in slot_types]

    def call_once(scalars: Sequence[ir.Value]) -> list[ir.Value]:
        results = [call_library(emit, name, *(_widen(emit, value) for value in scalars), *slots)]
        results += map(emit.load, slot_types, slots)
        return [
            result if result.type == type_.scalar else emit.cast("fptrunc", result, type_.scalar)
            for result, type_ in zip(results, result_types, strict=True)
        ]

    if not isinstance(result_types[0], ir.VectorType):
        return call_once(operands)
    lanes = [
        call_once([_lane_of(emit, operand, lane) for operand in operands])
        for lane in range(result_types[0].count)
    ]
    return list(map(emit.assemble, result_types, zip(*lanes, strict=True)))


def _library_name(call: Call) -> str:
    """A `half_` function may be less accurate than the full one, but need not be."""
    name = function_name(call).removeprefix("llvm.").removeprefix("half_")
    name = _OTHER_NAMES.get(name, name)
    if call.parameter_types[0].scalar == ir.DOUBLE:
        return f"{name}_f64"
    approximate = f"{name}_approximate_f32"
    if "afn" in flags_of(call.instruction) and approximate in library_functions():
        return approximate
    return f"{name}_f32"


def _lane_of(emit: Emitter, value: ir.Value, lane: int) -> ir.Value:
    return emit.member(value, lane) if isinstance(value.type, ir.VectorType) else value


def _widened_type(type_: ir.Type) -> ir.Type:
    return ir.FLOAT if type_ == ir.HALF else type_


def _widen(emit: Emitter, value: ir.Value) -> ir.Value:
    return emit.cast("fpext", value, ir.FLOAT) if value.type == ir.HALF else value
