"""Follow a pointer forwards and backwards, through copies, stack slots and calls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from kernelpass import ir
from kernelpass.analysis.stack_slots import address_uses, underlying_alloca

_UNARY_COPIES = ("bitcast", "addrspacecast", "freeze")
_COPIES = (*_UNARY_COPIES, "phi", "select")


def copied_values(value: ir.Value) -> list[ir.Value]:
    """Return the operands that a pointer cast, `freeze`, `select` or phi may pass on unchanged."""
    if phi := ir.Phi.of(value):
        return [incoming for incoming, _ in phi.incoming]
    if isinstance(value, ir.Instruction):
        if value.opcode in _UNARY_COPIES:
            return [value.operands[0]]
        if value.opcode == "select":
            return list(value.operands[1:])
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
        self._indexed_allocas: set[ir.Instruction] = set()

    def copies(self, node: ir.Definition | Slot) -> Iterator[ir.Definition | Slot]:
        """Yield the nodes that `node` is directly copied to, within its function."""
        if isinstance(node, Slot):
            yield from node.loads
            return
        for user in node.users:
            if isinstance(user, ir.Instruction) and user.opcode in _COPIES:
                yield user
            elif (store := ir.Store.of(user)) and store.value is node:
                yield from self._slot_at(store.pointer)

    def sources(self, node: ir.Value | Slot) -> Iterator[ir.Value | Slot]:
        """Yield the nodes that `node` may be a direct copy of, in any function."""
        if isinstance(node, Slot):
            yield from node.stored
        elif isinstance(node, ir.Argument):
            for site in ir.calls_of(node.function):
                # A call through a cast may pass too few arguments.
                yield from site.arguments[node.index : node.index + 1]
        elif copied := copied_values(node):
            yield from copied
        elif load := ir.Load.of(node):
            yield from self._slot_at(load.pointer)
        elif (call := ir.Call.of(node)) and (callee := call.target):
            yield from (ret.operands[0] for ret in callee.instructions if ret.opcode == "ret")

    def _slot_at(self, pointer: ir.Value) -> list[Slot]:
        """Return a list with the slot that `pointer` points to, or an empty list."""
        alloca = underlying_alloca(pointer)
        if alloca and alloca not in self._indexed_allocas:
            self._indexed_allocas.add(alloca)
            self._index_alloca(alloca)
        return [self._slots[pointer]] if pointer in self._slots else []

    def _index_alloca(self, alloca: ir.Instruction) -> None:
        """Find the slot of each address in an alloca, and the loads and stores of each slot.

        A slot is identified by its path, the numbers of the struct fields that lead to it.
        """
        paths: dict[ir.Instruction, tuple[int, ...]] = {alloca: ()}
        by_path: dict[tuple[int, ...], Slot] = defaultdict(Slot)
        for address, user in address_uses(alloca):
            path = paths[address]
            slot = self._slots[address] = by_path[_without_trailing_zeros(path)]
            if ir.Load.of(user):
                slot.loads.append(user)
            elif (store := ir.Store.of(user)) and store.pointer is address:
                slot.stored.append(store.value)
            elif ir.Cast.of(user):
                paths[user] = path
            elif (gep := ir.GetElementPtr.of(user)) and gep.pointer is address:
                paths[user] = (*path, *_fields_selected(gep))


def _fields_selected(gep: ir.GetElementPtr) -> Iterator[int]:
    """Yield the numbers of the struct fields that a GEP selects. Array indices are left out."""
    type_: ir.Type = gep.source_type
    if type_ == ir.I8 and gep.indices:
        # A byte offset is negated, to keep it apart from the field numbers.
        byte_offset = ir.integer_value(gep.indices[0]) or 0
        yield -byte_offset
    for index in gep.indices[1:]:
        if isinstance(type_, ir.StructType):
            field_number = ir.integer_value(index) or 0
            yield field_number
            type_ = type_.fields[field_number]
        elif isinstance(type_, ir.ArrayType):
            type_ = type_.element


def _without_trailing_zeros(path: tuple[int, ...]) -> tuple[int, ...]:
    """Normalize a path, since a struct and its first field have the same address."""
    while path and not path[-1]:
        path = path[:-1]
    return path
