"""Call the C library, or on SPIR a built-in, as a newer back end would for an intrinsic."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis import itanium
from kernelpass.analysis.targets import is_spir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.rewriting import on
from kernelpass.transforms.versions import funclets

_FUNCTIONS = ir.opcodes.words("acos asin atan atan2 cosh exp10 frexp ldexp sinh tan tanh")
_CONSTRAINED = "llvm.experimental.constrained."
_C_SUFFIXES = {"float": "f", "double": "", "x86_fp80": "l"}
_MANGLED: dict[ir.Type, str] = {ir.FLOAT: "f", ir.DOUBLE: "d", ir.I32: "i"}
_WITHOUT_LIBRARY = ("amdgcn", "amdgpu", "r600", "nvptx", "dxil", "bpf")


@on(*(prefix + name for prefix in ("llvm.", _CONSTRAINED) for name in sorted(_FUNCTIONS)))
def _library_call(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """A vector takes one call for each lane."""
    name, is_strict = instruction.kind.rpartition(".")[2], _CONSTRAINED in instruction.kind
    arguments = [value for value in ir.Call(instruction).arguments if value.type != ir.METADATA]
    type_ = instruction.type
    result_types = type_.fields if isinstance(type_, ir.StructType) else (type_,)
    # A `half` is widened, which strict code could do only with further constrained intrinsics.
    supported = {*_C_SUFFIXES, "i32"} if is_strict else {*_C_SUFFIXES, "i32", "half"}
    for used in (*result_types, *(argument.type for argument in arguments)):
        if used.scalar.spelling not in supported:
            return None
        if isinstance(used, ir.VectorType) and used.scalable:
            return None
    if ir.architecture(emit.module.triple).startswith(_WITHOUT_LIBRARY):
        return None
    funclets.check_call_allowed(instruction)
    if isinstance(arguments[0].type, ir.VectorType):
        lanes = zip(*map(emit.lanes, arguments), strict=True)
        by_result = zip(*(_call(emit, name, lane, is_strict) for lane in lanes), strict=True)
        results = list(map(emit.assemble, result_types, by_result))
    else:
        results = _call(emit, name, arguments, is_strict)
    return emit.assemble(type_, results) if len(results) > 1 else results[0]


def _call(emit: Emitter, name: str, scalars: Sequence[ir.Value], is_strict: bool) -> list[ir.Value]:
    """The result has the function's value, and for `frexp` also the exponent."""
    arguments = [
        emit.cast("fpext", scalar, ir.FLOAT) if scalar.type == ir.HALF else scalar
        for scalar in scalars
    ]
    type_ = arguments[0].type
    exponents = [ir.Builder.at_start(emit.function.entry).alloca(ir.I32)] if name == "frexp" else []
    if is_spir(emit.module):
        mangled: list[itanium.CppType] = [
            _MANGLED.get(argument.type, "e") for argument in arguments
        ]
        if exponents:
            mangled.append(itanium.Derived("P", "i"))
        name = itanium.mangle(itanium.Symbol((name,), tuple(mangled)))
    else:
        name += _C_SUFFIXES[type_.spelling]
    arguments += exponents
    is_new = not emit.module.get(name)
    function_type = ir.FunctionType(type_, [argument.type for argument in arguments])
    callee = emit.module.declare(name, function_type)
    if is_new and is_spir(emit.module):
        callee.calling_convention = "spir_func"
    if is_new and name.startswith("ldexp"):
        # PowerPC, RISC-V and s390x have the caller extend an `int`.
        callee.arguments[1].attributes = ["signext"]
    call = emit.call(callee, arguments)
    if is_strict:
        ir.Call(call).attributes = ["strictfp"]
    result = emit.cast("fptrunc", call, ir.HALF) if scalars[0].type == ir.HALF else call
    return [result, *(emit.load(ir.I32, exponent) for exponent in exponents)]


RULES = (_library_call,)
