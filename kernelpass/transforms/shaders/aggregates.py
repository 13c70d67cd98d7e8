"""Replace each value that is a struct or an array with one value for each of its leaves.

A leaf is a member at any depth that is not an aggregate itself. Afterwards no pointer hides in an
aggregate, and memory is accessed only as numbers, vectors and pointers. The aggregate results of
`cmpxchg` and of shader operations stay, and are taken apart at once.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Context, Emitter, common_alignment
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.rewriting import reachable_instructions

_AGGREGATES = (ir.StructType, ir.ArrayType)


class _Leaf(NamedTuple):
    indices: tuple[int, ...]
    offset: int
    type: ir.Type


def split_aggregates(context: Context, function: ir.Function) -> None:
    """Split the aggregates of a function that has no unreachable block."""
    instructions = [
        instruction
        for instruction in reachable_instructions(function)
        if isinstance(instruction.type, _AGGREGATES)
        or (instruction.operands and isinstance(instruction.operands[0].type, _AGGREGATES))
    ]
    if instructions:
        _Splitter(context).run(instructions)


class _Splitter:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._leaves = cache(self._find_leaves)
        self._parts: dict[ir.Value, Sequence[ir.Value]] = {}
        self._extracted: dict[ir.Definition, ir.Value] = {}

    def run(self, instructions: list[ir.Instruction]) -> None:
        replaced = []
        for instruction in instructions:
            if instruction.opcode in ("cmpxchg", "call"):
                self._take_apart(instruction)
            else:
                self._split(Emitter(ir.Builder.before(instruction), self._context), instruction)
                replaced.append(instruction)
        for instruction in replaced:
            if phi := ir.Phi.of(instruction):
                self._complete_phis(phi)
        ir.replace_uses(self._extracted)
        for instruction in replaced:
            if instruction.is_used:
                instruction.replace_uses_with(ir.poison(instruction.type))
            instruction.erase()

    def _find_leaves(self, type_: ir.Type) -> list[_Leaf]:
        leaves = []
        pending = [_Leaf((), 0, type_)]
        while pending:
            member = pending.pop()
            if not isinstance(member.type, _AGGREGATES):
                leaves.append(member)
                continue
            inner = list(enumerate(self._context.types.members_with_offsets(member.type)))
            for index, (offset, inner_type) in reversed(inner):
                pending.append(_Leaf((*member.indices, index), member.offset + offset, inner_type))
        return leaves

    def _parts_of(self, value: ir.Value) -> Sequence[ir.Value]:
        """Return the values of the leaves. A value that is not an aggregate is its own leaf."""
        if value in self._parts:
            return self._parts[value]
        parts = []
        pending = [value]
        while pending:
            member = pending.pop()
            if not isinstance(member.type, _AGGREGATES):
                parts.append(member)
            elif (members := ir.elements(member)) is not None:
                pending += reversed(members)
            else:
                raise RefusalError(f"SPIR-V has no constant {member.reference[:80]}")
        return parts

    def _range_of(self, type_: ir.Type, indices: Sequence[int]) -> slice:
        """Return the positions, among the leaves of an aggregate, of those of one member."""
        start = 0
        for index in indices:
            if isinstance(type_, ir.ArrayType):
                type_ = type_.element
                start += index * len(self._leaves(type_))
            else:
                assert isinstance(type_, ir.StructType)
                start += sum(len(self._leaves(field)) for field in type_.fields[:index])
                type_ = type_.fields[index]
        return slice(start, start + len(self._leaves(type_)))

    def _take_apart(self, instruction: ir.Instruction) -> None:
        builder = ir.Builder.after(instruction)
        leaves = self._leaves(instruction.type)
        self._parts[instruction] = [
            builder.extract_value(instruction, leaf.indices) for leaf in leaves
        ]

    def _split(self, emit: Emitter, instruction: ir.Instruction) -> None:
        opcode, operands = instruction.opcode, instruction.operands
        if opcode == "extractvalue":
            wanted = self._range_of(operands[0].type, instruction.indices)
            parts = self._parts[instruction] = self._parts_of(operands[0])[wanted]
            if not isinstance(instruction.type, _AGGREGATES):
                self._extracted[instruction] = parts[0]
        elif opcode == "insertvalue":
            new_parts = self._parts[instruction] = list(self._parts_of(operands[0]))
            replaced = self._range_of(instruction.type, instruction.indices)
            new_parts[replaced] = self._parts_of(operands[1])
        elif opcode == "phi":
            leaves = self._leaves(instruction.type)
            self._parts[instruction] = [emit.phi(leaf.type) for leaf in leaves]
        elif opcode == "load":
            leaves = self._leaves(instruction.type)
            self._parts[instruction] = [self._load(emit, instruction, leaf) for leaf in leaves]
        elif opcode == "store":
            leaves = self._leaves(operands[0].type)
            for leaf, part in zip(leaves, self._parts_of(operands[0]), strict=True):
                self._store(emit, instruction, leaf, part)
        else:
            raise RefusalError(f"there is no rule for '{opcode}' of an aggregate", instruction)

    def _load(self, emit: Emitter, whole: ir.Instruction, leaf: _Leaf) -> ir.Value:
        align = common_alignment(self._alignment(whole, whole.type), leaf.offset)
        load = emit.load(leaf.type, emit.ptr_add(whole.operands[0], leaf.offset), align=align)
        load.volatile = whole.volatile
        return load

    def _store(self, emit: Emitter, whole: ir.Instruction, leaf: _Leaf, part: ir.Value) -> None:
        value, pointer = whole.operands
        align = common_alignment(self._alignment(whole, value.type), leaf.offset)
        store = emit.store(part, emit.ptr_add(pointer, leaf.offset), align=align)
        store.volatile = whole.volatile

    def _alignment(self, access: ir.Instruction, type_: ir.Type) -> int:
        return access.align or self._context.types.layout.align_of(type_)

    def _complete_phis(self, phi: ir.Phi) -> None:
        incoming = [(self._parts_of(value), block) for value, block in phi.incoming]
        for position, part in enumerate(self._parts[phi.instruction]):
            assert isinstance(part, ir.Instruction)
            ir.Phi(part).incoming = [(parts[position], block) for parts, block in incoming]
