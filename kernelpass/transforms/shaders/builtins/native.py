"""Lower the `native_` functions, and the `half_` functions whose bound any driver meets.

Near one, Vulkan bounds only the absolute error of a logarithm, and it bounds a sine only up to pi.
So the library computes the `half_` logarithms, `half_powr`, `half_sin` and the like.
"""

from __future__ import annotations

import math

from kernelpass import ir
from kernelpass.transforms.shaders.arithmetic.division import FDIV_ULPS
from kernelpass.transforms.shaders.arithmetic.fast_math import allow_ulps
from kernelpass.transforms.shaders.arithmetic.roots import reciprocal_sqrt
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.float_rules import (
    BINARY,
    UNARY,
    approximately,
    as_value,
    formula,
    function_name,
)
from kernelpass.transforms.shaders.operations import glsl

RULES = Table()

_GLSL_NAMES = {
    "native_cos": "Cos",
    "native_exp": "Exp",
    "native_exp2": "Exp2",
    "native_log": "Log",
    "native_log2": "Log2",
    "native_powr": "Pow",
    "native_rsqrt": "InverseSqrt",
    "native_sin": "Sin",
    "native_sqrt": "Sqrt",
    "native_tan": "Tan",
}
_BASES = {"half_exp": math.e, "half_exp2": 2, "half_exp10": 10}
# Two to the power of this overflows, and its reciprocal underflows.
_LARGEST_EXPONENT = 160


def _float_type(call: Call) -> ir.Type:
    """Return the result type. OpenCL has these functions only for 32-bit floats."""
    if call.result_type.scalar != ir.FLOAT:
        raise call.wrong_types()
    return call.result_type


@formula(RULES, "native_{cos,exp,exp2,log,log2,rsqrt,sin,sqrt,tan}", UNARY)
@formula(RULES, "native_powr", BINARY)
def _hardware_function(call: Call, *operands: ir.Value) -> ir.Value:
    return glsl(call.writer, _GLSL_NAMES[function_name(call)], _float_type(call), *operands)


@formula(RULES, "native_exp10", UNARY)
def _native_exp10(call: Call, value: ir.Value) -> ir.Value:
    emit, type_ = call.writer, _float_type(call)
    return glsl(emit, "Exp2", type_, emit.binary("fmul", value, as_value(math.log2(10), type_)))


@formula(RULES, "native_log10", UNARY)
def _native_log10(call: Call, value: ir.Value) -> ir.Value:
    emit, type_ = call.writer, _float_type(call)
    return emit.binary("fmul", glsl(emit, "Log2", type_, value), as_value(math.log10(2), type_))


@formula(RULES, "{half,native}_divide", BINARY)
def _divide(call: Call, dividend: ir.Value, divisor: ir.Value) -> ir.Value:
    _float_type(call)
    quotient = call.writer.binary("fdiv", dividend, divisor)
    if function_name(call).startswith("native_"):
        return approximately(quotient)
    return allow_ulps(quotient, FDIV_ULPS)


@formula(RULES, "{half,native}_recip", UNARY)
def _reciprocal(call: Call, value: ir.Value) -> ir.Value:
    return _divide(call, as_value(1, value.type), value)


@formula(RULES, "half_sqrt", UNARY)
def _half_sqrt(call: Call, value: ir.Value) -> ir.Value:
    _float_type(call)
    return approximately(call.writer.intrinsic("llvm.sqrt", value))


@formula(RULES, "half_rsqrt", UNARY)
def _half_rsqrt(call: Call, value: ir.Value) -> ir.Value:
    _float_type(call)
    return reciprocal_sqrt(call.writer, value)


@formula(RULES, "half_{exp,exp2,exp10}", UNARY)
def _half_exponential(call: Call, value: ir.Value) -> ir.Value:
    """Keep infinities and NaNs away from Exp2, whose error then stays within a thousand ulps."""
    emit, type_ = call.writer, _float_type(call)
    exponent: ir.Value = value
    if (base := _BASES[function_name(call)]) != 2:
        exponent = emit.binary("fmul", value, as_value(math.log2(base), type_))
    exponent = emit.intrinsic("llvm.maxnum", exponent, as_value(-_LARGEST_EXPONENT, type_))
    exponent = emit.intrinsic("llvm.minnum", exponent, as_value(_LARGEST_EXPONENT, type_))
    return emit.select(emit.fcmp("uno", value, value), value, glsl(emit, "Exp2", type_, exponent))
