"""Give functions, and their calls, carriers for their odd parameters and results."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.legalizing.types import Types, is_scalable


def has_odd_attributes(types: Types, attributes: ir.Attributes) -> bool:
    """Such as `byval(%odd)`."""
    return any(
        isinstance(each.value, ir.Type) and not types.is_storable(each.value) for each in attributes
    )


def has_odd_signature(types: Types, function: ir.Function) -> bool:
    return not types.is_legal(function.function_type) or any(
        has_odd_attributes(types, each.attributes) for each in function.arguments
    )


def may_change_signature(types: Types, function: ir.Function) -> bool:
    """Other modules, and calls through pointers, do not mind what a pointer points to."""
    passed = (function.return_type, *function.function_type.parameters)
    if ir.intrinsics.base_name(function) or any(map(is_scalable, passed)):
        return False
    stays_alike = all(types.is_legal(each) or isinstance(each, ir.PointerType) for each in passed)
    for user in function.users:
        call = ir.Call.of(user)
        is_direct = (
            call
            and call.called_function is function
            and function not in map(ir.strip_casts, user.operands[1:])
        )
        if not is_direct and (isinstance(user, ir.Instruction) or not stays_alike):
            return False
    return stays_alike or (function.is_local and not function.is_declaration)


def _carried_attributes(types: Types, attributes: ir.Attributes, type_: ir.Type) -> ir.Attributes:
    if not isinstance(type_, ir.PointerType):
        return attributes if types.is_legal(type_) else attributes.only("noundef")
    for each in attributes:
        if isinstance(each.value, ir.Type) and not types.is_storable(each.value):
            align = ir.Attribute(
                "align", str(attributes.align or types.layout.align_of(each.value))
            )
            attributes = attributes.adding(each._replace(value=types.stored(each.value)), align)
    return attributes


def add_successor(types: Types, function: ir.Function) -> ir.Function:
    """It takes the name and the blocks of `function`, which keeps its uses for now."""
    carriers = {
        each.index: types.carrier(each.type)
        for each in function.arguments
        if not types.is_legal(each.type)
    }
    spare_name = function.module.fresh_name("kernelpass.odd")
    successor = ir.signatures.create_replacement(
        function, spare_name, carriers, types.carrier(function.return_type)
    )
    for old, new in zip(function.arguments, successor.arguments, strict=True):
        if (attributes := _carried_attributes(types, old.attributes, old.type)) != old.attributes:
            new.attributes = attributes
        if old.type == new.type:
            old.replace_uses_with(new)
    if not types.is_legal(function.return_type):
        successor.return_attributes = _carried_attributes(
            types, function.return_attributes, function.return_type
        )
    ir.move_blocks(function, successor)
    return successor


def call_successor(
    emit: Emitter, old: ir.Call, successor: ir.Function, arguments: Sequence[ir.Value]
) -> ir.Instruction:
    site = old.instruction
    new = ir.Call(emit.call(successor, arguments))
    passed = zip(old.argument_attributes, old.arguments, strict=True)
    new.argument_attributes = [
        _carried_attributes(emit.types, each, value.type) for each, value in passed
    ]
    new.return_attributes = _carried_attributes(emit.types, old.return_attributes, site.type)
    new.attributes, new.calling_convention = old.attributes, old.calling_convention
    if old.tail_marker:
        new.tail_marker = old.tail_marker
    if site.opcode == "invoke":
        new.make_invoke(*old.destinations)
    return new.instruction
