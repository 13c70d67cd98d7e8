"""Change, in place, the types of values that are only copied, stored, passed and returned."""

from __future__ import annotations

from collections.abc import Mapping

from kernelpass.errors import EditError
from kernelpass.ir.attributes import NO_ATTRIBUTES
from kernelpass.ir.code.argument import Argument
from kernelpass.ir.code.call import Call, calls_of
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.views import Alloca, Load, Phi, Store
from kernelpass.ir.constants.literals import Literal, poison, zero
from kernelpass.ir.editing.signatures import set_argument_type, set_result
from kernelpass.ir.types import Type
from kernelpass.ir.values import Definition, Value, typed


def retype(types: Mapping[Definition, Type]) -> None:
    """Give each value in `types` its new type, and update the instructions that use it.

    For a function the new type is its result type, and for an alloca it is the allocated type.
    `types` must include every copy of a value, such as a phi or load that yields it. Debug users of
    the values are erased. A literal that takes the place of such a value becomes a zero of the new
    type if it was zero, and `poison` otherwise.
    """
    functions: dict[Function, None] = {}
    affected: dict[Instruction, None] = {}
    for value, type_ in types.items():
        if isinstance(value, Function):
            set_result(value, type_)
            functions[value] = None
            for instruction in value.instructions:
                if instruction.opcode == "ret":
                    affected[instruction] = None
            continue
        for user in list(value._all_users()):
            if isinstance(user, Instruction):
                if user.is_debug:
                    user.erase()
                else:
                    affected[user] = None
        if isinstance(value, Instruction):
            affected[value] = None
            if Alloca.of(value):
                value._reshape(element_type=type_)
            else:
                value._reshape(type=type_)
        elif isinstance(value, Argument):
            set_argument_type(value, type_)
            functions[value.function] = None
    for function in functions:
        affected |= {call.instruction: None for call in calls_of(function)}
    for instruction in affected:
        _rewrite_for_new_types(instruction, types)


def _rewrite_for_new_types(instruction: Instruction, types: Mapping[Definition, Type]) -> None:
    """Rebuild the text of an instruction whose result or operands have new types."""
    type_ = instruction.type
    operands = instruction.operands
    alignment = f", align {instruction.align}" if instruction.align else ""
    if call := Call.of(instruction):
        _update_call(call, types)
    elif slot := Alloca.of(instruction):
        instruction._lay_out([" ", slot.allocated_type, alignment])
    elif load := Load.of(instruction):
        instruction._lay_out([" ", type_, ", ", *typed(load.pointer), alignment])
    elif store := Store.of(instruction):
        stored = _with_type(store.value, types.get(store.pointer, store.value.type))  # type: ignore[call-overload]
        instruction._lay_out([" ", *typed(stored, store.pointer), alignment])
    elif phi := Phi.of(instruction):
        phi.incoming = [(_with_type(value, type_), block) for value, block in phi.incoming]
    elif instruction.opcode == "select":
        choices = (_with_type(operand, type_) for operand in operands[1:])
        instruction._lay_out([" ", *typed(operands[0], *choices)])
    elif instruction.opcode == "ret":
        instruction._lay_out(
            [" ", *typed(_with_type(operands[0], instruction.function.return_type))]
        )
    elif not Alloca.of(operands[0]):  # A cast of an alloca's address needs no change.
        raise EditError(f"cannot change the type of an operand of '{instruction}'")


def _update_call(call: Call, types: Mapping[Definition, Type]) -> None:
    """Make a call match the new types of its callee, dropping the attributes of those values."""
    callee = call.callee
    if not isinstance(callee, Function):
        raise EditError(f"cannot change the types in the indirect call '{call.instruction}'")
    arguments = list(call.arguments)
    attributes = list(call.argument_attributes)
    for parameter in callee.arguments:
        if parameter in types:
            arguments[parameter.index] = _with_type(arguments[parameter.index], parameter.type)
            attributes[parameter.index] = NO_ATTRIBUTES
    signature = call._signature._replace(
        function_type=callee.function_type,
        argument_attributes=tuple(attributes),
        return_attributes=NO_ATTRIBUTES if callee in types else call.return_attributes,
    )
    call._rewrite(signature, (callee, *arguments))


def _with_type(value: Value, type_: Type) -> Value:
    """Return `value` if it has `type_`, or replace a literal with zero or poison of `type_`."""
    if value.type == type_:
        return value
    if isinstance(value, Literal):
        return zero(type_) if value.is_zero else poison(type_)
    raise EditError(f"{value} cannot stand for a {type_}")
