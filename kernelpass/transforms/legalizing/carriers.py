"""Replace each value of an odd type by its carrier, once the rules have done all that they can."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from kernelpass.ir import (
    I8,
    Block,
    Builder,
    Call,
    Constant,
    FloatType,
    Function,
    Instruction,
    IntType,
    Literal,
    MetadataValue,
    Phi,
    PointerType,
    Type,
    Value,
    elements,
    member_types,
    opcodes,
    poison,
    replace_uses,
    undef,
    zero,
)
from kernelpass.transforms.legalizing.emitting import Context, Emitter, bits_of, unsigned
from kernelpass.transforms.legalizing.limbs import Integers, Limbs
from kernelpass.transforms.legalizing.signatures import call_successor
from kernelpass.transforms.legalizing.types import is_odd_integer, is_odd_vector, is_wide
from kernelpass.transforms.rewriting import erase_unused, reachable_instructions

# A carrier, or its members, which are put together only where it is needed whole.
Carried: TypeAlias = "Value | list[Carried]"

_RESIZING = ("trunc", "zext", "sext")
_CONVERSIONS = ("sitofp", "uitofp", "fptosi", "fptoui")
_MOVES = opcodes.VECTOR_AND_AGGREGATE - {"shufflevector"} | {"phi", "select", "ret"}
_ON_POINTERS = ("bitcast", "addrspacecast", "ptrtoint", "inttoptr")


def can_carry(instruction: Instruction) -> bool:
    """For any instruction but a call."""
    opcode, types = instruction.opcode, [each.type for each in (instruction, *instruction.operands)]
    if opcode in _MOVES:
        return True
    if any(map(is_odd_vector, types)):
        return False
    if opcode in _ON_POINTERS:
        return not any(map(is_odd_integer, types))
    if opcode in (*_CONVERSIONS, "switch"):
        return not any(map(is_wide, types))
    return opcode in (*opcodes.BINARY, *_RESIZING, "icmp")


class Carrying:
    """In one function. `odd` are its instructions that have a value of an odd type."""

    def __init__(self, context: Context, successors: Mapping[Function, Function]) -> None:
        self._context, self._types, self._successors = context, context.types, successors
        self._carried: dict[Value, Carried] = {}
        self._ends: dict[Instruction, Instruction] = {}  # the new terminator before each old one

    def run(
        self, function: Function, odd: set[Instruction], arguments: Mapping[Value, Value]
    ) -> None:
        self._carried.update(arguments)
        instructions = reachable_instructions(function)
        old = [each for each in instructions if each in odd]
        for instruction in old:
            self._stand_before(instruction)
            carried = self._convert(instruction)
            if instruction.is_terminator and isinstance(carried, Instruction):
                self._ends[instruction] = carried
            if self._types.is_legal(instruction.type) and instruction.is_used:
                instruction.replace_uses_with(self._whole(carried, instruction.type))
            else:
                self._carried[instruction] = carried
        for phi in filter(None, map(Phi.of, old)):
            self._connect(phi)
        self._tell_debug_info(function)
        names = {each: each.name for each in old if each.name}
        replace_uses({each: poison(each.type) for each in old if each.is_used})
        for instruction in old:
            instruction.erase()
        known = set(instructions)
        erase_unused([each for each in function.instructions if each not in known])
        for instruction, name in names.items():
            new = self._carried.get(instruction)
            if isinstance(new, Instruction) and new.is_placed and new not in known and not new.name:
                new.name = name

    def _stand_before(self, instruction: Instruction) -> None:
        self._emit = Emitter(Builder.before(instruction), self._context)

    def _of(self, value: Value) -> Carried:
        if value in self._carried:
            return self._carried[value]
        if self._types.is_legal(value.type):
            return value
        assert isinstance(value, Constant)
        if isinstance(value.type, IntType):
            return self._as_carried(
                Integers(self._emit, value.type.bits).constant(unsigned(value) or 0)
            )
        if isinstance(value, Literal) and (value.is_undefined or value.is_zero):
            # Undefined bits might show beyond an integer's width.
            return zero(self._types.carrier(value.type))
        return [self._of(each) for each in elements(value) or ()]

    def _whole(self, carried: Carried, carrier: Type) -> Value:
        if not isinstance(carried, list):
            return carried
        members = map(self._whole, carried, member_types(carrier))
        return self._emit.assemble(carrier, list(members))

    def _value(self, value: Value) -> Value:
        return self._whole(self._of(value), self._types.carrier(value.type))

    def _member(self, carried: Carried, index: int) -> Carried:
        return carried[index] if isinstance(carried, list) else self._emit.member(carried, index)

    def _limbs(self, value: Value) -> Limbs:
        carried = self._of(value)
        if not is_wide(value.type):
            return [self._whole(carried, value.type)]
        count = len(member_types(self._types.carrier(value.type)))
        return [self._whole(self._member(carried, index), I8) for index in range(count)]

    @staticmethod
    def _as_carried(limbs: Limbs) -> Carried:
        return [*limbs] if len(limbs) > 1 else limbs[0]

    def _convert(self, instruction: Instruction) -> Carried:
        emit, opcode, operands = self._emit, instruction.opcode, instruction.operands
        carrier = self._types.carrier(instruction.type)
        if call := Call.of(instruction):
            assert call.called_function
            arguments = list(map(self._value, call.arguments))
            return call_successor(emit, call, self._successors[call.called_function], arguments)
        if opcode == "phi":
            return emit.phi(carrier)
        if opcode == "ret":
            return emit.ret(self._value(operands[0]))
        if opcode in opcodes.VECTOR_AND_AGGREGATE:
            return self._access(instruction)
        if opcode == "switch":
            value, default, *cases = (
                each if isinstance(each, Block) else self._value(each) for each in operands
            )
            made = emit.switch(value, default, zip(cases[::2], cases[1::2], strict=True))  # type: ignore[arg-type]
            made.metadata.update(instruction.metadata)
            return made
        if opcode == "select":
            pairs = zip(self._limbs(operands[1]), self._limbs(operands[2]), strict=True)
            return self._as_carried([emit.select(operands[0], *each) for each in pairs])
        if any(isinstance(each.type, PointerType) for each in (instruction, operands[0])):
            return self._on_pointers(instruction, carrier)
        return self._on_integers(instruction, carrier)

    def _on_pointers(self, instruction: Instruction, carrier: Type) -> Value:
        first, *rest = map(self._value, instruction.operands)
        if instruction.opcode == "icmp":
            return self._emit.icmp(instruction.predicate, first, rest[0])
        if instruction.opcode == "bitcast":
            return self._emit.pointer_cast(first, carrier)
        return self._emit.cast(instruction.opcode, first, carrier)

    def _on_integers(self, instruction: Instruction, carrier: Type) -> Carried:
        emit, opcode, first = self._emit, instruction.opcode, instruction.operands[0]
        if isinstance(first.type, FloatType):
            return Integers(emit, bits_of(instruction)).trimmed(
                [emit.cast(opcode, first, carrier)]
            )[0]
        integers, limbs = Integers(emit, bits_of(first)), self._limbs(first)
        if opcode in _CONVERSIONS:
            return emit.cast(
                opcode, (integers.with_sign(limbs) if opcode == "sitofp" else limbs)[0], carrier
            )
        if opcode in _RESIZING:
            target = Integers(emit, bits_of(instruction))
            return self._as_carried(target.converted(limbs, integers, opcode == "sext"))
        others = self._limbs(instruction.operands[1])
        if opcode == "icmp":
            return integers.compared(instruction.predicate, limbs, others)
        return self._as_carried(integers.binary(opcode, limbs, others))

    def _access(self, instruction: Instruction) -> Carried:
        whole, *rest = instruction.operands
        path = instruction.indices or (unsigned(rest.pop()) or 0,)
        if not instruction.indices and path[0] >= len(member_types(whole.type)):
            return zero(self._types.carrier(instruction.type))
        carried = self._of(whole)
        if rest:
            return self._replaced(carried, whole.type, path, self._of(rest[0]))
        for index in path:
            carried = self._member(carried, index)
        return carried

    def _replaced(
        self, carried: Carried, type_: Type, path: tuple[int, ...], new: Carried
    ) -> Carried:
        if not path:
            return new
        types = member_types(type_)
        members = (
            carried[:]
            if isinstance(carried, list)
            else [self._member(carried, at) for at in range(len(types))]
        )
        members[path[0]] = self._replaced(members[path[0]], types[path[0]], path[1:], new)
        return members

    def _connect(self, old: Phi) -> None:
        incoming = {}
        for value, block in dict.fromkeys(old.incoming):
            assert block.terminator
            self._stand_before(self._ends.get(block.terminator, block.terminator))
            incoming[block] = self._value(value)
        new = Phi.of(self._carried[old.instruction])
        assert new
        new.incoming = [(incoming[block], block) for _, block in old.incoming]

    def _tell_debug_info(self, function: Function) -> None:
        """A variable keeps a value that one register or a pointer holds, and loses any other."""
        for statement in (each for block in function.blocks for each in block.statements):
            for index, operand in enumerate(statement.operands if statement.is_debug else ()):
                if isinstance(operand, MetadataValue):
                    values = tuple(map(self._for_debug_info, operand.operands))
                    if values != operand.operands:
                        statement.set_operand(index, operand.with_values(values))

    def _for_debug_info(self, value: Value) -> Value:
        if self._types.is_legal(value.type) and value not in self._carried:
            return value
        carried = self._carried.get(value)
        if isinstance(carried, Value) and isinstance(carried.type, IntType | PointerType):
            return carried
        return undef(value.type if self._types.is_legal(value.type) else I8)
