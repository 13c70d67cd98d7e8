"""Follow the address of an alloca, and find the slots that are only loaded from and stored to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from kernelpass import ir


@dataclass(eq=False)
class StackSlot:
    """An alloca whose accesses are all known, and all have the allocated type."""

    alloca: ir.Instruction
    type: ir.Type
    accesses: list[ir.Instruction] = field(default_factory=list)
    lifetime_markers: list[ir.Instruction] = field(default_factory=list)
    casts: list[ir.Instruction] = field(default_factory=list)  # A cast follows its operand.

    @property
    def stores(self) -> list[ir.Store]:
        return [store for store in map(ir.Store.of, self.accesses) if store]


def address_uses(alloca: ir.Instruction) -> Iterator[tuple[ir.Instruction, ir.Instruction]]:
    """Yield each address that casts and GEPs derive from an alloca, with each of its users."""
    addresses = [alloca]
    for address in addresses:  # The list grows during the loop.
        for user in address.users:
            assert isinstance(user, ir.Instruction)
            yield address, user
            if _base_of(user) is address:
                addresses.append(user)


def underlying_alloca(pointer: ir.Value) -> ir.Instruction | None:
    """Return the alloca from which casts and GEPs derive a pointer, if there is one."""
    seen = set()  # Unreachable code may use itself.
    while pointer not in seen and (base := _base_of(pointer)):
        seen.add(pointer)
        pointer = base
    alloca = ir.Alloca.of(pointer)
    return alloca.instruction if alloca else None


def stack_slot(value: ir.Value | None) -> StackSlot | None:
    """Describe an alloca. Return None for any other value, or if its address may escape."""
    alloca = ir.Alloca.of(value)
    if alloca is None:
        return None
    slot = StackSlot(alloca.instruction, alloca.allocated_type)
    for address, user in address_uses(alloca.instruction):
        store = ir.Store.of(user)
        if ir.Load.of(user) or (store and store.value is not address):
            accessed = store.value if store else user
            if accessed.type != slot.type:
                return None
            slot.accesses.append(user)
        elif ir.intrinsics.is_lifetime_marker(user):
            slot.lifetime_markers.append(user)
        elif _is_same_address(user):
            slot.casts.append(user)
        else:
            return None
    return slot


def _base_of(value: ir.Value) -> ir.Value | None:
    if cast := ir.Cast.of(value):
        return cast.source
    gep = ir.GetElementPtr.of(value)
    return gep.pointer if gep else None


def _is_same_address(user: ir.Instruction) -> bool:
    if gep := ir.GetElementPtr.of(user):
        return all(ir.integer_value(index) == 0 for index in gep.indices)
    return user.opcode in ("bitcast", "addrspacecast")
