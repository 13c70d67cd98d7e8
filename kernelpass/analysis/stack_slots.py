"""Find the stack slots whose address is only loaded from and stored to."""

from __future__ import annotations

from dataclasses import dataclass, field

from kernelpass import ir


@dataclass(eq=False)
class StackSlot:
    """An alloca whose accesses are all known, and all have the allocated type."""

    alloca: ir.Instruction
    type: ir.Type
    accesses: list[ir.Instruction] = field(default_factory=list)
    # These are its lifetime markers and the casts of its address, each before what it uses.
    other_users: list[ir.Instruction] = field(default_factory=list)

    @property
    def stores(self) -> list[ir.Store]:
        return [store for store in map(ir.Store.of, self.accesses) if store]


def stack_slot(value: ir.Value) -> StackSlot | None:
    """Describe an alloca. Return None for any other value, or if its address may escape."""
    alloca = ir.Alloca.of(value)
    if alloca is None:
        return None
    slot = StackSlot(alloca.instruction, alloca.allocated_type)
    addresses = [alloca.instruction]
    for address in addresses:
        for user in address.users:
            assert isinstance(user, ir.Instruction)
            store = ir.Store.of(user)
            if ir.Load.of(user) or (store and store.value is not address):
                accessed = store.value if store else user
                if accessed.type != slot.type:
                    return None
                slot.accesses.append(user)
            elif ir.intrinsics.is_lifetime_marker(user):
                slot.other_users.append(user)
            elif _is_same_address(user):
                addresses.append(user)
            else:
                return None
    slot.other_users += reversed(addresses[1:])
    return slot


def slot_behind(pointer: ir.Value) -> StackSlot | None:
    """Describe the alloca that `pointer` is, or is a cast of."""
    seen = set()
    while isinstance(pointer, ir.Instruction) and _is_same_address(pointer) and pointer not in seen:
        seen.add(pointer)
        pointer = pointer.operands[0]
    return stack_slot(pointer)


def _is_same_address(user: ir.Instruction) -> bool:
    if gep := ir.GetElementPtr.of(user):
        return all(ir.integer_value(index) == 0 for index in gep.indices)
    return user.opcode in ("bitcast", "addrspacecast")
