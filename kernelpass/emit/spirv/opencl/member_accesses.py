"""Find the loads and stores that access exactly one member of a variable.

Such an access becomes a chain through the variable's own type, which lets a driver keep the
variable in registers. A driver may assume that each index of such a chain is within its array,
which a GEP does not promise. So the only index that may vary is that of the outermost array.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.addresses import Step, memory_access, steps_of


class MemberAccess(NamedTuple):
    """A member of `variable`. A varying `element`, if there is one, is added to the first index."""

    variable: ir.Value
    type: ir.Type
    indices: list[int]
    element: ir.Value | None


class _Position(NamedTuple):
    """An address in a variable: a constant offset, and at most one step with a varying index."""

    variable: ir.Value
    offset: int
    step: Step | None


class MemberAccesses:
    """The analysis of one function, whose instructions come after those that they use."""

    def __init__(
        self,
        instructions: Sequence[ir.Instruction],
        variable_type: Callable[[ir.Value], ir.Type | None],
        layout: ir.DataLayout,
    ) -> None:
        self._variable_type = cache(variable_type)
        self._layout = layout
        self._positions: dict[ir.Value, _Position] = {}
        self.by_access: dict[ir.Instruction, MemberAccess] = {}
        # Only such accesses use these GEPs and casts, so they need not be written.
        self.unneeded: set[ir.Instruction] = set()

        derived = []
        for instruction in instructions:
            opcode = instruction.opcode
            if opcode in ("getelementptr", "bitcast"):
                if position := self._position_after(instruction):
                    self._positions[instruction] = position
                    derived.append(instruction)
            elif opcode in ("load", "store") and (member := self._member_of(instruction)):
                self.by_access[instruction] = member
        for pointer in reversed(derived):
            if all(self._can_do_without(user, pointer) for user in pointer.users):
                self.unneeded.add(pointer)

    def _can_do_without(self, user: ir.User, pointer: ir.Instruction) -> bool:
        if user in self.unneeded:
            return True
        store = ir.Store.of(user)
        return user in self.by_access and not (store and store.value is pointer)

    def _position_of(self, pointer: ir.Value) -> _Position | None:
        if not isinstance(pointer, ir.Definition):
            return None
        if pointer in self._positions:
            return self._positions[pointer]
        return _Position(pointer, 0, None) if self._variable_type(pointer) else None

    def _position_after(self, instruction: ir.Instruction) -> _Position | None:
        position = self._position_of(instruction.operands[0])
        gep = ir.GetElementPtr.of(instruction)
        if position is None or gep is None:
            return position
        variable, offset, varying = position
        for step in steps_of(gep, self._layout):
            if step.factor is None:
                offset += step.size
            elif varying is None and "inbounds" in instruction.flags:
                varying = step
            else:
                return None
        return _Position(variable, offset, varying)

    def _member_of(self, access: ir.Instruction) -> MemberAccess | None:
        """Return the member of a variable that a load or store accesses, or None."""
        pointer, accessed_type = memory_access(access) or (access, ir.VOID)
        position = self._position_of(pointer)
        if position is None or "atomic" in access.flags:
            return None
        type_ = self._variable_type(position.variable)
        offset = position.offset
        assert type_
        first_indices = []
        element = None
        if position.step:
            element, stride = position.step
            if not (isinstance(type_, ir.ArrayType) and type_.count):
                return None
            if self._layout.size_of(type_.element) != stride:
                return None
            first_indices = [offset // stride]
            type_ = type_.element
            offset = offset % stride
        indices = self._indices_at(type_, offset, accessed_type)
        if indices is None or not (first_indices or indices):
            return None
        return MemberAccess(position.variable, accessed_type, first_indices + indices, element)

    def _indices_at(self, type_: ir.Type, offset: int, wanted: ir.Type) -> list[int] | None:
        """Return the indices of the member of type `wanted` that starts at `offset`."""
        indices = []
        while type_ != wanted or offset:
            if not 0 <= offset < self._layout.size_of(type_):
                return None
            if isinstance(type_, ir.ArrayType):
                index, offset = divmod(offset, self._layout.size_of(type_.element))
                type_ = type_.element
            elif isinstance(type_, ir.StructType):
                offsets = self._layout.offsets_of(type_)
                index = bisect_right(offsets, offset) - 1
                type_ = type_.fields[index]
                offset = offset - offsets[index]
            else:
                return None
            indices.append(index)
        return indices
