"""Keep, rename, expand or refuse each intrinsic, by the list of those that the version reads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from kernelpass import ir
from kernelpass.transforms.legalizing import float_intrinsics, integer_intrinsics, vectors
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.versions import (
    library_calls,
    lists,
    newer_intrinsics,
    signatures,
    target_intrinsics,
    vector_intrinsics,
)

# These intrinsics were renamed, and kept their operands and their meaning.
FORMER_NAMES = {
    "llvm.get.rounding": "llvm.flt.rounds",
    "llvm.stepvector": "llvm.experimental.stepvector",
    "llvm.vector.deinterleave2": "llvm.experimental.vector.deinterleave2",
    "llvm.vector.extract": "llvm.experimental.vector.extract",
    "llvm.vector.insert": "llvm.experimental.vector.insert",
    "llvm.vector.interleave2": "llvm.experimental.vector.interleave2",
    "llvm.vector.partial.reduce.add": "llvm.experimental.vector.partial.reduce.add",
    "llvm.vector.reverse": "llvm.experimental.vector.reverse",
    "llvm.vector.splice": "llvm.experimental.vector.splice",
}
# Earlier versions read these, but fail or hang on them for x86, PowerPC or WebAssembly.
FIRST_TO_COMPILE = {
    "llvm.experimental.vector.extract.last.active": 23,
    "llvm.maximum": 19,
    "llvm.maximumnum": 21,
    "llvm.minimum": 19,
    "llvm.minimumnum": 21,
    "llvm.vector.reduce.fmaximum": 19,
    "llvm.vector.reduce.fminimum": 19,
}
_LAST_WITH_MMX_TYPE = 19
_RULES: tuple[Any, ...] = (
    *newer_intrinsics.RULES,
    *vector_intrinsics.RULES,
    *library_calls.RULES,
    *target_intrinsics.RULES,
    integer_intrinsics.three_way,
    float_intrinsics.classification,
    float_intrinsics.extreme,
    vectors.reduction,
)


def lower_intrinsics(
    module: ir.Module, reader: lists.TargetVersion, trusted: target_intrinsics.Declared
) -> None:
    """Adapt all intrinsics. The version is assumed to read the `trusted` ones in any case."""
    context = Context(module)
    seen: set[ir.Function] = set()
    # An expansion may call further intrinsics.
    while pending := [function for function in _intrinsics_in(module) if function not in seen]:
        for function in pending:
            if not _adapt_declaration(function, reader, trusted):
                _expand_calls(function, reader.version, context)
            elif _may_not_compile(function, reader, trusted):
                for call in ir.calls_of(function):
                    _expand(call, context)
                if not function.is_used:
                    function.erase()
            seen.add(function)


def reads_intrinsics(module: ir.Module, version: int) -> bool:
    """Return whether `version` reads the module's intrinsics, ignoring those that none reads."""
    for function in _intrinsics_in(module):
        matches = signatures.matches(function.name, function.function_type)
        if matches and not any(version in match.versions for match in matches):
            return False
    return True


def _intrinsics_in(module: ir.Module) -> list[ir.Function]:
    return [function for function in module.functions if function.name.startswith("llvm.")]


def _adapt_declaration(
    function: ir.Function, reader: lists.TargetVersion, trusted: target_intrinsics.Declared
) -> bool:
    """Give an intrinsic the name that it has in the version, and say whether it has one."""
    name = function.name
    type_ = function.function_type
    if reader.version > _LAST_WITH_MMX_TYPE:
        type_ = _without_mmx_type(type_)
    base = ir.intrinsics.base_name(function)
    classes = list(map(signatures.class_of, type_.parameters))
    if base.startswith("llvm.lifetime.") and classes == ["p"]:
        return True  # The table of versions adds the size, and need not parse a body for that.
    match = signatures.match_in(reader.version, name, type_)
    if not match and base in FORMER_NAMES:
        name = FORMER_NAMES[base] + name.removeprefix(base)
        match = signatures.match_in(reader.version, name, type_)
    if not match:
        if target_intrinsics.as_declared(function, trusted):
            return True
        return not reader.is_downgrade and not signatures.matches(function.name, type_)
    _check_immediates(function, match.signature.immediates, reader.version)
    # A later version may have overloaded the intrinsic on a further type.
    shorter = ir.intrinsic_name(match.name, *match.overloads)
    if name.startswith(f"{shorter}."):
        name = shorter
    if name == function.name:
        return True
    if existing := function.module.get_function(name):
        function.replace_uses_with(existing)
        function.erase()
    else:
        function.name = name
    return True


def _without_mmx_type(type_: ir.FunctionType) -> ir.FunctionType:
    """Return the signature as it will be once the table of versions has respelled `x86_mmx`."""
    result, *parameters = (
        ir.VectorType(ir.I64, 1) if part.spelling == "x86_mmx" else part
        for part in (type_.result, *type_.parameters)
    )
    return ir.FunctionType(result, parameters, type_.variadic)


def _may_not_compile(
    function: ir.Function, reader: lists.TargetVersion, trusted: target_intrinsics.Declared
) -> bool:
    """Return whether the version reads the intrinsic, but its back ends may fail on it."""
    first = FIRST_TO_COMPILE.get(ir.intrinsics.base_name(function), reader.version)
    is_new = reader.is_downgrade and not target_intrinsics.as_declared(function, trusted)
    return is_new and reader.version < first


def _check_immediates(function: ir.Function, immediates: Sequence[int], version: int) -> None:
    """Refuse a call that passes a variable where the version takes only a constant."""
    for index in immediates:
        if "immarg" in function.arguments[index].attributes:
            continue
        for call in ir.calls_of(function):
            if not isinstance(call.arguments[index], ir.Constant):
                raise call.instruction.error(
                    f"LLVM {version} takes only a constant for argument {index + 1} of"
                    f" {ir.intrinsics.base_name(function)}"
                )


def _expand_calls(function: ir.Function, version: int, context: Context) -> None:
    """Expand all calls of an intrinsic that the version lacks, or refuse the module."""
    message = f"LLVM {version} has no {function.name}, and nothing can stand in for it"
    for call in _all_calls(function):
        if not _expand(call, context):
            raise call.instruction.error(message)
    if function.is_used:
        raise function.error(message)
    function.erase()


def _all_calls(function: ir.Function) -> list[ir.Call]:
    """Find the calls of `function`, including the debug intrinsics that `calls_of` leaves out."""
    callers = [caller for caller in function.module.functions if caller.may_contain(function.name)]
    statements = [
        inner for caller in callers for block in caller.blocks for inner in block.statements
    ]
    return [call for call in map(ir.Call.of, statements) if call and call.callee is function]


def _expand(call: ir.Call, context: Context) -> bool:
    """Replace a call by the first rule that applies, and say whether one did."""
    instruction = call.instruction
    emit = Emitter(ir.Builder.before(instruction), context)
    for rule in _RULES:
        if instruction.kind in rule.kinds and (new := rule(emit, instruction)) is not None:
            if instruction.type is ir.VOID or new is True:
                instruction.erase()
            else:
                instruction.replace_with(new)
            return True
    return False
