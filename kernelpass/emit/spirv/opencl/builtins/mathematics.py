"""The math, common and geometric functions, which are extended instructions of `OpenCL.std`.

Each also goes by the name `__spirv_ocl_NAME`, where NAME is that of the instruction.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table

RULES = Table()

_COMMON_FUNCTIONS = {"max": "fmax_common", "min": "fmin_common", "clamp": "fclamp"}
_SECOND_RESULT_IS_INT = ("frexp", "lgamma_r", "remquo")


def with_spirv_names(names: str) -> str:
    """Add the `__spirv_ocl_` form of each name in a list."""
    return " ".join(f"{{,__spirv_ocl_}}{name}" for name in names.split())


def extended_name(call: Call) -> str:
    """Return a function's name without the prefix and the result type of its SPIR-V form."""
    return call.name.removeprefix("__spirv_ocl_").partition("_R")[0]


def write_lanewise(call: Call, name: str) -> int:
    """Write an extended instruction, with each scalar argument repeated in all lanes."""
    operands = [call.writer.splat(argument, call.result_type) for argument in call.arguments]
    return call.writer.emit_extended(name, call.result_type, *operands)


@RULES.rule(
    with_spirv_names(
        """acos{,h,pi} asin{,h,pi} atan{,h,pi} cbrt ceil cos{,h,pi} erf{,c} exp{,2,10,m1} fabs floor
        lgamma log{,2,10,1p,b} rint round rsqrt sin{,h,pi} sqrt tan{,h,pi} tgamma trunc
        {half,native}_{cos,exp,exp2,exp10,log,log2,log10,recip,rsqrt,sin,sqrt,tan}
        degrees radians sign"""
    ),
    "genfloat(genfloat)",
)
@RULES.rule(
    with_spirv_names(
        """atan2{,pi} copysign fdim fmod hypot maxmag minmag nextafter pow{,r} remainder
        {half,native}_{divide,powr}"""
    ),
    "genfloat(genfloat, genfloat)",
)
@RULES.rule(with_spirv_names("fma mad"), "genfloat(genfloat, genfloat, genfloat)")
@RULES.rule(with_spirv_names("pown rootn"), "genfloat(genfloat, intn)")
@RULES.rule(with_spirv_names("ldexp"), "genfloat(genfloat, intn)", "genfloat(genfloat, int)")
@RULES.rule(with_spirv_names("ilogb"), "intn(genfloat)")
@RULES.rule(with_spirv_names("nan"), "genfloat(ugentype)")
@RULES.rule(
    with_spirv_names("fmax fmin") + " max min __spirv_ocl_{fmax,fmin}_common",
    "genfloat(genfloat, genfloat)",
    "genfloat(genfloat, sgentype)",
)
@RULES.rule(
    "clamp __spirv_ocl_fclamp",
    "genfloat(genfloat, genfloat, genfloat)",
    "genfloat(genfloat, sgentype, sgentype)",
)
@RULES.rule(
    with_spirv_names("mix"),
    "genfloat(genfloat, genfloat, genfloat)",
    "genfloat(genfloat, genfloat, sgentype)",
)
@RULES.rule(
    with_spirv_names("step"), "genfloat(genfloat, genfloat)", "genfloat(sgentype, genfloat)"
)
@RULES.rule(
    with_spirv_names("smoothstep"),
    "genfloat(genfloat, genfloat, genfloat)",
    "genfloat(sgentype, sgentype, genfloat)",
)
def _lanewise(call: Call) -> int:
    name = extended_name(call)
    return write_lanewise(call, _COMMON_FUNCTIONS.get(name, name))


@RULES.rule(
    with_spirv_names("fract modf sincos frexp lgamma_r"), "genfloat(genfloat, writable_pointer)"
)
@RULES.rule(with_spirv_names("remquo"), "genfloat(genfloat, genfloat, writable_pointer)")
def _with_second_result(call: Call) -> int:
    name = extended_name(call)
    type_ = call.result_type
    *values, pointer = call.arguments
    pointee = type_.with_scalar(ir.I32) if name in _SECOND_RESULT_IS_INT else type_
    return call.writer.emit_extended(name, type_, *values, call.writer.pointer_to(pointer, pointee))


@RULES.rule(with_spirv_names("{,fast_}normalize"), "genfloat(genfloat)")
@RULES.rule(with_spirv_names("{,fast_}length"), "sgentype(genfloat)")
@RULES.rule(with_spirv_names("{,fast_}distance"), "sgentype(genfloat, genfloat)")
@RULES.rule(with_spirv_names("cross"), "genfloat(genfloat, genfloat)")
def _geometric(call: Call) -> int:
    name = extended_name(call)
    type_ = call.parameter_types[0]
    lanes = type_.count if isinstance(type_, ir.VectorType) else 1
    if lanes > 4 or (name == "cross" and lanes < 3):
        raise call.wrong_types()
    return call.writer.emit_extended(name, call.result_type, *call.arguments)


@RULES.rule("dot __spirv_Dot", "sgentype(genfloat, genfloat)")
def _dot(call: Call) -> int:
    if isinstance(call.parameter_types[0], ir.VectorType):
        return call.writer.emit("Dot", call.result_type, *call.arguments)
    call.writer.forbids_contraction = True
    return call.writer.emit("FMul", call.result_type, *call.arguments)


@RULES.rule("__spirv_FMod", "genfloat(genfloat, genfloat)")
def _floored_remainder(call: Call) -> int:
    return call.writer.emit("FMod", call.result_type, *call.arguments)


@RULES.rule("__spirv_VectorTimesScalar", "genfloat(genfloat, sgentype)")
def _vector_times_scalar(call: Call) -> int:
    if not isinstance(call.result_type, ir.VectorType):
        raise call.wrong_types()
    return call.writer.emit("VectorTimesScalar", call.result_type, *call.arguments)
