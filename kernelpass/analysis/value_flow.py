"""Where a pointer goes and where it came from, through copies, stack slots and calls."""

from __future__ import annotations

from collections.abc import Iterator

from kernelpass.ir import (
    Alloca,
    Argument,
    Call,
    Cast,
    Definition,
    Instruction,
    Load,
    Phi,
    Store,
    Value,
    calls_of,
)

_POINTER_COPIES = ("bitcast", "addrspacecast", "freeze")


def destinations(value: Definition) -> Iterator[Definition]:
    """The values that are one step away and may be a copy of `value`."""
    for user in value.users:
        if not isinstance(user, Instruction):
            continue
        if user.opcode in (*_POINTER_COPIES, "phi", "select"):
            yield user
        elif (store := Store.of(user)) and store.value is value:
            yield from (access for access in _slot_accesses(store.pointer) if Load.of(access))
        elif (call := Call.of(user)) and (callee := call.target):
            passed = zip(call.arguments, callee.arguments, strict=False)
            yield from (parameter for argument, parameter in passed if argument is value)
        elif user.opcode == "ret":
            yield from (each.instruction for each in calls_of(user.function))


def sources(value: Value) -> Iterator[Value]:
    """The values that are one step away and that `value` may be a copy of."""
    if isinstance(value, Argument):
        calls = calls_of(value.function)
        yield from (
            call.arguments[value.index] for call in calls if value.index < len(call.arguments)
        )
    elif not isinstance(value, Instruction):
        return
    elif value.opcode in _POINTER_COPIES:
        yield value.operands[0]
    elif value.opcode == "select":
        yield from value.operands[1:]
    elif phi := Phi.of(value):
        yield from (incoming for incoming, _ in phi.incoming)
    elif load := Load.of(value):
        yield from (
            store.value for each in _slot_accesses(load.pointer) if (store := Store.of(each))
        )
    elif (call := Call.of(value)) and (callee := call.target):
        yield from (each.operands[0] for each in callee.instructions if each.opcode == "ret")


def _slot_accesses(pointer: Value) -> list[Instruction]:
    """The loads from and stores to the stack slot that `pointer` is, if it is one."""
    seen = set()
    while (cast := Cast.of(pointer)) and pointer not in seen:
        seen.add(pointer)
        pointer = cast.source
    slot = Alloca.of(pointer)
    pending = [slot.instruction] if slot else []
    accesses = []
    while pending:
        address = pending.pop()
        for user in address.users:
            if access := Load.of(user) or Store.of(user):
                accesses += [access.instruction] * (access.pointer is address)
            elif cast := Cast.of(user):
                pending.append(cast.instruction)
    return accesses
