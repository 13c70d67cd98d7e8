"""Turn stack slots that are only loaded and stored into SSA values, as LLVM's `mem2reg` does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from kernelpass import ir
from kernelpass.analysis.dominance import dominators
from kernelpass.analysis.dominance_frontiers import DominanceFrontiers
from kernelpass.analysis.stack_slots import StackSlot, stack_slot


def promote_slots(function: ir.Function, aggregates: bool = True) -> int:
    """Promote the slots of a function, and return how many there were.

    Slots of arrays and structs stay unless `aggregates` is set.
    """
    count = 0
    # A slot whose address was only stored in a promoted slot is promoted in a later round.
    while True:
        slots = [slot for slot in map(_promotable_slot, function.entry.instructions) if slot]
        if not aggregates:
            slots = [
                slot for slot in slots if not isinstance(slot.type, ir.ArrayType | ir.StructType)
            ]
        if not slots:
            return count
        _Promotion(function, slots).run()
        count += len(slots)


def _promotable_slot(instruction: ir.Instruction) -> StackSlot | None:
    """Describe an alloca that LLVM's `mem2reg` would promote: one that is accessed directly."""
    slot = stack_slot(instruction)
    if slot is None or any(cast.operands[0] is not instruction for cast in slot.casts):
        return None
    for access in slot.accesses:
        if access.volatile or access.operands[-1] is not instruction:
            return None
    return slot


class _Promotion:
    """One round of SSA construction, for several slots at once."""

    def __init__(self, function: ir.Function, slots: list[StackSlot]) -> None:
        self._function = function
        self._slots = slots
        self._tree = dominators(function)
        self._declarations = {slot: ir.debug_values.declarations_of(slot.alloca) for slot in slots}
        self._slot_of = {access: slot for slot in slots for access in slot.accesses}
        self._accesses = {
            block: [access for access in block.instructions if access in self._slot_of]
            for block in function.blocks
        }
        self._reachable = self._tree.children.keys()
        self._phis: dict[ir.Block, dict[StackSlot, ir.Instruction]] = defaultdict(dict)
        self._incoming: dict[ir.Instruction, list[tuple[ir.Value, ir.Block]]] = {}
        # This maps each load and each trivial phi to its value, which may be replaced in turn.
        self._replacements: dict[ir.Definition, ir.Value] = {}

    def run(self) -> None:
        self._place_phis()
        self._rename()
        self._poison_unreachable_blocks()
        self._replace_trivial_phis()
        for phi, incoming in self._incoming.items():
            if phi not in self._replacements:
                ir.Phi(phi).incoming = [(self._resolve(value), block) for value, block in incoming]
        self._emit_debug_values()
        ir.replace_uses({old: self._resolve(old) for old in self._replacements})
        self._erase_replaced_instructions()

    def _erase_replaced_instructions(self) -> None:
        trivial_phis = [phi for phi in self._incoming if phi in self._replacements]
        for instruction in (*self._slot_of, *trivial_phis):
            instruction.erase()
        for slot in self._slots:
            for instruction in (*self._declarations[slot], *slot.lifetime_markers, *slot.casts):
                instruction.erase()
            slot.alloca.erase()

    def _place_phis(self) -> None:
        """Put empty phis on the iterated dominance frontier of the stores, where a slot is live."""
        storing_blocks: dict[StackSlot, set[ir.Block]] = defaultdict(set)
        # These blocks load from the slot before they store to it.
        loading_blocks: dict[StackSlot, set[ir.Block]] = defaultdict(set)
        for block in self._reachable:
            for access in self._accesses[block]:
                slot = self._slot_of[access]
                if access.opcode == "store":
                    storing_blocks[slot].add(block)
                elif block not in storing_blocks[slot]:
                    loading_blocks[slot].add(block)
        frontiers = DominanceFrontiers(self._tree)
        for slot in self._slots:
            for block in frontiers.phi_blocks(storing_blocks[slot], loading_blocks[slot]):
                phi = ir.Builder(block, block.first).phi(slot.type, (), slot.alloca.name)
                self._phis[block][slot] = phi
                self._incoming[phi] = []

    def _rename(self) -> None:
        """Walk the dominator tree, and find the value of each load and each incoming edge."""
        current: dict[StackSlot, ir.Value] = {slot: ir.undef(slot.type) for slot in self._slots}
        # Below the children of a block, the stack has the values to restore once they are done.
        pending: list[ir.Block | dict[StackSlot, ir.Value]] = [self._function.entry]
        while pending:
            block = pending.pop()
            if isinstance(block, dict):
                current.update(block)
                continue
            saved: dict[StackSlot, ir.Value] = {}
            for slot, value in self._definitions(block, current):
                saved.setdefault(slot, current[slot])
                current[slot] = value
            for successor in block.successors:
                for slot, phi in self._phis[successor].items():
                    self._incoming[phi].append((current[slot], block))
            pending += (saved, *self._tree.children[block][::-1])

    def _poison_unreachable_blocks(self) -> None:
        """Use poison for the loads in unreachable blocks, and for the edges that leave them."""
        for block, accesses in self._accesses.items():
            if block in self._reachable:
                continue
            for access in accesses:
                if access.opcode == "load":
                    self._replacements[access] = ir.poison(access.type)
            for successor in block.successors:
                for phi in self._phis[successor].values():
                    self._incoming[phi].append((ir.poison(phi.type), block))

    def _definitions(
        self, block: ir.Block, current: dict[StackSlot, ir.Value]
    ) -> Iterator[tuple[StackSlot, ir.Value]]:
        """Yield each new value that a slot gets in `block`, and record the values of the loads.

        The caller must enter each new value in `current` before it asks for the next.
        """
        yield from self._phis[block].items()
        for access in self._accesses[block]:
            if access.opcode == "store":
                yield self._slot_of[access], self._resolve(access.operands[0])
            else:
                value = self._resolve(current[self._slot_of[access]])
                if value is access:
                    raise self._function.error("this load is used before it runs", access)
                self._replacements[access] = value

    def _replace_trivial_phis(self) -> None:
        """Replace each phi that has only one incoming value besides itself with that value."""
        # A phi counts as its own user, so it is trivial once it uses exactly two values.
        users: dict[ir.Value, dict[ir.Instruction, None]] = defaultdict(dict)
        value_counts = {}
        for phi in self._incoming:
            values = {phi, *self._incoming_values(phi)}
            value_counts[phi] = len(values)
            for value in values:
                users[value][phi] = None
        pending = [phi for phi, count in value_counts.items() if count == 2]
        while pending:
            phi = pending.pop()
            (replacement,) = self._incoming_values(phi) - {phi}
            self._replacements[phi] = replacement
            # Merging the smaller set of users into the larger keeps the total work near linear.
            smaller, larger = sorted((users.pop(phi), users[replacement]), key=len)
            for user in smaller:
                if user in larger:
                    value_counts[user] -= 1
                    if value_counts[user] == 2:
                        pending.append(user)
                larger[user] = None
            users[replacement] = larger

    def _incoming_values(self, phi: ir.Instruction) -> set[ir.Value]:
        """Return the values that come into a phi from reachable blocks."""
        incoming = self._incoming[phi]
        return {self._resolve(value) for value, block in incoming if block in self._reachable}

    def _resolve(self, value: ir.Value) -> ir.Value:
        """Follow the replacements of `value` to their end, and shorten that chain."""
        chain = []
        while isinstance(value, ir.Definition) and value in self._replacements:
            chain.append(value)
            value = self._replacements[value]
        for replaced in chain:
            self._replacements[replaced] = value
        return value

    def _emit_debug_values(self) -> None:
        """Emit a debug value at each store and each phi of a slot that has a debug declaration."""
        for access, slot in self._slot_of.items():
            if access.opcode == "store":
                for declaration in self._declarations[slot]:
                    ir.debug_values.describe_value(declaration, access.operands[0], access)
        for block, phis in self._phis.items():
            if not phis:
                continue
            position = ir.Builder.at_start(block).position
            for slot, phi in phis.items():
                if position and phi not in self._replacements:
                    for declaration in self._declarations[slot]:
                        ir.debug_values.describe_value(declaration, phi, position)
