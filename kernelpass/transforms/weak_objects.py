"""Remove the weak, undefined objects whose address is only passed around.

HIP's headers declare `threadIdx` and its kin as weak objects of an empty class, and never define
them. At -O0 such an address survives as the `this` of a method that ignores it. It becomes null, as
a linker would make it. An object that code may read, or test for presence, stays.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from kernelpass import ir
from kernelpass.analysis.stack_slots import stack_slot, underlying_alloca

# These attributes and attachments are false of a null pointer, or of its cast to another space.
_NOT_NULL = ("nonnull", "dereferenceable", "dereferenceable_or_null")


@dataclass
class _Copies:
    """The places that an address reaches."""

    parameters: list[ir.Argument] = field(default_factory=list)
    loads: list[ir.Instruction] = field(default_factory=list)


def remove_weak_objects(module: ir.Module) -> int:
    """Return how many objects were removed."""
    removed = []
    for variable in module.global_variables:
        if variable.linkage != "extern_weak" or not variable.is_used:
            continue
        if copies := _copies_if_ignored(variable):
            _allow_null(copies)
            variable.replace_uses_with(ir.zero(variable.type))
            removed.append(variable)
    if removed:
        module.erase(removed)
    return len(removed)


def _copies_if_ignored(variable: ir.GlobalVariable) -> _Copies | None:
    """Follow the address through casts, stack slots and calls. Return None for any other use."""
    copies = _Copies()
    values: list[ir.Definition] = [variable]
    reached = set(values)
    for value in values:  # The list grows during the loop.
        for user in value.users:
            successors = _copies_made_by(user, value)
            if successors is None:
                return None
            for copy in successors:
                if copy in reached:
                    continue
                reached.add(copy)
                values.append(copy)
                if isinstance(copy, ir.Argument):
                    copies.parameters.append(copy)
                elif load := ir.Load.of(copy):
                    copies.loads.append(load.instruction)
    return copies


def _copies_made_by(user: ir.User, value: ir.Definition) -> list[ir.Definition] | None:
    """Return the values that a user copies `value` to, or None if it does anything else with it."""
    if not isinstance(user, ir.Instruction):
        return [] if isinstance(user, ir.MDNode) else None
    if user.is_debug:
        return []
    uses = [operand for operand in user.operands if value in ir.definitions_in([operand])]
    if not all(_is_cast_of(operand, value) for operand in uses):
        return None
    if user.opcode in ("bitcast", "addrspacecast"):
        return [user]
    if store := ir.Store.of(user):
        slot = stack_slot(underlying_alloca(store.pointer))
        if slot is None or store.pointer in uses:
            return None
        return [access for access in slot.accesses if ir.Load.of(access)]
    call = ir.Call.of(user)
    callee = call.called_function if call else None
    if call is None or callee is None or callee.is_declaration or callee.is_replaceable:
        return None
    parameters: list[ir.Definition] = []
    for argument, parameter in zip(call.arguments, callee.arguments, strict=False):
        if argument in uses and not parameter.attributes.only("byval", "byref", "sret"):
            parameters.append(parameter)
    return parameters if len(parameters) == len(uses) else None


def _is_cast_of(operand: ir.Value, value: ir.Value) -> bool:
    while isinstance(operand, ir.ConstantExpression):
        if operand.opcode not in ("bitcast", "addrspacecast"):
            return False
        operand = operand.operands[0]
    return operand is value


def _allow_null(copies: _Copies) -> None:
    for parameter in copies.parameters:
        parameter.attributes = parameter.attributes.without(*_NOT_NULL)
        for call in ir.calls_of(parameter.function):
            call.argument_attributes = [
                attributes.without(*_NOT_NULL) if position == parameter.index else attributes
                for position, attributes in enumerate(call.argument_attributes)
            ]
    for load in copies.loads:
        for kind in _NOT_NULL:
            load.metadata.pop(kind, None)
