"""Rewrite the constant expressions, atomics and masked accesses that a version lacks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kernelpass import ir
from kernelpass.transforms.legalizing import atomics
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.signatures import change_arguments
from kernelpass.transforms.versions import funclets

_POINTER_POSITIONS = {"load": 0, "gather": 0, "store": 1, "scatter": 1}


def _instructions_with(module: ir.Module, changes: Sequence[ir.Change]) -> Iterator[ir.Instruction]:
    for function in module.functions:
        if function.may_contain(*(change.hint for change in changes)):
            yield from function.instructions


def _matches_any(changes: Sequence[ir.Change], text: str) -> bool:
    return any(any(change.matches(text)) for change in changes)


def unfold_expressions(module: ir.Module, version: int, changes: Sequence[ir.Change]) -> None:
    """Turn the constant expressions that the version has dropped into instructions."""
    dropped = {change.hint for change in changes}

    def is_dropped(expression: ir.ConstantExpression) -> bool:
        return expression.opcode in dropped

    for value in (*module.global_variables, *module.aliases):
        text = str(value)
        matches = (match for change in changes for match in change.matches(text))
        if first_match := next(matches, None):
            raise value.error(
                f"LLVM {version} has no '{first_match[0].strip(' (')}' constant expression,"
                f" and no instruction can stand in for it in {value.reference}"
            )
    for function in module.functions:
        if not function.is_declaration and _matches_any(changes, str(function)):
            for statement in [inner for block in function.blocks for inner in block.statements]:
                if statement.is_debug:
                    if _matches_any(changes, str(statement)):
                        statement.erase()
                elif any(
                    ir.holds_expression(operand, is_dropped) for operand in statement.operands
                ):
                    ir.unfold_operands(statement, is_dropped)


def expand_atomics(module: ir.Module, version: int, changes: Sequence[ir.Change]) -> None:
    """Expand each `atomicrmw` that the version lacks, mostly to a loop around `cmpxchg`."""
    context = Context(module)
    for update in list(_instructions_with(module, changes)):
        if update.opcode == "atomicrmw" and _matches_any(changes, str(update)):
            emit = Emitter(ir.Builder.before(update), context)
            if isinstance(update.type, ir.PointerType):
                new = atomics.of_pointers(emit, update)
            else:
                funclets.check_call_allowed(update)
                new = atomics.update(emit, update)
            if new is None:
                operation = ir.Atomic(update).operation
                raise update.error(f"LLVM {version} has no such 'atomicrmw {operation}'")
            update.replace_with(new)


def pass_alignments(module: ir.Module, _: int, __: Sequence[ir.Change]) -> None:
    """Pass the alignment of each masked access as an argument, as LLVM did before 22."""
    for intrinsic in module.functions:
        family, _dot, kind = ir.intrinsics.base_name(intrinsic).rpartition(".")
        if family == "llvm.masked" and kind in _POINTER_POSITIONS and len(intrinsic.arguments) == 3:
            _add_alignment_argument(intrinsic, _POINTER_POSITIONS[kind])


def _add_alignment_argument(intrinsic: ir.Function, pointer_position: int) -> None:
    def alignment_of(_: ir.Builder, call: ir.Call) -> list[int]:
        return [call.argument_attributes[pointer_position].align or 1]

    arguments: list[ir.Argument | ir.Type] = list(intrinsic.arguments)
    arguments.insert(pointer_position + 1, ir.I32)
    change_arguments(intrinsic, arguments, alignment_of)
    for call in ir.calls_of(intrinsic):
        call.argument_attributes = [()] * len(call.arguments)
