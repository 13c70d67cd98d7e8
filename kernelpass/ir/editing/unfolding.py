"""Unfold constant expressions, which means replacing them with equivalent instructions."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from kernelpass.ir import opcodes
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.views import Phi
from kernelpass.ir.constants.composites import Aggregate, ConstantExpression
from kernelpass.ir.constants.literals import poison
from kernelpass.ir.editing.builder import Builder
from kernelpass.ir.types import VectorType
from kernelpass.ir.values import Value, definitions_in

ExpressionPredicate = Callable[[ConstantExpression], bool]


def holds_expression(value: Value, predicate: ExpressionPredicate) -> bool:
    """Return whether `value` is or contains an unfoldable expression that `predicate` accepts."""
    if isinstance(value, ConstantExpression):
        if value.opcode not in opcodes.PURE and value.opcode != "splat":
            return False
        if predicate(value):
            return True
    elif not isinstance(value, Aggregate):
        return False
    return any(holds_expression(operand, predicate) for operand in value.operands)


def unfold_operands(instruction: Instruction, predicate: ExpressionPredicate) -> list[Instruction]:
    """Unfold the expressions that `predicate` accepts, and the constants that contain them.

    Return the new instructions, which go before `instruction`, or for a phi in its predecessors.
    """
    return _unfold(instruction, lambda value: holds_expression(value, predicate))


def _unfold(instruction: Instruction, must_unfold: Callable[[Value], bool]) -> list[Instruction]:
    created: list[Instruction] = []
    if phi := Phi.of(instruction):
        unfolded = {
            block: _unfold_value(Builder.before(terminator), value, must_unfold, created)
            for value, block in dict.fromkeys(phi.incoming)
            if (terminator := block.terminator) and must_unfold(value)
        }
        if unfolded:
            phi.incoming = [(unfolded.get(block, value), block) for value, block in phi.incoming]
    elif instruction.opcode not in opcodes.EXCEPTION_PADS:  # No instruction may precede a pad.
        for index, value in enumerate(instruction.operands):
            if must_unfold(value):
                instruction.set_operand(
                    index, _unfold_value(Builder.before(instruction), value, must_unfold, created)
                )
    return created


def unfold_uses(instruction: Instruction, mapping: Mapping[Value, Value]) -> None:
    """Replace operands by `mapping`, first unfolding the constants that contain a mapped value.

    Unlike with `map_operands`, a global inside a constant can thus be mapped to an instruction.
    """

    def contains_mapped_value(value: Value) -> bool:
        if not isinstance(value, Aggregate | ConstantExpression):
            return False
        return any(definition in mapping for definition in definitions_in([value]))

    for user in (*_unfold(instruction, contains_mapped_value), instruction):
        user._map_operands(mapping)


def _unfold_value(
    builder: Builder, value: Value, must_unfold: Callable[[Value], bool], created: list[Instruction]
) -> Value:
    """Return `value` or the instruction that computes it, adding new instructions to `created`."""
    if not must_unfold(value):
        return value
    assert isinstance(value, Aggregate | ConstantExpression)
    operands = [_unfold_value(builder, operand, must_unfold, created) for operand in value.operands]
    if isinstance(value, ConstantExpression) and value.opcode != "splat":
        created.append(_as_instruction(builder, value, operands))
        return created[-1]
    result: Value = poison(value.type)
    if isinstance(value.type, VectorType):
        if len(operands) == 1:  # A splat has one operand for all lanes.
            operands *= value.type.count
        for lane, element in enumerate(operands):
            result = builder.insert_element(result, element, lane)
            created.append(result)
    else:
        for index, member in enumerate(operands):
            result = builder.insert_value(result, member, [index])
            created.append(result)
    return result


def _as_instruction(
    builder: Builder, expression: ConstantExpression, operands: list[Value]
) -> Instruction:
    """Insert the instruction that computes `expression` from `operands`."""
    opcode = expression.opcode
    flags = expression.flags
    first, *rest = operands
    if opcode in opcodes.CASTS:
        return builder.cast(opcode, first, expression.type)
    if opcode in opcodes.BINARY:
        return builder.binary(opcode, first, rest[0], flags=flags)
    match opcode:
        case "getelementptr":
            return builder.gep(expression.source_type, first, rest, inbounds="inbounds" in flags)
        case "icmp":
            return builder.icmp(flags[-1], first, rest[0])
        case "fcmp":
            return builder.fcmp(flags[-1], first, rest[0])
        case "select":
            return builder.select(first, rest[0], rest[1])
        case "extractelement":
            return builder.extract_element(first, rest[0])
        case "insertelement":
            return builder.insert_element(first, rest[0], rest[1])
        case "shufflevector":
            return builder.shuffle_vector(first, rest[0], rest[1])
        case "extractvalue":
            return builder.extract_value(first, expression.indices)
        case "insertvalue":
            return builder.insert_value(first, rest[0], expression.indices)
    return builder.fneg(first)
