"""Debug locations for a body that is copied into a caller."""

from __future__ import annotations

from kernelpass.ir import Instruction, MDNode, Value


class InlinedLocations:
    """Marks each location of one inlined copy as `inlinedAt` its call."""

    def __init__(self, call: Instruction) -> None:
        site = call.metadata.get("dbg")
        # Distinct, so that two calls on one line stay two inlined copies.
        self._site = site.copy(distinct=True) if site else None
        self._mapped: dict[MDNode, MDNode] = {}

    def update(self, instruction: Instruction) -> None:
        if self._site is None:
            return
        if instruction.is_debug_record:
            for index, operand in enumerate(instruction.operands):
                instruction.set_operand(index, self._map_if_location(operand))
        if location := instruction.metadata.get("dbg"):
            instruction.metadata["dbg"] = self._map(location)
        if loop := instruction.metadata.get("llvm.loop"):
            instruction.metadata["llvm.loop"] = self._map_loop(loop)

    def _map(self, location: MDNode) -> MDNode:
        if location not in self._mapped:
            outer = location.node("inlinedAt")
            self._mapped[location] = location.copy(
                inlinedAt=self._map(outer) if outer else self._site
            )
        return self._mapped[location]

    def _map_if_location(self, value: Value) -> Value:
        return (
            self._map(value) if isinstance(value, MDNode) and value.kind == "DILocation" else value
        )

    def _map_loop(self, loop: MDNode) -> MDNode:
        if loop not in self._mapped:
            copy = self._mapped[loop] = loop.copy()
            copy.set_operands(
                copy if each is loop else self._map_if_location(each) for each in loop.operands
            )
        return self._mapped[loop]
