"""Lower the relational functions, which give 1 for true in a scalar and -1 in a vector."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.builtins.tables import without_suffixes
from kernelpass.transforms.legalizing.emitting import bits_of
from kernelpass.transforms.legalizing.float_intrinsics import FloatFormat
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.lanewise import with_spirv_names

RULES = Table()

_PREDICATES = {
    "isequal": "oeq",
    "isnotequal": "une",
    "islessgreater": "one",
    "isgreater": "ogt",
    "isgreaterequal": "oge",
    "isless": "olt",
    "islessequal": "ole",
    "isordered": "ord",
    "isunordered": "uno",
    "__spirv_LessOrGreater": "one",
    "__spirv_Ordered": "ord",
    "__spirv_Unordered": "uno",
    "__spirv_FOrdEqual": "oeq",
    "__spirv_FOrdNotEqual": "one",
    "__spirv_FOrdLessThan": "olt",
    "__spirv_FOrdLessThanEqual": "ole",
    "__spirv_FOrdGreaterThan": "ogt",
    "__spirv_FOrdGreaterThanEqual": "oge",
    "__spirv_FUnordEqual": "ueq",
    "__spirv_FUnordNotEqual": "une",
    "__spirv_FUnordLessThan": "ult",
    "__spirv_FUnordLessThanEqual": "ule",
    "__spirv_FUnordGreaterThan": "ugt",
    "__spirv_FUnordGreaterThanEqual": "uge",
}
# Each of these functions compares the bits of a magnitude with those of infinity.
_COMPARISONS_WITH_INFINITY = {
    "isfinite": "ult",
    "isinf": "eq",
    "isnan": "ugt",
    "__spirv_IsFinite": "ult",
    "__spirv_IsInf": "eq",
    "__spirv_IsNan": "ugt",
}
_CLASSIFICATION = ("integern(genfloat)", "booln(genfloat)")


def _truth_value(call: Call, boolean: ir.Value) -> ir.Value:
    is_vector = isinstance(call.result_type, ir.VectorType)
    return call.writer.resize(boolean, bits_of(call.instruction), signed=is_vector)


def _as_integer(call: Call, value: ir.Value) -> ir.Value:
    bits = call.writer.types.layout.bits_of(value.type.scalar)
    return call.writer.bitcast(value, value.type.with_scalar(ir.IntType(bits)))


@RULES.rule(" ".join(_PREDICATES), "integern(genfloat, genfloat)", "booln(genfloat, genfloat)")
def _comparison(call: Call) -> ir.Value:
    left, right = call.arguments
    predicate = _PREDICATES[without_suffixes(call.name)]
    return _truth_value(call, call.writer.fcmp(predicate, left, right))


def _magnitude(call: Call) -> tuple[ir.Value, int, int]:
    """Return the bits of the argument's magnitude, of the smallest normal number, and of infinity.

    Tests on these integers are exact, whether or not a driver flushes denormals.
    """
    (value,) = call.arguments
    format_ = FloatFormat.of(value.type)
    if format_ is None:
        raise call.wrong_types()
    sign_bit, smallest_normal = 1 << (format_.bits - 1), 1 << format_.fraction_bits
    magnitude = call.writer.op("and", _as_integer(call, value), sign_bit - 1)
    return magnitude, smallest_normal, sign_bit - smallest_normal


@RULES.rule(" ".join(_COMPARISONS_WITH_INFINITY), *_CLASSIFICATION)
def _comparison_with_infinity(call: Call) -> ir.Value:
    magnitude, _, infinity = _magnitude(call)
    predicate = _COMPARISONS_WITH_INFINITY[without_suffixes(call.name)]
    return _truth_value(call, call.writer.icmp(predicate, magnitude, infinity))


@RULES.rule("isnormal __spirv_IsNormal", *_CLASSIFICATION)
def _is_normal(call: Call) -> ir.Value:
    emit = call.writer
    magnitude, smallest_normal, infinity = _magnitude(call)
    excess = emit.op("sub", magnitude, smallest_normal)
    return _truth_value(call, emit.icmp("ult", excess, infinity - smallest_normal))


@RULES.rule("signbit __spirv_SignBitSet", *_CLASSIFICATION)
def _sign_bit(call: Call) -> ir.Value:
    return _truth_value(call, call.writer.is_negative(_as_integer(call, call.arguments[0])))


def _reduce_lanes(call: Call, value: ir.Value) -> ir.Value:
    """Combine the lanes with `or` for `any`, and with `and` for `all`."""
    if not isinstance(value.type, ir.VectorType):
        return value
    opcode = "or" if without_suffixes(call.name) in ("any", "__spirv_Any") else "and"
    return call.writer.combine(opcode, call.writer.lanes(value))


@RULES.rule("any all", "int(genint)")
def _any_or_all_sign_bits(call: Call) -> ir.Value:
    return _truth_value(call, call.writer.is_negative(_reduce_lanes(call, call.arguments[0])))


@RULES.rule(
    "__spirv_{Any,All}", "bool(bools)", "bool(integers)", "integer(bools)", "integer(integers)"
)
def _any_or_all_nonzero(call: Call) -> ir.Value:
    (value,) = call.arguments
    if bits_of(value) > 1:
        value = call.writer.icmp("ne", value, 0)
    return _truth_value(call, _reduce_lanes(call, value))


@RULES.rule(with_spirv_names("bitselect"), "gentype(gentype, gentype, gentype)")
def _select_bits(call: Call) -> ir.Value:
    emit = call.writer
    if_clear, if_set, mask = (_as_integer(call, argument) for argument in call.arguments)
    kept, taken = emit.op("and", if_clear, emit.invert(mask)), emit.op("and", if_set, mask)
    return emit.bitcast(emit.op("or", kept, taken), call.result_type)


@RULES.rule(with_spirv_names("select"), "gentype(gentype, gentype, ugentype)")
def _select(call: Call) -> ir.Value:
    """A scalar condition is true unless it is zero, and a lane is true if its sign bit is set."""
    emit, (if_false, if_true, condition) = call.writer, call.arguments
    predicate = "slt" if isinstance(condition.type, ir.VectorType) else "ne"
    return emit.select(emit.icmp(predicate, condition, 0), if_true, if_false)
