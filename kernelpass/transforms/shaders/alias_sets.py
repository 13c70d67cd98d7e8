"""Partition the private and local variables by the pointers that may point into them.

Two variables are in one alias set if some pointer may point into either, as after a `select`.
A pointer that is made from an integer may point into any variable whose address became an integer.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from kernelpass import ir
from kernelpass.analysis.addresses import DERIVING_OPCODES, memory_access
from kernelpass.analysis.opencl.address_spaces import LOCAL_SPACE, PRIVATE_SPACE
from kernelpass.analysis.reachability import reachable


@dataclass(eq=False)
class AliasSet:
    address_space: int
    variables: list[ir.Instruction | ir.GlobalVariable] = field(default_factory=list)
    pointers: list[ir.Instruction] = field(default_factory=list)  # These are not the variables.
    accesses: list[ir.Instruction] = field(default_factory=list)


def space_of(value: ir.Value) -> int | None:
    """Return the address space of a pointer, and None for any other value."""
    return value.type.address_space if isinstance(value.type, ir.PointerType) else None


def _is_tracked(value: ir.Value) -> bool:
    is_defined = isinstance(value, ir.Instruction | ir.GlobalVariable)
    return is_defined and space_of(value) in (PRIVATE_SPACE, LOCAL_SPACE)


def alias_sets(instructions: Sequence[ir.Instruction]) -> dict[ir.Value, AliasSet]:
    """Map each private or local pointer that is not a literal to its alias set."""
    neighbours = _mixing_pointers(instructions)
    sets: dict[ir.Value, AliasSet] = {}
    for first in neighbours:
        if first in sets:
            continue
        alias_set = AliasSet(space_of(first) or PRIVATE_SPACE)
        for pointer in reachable([first], neighbours.__getitem__):
            assert isinstance(pointer, ir.Instruction | ir.GlobalVariable)
            sets[pointer] = alias_set
            if isinstance(pointer, ir.GlobalVariable) or pointer.opcode == "alloca":
                alias_set.variables.append(pointer)
            else:
                alias_set.pointers.append(pointer)
    for instruction in instructions:
        access = memory_access(instruction)
        if access and access[0] in sets:
            sets[access[0]].accesses.append(instruction)
    return sets


def _mixing_pointers(instructions: Sequence[ir.Instruction]) -> dict[ir.Value, list[ir.Value]]:
    """Return an undirected graph in which the pointers of each alias set are connected."""
    neighbours: dict[ir.Value, list[ir.Value]] = {}
    from_integers: dict[int | None, list[ir.Value]] = defaultdict(list)
    to_integers: dict[int | None, list[ir.Value]] = defaultdict(list)

    def connect(first: ir.Value, second: ir.Value) -> None:
        neighbours.setdefault(first, []).append(second)
        neighbours.setdefault(second, []).append(first)

    for instruction in instructions:
        pointers = [operand for operand in instruction.operands if _is_tracked(operand)]
        for pointer in pointers:
            neighbours.setdefault(pointer, [])
        if instruction.opcode == "ptrtoint" and pointers:
            to_integers[space_of(pointers[0])] += pointers
        elif _is_tracked(instruction):
            neighbours.setdefault(instruction, [])
            if instruction.opcode == "inttoptr":
                from_integers[space_of(instruction)].append(instruction)
            elif instruction.opcode in DERIVING_OPCODES:
                for pointer in pointers:
                    connect(instruction, pointer)
    for space, unknown_pointers in from_integers.items():
        for pointer in (*unknown_pointers, *to_integers[space]):
            connect(unknown_pointers[0], pointer)
    return neighbours
