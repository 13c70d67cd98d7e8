"""Replace each value of an odd type by its carrier, once the rules have done all that they can."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Context, Emitter, bits_of, unsigned
from kernelpass.transforms.legalizing.limbs import Integers, Limbs
from kernelpass.transforms.legalizing.signatures import call_successor
from kernelpass.transforms.legalizing.types import is_illegal_vector, is_odd_integer, is_wide
from kernelpass.transforms.rewriting import erase_unused, reachable_instructions

# A carrier, or its members, which are put together only where it is needed whole.
Carried: TypeAlias = "ir.Value | list[Carried]"

_RESIZING = ("trunc", "zext", "sext")
_CONVERSIONS = ("sitofp", "uitofp", "fptosi", "fptoui")
_MOVES = ir.opcodes.VECTOR_AND_AGGREGATE - {"shufflevector"} | {"phi", "select", "ret"}
_ON_POINTERS = ("bitcast", "addrspacecast", "ptrtoint", "inttoptr")


def can_carry(instruction: ir.Instruction) -> bool:
    """For any instruction but a call."""
    opcode, types = instruction.opcode, [each.type for each in (instruction, *instruction.operands)]
    if opcode in _MOVES:
        return True
    if any(map(is_illegal_vector, types)):
        return False
    if opcode in _ON_POINTERS:
        return not any(map(is_odd_integer, types))
    if opcode in (*_CONVERSIONS, "switch"):
        return not any(map(is_wide, types))
    return opcode in (*ir.opcodes.BINARY, *_RESIZING, "icmp")


class Carrying:
    """In one function. `odd` are its instructions that have a value of an odd type."""

    def __init__(self, context: Context, successors: Mapping[ir.Function, ir.Function]) -> None:
        self._context, self._types, self._successors = context, context.types, successors
        self._carried: dict[ir.Value, Carried] = {}
        self._ends: dict[
            ir.Instruction, ir.Instruction
        ] = {}  # the new terminator before each old one

    def run(
        self,
        function: ir.Function,
        odd: set[ir.Instruction],
        arguments: Mapping[ir.Value, ir.Value],
    ) -> None:
        self._carried.update(arguments)
        instructions = reachable_instructions(function)
        old = [each for each in instructions if each in odd]
        for instruction in old:
            self._stand_before(instruction)
            carried = self._convert(instruction)
            if instruction.is_terminator and isinstance(carried, ir.Instruction):
                self._ends[instruction] = carried
            if self._types.is_legal(instruction.type) and instruction.is_used:
                instruction.replace_uses_with(self._whole(carried, instruction.type))
            else:
                self._carried[instruction] = carried
        for phi in filter(None, map(ir.Phi.of, old)):
            self._connect(phi)
        self._tell_debug_info(function)
        names = {each: each.name for each in old if each.name}
        ir.replace_uses({each: ir.poison(each.type) for each in old if each.is_used})
        for instruction in old:
            instruction.erase()
        known = set(instructions)
        erase_unused([each for each in function.instructions if each not in known])
        for instruction, name in names.items():
            new = self._carried.get(instruction)
            if (
                isinstance(new, ir.Instruction)
                and new.is_placed
                and new not in known
                and not new.name
            ):
                new.name = name

    def _stand_before(self, instruction: ir.Instruction) -> None:
        self._emit = Emitter(ir.Builder.before(instruction), self._context)

    def _of(self, value: ir.Value) -> Carried:
        if value in self._carried:
            return self._carried[value]
        if self._types.is_legal(value.type):
            return value
        assert isinstance(value, ir.Constant)
        if isinstance(value.type, ir.IntType):
            return self._as_carried(
                Integers(self._emit, value.type.bits).constant(unsigned(value) or 0)
            )
        if isinstance(value, ir.Literal) and (value.is_undefined or value.is_zero):
            # Undefined bits might show beyond an integer's width.
            return ir.zero(self._types.carrier(value.type))
        return [self._of(each) for each in ir.elements(value) or ()]

    def _whole(self, carried: Carried, carrier: ir.Type) -> ir.Value:
        if not isinstance(carried, list):
            return carried
        members = map(self._whole, carried, ir.member_types(carrier))
        return self._emit.assemble(carrier, list(members))

    def _value(self, value: ir.Value) -> ir.Value:
        return self._whole(self._of(value), self._types.carrier(value.type))

    def _member(self, carried: Carried, index: int) -> Carried:
        return carried[index] if isinstance(carried, list) else self._emit.member(carried, index)

    def _limbs(self, value: ir.Value) -> Limbs:
        carried = self._of(value)
        if not is_wide(value.type):
            return [self._whole(carried, value.type)]
        count = len(ir.member_types(self._types.carrier(value.type)))
        return [self._whole(self._member(carried, index), ir.I8) for index in range(count)]

    @staticmethod
    def _as_carried(limbs: Limbs) -> Carried:
        return [*limbs] if len(limbs) > 1 else limbs[0]

    def _convert(self, instruction: ir.Instruction) -> Carried:
        emit, opcode, operands = self._emit, instruction.opcode, instruction.operands
        carrier = self._types.carrier(instruction.type)
        if call := ir.Call.of(instruction):
            assert call.called_function
            arguments = list(map(self._value, call.arguments))
            return call_successor(emit, call, self._successors[call.called_function], arguments)
        if opcode == "phi":
            return emit.phi(carrier)
        if opcode == "ret":
            return emit.ret(self._value(operands[0]))
        if opcode in ir.opcodes.VECTOR_AND_AGGREGATE:
            return self._access(instruction)
        if opcode == "switch":
            value, default, *cases = (
                each if isinstance(each, ir.Block) else self._value(each) for each in operands
            )
            made = emit.switch(value, default, zip(cases[::2], cases[1::2], strict=True))  # type: ignore[arg-type]
            made.metadata.update(instruction.metadata)
            return made
        if opcode == "select":
            pairs = zip(self._limbs(operands[1]), self._limbs(operands[2]), strict=True)
            return self._as_carried([emit.select(operands[0], *each) for each in pairs])
        if any(isinstance(each.type, ir.PointerType) for each in (instruction, operands[0])):
            return self._on_pointers(instruction, carrier)
        return self._on_integers(instruction, carrier)

    def _on_pointers(self, instruction: ir.Instruction, carrier: ir.Type) -> ir.Value:
        first, *rest = map(self._value, instruction.operands)
        if instruction.opcode == "icmp":
            return self._emit.icmp(instruction.predicate, first, rest[0])
        if instruction.opcode == "bitcast":
            return self._emit.pointer_cast(first, carrier)
        return self._emit.cast(instruction.opcode, first, carrier)

    def _on_integers(self, instruction: ir.Instruction, carrier: ir.Type) -> Carried:
        emit, opcode, first = self._emit, instruction.opcode, instruction.operands[0]
        if isinstance(first.type, ir.FloatType):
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

    def _access(self, instruction: ir.Instruction) -> Carried:
        whole, *rest = instruction.operands
        path = instruction.indices or (unsigned(rest.pop()) or 0,)
        if not instruction.indices and path[0] >= len(ir.member_types(whole.type)):
            return ir.zero(self._types.carrier(instruction.type))
        carried = self._of(whole)
        if rest:
            return self._replaced(carried, whole.type, path, self._of(rest[0]))
        for index in path:
            carried = self._member(carried, index)
        return carried

    def _replaced(
        self, carried: Carried, type_: ir.Type, path: tuple[int, ...], new: Carried
    ) -> Carried:
        if not path:
            return new
        types = ir.member_types(type_)
        members = (
            carried[:]
            if isinstance(carried, list)
            else [self._member(carried, at) for at in range(len(types))]
        )
        members[path[0]] = self._replaced(members[path[0]], types[path[0]], path[1:], new)
        return members

    def _connect(self, old: ir.Phi) -> None:
        incoming = {}
        for value, block in dict.fromkeys(old.incoming):
            assert block.terminator
            self._stand_before(self._ends.get(block.terminator, block.terminator))
            incoming[block] = self._value(value)
        new = ir.Phi.of(self._carried[old.instruction])
        assert new
        new.incoming = [(incoming[block], block) for _, block in old.incoming]

    def _tell_debug_info(self, function: ir.Function) -> None:
        """A variable keeps a value that one register or a pointer holds, and loses any other."""
        for statement in (each for block in function.blocks for each in block.statements):
            for index, operand in enumerate(statement.operands if statement.is_debug else ()):
                if isinstance(operand, ir.MetadataValue):
                    values = tuple(map(self._for_debug_info, operand.operands))
                    if values != operand.operands:
                        statement.set_operand(index, operand.with_values(values))

    def _for_debug_info(self, value: ir.Value) -> ir.Value:
        if self._types.is_legal(value.type) and value not in self._carried:
            return value
        carried = self._carried.get(value)
        if isinstance(carried, ir.Value) and isinstance(carried.type, ir.IntType | ir.PointerType):
            return carried
        return ir.undef(value.type if self._types.is_legal(value.type) else ir.I8)
