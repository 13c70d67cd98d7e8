"""The rules for the intrinsics that the legalizer leaves."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE
from kernelpass.emit.spirv.opencl.accesses import memory_operands
from kernelpass.emit.spirv.opencl.functions import OpenCLWriter
from kernelpass.transforms.refusal import RefusalError

IntrinsicRule = Callable[[OpenCLWriter, ir.Call], int | None]

# These intrinsics are the extended instructions of the same name.
_SAME_NAME = ir.opcodes.words(
    """acos asin atan atan2 ceil copysign cos cosh exp exp10 exp2 fabs floor fma log log10 log2 pow
    rint round sin sinh sqrt tan tanh trunc"""
)
_OTHER_NAME = {
    "maxnum": "fmax",
    "minnum": "fmin",
    "nearbyint": "rint",
    "roundeven": "rint",
    "smax": "s_max",
    "smin": "s_min",
    "umax": "u_max",
    "umin": "u_min",
    "ctpop": "popcount",
    "fmuladd": "mad",  # In the full profile, `mad` is `fma` or a product and a sum.
}
# The second argument of these only says whether a result may be poison.
_WITH_POISON_FLAG = {"abs": "s_abs", "ctlz": "clz", "cttz": "ctz"}
_WITHOUT_EFFECT = ir.opcodes.words(
    """lifetime.start lifetime.end experimental.noalias.scope.decl
    dbg.declare dbg.value dbg.label dbg.assign dbg.addr
    experimental.convergence.entry experimental.convergence.anchor experimental.convergence.loop"""
)


def _extended(name: str, writer: OpenCLWriter, call: ir.Call) -> int:
    return writer.emit_extended(name, call.instruction.type, *call.arguments)


def _without_flag(name: str, writer: OpenCLWriter, call: ir.Call) -> int:
    return writer.emit_extended(name, call.instruction.type, call.arguments[0])


def _with_exponent(name: str, writer: OpenCLWriter, call: ir.Call) -> int:
    value, exponent = call.arguments
    if exponent.type.scalar != ir.I32:
        raise RefusalError("an exponent must be an i32")
    return writer.emit_extended(name, value.type, value, writer.splat(exponent, value.type))


def _with_two_results(name: str, writer: OpenCLWriter, call: ir.Call) -> int:
    """Write an extended instruction that gives its second result through a pointer."""
    type_ = call.instruction.type
    assert isinstance(type_, ir.StructType)
    first_type, second_type = type_.fields
    if name == "frexp" and second_type.scalar != ir.I32:
        raise RefusalError("an exponent must be an i32")
    variable = writer.emit_variable(writer.types.id(second_type))
    first = writer.emit_extended(name, first_type, call.arguments[0], variable)
    second = writer.emit("Load", second_type, variable)
    return writer.emit("CompositeConstruct", type_, first, second)


def _is_volatile(call: ir.Call) -> bool:
    return bool(ir.integer_value(call.arguments[3]))


def _memcpy(writer: OpenCLWriter, call: ir.Call) -> None:
    target, source, size, _ = call.arguments
    align = min(attributes.align or 1 for attributes in call.argument_attributes[:2])
    operands = memory_operands(align, _is_volatile(call))
    writer.emit_void("CopyMemorySized", target, source, size, *operands)


def _memset(writer: OpenCLWriter, call: ir.Call) -> None:
    """Copy from a constant array. The legalizer has made a loop of any long or variable fill."""
    target, byte, size, _ = call.arguments
    assert isinstance(byte, ir.Literal) and isinstance(size, ir.Literal)
    pattern = writer.context.variables.pattern(byte.unsigned or 0, size.unsigned or 1)
    writer.variable_ids.add(pattern.id)
    source = writer.cast_pointer(pattern, ir.PointerType(None, CONSTANT_SPACE), ir.I8)
    operands = memory_operands(1, _is_volatile(call))
    writer.emit_void("CopyMemorySized", target, source, size, *operands)


def _from_half(writer: OpenCLWriter, call: ir.Call) -> int:
    half = writer.emit("Bitcast", ir.HALF, call.arguments[0])
    return writer.emit("FConvert", call.instruction.type, half)


def _to_half(writer: OpenCLWriter, call: ir.Call) -> int:
    return writer.emit("Bitcast", ir.I16, writer.emit("FConvert", ir.HALF, call.arguments[0]))


def _first_argument(writer: OpenCLWriter, call: ir.Call) -> int:
    return writer.id(call.arguments[0])


def _nothing(writer: OpenCLWriter, call: ir.Call) -> None:
    return None


_RULES: dict[str, IntrinsicRule] = {
    "powi": partial(_with_exponent, "pown"),
    "ldexp": partial(_with_exponent, "ldexp"),
    "frexp": partial(_with_two_results, "frexp"),
    "modf": partial(_with_two_results, "modf"),
    "sincos": partial(_with_two_results, "sincos"),
    "memcpy": _memcpy,
    "memset": _memset,
    "convert.from.fp16": _from_half,
    "convert.to.fp16": _to_half,
    "launder.invariant.group": _first_argument,
    "strip.invariant.group": _first_argument,
}


def find_rule(function: ir.Function) -> IntrinsicRule | None:
    """Return the rule for an intrinsic, or None for any other function."""
    base_name = ir.intrinsics.base_name(function)
    if not base_name:
        return None
    name = base_name.removeprefix("llvm.")
    if name in _WITHOUT_EFFECT:
        return _nothing
    if name in _SAME_NAME:
        return partial(_extended, name)
    if name in _OTHER_NAME:
        return partial(_extended, _OTHER_NAME[name])
    if name in _WITH_POISON_FLAG:
        return partial(_without_flag, _WITH_POISON_FLAG[name])
    if name not in _RULES:
        raise RefusalError(f"SPIR-V has no instruction for {base_name}")
    return _RULES[name]
