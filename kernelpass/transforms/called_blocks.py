"""Drop the address of the function from each OpenCL block (`^{ ... }`) that is only called.

Clang calls that function directly, but also stores its address in the block's literal. Only
device-side enqueue would read it from there.
"""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.analysis.calls import calls_in
from kernelpass.analysis.stack_slots import underlying_alloca

_BLOCK_NAME = re.compile(r"_block_invoke(_\d+)?(\.|$)")
_ENQUEUE_PREFIXES = ("__enqueue_kernel", "__get_kernel_")


def drop_block_addresses(module: ir.Module) -> int:
    """Put null in the literals. Return how many of them had an address."""
    uses = [
        (function, user)
        for function in module.functions
        if _BLOCK_NAME.search(function.name) and function.is_local
        for user in function.users
        if not ir.Call.of(user)
    ]
    if not uses or any(map(_may_read_address, module.functions)):
        return 0
    count = 0
    for function, user in uses:
        if store := ir.Store.of(user):
            if ir.strip_casts(store.value) is function and _is_field_of_alloca(store.pointer):
                user.set_operand(0, ir.zero(store.value.type))
                count += 1
        elif isinstance(user, ir.GlobalVariable) and user.name.startswith("__block_literal_global"):
            count += _clear_global_literal(user, function)
    return count


def _may_read_address(function: ir.Function) -> bool:
    if function.name.startswith(_ENQUEUE_PREFIXES):
        return True
    return any(call.target is None for call in calls_in(function))


def _is_field_of_alloca(pointer: ir.Value) -> bool:
    return not ir.Alloca.of(pointer) and underlying_alloca(pointer) is not None


def _clear_global_literal(literal: ir.GlobalVariable, function: ir.Function) -> bool:
    """Clear the literal of a block that captures nothing. Return whether it had that form."""
    fields = ir.elements(literal.operands[0])
    if not fields or ir.strip_casts(fields[-1]) is not function:
        return False
    literal.initializer = ir.aggregate(literal.value_type, [*fields[:-1], ir.zero(fields[-1].type)])
    # A block at program scope also has a variable, which no other module may declare. Some
    # drivers cannot read the address in its initializer.
    for user in literal.users:
        if isinstance(user, ir.GlobalVariable) and user.is_constant and not user.is_used:
            user.erase()
    return True
