"""Call the C library, or on SPIR a built-in, as a newer back end would for an intrinsic."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis import itanium
from kernelpass.analysis.targets import is_spir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.rewriting import on
from kernelpass.transforms.versions import funclets
from kernelpass.transforms.versions.signatures import without_pointee

_FUNCTIONS = ir.opcodes.words("acos asin atan atan2 cosh exp10 frexp ldexp sinh tan tanh")
_CONSTRAINED = "llvm.experimental.constrained."
_C_SUFFIXES = {"float": "f", "double": "", "x86_fp80": "l"}
_MANGLED: dict[ir.Type, str] = {ir.FLOAT: "f", ir.DOUBLE: "d", ir.I32: "i"}
_WITHOUT_LIBRARY = ("amdgcn", "amdgpu", "r600", "nvptx", "dxil", "bpf")
# `exp10` joined the C standard only in C23. Apple's systems have it under another name.
_APPLE = re.compile(r"-(?:apple|darwin|macos|ios|tvos|watchos|xros)")
_WITHOUT_EXP10 = re.compile(
    r"-(?:android|windows|win32|mingw|\w*bsd|dragonfly|aix|zos|macosx?10\.[0-8]\b|ios[1-6]\b)"
)
_WINDOWS = re.compile(r"-(?:windows|win32|mingw)")
_32_BIT_X86 = re.compile(r"i[3-9]86-")


@on(*(prefix + name for prefix in ("llvm.", _CONSTRAINED) for name in sorted(_FUNCTIONS)))
def _library_call(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Replace an intrinsic with a call of the library, or for a vector with one for each lane."""
    arguments = [value for value in ir.Call(instruction).arguments if value.type != ir.METADATA]
    type_ = instruction.type
    result_types = type_.fields if isinstance(type_, ir.StructType) else (type_,)
    for used in (*result_types, *(argument.type for argument in arguments)):
        if used.scalar.spelling not in (*_C_SUFFIXES, "i32", "half"):
            return None
        if isinstance(used, ir.VectorType) and used.scalable:
            return None
    callee = _declare_callee(instruction, [argument.type.scalar for argument in arguments])
    if callee is None:
        return None
    funclets.check_call_allowed(instruction)
    if isinstance(arguments[0].type, ir.VectorType):
        lanes = zip(*map(emit.lanes, arguments), strict=True)
        by_result = zip(*(_call(emit, instruction, callee, lane) for lane in lanes), strict=True)
        results = list(map(emit.assemble, result_types, by_result))
    else:
        results = _call(emit, instruction, callee, arguments)
    return emit.assemble(type_, results) if len(results) > 1 else results[0]


def _declare_callee(instruction: ir.Instruction, types: Sequence[ir.Type]) -> ir.Function | None:
    """Declare the library's function for operands of these types, or return None if it has none."""
    module = instruction.function.module
    operation = instruction.kind.rpartition(".")[2]
    if ir.architecture(module.triple).startswith(_WITHOUT_LIBRARY):
        return None
    float_type = _type_in_library(module.triple, operation, types[0])
    if float_type != types[0] and _CONSTRAINED in instruction.kind:
        return None  # Strict code could widen the operand only with further constrained intrinsics.
    parameters = [float_type, *types[1:]]
    if is_spir(module):
        name = _name_of_built_in(operation, parameters)
    else:
        name = _name_in_c_library(module.triple, operation, float_type)
    if not name:
        return None
    if operation == "frexp":
        parameters.append(module.pointer_type(ir.I32, module.data_layout.alloca_address_space))
    function_type = ir.FunctionType(float_type, parameters)

    if existing := module.get(name):
        if isinstance(existing, ir.Function) and _is_callable_as(existing, function_type):
            return existing
        raise instruction.error(
            f"an older LLVM needs the library's {name} in place of {instruction.kind}, but the"
            f" module's {existing.reference} is not a function of the type {function_type}"
        )
    callee = module.declare(name, function_type)
    if is_spir(module):
        callee.calling_convention = "spir_func"
    elif operation == "ldexp":
        # PowerPC, RISC-V and s390x have the caller extend an `int`.
        callee.arguments[1].attributes = ["signext"]
    return callee


def _is_callable_as(function: ir.Function, wanted: ir.FunctionType) -> bool:
    actual = function.function_type
    if actual.result != wanted.result:
        return False
    if actual.variadic and not actual.parameters:
        return True  # C declares the function without a prototype.
    return list(map(without_pointee, actual.parameters)) == list(
        map(without_pointee, wanted.parameters)
    )


def _type_in_library(triple: str, operation: str, type_: ir.Type) -> ir.Type:
    """Return the narrowest float type that holds `type_` and for which the library has a symbol."""
    if type_ not in (ir.HALF, ir.FLOAT):
        return type_
    # Microsoft's headers define these `float` functions inline.
    is_inline = operation in ("frexp", "ldexp") or _32_BIT_X86.match(triple)
    return ir.DOUBLE if is_inline and _WINDOWS.search(triple) else ir.FLOAT


def _name_of_built_in(operation: str, parameters: Sequence[ir.Type]) -> str:
    mangled: list[itanium.CppType] = [_MANGLED.get(type_, "e") for type_ in parameters]
    if operation == "frexp":
        mangled.append(itanium.Derived("P", "i"))
    return itanium.mangle(itanium.Symbol((operation,), tuple(mangled)))


def _name_in_c_library(triple: str, operation: str, type_: ir.Type) -> str:
    """Return the function's symbol, which is empty if the system's library lacks the function."""
    name = operation + _C_SUFFIXES[type_.spelling]
    if operation != "exp10":
        return name
    if _WITHOUT_EXP10.search(triple):
        return ""
    if _APPLE.search(triple):
        return f"__{name}" if type_ in (ir.FLOAT, ir.DOUBLE) else ""
    return name


def _call(
    emit: Emitter, instruction: ir.Instruction, callee: ir.Function, scalars: Sequence[ir.Value]
) -> list[ir.Value]:
    """Call `callee` for one lane. Return its result, and for `frexp` also the exponent."""
    arguments = list(scalars)
    type_ = scalars[0].type
    is_widened = type_ != callee.return_type
    if is_widened:
        arguments[0] = emit.cast("fpext", arguments[0], callee.return_type)
    exponents = []
    if instruction.kind.endswith(".frexp"):
        exponents.append(ir.Builder.at_start(emit.function.entry).alloca(ir.I32))
    call = emit.call(callee, [*arguments, *exponents])
    if _CONSTRAINED in instruction.kind:
        ir.Call(call).attributes = ["strictfp"]
    result = emit.cast("fptrunc", call, type_) if is_widened else call
    return [result, *(emit.load(ir.I32, exponent) for exponent in exponents)]


RULES = (_library_call,)
