"""Where a pointer goes and where it came from, through copies, stack slots and calls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from kernelpass import ir
from kernelpass.analysis.stack_slots import address_uses, underlying_alloca

_POINTER_COPIES = ("bitcast", "addrspacecast", "freeze")


def copied_values(value: ir.Value) -> list[ir.Value]:
    """The operands that a pointer cast, `select` or phi passes on; none for anything else."""
    if phi := ir.Phi.of(value):
        return [incoming for incoming, _ in phi.incoming]
    if isinstance(value, ir.Instruction) and value.opcode in (*_POINTER_COPIES, "select"):
        return list(value.operands[-2:])
    return []


@dataclass(eq=False)
class Slot:
    """A stack variable, or one field of it. All elements of an array are one slot."""

    loads: list[ir.Instruction] = field(default_factory=list)
    stored: list[ir.Value] = field(default_factory=list)


class ValueFlow:
    """A graph whose nodes are values and slots. The module must not change while it is in use."""

    def __init__(self) -> None:
        self._slots: dict[ir.Value, Slot] = {}
        self._mapped: set[ir.Instruction] = set()

    def copies(self, node: ir.Definition | Slot) -> Iterator[ir.Definition | Slot]:
        """What may hold `node` one step later, within its function."""
        if isinstance(node, Slot):
            yield from node.loads
            return
        for user in node.users:
            if isinstance(user, ir.Instruction) and user.opcode in (
                *_POINTER_COPIES,
                "phi",
                "select",
            ):
                yield user
            elif (store := ir.Store.of(user)) and store.value is node:
                yield from self._slot_at(store.pointer)

    def sources(self, node: ir.Value | Slot) -> Iterator[ir.Value | Slot]:
        """What `node` may be a copy of one step earlier, in any function."""
        if isinstance(node, Slot):
            yield from node.stored
        elif isinstance(node, ir.Argument):
            for caller in ir.calls_of(node.function):
                yield from caller.arguments[node.index : node.index + 1]
        elif copied := copied_values(node):
            yield from copied
        elif load := ir.Load.of(node):
            yield from self._slot_at(load.pointer)
        elif (call := ir.Call.of(node)) and (callee := call.target):
            yield from (each.operands[0] for each in callee.instructions if each.opcode == "ret")

    def _slot_at(self, pointer: ir.Value) -> list[Slot]:
        alloca = underlying_alloca(pointer)
        if alloca and alloca not in self._mapped:
            self._mapped.add(alloca)
            self._map_variable(alloca)
        return [self._slots[pointer]] if pointer in self._slots else []

    def _map_variable(self, alloca: ir.Instruction) -> None:
        paths: dict[ir.Instruction, tuple[int, ...]] = {alloca: ()}
        by_path: dict[tuple[int, ...], Slot] = defaultdict(Slot)
        for address, user in address_uses(alloca):
            path = paths[address]
            slot = self._slots[address] = by_path[_without_last_zeros(path)]
            if ir.Load.of(user):
                slot.loads.append(user)
            elif (store := ir.Store.of(user)) and store.pointer is address:
                slot.stored.append(store.value)
            elif ir.Cast.of(user):
                paths[user] = path
            elif (gep := ir.GetElementPtr.of(user)) and gep.pointer is address:
                paths[user] = (*path, *_fields_selected(gep))


def _fields_selected(gep: ir.GetElementPtr) -> Iterator[int]:
    type_: ir.Type = gep.source_type
    if type_ == ir.I8 and gep.indices:
        yield -(
            ir.integer_value(gep.indices[0]) or 0
        )  # a byte offset, kept apart from field numbers
    for index in gep.indices[1:]:
        if isinstance(type_, ir.StructType):
            yield (position := ir.integer_value(index) or 0)
            type_ = type_.fields[position]
        elif isinstance(type_, ir.ArrayType):
            type_ = type_.element


def _without_last_zeros(path: tuple[int, ...]) -> tuple[int, ...]:
    """A struct and its first field have one address."""
    while path and not path[-1]:
        path = path[:-1]
    return path
