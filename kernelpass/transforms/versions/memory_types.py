"""Find the types whose layout in memory a module depends on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kernelpass import ir

Place = ir.GlobalValue | ir.Instruction


class Use(NamedTuple):
    """A dependence on the layout of a type."""

    type: ir.Type
    implies_alignment: bool = False  # The text states no alignment, so it is the type's own.


def first_uses(module: ir.Module) -> dict[Use, Place]:
    """Map each use of a layout to the first global or instruction that has it."""
    places: dict[Use, Place] = {}
    for value in (*module.global_variables, *module.aliases):
        implies_alignment = isinstance(value, ir.GlobalVariable) and value.align is None
        for use in (Use(value.value_type, implies_alignment), *_in_constants(value.operands)):
            places.setdefault(use, value)
    for function in module.functions:
        for use in _in_attributes(argument.attributes for argument in function.arguments):
            places.setdefault(use, function)
        for instruction in function.instructions:
            for use in _in_instruction(instruction):
                places.setdefault(use, instruction)
    return places


def _in_instruction(instruction: ir.Instruction) -> Iterator[Use]:
    yield from _in_constants(instruction.operands)
    if gep := ir.GetElementPtr.of(instruction):
        yield Use(gep.source_type)
    elif call := ir.Call.of(instruction):
        yield from _in_attributes(call.argument_attributes)
    elif alloca := ir.Alloca.of(instruction):
        yield Use(alloca.allocated_type, instruction.align is None)
    elif instruction.opcode in ("load", "va_arg"):
        yield Use(instruction.type, instruction.align is None)
    elif instruction.opcode == "store":
        yield Use(instruction.operands[0].type, instruction.align is None)


def _in_attributes(of_arguments: Iterable[ir.Attributes]) -> Iterator[Use]:
    for attributes in of_arguments:
        for attribute in attributes:
            if isinstance(attribute.value, ir.Type):
                yield Use(attribute.value, attribute.name == "byval" and not attributes.align)


def _in_constants(values: Sequence[ir.Value]) -> Iterator[Use]:
    for value in values:
        if isinstance(value, ir.ConstantExpression) and value.opcode == "getelementptr":
            yield Use(value.source_type)
        if isinstance(value, ir.Composite):
            yield from _in_constants(value.operands)
