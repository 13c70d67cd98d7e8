"""Describe address arithmetic in bytes, whichever source element types its GEPs have."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kernelpass import ir

# The result of these points into the same object as one of their operands, in the same space.
DERIVING_OPCODES = ("getelementptr", "bitcast", "phi", "select")

_MAX_DEPTH = 6


class Step(NamedTuple):
    """An offset of `factor` times `size` bytes. A constant offset has no factor."""

    factor: ir.Value | None
    size: int


def steps_of(gep: ir.GetElementPtr, layout: ir.DataLayout) -> list[Step]:
    """Return the offsets that a GEP adds, in order, with adjacent constant offsets combined."""
    steps: list[Step] = []
    type_: ir.Type = ir.ArrayType(gep.source_type, 0)
    for index in gep.indices:
        number = index.signed if isinstance(index, ir.Literal) else None
        if isinstance(type_, ir.StructType):
            assert number is not None
            step = Step(None, layout.offset_of(type_, number))
            type_ = type_.fields[number]
        else:
            assert isinstance(type_, ir.ArrayType | ir.VectorType)
            type_ = type_.element
            if number == 0:
                continue  # The element may have no size, as an opaque struct has none.
            size = layout.size_of(type_)
            step = Step(index, size) if number is None else Step(None, number * size)
        if step.factor is None and steps and steps[-1].factor is None:
            step = Step(None, steps.pop().size + step.size)
        if step.size:
            steps.append(step)
    return steps


def constant_factor(value: ir.Value) -> tuple[ir.Value, int] | None:
    """Split a `mul` or `shl` by a constant into its other operand and a positive factor."""
    if not isinstance(value, ir.Instruction) or value.opcode not in ("mul", "shl"):
        return None
    operand, right = value.operands
    number = ir.integer_value(right)
    if number is None or number <= 0:
        return None
    if value.opcode == "mul":
        return operand, number
    assert isinstance(value.type, ir.IntType)
    return (operand, 1 << number) if number < value.type.bits - 1 else None


def trailing_zeros(value: ir.Value, depth: int = 0) -> int:
    """Return how many of an integer's lowest bits are known to be zero."""
    if not isinstance(value.type, ir.IntType):
        return 0
    if (number := ir.integer_value(value)) is not None:
        return (number & -number).bit_length() - 1 if number else value.type.bits
    if not isinstance(value, ir.Instruction) or depth == _MAX_DEPTH:
        return 0
    opcode = value.opcode
    operands = value.operands
    if opcode in ("sext", "zext", "trunc"):
        return trailing_zeros(operands[0], depth + 1)
    if opcode not in ("add", "sub", "or", "xor", "and", "mul", "shl", "lshr", "ashr", "select"):
        return 0
    left, right = (trailing_zeros(operand, depth + 1) for operand in operands[-2:])
    amount = ir.integer_value(operands[-1])
    if opcode == "shl":
        return left + max(amount or 0, 0)
    if opcode in ("lshr", "ashr"):
        return 0 if amount is None or amount < 0 else max(left - amount, 0)
    if opcode == "mul":
        return left + right
    if opcode == "and":
        return max(left, right)
    return min(left, right)


def memory_access(instruction: ir.Instruction) -> tuple[ir.Value, ir.Type] | None:
    """Return the pointer of a load, store or atomic instruction, and the type that it accesses."""
    opcode = instruction.opcode
    operands = instruction.operands
    if opcode == "load":
        return operands[0], instruction.type
    if opcode == "store":
        return operands[1], operands[0].type
    if opcode in ("atomicrmw", "cmpxchg"):
        return operands[0], operands[1].type
    return None


def accessed_types(instructions: Sequence[ir.Instruction]) -> dict[ir.Value, ir.Type]:
    """Map each pointer to a scalar or vector type of numbers that is accessed through it.

    A pointer that is not accessed itself takes the type of the nearest pointer derived from it.
    """
    types: dict[ir.Value, ir.Type] = {}
    for instruction in instructions:
        access = memory_access(instruction)
        if access and isinstance(access[1].scalar, ir.IntType | ir.FloatType):
            types.setdefault(*access)
    queue = list(types)
    for pointer in queue:  # The list grows during the loop.
        for base in _bases_of(pointer):
            if base not in types:
                types[base] = types[pointer]
                queue.append(base)
    return types


def _bases_of(pointer: ir.Value) -> Sequence[ir.Value]:
    if phi := ir.Phi.of(pointer):
        return [incoming for incoming, _ in phi.incoming]
    if not isinstance(pointer, ir.Instruction):
        return ()
    if pointer.opcode in ("getelementptr", "bitcast", "addrspacecast"):
        return pointer.operands[:1]
    return pointer.operands[1:] if pointer.opcode == "select" else ()
