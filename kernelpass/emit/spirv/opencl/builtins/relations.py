"""The relational functions, which give 1 for true in a scalar and -1 in a vector."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table
from kernelpass.emit.spirv.opencl.builtins.mathematics import extended_name, with_spirv_names

RULES = Table()

_COMPARISONS = {
    "isequal": "FOrdEqual",
    "isnotequal": "FUnordNotEqual",
    "islessgreater": "FOrdNotEqual",
    "isgreater": "FOrdGreaterThan",
    "isgreaterequal": "FOrdGreaterThanEqual",
    "isless": "FOrdLessThan",
    "islessequal": "FOrdLessThanEqual",
    "isordered": "Ordered",
    "isunordered": "Unordered",
    "__spirv_LessOrGreater": "FOrdNotEqual",  # SPIR-V 1.6 no longer has `OpLessOrGreater`.
}
_CLASSIFICATIONS = {
    "isfinite": "IsFinite",
    "isinf": "IsInf",
    "isnan": "IsNan",
    "isnormal": "IsNormal",
    "signbit": "SignBitSet",
}


def _write_predicate(call: Call, name: str) -> int:
    boolean = call.writer.emit(name, call.result_type.with_scalar(ir.I1), *call.arguments)
    return call.writer.from_boolean(boolean, call.result_type)


@RULES.rule(" ".join(_COMPARISONS), "integern(genfloat, genfloat)", "booln(genfloat, genfloat)")
def _comparison(call: Call) -> int:
    return _write_predicate(call, _COMPARISONS[call.name.partition("_R")[0]])


@RULES.rule(" ".join(_CLASSIFICATIONS), "integern(genfloat)", "booln(genfloat)")
def _classification(call: Call) -> int:
    return _write_predicate(call, _CLASSIFICATIONS[call.name])


@RULES.rule(
    """__spirv_{Ordered,Unordered} __spirv_F{Ord,Unord}{Equal,NotEqual}
    __spirv_F{Ord,Unord}{LessThan,GreaterThan}{,Equal}""",
    "integern(genfloat, genfloat)",
    "booln(genfloat, genfloat)",
)
@RULES.rule(
    "__spirv_Is{Nan,Inf,Finite,Normal} __spirv_SignBitSet", "integern(genfloat)", "booln(genfloat)"
)
def _spirv_predicate(call: Call) -> int:
    return _write_predicate(call, call.instruction_name)


def _write_any_or_all(call: Call, name: str, booleans: int) -> int:
    if isinstance(call.parameter_types[0], ir.VectorType):
        booleans = call.writer.emit(name, ir.I1, booleans)
    return call.writer.from_boolean(booleans, call.result_type)


@RULES.rule("any all", "int(genint)")
def _any_or_all_sign_bits(call: Call) -> int:
    writer = call.writer
    type_ = call.parameter_types[0]
    zero = writer.number(type_, 0)
    is_negative = writer.emit("SLessThan", type_.with_scalar(ir.I1), call.arguments[0], zero)
    return _write_any_or_all(call, call.name.title(), is_negative)


@RULES.rule(
    "__spirv_{Any,All}", "bool(bools)", "bool(integers)", "integer(bools)", "integer(integers)"
)
def _spirv_any_or_all(call: Call) -> int:
    return _write_any_or_all(call, call.instruction_name, call.writer.to_boolean(call.arguments[0]))


@RULES.rule(with_spirv_names("bitselect"), "gentype(gentype, gentype, gentype)")
@RULES.rule(with_spirv_names("select"), "gentype(gentype, gentype, ugentype)")
def _selection(call: Call) -> int:
    return call.writer.emit_extended(extended_name(call), call.result_type, *call.arguments)
