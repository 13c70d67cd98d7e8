"""Turn the constant expressions among an instruction's operands into instructions."""

from __future__ import annotations

from collections.abc import Callable

from kernelpass import ir

_PLAIN_OPERANDS = frozenset({ir.Instruction, ir.Literal, ir.Argument, ir.Block, ir.Function})


def has_plain_operands(instruction: ir.Instruction) -> bool:
    """Return whether no operand is a variable, or a constant that could contain one."""
    return _PLAIN_OPERANDS.issuperset(map(type, instruction.operands))


def unfold_addresses(
    instruction: ir.Instruction, is_computed: Callable[[ir.ConstantExpression], bool]
) -> None:
    """Compute the chosen constant expressions, and aggregates of addresses, with instructions."""
    named = ir.definitions_in(instruction.operands)
    variables: dict[ir.Value, ir.Value] = {
        value: value for value in named if isinstance(value, ir.GlobalVariable)
    }
    for unfolded in (instruction, *ir.unfold_operands(instruction, is_computed)):
        if variables:
            ir.unfold_uses(unfolded, variables)
