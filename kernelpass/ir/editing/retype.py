"""Give other types to values that are only passed around, in place."""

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
    """For a function the type is that of its result, and for an alloca that of its content.

    `types` must hold every copy of each value. Debug info loses the values, and a constant that
    stands for one becomes zero if it was, or else `poison`.
    """
    functions: dict[Function, None] = {}
    affected: dict[Instruction, None] = {}
    for value, type_ in types.items():
        if isinstance(value, Function):
            set_result(value, type_)
            functions[value] = None
            affected |= {each: None for each in value.instructions if each.opcode == "ret"}
            continue
        for user in list(value._all_users()):
            if isinstance(user, Instruction):
                if user.is_debug:
                    user.erase()
                else:
                    affected[user] = None
        if isinstance(value, Instruction):
            affected[value] = None
            value._reshape(**{"element_type" if Alloca.of(value) else "type": type_})
        elif isinstance(value, Argument):
            set_argument_type(value, type_)
            functions[value.function] = None
    for function in functions:
        affected |= {call.instruction: None for call in calls_of(function)}
    for instruction in affected:
        _lay_out_again(instruction, types)


def _lay_out_again(instruction: Instruction, types: Mapping[Definition, Type]) -> None:
    type_, operands = instruction.type, instruction.operands
    aligned = f", align {instruction.align}" if instruction.align else ""
    if call := Call.of(instruction):
        _follow_callee(call, types)
    elif slot := Alloca.of(instruction):
        instruction._lay_out([" ", slot.allocated_type, aligned])
    elif load := Load.of(instruction):
        instruction._lay_out([" ", type_, ", ", *typed(load.pointer), aligned])
    elif store := Store.of(instruction):
        stored = _fitted(store.value, types.get(store.pointer, store.value.type))  # type: ignore[call-overload]
        instruction._lay_out([" ", *typed(stored, store.pointer), aligned])
    elif phi := Phi.of(instruction):
        phi.incoming = [(_fitted(value, type_), block) for value, block in phi.incoming]
    elif instruction.opcode == "select":
        choices = (_fitted(each, type_) for each in operands[1:])
        instruction._lay_out([" ", *typed(operands[0], *choices)])
    elif instruction.opcode == "ret":
        instruction._lay_out([" ", *typed(_fitted(operands[0], instruction.function.return_type))])
    elif not Alloca.of(operands[0]):  # a cast of a slot's address can stay
        raise EditError(f"cannot change the type of an operand of '{instruction}'")


def _follow_callee(call: Call, types: Mapping[Definition, Type]) -> None:
    callee = call.callee
    if not isinstance(callee, Function):
        raise EditError(f"cannot change the types in the indirect call '{call.instruction}'")
    arguments, attributes = list(call.arguments), list(call.argument_attributes)
    for parameter in filter(types.__contains__, callee.arguments):
        arguments[parameter.index] = _fitted(arguments[parameter.index], parameter.type)
        attributes[parameter.index] = NO_ATTRIBUTES
    signature = call._signature._replace(
        function_type=callee.function_type,
        argument_attributes=tuple(attributes),
        return_attributes=NO_ATTRIBUTES if callee in types else call.return_attributes,
    )
    call._rewrite(signature, (callee, *arguments))


def _fitted(value: Value, type_: Type) -> Value:
    if value.type == type_:
        return value
    if isinstance(value, Literal):
        return zero(type_) if value.is_zero else poison(type_)
    raise EditError(f"{value} cannot stand for a {type_}")
