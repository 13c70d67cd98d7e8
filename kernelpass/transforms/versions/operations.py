"""Rewrite the expressions, atomics and intrinsics that a version lacks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from kernelpass.ir import (
    CHANGES,
    I32,
    VOID,
    Atomic,
    Builder,
    Call,
    Change,
    ConstantExpression,
    FunctionType,
    Instruction,
    Module,
    PointerType,
    calls_of,
    constant,
    holds_expression,
    intrinsics,
    unfold_operands,
)
from kernelpass.transforms.legalizing import atomics, float_intrinsics, integer_intrinsics, vectors
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.versions import newer_intrinsics

_ALIGNED_ARGUMENT = {"load": 0, "gather": 0, "store": 1, "scatter": 1}


def _instructions_with(module: Module, changes: Sequence[Change]) -> Iterator[Instruction]:
    for function in module.functions:
        if function.may_contain(*(each.hint for each in changes)):
            yield from function.instructions


def _has(changes: Sequence[Change], text: str) -> bool:
    return any(any(each.matches(text)) for each in changes)


def unfold_expressions(module: Module, version: int, changes: Sequence[Change]) -> None:
    dropped = {each.hint for each in changes}

    def is_dropped(expression: ConstantExpression) -> bool:
        return expression.opcode in dropped

    for value in (*module.global_variables, *module.aliases):
        text = str(value)
        if found := next((match for each in changes for match in each.matches(text)), None):
            raise value.error(
                f"LLVM {version} has no '{found[0].strip(' (')}' constant expression,"
                f" and no instruction can stand in for it in {value.reference}"
            )
    for function in module.functions:
        if not function.is_declaration and _has(changes, str(function)):
            for statement in [each for block in function.blocks for each in block.statements]:
                if statement.is_debug:
                    if _has(changes, str(statement)):
                        statement.erase()
                elif any(holds_expression(each, is_dropped) for each in statement.operands):
                    unfold_operands(statement, is_dropped)


def expand_atomics(module: Module, version: int, changes: Sequence[Change]) -> None:
    context = Context(module)
    for each in list(_instructions_with(module, changes)):
        if each.opcode == "atomicrmw" and _has(changes, str(each)):
            emit = Emitter(Builder.before(each), context)
            is_pointer = isinstance(each.type, PointerType)
            new = (atomics.of_pointers if is_pointer else atomics.update)(emit, each)
            if new is None:
                raise each.error(f"LLVM {version} has no such 'atomicrmw {Atomic(each).operation}'")
            each.replace_with(new)
    expand_intrinsics(module, version, ())  # that the loops call


def expand_intrinsics(module: Module, version: int, _: Sequence[Change]) -> None:
    """Until none is left, since an expansion may call others."""
    rows = [each for each in CHANGES if each.edit == "intrinsics" and not each.is_read_by(version)]
    families: tuple[Any, ...] = (newer_intrinsics, integer_intrinsics, float_intrinsics, vectors)
    rules = [rule for family in families for rule in family.RULES if rule is not vectors.intrinsic]
    context = Context(module)
    while lacking := [each for each in module.functions if _has(rows, each.reference)]:
        called = [each for each in rows if any(_has([each], one.reference) for one in lacking)]
        for call in list(_instructions_with(module, called)):
            if Call.of(call) and call.operands[0] in lacking:
                emit, kind = Emitter(Builder.before(call), context), call.kind
                results = (rule(emit, call) for rule in rules if kind in rule.kinds)
                new = next((each for each in results if each is not None), None)
                if new is None:
                    raise call.error(
                        f"LLVM {version} has no {kind}, and nothing can stand in for it"
                    )
                if call.type is VOID:
                    call.erase()
                else:
                    call.replace_with(new)
        module.erase(lacking)


def pass_alignments(module: Module, _: int, __: Sequence[Change]) -> None:
    """Before LLVM 22, a masked access took its alignment as an argument."""
    for old in module.functions:
        family, _dot, kind = intrinsics.base_name(old).rpartition(".")
        if family != "llvm.masked" or kind not in _ALIGNED_ARGUMENT or len(old.arguments) != 3:
            continue
        at, name = _ALIGNED_ARGUMENT[kind] + 1, old.name
        parameters = list(old.function_type.parameters)
        parameters.insert(at, I32)
        old.name = module.fresh_name("masked")
        new = module.add_function(name, FunctionType(old.return_type, parameters))
        for call in calls_of(old):
            arguments = list(call.arguments)
            arguments.insert(at, constant(I32, call.argument_attributes[at - 1].align or 1))
            call.retarget(new, arguments, [()] * len(arguments))
        old.erase()
