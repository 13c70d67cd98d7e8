"""The rules for those of LLVM's intrinsics that legal IR can have."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from kernelpass.emit.spirv.accesses import memory_operands
from kernelpass.emit.spirv.enumerations import Storage
from kernelpass.emit.spirv.functions import FunctionWriter
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import (
    HALF,
    I8,
    I16,
    I32,
    Call,
    Function,
    Literal,
    StructType,
    intrinsics,
    opcodes,
)

CallRule = Callable[[FunctionWriter, Call], int | None]

_ALIKE = opcodes.words(
    """acos asin atan atan2 ceil copysign cos cosh exp exp10 exp2 fabs floor fma log log10 log2 pow
    rint round sin sinh sqrt tan tanh trunc"""
)
_FUNCTIONS = {
    **{name: name for name in _ALIKE},
    **{"maxnum": "fmax", "minnum": "fmin", "nearbyint": "rint", "roundeven": "rint"},
    **{"smax": "s_max", "smin": "s_min", "umax": "u_max", "umin": "u_min", "ctpop": "popcount"},
    "fmuladd": "mad",  # in the full profile that is `fma`, or a product and a sum
}
_WITH_A_FLAG = {"abs": "s_abs", "ctlz": "clz", "cttz": "ctz"}
_WITHOUT_EFFECT = (
    *("lifetime.start", "lifetime.end", "experimental.noalias.scope.decl"),
    *("dbg.declare", "dbg.value", "dbg.label", "dbg.assign", "dbg.addr"),
    *(f"experimental.convergence.{each}" for each in ("entry", "anchor", "loop")),
)


def _function(name: str, count: int | None, w: FunctionWriter, call: Call) -> int:
    return w.extended(name, call.instruction.type, *call.arguments[:count])


def _with_exponent(name: str, w: FunctionWriter, call: Call) -> int:
    (value, exponent), type_ = call.arguments, call.instruction.type
    if exponent.type.scalar != I32:
        raise RefusalError("an exponent must be an i32")
    return w.extended(name, type_, value, w.splat(exponent, type_))


def _two_results(name: str, w: FunctionWriter, call: Call) -> int:
    """OpenCL's function gives the second through a pointer."""
    type_ = call.instruction.type
    assert isinstance(type_, StructType)
    first, second = type_.fields
    if name == "frexp" and second.scalar != I32:
        raise RefusalError("an exponent must be an i32")
    slot = w.new_variable(w.types.of(second))
    result = w.extended(name, first, call.arguments[0], slot)
    return w.op("CompositeConstruct", type_, result, w.op("Load", second, slot))


def _copy(w: FunctionWriter, call: Call) -> None:
    target, source, size, volatile = call.arguments
    align = min(each.align or 1 for each in call.argument_attributes[:2])
    operands = memory_operands(align, isinstance(volatile, Literal) and bool(volatile.unsigned))
    w.do("CopyMemorySized", w.pointer(target, I8), w.pointer(source, I8), size, *operands)


def _fill(w: FunctionWriter, call: Call) -> None:
    target, byte, size, volatile = call.arguments
    assert isinstance(byte, Literal) and isinstance(size, Literal) and isinstance(volatile, Literal)
    if size.unsigned:
        pattern = w.use(w.constants.filling(byte.unsigned or 0, size.unsigned))
        source = w.op("Bitcast", w.types.pointer(Storage.UNIFORM_CONSTANT, w.types.of(I8)), pattern)
        w.do(
            "CopyMemorySized",
            w.pointer(target, I8),
            source,
            size,
            *memory_operands(1, bool(volatile.unsigned)),
        )


def _from_half(w: FunctionWriter, call: Call) -> int:
    return w.op("FConvert", call.instruction.type, w.op("Bitcast", HALF, *call.arguments))


def _to_half(w: FunctionWriter, call: Call) -> int:
    return w.op("Bitcast", I16, w.op("FConvert", HALF, *call.arguments))


_RULES: dict[str, CallRule] = {
    **{name: partial(_function, own, None) for name, own in _FUNCTIONS.items()},
    **{name: partial(_function, own, 1) for name, own in _WITH_A_FLAG.items()},
    **{name: partial(_two_results, name) for name in ("frexp", "modf", "sincos")},
    **dict.fromkeys(_WITHOUT_EFFECT, lambda *_: None),
    **dict.fromkeys(
        ("launder.invariant.group", "strip.invariant.group"),
        lambda w, call: w.id(call.arguments[0]),
    ),
    "powi": partial(_with_exponent, "pown"),
    "ldexp": partial(_with_exponent, "ldexp"),
    "memcpy": _copy,
    "memset": _fill,
    "convert.from.fp16": _from_half,
    "convert.to.fp16": _to_half,
}


def rule_for(function: Function) -> CallRule | None:
    """None if it is no intrinsic."""
    name = intrinsics.base_name(function)
    if name and name.removeprefix("llvm.") not in _RULES:
        raise RefusalError(f"SPIR-V has no instruction for {name}")
    return _RULES.get(name.removeprefix("llvm."))
