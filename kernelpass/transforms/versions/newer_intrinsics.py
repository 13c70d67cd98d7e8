"""Stand-ins for intrinsics that older versions lack and the legalizer has no need to expand."""

from __future__ import annotations

import math

from kernelpass.analysis.targets import is_spir
from kernelpass.ir import (
    DOUBLE,
    FLOAT,
    HALF,
    I1,
    I32,
    VOID,
    Builder,
    Call,
    FunctionType,
    Instruction,
    StructType,
    Type,
    Value,
    VectorType,
    architecture,
    constant,
    has_default_float_mode,
    integer_value,
    intrinsics,
    poison,
)
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.rewriting import on

_IN_LIBRARY = (
    "acos",
    "asin",
    "atan",
    "atan2",
    "cosh",
    "sinh",
    "tan",
    "tanh",
    "exp10",
    "ldexp",
    "frexp",
)
_C_SUFFIXES = {"float": "f", "double": "", "x86_fp80": "l"}
_MANGLED: dict[Type, str] = {FLOAT: "f", DOUBLE: "d", I32: "i"}
_PREDICATES_AGAINST_INFINITY = {3: "uno", 516: "oeq", 504: "one"}  # NaN, infinite, finite
_WITHOUT_LIBRARY = ("amdgcn", "r600", "nvptx", "dxil", "bpf")


@on("llvm.threadlocal.address", "llvm.preserve.static.offset")
def _identity(_: Emitter, instruction: Instruction) -> Value:
    return Call(instruction).arguments[0]


@on("llvm.fake.use", "llvm.coro.dead")
def _hint(_: Emitter, __: Instruction) -> bool:
    return True


@on("llvm.allow.runtime.check", "llvm.allow.ubsan.check")
def _allowed(_: Emitter, __: Instruction) -> Value:
    return constant(I1, 1)


@on("llvm.memset.inline", "llvm.dbg.assign")
def _plainer(emit: Emitter, instruction: Instruction) -> Value:
    call, is_debug = Call(instruction), instruction.is_debug
    name = (
        "llvm.dbg.value" if is_debug else intrinsics.called_name(instruction).replace(".inline", "")
    )
    arguments = call.arguments[: 3 if is_debug else None]
    callee = emit.module.declare(name, FunctionType(VOID, [each.type for each in arguments]))
    return emit.call(callee, arguments)


@on("llvm.is.fpclass")
def _class_by_comparing(emit: Emitter, instruction: Instruction) -> Value | None:
    """For any float type. The legalizer's rule, which looks at the bits, has the other classes."""
    value, classes = Call(instruction).arguments
    predicate = _PREDICATES_AGAINST_INFINITY.get(integer_value(classes) or 0)
    if predicate is None or not has_default_float_mode(emit.function):
        return None
    return emit.fcmp(predicate, emit.intrinsic("llvm.fabs", value), math.inf)


@on("llvm.sincos")
def _sine_and_cosine(emit: Emitter, instruction: Instruction) -> Value:
    (angle,) = Call(instruction).arguments
    parts = [emit.intrinsic(name, angle) for name in ("llvm.sin", "llvm.cos")]
    return emit.assemble(instruction.type, parts)


@on("llvm.modf")
def _fraction_and_whole(emit: Emitter, instruction: Instruction) -> Value:
    (value,) = Call(instruction).arguments
    whole = emit.intrinsic("llvm.trunc", value)
    is_infinite = emit.fcmp("oeq", emit.intrinsic("llvm.fabs", value), math.inf)
    rest = emit.select(is_infinite, constant(value.type, 0.0), emit.binary("fsub", value, whole))
    return emit.assemble(instruction.type, [emit.intrinsic("llvm.copysign", rest, value), whole])


@on(*(f"llvm.{name}" for name in _IN_LIBRARY))
def _library_call(emit: Emitter, instruction: Instruction) -> Value | None:
    """What a newer back end would call, lane by lane."""
    name, arguments = instruction.kind.removeprefix("llvm."), Call(instruction).arguments
    type_, whole = arguments[0].type, instruction.type
    wanted = whole.fields if isinstance(whole, StructType) else (whole,)
    scalars = {each.scalar for each in (*wanted, *(each.type for each in arguments))}
    is_known = all(each.spelling in (*_C_SUFFIXES, "half", "i32") for each in scalars)
    if not is_known or architecture(emit.module.triple).startswith(_WITHOUT_LIBRARY):
        return None
    if not isinstance(type_, VectorType):
        results = _call_for_lane(emit, name, list(arguments))
    elif type_.scalable:
        return None
    else:
        results = [poison(each) for each in wanted]
        for lane in range(type_.count):
            found = _call_for_lane(
                emit, name, [emit.extract_element(each, lane) for each in arguments]
            )
            results = [
                emit.insert_element(each, new, lane)
                for each, new in zip(results, found, strict=True)
            ]
    return emit.assemble(whole, results) if len(results) > 1 else results[0]


def _call_for_lane(emit: Emitter, name: str, arguments: list[Value]) -> list[Value]:
    is_half, is_opencl = arguments[0].type == HALF, is_spir(emit.module)
    arguments = [
        emit.cast("fpext", each, FLOAT) if each.type == HALF else each for each in arguments
    ]
    type_ = arguments[0].type
    slots = [Builder.at_start(emit.function.entry).alloca(I32)] if name == "frexp" else []
    if is_opencl:
        codes = "".join(_MANGLED.get(each.type, "e") for each in arguments)
        name = f"_Z{len(name)}{name}{codes}{'Pi' * len(slots)}"
    else:
        name += _C_SUFFIXES[type_.spelling]
    arguments += slots
    is_new = not emit.module.get(name)
    callee = emit.module.declare(name, FunctionType(type_, [each.type for each in arguments]))
    if is_new and is_opencl:
        callee.calling_convention = "spir_func"
    result = emit.call(callee, arguments)
    exponents = [emit.load(I32, each) for each in slots]
    return [emit.cast("fptrunc", result, HALF) if is_half else result, *exponents]


RULES = [
    _class_by_comparing,
    _identity,
    _hint,
    _allowed,
    _plainer,
    _sine_and_cosine,
    _fraction_and_whole,
    _library_call,
]
