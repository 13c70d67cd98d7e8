"""`lower-log`: expand the natural logarithm of floats inline, with no call, branch or double.

x is split into 2^e * (1 + t) with 1 + t in [0.75, 1.5), and log x = e * ln 2 + t + t * t * P(t).
The error bounds hold whether or not a back end fuses the multiplications and additions.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.targets import is_spir
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report

# These are the coefficients of P, constant term first. tools/fit_polynomials.py computes them.
# fmt: off
_PRECISE = (
    -0.5, 0.33333442, -0.25000095, 0.19991216, -0.16647758,
    0.14474617, -0.13151905, 0.10459999, -0.04511647,
)
_FAST = (-0.499992, 0.33319163, -0.2504825, 0.2060879, -0.1682604, 0.084308185)
# fmt: on
# The leading part of ln 2 has so few bits that its product with any exponent is exact.
_LN2_HIGH = 0.693359375
_FRACTION_BITS = 23
_BITS_OF_THREE_QUARTERS = 0x3F400000
_SMALLEST_NORMAL = 2.0**-126
# A denormal equals its bits, read as an integer, times 2 to this power.
_DENORMAL_EXPONENT = -149
_OPENCL_NAMES = ("_Z3log", "_Z15__spirv_ocl_log")


class LowerLog(Pass):
    """Replace the logarithm of floats by inline code."""

    name = "lower-log"
    fast: bool = parameter(default=False, help="32 ulp, for positive normal numbers only")

    def run(self, module: ir.Module, report: Report) -> None:
        build = fast_log if self.fast else precise_log
        for logarithm in filter(_is_float_logarithm, module.functions):
            calls = [call.instruction for call in ir.calls_of(logarithm) if _can_lower(call)]
            ir.replace_uses(
                {call: build(ir.Builder.before(call), ir.Call(call).arguments[0]) for call in calls}
            )
            for call in calls:
                call.erase()
            report.count("logarithms lowered", len(calls))
            if calls and not logarithm.is_used:
                logarithm.erase()


def _is_float_logarithm(function: ir.Function) -> bool:
    """Return whether a function is LLVM's or OpenCL's `log` of a float or a vector of floats."""
    if not function.name.startswith(("llvm.log.", *_OPENCL_NAMES)) or not function.is_declaration:
        return False
    type_ = function.return_type
    if type_.scalar != ir.FLOAT or function.function_type != ir.FunctionType(type_, [type_]):
        return False
    if function.name.startswith("llvm."):
        return True
    mangled_type = f"Dv{type_.count}_f" if isinstance(type_, ir.VectorType) else "f"
    # On targets other than SPIR, the same symbol may be any C++ function `log(float)`.
    return function.name.removesuffix(mangled_type) in _OPENCL_NAMES and is_spir(function.module)


def _can_lower(call: ir.Call) -> bool:
    """Return whether a call is a direct `call` that `strictfp` does not apply to."""
    is_strict = call.has_attribute("strictfp") or "strictfp" in call.instruction.function.attributes
    return call.instruction.opcode == "call" and call.called_function is not None and not is_strict


def fast_log(builder: ir.Builder, x: ir.Value) -> ir.Value:
    """Build log x, within 32 ulp for a positive normal `x`. Any other gives some finite number."""
    bits = builder.cast("bitcast", x, x.type.with_scalar(ir.I32), "log.bits")
    exponent, t = _reduce(builder, bits)
    e = builder.cast("sitofp", exponent, x.type, "log.e")
    reduced = builder.binary("fadd", t, _higher_terms(builder, t, _FAST), "log.sum")
    return builder.binary("fadd", _times(builder, e, math.log(2)), reduced, "log")


def precise_log(builder: ir.Builder, x: ir.Value) -> ir.Value:
    """Build log x, within 1 ulp and correct for zeros, negative numbers, infinity and NaN."""
    integers = x.type.with_scalar(ir.I32)
    bits = builder.cast("bitcast", x, integers, "log.bits")
    # Converting the bits scales a denormal even where arithmetic would flush it.
    is_denormal = builder.fcmp("olt", x, _SMALLEST_NORMAL, "log.denormal")
    scaled = builder.cast("sitofp", bits, x.type, "log.scaled")
    normal = builder.select(is_denormal, scaled, x, "log.normal")
    exponent, t = _reduce(builder, builder.cast("bitcast", normal, integers, "log.bits"))
    offset = builder.select(is_denormal, ir.constant(integers, _DENORMAL_EXPONENT), 0, "log.offset")
    exponent = builder.binary("add", exponent, offset, "log.exponent")
    e = builder.cast("sitofp", exponent, x.type, "log.e")

    # The small terms are summed first.
    total: ir.Value = _higher_terms(builder, t, _PRECISE)
    for term in (_times(builder, e, math.log(2) - _LN2_HIGH), t, _times(builder, e, _LN2_HIGH)):
        total = builder.binary("fadd", total, term, "log.sum")
    return _with_special_cases(builder, x, total)


def _reduce(builder: ir.Builder, bits: ir.Value) -> tuple[ir.Value, ir.Value]:
    """Split the normal float with these `bits` exactly into 2^e * (1 + t), and return e and t."""
    shifted = builder.binary("sub", bits, _BITS_OF_THREE_QUARTERS, "log.shifted")
    exponent = builder.binary("ashr", shifted, _FRACTION_BITS, "log.exponent")
    fraction = builder.binary("and", shifted, (1 << _FRACTION_BITS) - 1, "log.fraction")
    reduced = builder.binary("add", fraction, _BITS_OF_THREE_QUARTERS, "log.bits")
    reduced = builder.cast("bitcast", reduced, bits.type.with_scalar(ir.FLOAT), "log.reduced")
    return exponent, builder.binary("fsub", reduced, 1, "log.t")


def _higher_terms(builder: ir.Builder, t: ir.Value, coefficients: Sequence[float]) -> ir.Value:
    """Build t * t * P(t), by Horner's rule."""
    total: ir.Value = ir.constant(t.type, coefficients[-1], rounded=True)
    for coefficient in reversed(coefficients[:-1]):
        product = builder.binary("fmul", t, total, "log.product")
        term = ir.constant(t.type, coefficient, rounded=True)
        total = builder.binary("fadd", product, term, "log.sum")
    return builder.binary("fmul", builder.binary("fmul", t, t, "log.square"), total, "log.product")


def _times(builder: ir.Builder, value: ir.Value, factor: float) -> ir.Value:
    return builder.binary(
        "fmul", value, ir.constant(value.type, factor, rounded=True), "log.product"
    )


def _with_special_cases(builder: ir.Builder, x: ir.Value, result: ir.Value) -> ir.Value:
    """Override `result` where `x` is infinite, NaN, negative or zero."""
    quiet = builder.binary("fadd", x, x, "log.quiet")  # This keeps infinity, and quiets a NaN.
    result = builder.select(builder.fcmp("olt", x, math.inf, "log.finite"), result, quiet, "log")
    result = builder.select(builder.fcmp("olt", x, 0, "log.negative"), math.nan, result, "log")
    return builder.select(builder.fcmp("oeq", x, 0, "log.zero"), -math.inf, result, "log")
