"""Erase what only informs an optimizer or a debugger, and unfold constant expressions."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.constant_expressions import has_plain_operands, unfold_addresses

_WITHOUT_EFFECT = ir.opcodes.words(
    """llvm.lifetime.start llvm.lifetime.end llvm.experimental.noalias.scope.decl
    llvm.dbg.declare llvm.dbg.value llvm.dbg.label llvm.dbg.assign llvm.dbg.addr
    llvm.experimental.convergence.entry llvm.experimental.convergence.anchor
    llvm.experimental.convergence.loop"""
)
_RETURNING_THEIR_ARGUMENT = ("llvm.launder.invariant.group", "llvm.strip.invariant.group")


def is_hint(instruction: ir.Instruction) -> bool:
    return instruction.kind in _WITHOUT_EFFECT or instruction.kind in _RETURNING_THEIR_ARGUMENT


def erase_hints(function: ir.Function) -> None:
    for block in function.blocks:
        for statement in block.statements:
            if statement.is_debug or is_hint(statement):
                if statement.kind in _RETURNING_THEIR_ARGUMENT:
                    statement.replace_uses_with(statement.inputs[0])
                elif statement.is_used:
                    statement.replace_uses_with(ir.zero(statement.type))
                statement.erase()


def unfold_constant_expressions(function: ir.Function) -> None:
    """Compute constant expressions, and aggregates of addresses, with instructions."""
    for instruction in function.instructions:
        if not has_plain_operands(instruction):
            unfold_addresses(instruction, _is_computed)


def _is_computed(expression: ir.ConstantExpression) -> bool:
    return expression.opcode != "splat"
