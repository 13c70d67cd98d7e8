"""Turn constant expressions into instructions."""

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

Test = Callable[[ConstantExpression], bool]


def holds_expression(value: Value, is_wanted: Test) -> bool:
    """Whether `value` is, or has inside it, an expression that `is_wanted`."""
    if isinstance(value, ConstantExpression):
        if value.opcode not in opcodes.PURE and value.opcode != "splat":
            return False
        if is_wanted(value):
            return True
    elif not isinstance(value, Aggregate):
        return False
    return any(holds_expression(each, is_wanted) for each in value.operands)


def unfold_operands(instruction: Instruction, is_wanted: Test) -> list[Instruction]:
    """Compute those expressions before `instruction`. Returns the new instructions."""
    return _unfold(instruction, lambda value: holds_expression(value, is_wanted))


def _unfold(instruction: Instruction, must_go: Callable[[Value], bool]) -> list[Instruction]:
    made: list[Instruction] = []
    if phi := Phi.of(instruction):
        unfolded = {
            block: _unfolded(Builder.before(end), value, must_go, made)
            for value, block in dict.fromkeys(phi.incoming)
            if (end := block.terminator) and must_go(value)
        }
        if unfolded:
            phi.incoming = [(unfolded.get(block, value), block) for value, block in phi.incoming]
    elif instruction.opcode not in opcodes.EXCEPTION_PADS:
        for index, value in enumerate(instruction.operands):
            if must_go(value):
                instruction.set_operand(
                    index, _unfolded(Builder.before(instruction), value, must_go, made)
                )
    return made


def unfold_uses(instruction: Instruction, mapping: Mapping[Value, Value]) -> None:
    """Replace operands, even where a constant holds one that becomes an instruction."""

    def holds_one(value: Value) -> bool:
        is_made = isinstance(value, Aggregate | ConstantExpression)
        return is_made and any(each in mapping for each in definitions_in([value]))

    for each in (*_unfold(instruction, holds_one), instruction):
        each.map_operands(mapping)


def _unfolded(
    builder: Builder, value: Value, must_go: Callable[[Value], bool], made: list[Instruction]
) -> Value:
    if not must_go(value):
        return value
    assert isinstance(value, Aggregate | ConstantExpression)
    operands = [_unfolded(builder, each, must_go, made) for each in value.operands]
    if isinstance(value, ConstantExpression) and value.opcode != "splat":
        made.append(_as_instruction(builder, value, operands))
        return made[-1]
    whole: Value = poison(value.type)
    if isinstance(value.type, VectorType):
        for lane, each in enumerate(operands if len(operands) > 1 else operands * value.type.count):
            made.append(whole := builder.insert_element(whole, each, lane))
    else:
        for index, each in enumerate(operands):
            made.append(whole := builder.insert_value(whole, each, [index]))
    return whole


def _as_instruction(
    builder: Builder, expression: ConstantExpression, operands: list[Value]
) -> Instruction:
    opcode, flags, (first, *rest) = expression.opcode, expression.flags, operands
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
