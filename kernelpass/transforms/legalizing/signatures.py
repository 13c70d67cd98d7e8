"""Give functions and their calls legalized types for illegal parameters and results."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.legalizing.types import Types, is_scalable


def has_illegal_attributes(types: Types, attributes: ir.Attributes) -> bool:
    """Return whether an attribute names a type that is not storable, as `byval(i24)` does."""
    return any(
        isinstance(attribute.value, ir.Type) and not types.is_storable(attribute.value)
        for attribute in attributes
    )


def has_illegal_signature(types: Types, function: ir.Function) -> bool:
    return not types.is_legal(function.function_type) or any(
        has_illegal_attributes(types, argument.attributes) for argument in function.arguments
    )


def can_change_signature(types: Types, function: ir.Function) -> bool:
    """Return whether every caller would still work if the function had legalized types."""
    passed_types = (function.return_type, *function.function_type.parameters)
    if ir.intrinsics.base_name(function) or any(map(is_scalable, passed_types)):
        return False
    # If only pointee types change, other modules and stored addresses are not affected.
    keeps_abi = all(
        types.is_legal(type_) or isinstance(type_, ir.PointerType) for type_ in passed_types
    )
    for user in function.users:
        if _is_direct_call(user, function):
            continue
        if isinstance(user, ir.Instruction) or not keeps_abi:
            return False
    return keeps_abi or (function.is_local and not function.is_declaration)


def _is_direct_call(user: ir.User, function: ir.Function) -> bool:
    """Return whether `user` calls the function directly, and does not also pass its address."""
    call = ir.Call.of(user)
    if call is None or call.called_function is not function:
        return False
    return function not in map(ir.strip_casts, user.operands[1:])


def _legalize_attributes(types: Types, attributes: ir.Attributes, type_: ir.Type) -> ir.Attributes:
    """Return the attributes that a parameter or result of `type_` has once it is legalized."""
    if not isinstance(type_, ir.PointerType):
        return attributes if types.is_legal(type_) else attributes.only("noundef")
    for attribute in attributes:
        pointee = attribute.value
        if isinstance(pointee, ir.Type) and not types.is_storable(pointee):
            # The memory type may be less aligned, so the alignment becomes explicit.
            align = attributes.align or types.layout.align_of(pointee)
            retyped = attribute._replace(value=types.memory_type(pointee))
            attributes = attributes.adding(retyped, ir.Attribute("align", str(align)))
    return attributes


def create_replacement(types: Types, function: ir.Function) -> ir.Function:
    """Create a function with the legalized signature, and move the name and the blocks to it.

    The uses of `function`, and of its retyped arguments, are left for the caller to replace.
    """
    argument_types = {
        argument.index: types.legalized_type(argument.type)
        for argument in function.arguments
        if not types.is_legal(argument.type)
    }
    temporary_name = function.module.fresh_name("kernelpass.replaced")
    replacement = ir.signatures.create_replacement(
        function, temporary_name, argument_types, types.legalized_type(function.return_type)
    )
    for old, new in zip(function.arguments, replacement.arguments, strict=True):
        attributes = _legalize_attributes(types, old.attributes, old.type)
        if attributes != old.attributes:
            new.attributes = attributes
        if old.type == new.type:
            old.replace_uses_with(new)
    if not types.is_legal(function.return_type):
        replacement.return_attributes = _legalize_attributes(
            types, function.return_attributes, function.return_type
        )
    ir.move_blocks(function, replacement)
    return replacement


def call_replacement(
    emit: Emitter, old_call: ir.Call, replacement: ir.Function, arguments: Sequence[ir.Value]
) -> ir.Instruction:
    """Emit a call of `replacement` that is like `old_call`, with the legalized `arguments`."""
    new_call = ir.Call(emit.call(replacement, arguments))
    old_arguments = zip(old_call.arguments, old_call.argument_attributes, strict=True)
    new_call.argument_attributes = [
        _legalize_attributes(emit.types, attributes, argument.type)
        for argument, attributes in old_arguments
    ]
    new_call.return_attributes = _legalize_attributes(
        emit.types, old_call.return_attributes, old_call.instruction.type
    )
    new_call.attributes = old_call.attributes
    new_call.calling_convention = old_call.calling_convention
    if old_call.tail_marker:
        new_call.tail_marker = old_call.tail_marker
    if old_call.instruction.opcode == "invoke":
        new_call.make_invoke(*old_call.destinations)
    return new_call.instruction
