"""Turn stack slots that are only loaded and stored into values and phis."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from kernelpass import ir
from kernelpass.analysis.dominance import dominators
from kernelpass.analysis.dominance_frontiers import DominanceFrontiers
from kernelpass.analysis.stack_slots import StackSlot, stack_slot


def promote_slots(function: ir.Function, aggregates: bool = True) -> int:
    """Promote the slots of a function, with or without those of aggregates. Return how many went.

    A slot whose address was only stored in another one goes in a later round.
    """
    count = 0
    while True:
        slots = list(filter(None, map(_promotable_slot, function.entry.instructions)))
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
    """Phis go on the iterated dominance frontier of the stores, where the slot is live."""

    def __init__(self, function: ir.Function, slots: list[StackSlot]) -> None:
        self._function, self._slots = function, slots
        self._tree = dominators(function)
        self._declarations = {slot: ir.debug_values.declarations_of(slot.alloca) for slot in slots}
        self._slot_of = {access: slot for slot in slots for access in slot.accesses}
        self._accesses = {
            block: [each for each in block.instructions if each in self._slot_of]
            for block in function.blocks
        }
        self._reachable = self._tree.children.keys()
        self._phis: dict[ir.Block, dict[StackSlot, ir.Instruction]] = defaultdict(dict)
        self._incoming: dict[ir.Instruction, list[tuple[ir.Value, ir.Block]]] = {}
        self._values: dict[ir.Definition, ir.Value] = {}  # of the loads, and of needless phis

    def run(self) -> None:
        self._place_phis()
        self._rename()
        self._drop_needless_phis()
        for phi, incoming in self._incoming.items():
            if phi not in self._values:
                ir.Phi(phi).incoming = [(self._resolved(value), block) for value, block in incoming]
        self._describe_variables()
        ir.replace_uses({old: self._resolved(old) for old in self._values})
        needless = [each for each in self._incoming if each in self._values]
        for each in (*self._slot_of, *needless):
            each.erase()
        for slot in self._slots:
            for each in (
                *self._declarations[slot],
                *slot.lifetime_markers,
                *slot.casts,
                slot.alloca,
            ):
                each.erase()

    def _place_phis(self) -> None:
        writers: dict[StackSlot, set[ir.Block]] = defaultdict(set)
        readers: dict[StackSlot, set[ir.Block]] = defaultdict(
            set
        )  # of the value that they start with
        for block in self._reachable:
            for access in self._accesses[block]:
                slot = self._slot_of[access]
                if access.opcode == "store":
                    writers[slot].add(block)
                elif block not in writers[slot]:
                    readers[slot].add(block)
        frontiers = DominanceFrontiers(self._tree)
        for slot in self._slots:
            for block in frontiers.phi_blocks(writers[slot], readers[slot]):
                phi = ir.Builder(block, block.first).phi(slot.type, (), slot.alloca.name)
                self._phis[block][slot], self._incoming[phi] = phi, []

    def _rename(self) -> None:
        current: dict[StackSlot, ir.Value] = {slot: ir.undef(slot.type) for slot in self._slots}
        # A dictionary on the stack holds the values to go back to.
        pending: list[ir.Block | dict[StackSlot, ir.Value]] = [self._function.entry]
        while pending:
            block = pending.pop()
            if isinstance(block, dict):
                current.update(block)
                continue
            before: dict[StackSlot, ir.Value] = {}
            for slot, value in self._definitions(block, current):
                before.setdefault(slot, current[slot])
                current[slot] = value
            for successor in block.successors:
                for slot, phi in self._phis[successor].items():
                    self._incoming[phi].append((current[slot], block))
            pending += (before, *self._tree.children[block][::-1])
        for block, accesses in self._accesses.items():
            if block not in self._reachable:  # it never runs
                self._values |= {
                    each: ir.poison(each.type) for each in accesses if each.opcode == "load"
                }
                for phi in (
                    each for next_ in block.successors for each in self._phis[next_].values()
                ):
                    self._incoming[phi].append((ir.poison(phi.type), block))

    def _definitions(
        self, block: ir.Block, current: dict[StackSlot, ir.Value]
    ) -> Iterator[tuple[StackSlot, ir.Value]]:
        yield from self._phis[block].items()
        for access in self._accesses[block]:
            if access.opcode == "store":
                yield self._slot_of[access], self._resolved(access.operands[0])
            else:
                value = self._resolved(current[self._slot_of[access]])
                if value is access:
                    raise self._function.error("this load is used before it runs", access)
                self._values[access] = value

    def _drop_needless_phis(self) -> None:
        """Replace each phi that has only one incoming value besides itself by that value."""
        # A phi counts as its own user, so it is needless once it uses exactly two values.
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
            self._values[phi] = replacement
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
        incoming = self._incoming[phi]
        return {self._resolved(value) for value, block in incoming if block in self._reachable}

    def _resolved(self, value: ir.Value) -> ir.Value:
        """Follow the replacements of `value` to their end, and shorten that chain."""
        chain = []
        while isinstance(value, ir.Definition) and value in self._values:
            chain.append(value)
            value = self._values[value]
        for replaced in chain:
            self._values[replaced] = value
        return value

    def _describe_variables(self) -> None:
        for access, slot in self._slot_of.items():
            for declaration in self._declarations[slot] if access.opcode == "store" else ():
                ir.debug_values.describe_value(declaration, access.operands[0], access)
        for block, phis in self._phis.items():
            start = phis and ir.Builder.at_start(block).position
            for slot, phi in phis.items():
                for declaration in (
                    self._declarations[slot] if start and phi not in self._values else ()
                ):
                    assert start
                    ir.debug_values.describe_value(declaration, phi, start)
