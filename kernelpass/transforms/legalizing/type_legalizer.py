"""Replace each value of an illegal type in a function with a value of its legalized type.

This runs after the peephole rules, which leave only simple operations on such values.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Context, Emitter, bits_of, unsigned_value
from kernelpass.transforms.legalizing.limbs import LimbArithmetic, Limbs
from kernelpass.transforms.legalizing.signatures import call_replacement, has_illegal_signature
from kernelpass.transforms.legalizing.types import (
    Types,
    is_illegal_integer,
    is_illegal_vector,
    is_scalable,
    is_wide_integer,
)
from kernelpass.transforms.rewriting import erase_unused, reachable_instructions

# This is a value of the legalized type, or a list of the members of that value. The members are
# assembled into an aggregate only where an instruction needs the whole.
Legalized: TypeAlias = "ir.Value | list[Legalized]"

_INTEGER_CASTS = ("trunc", "zext", "sext")
_FLOAT_CONVERSIONS = ("sitofp", "uitofp", "fptosi", "fptoui")
_POINTER_CASTS = ("bitcast", "addrspacecast", "ptrtoint", "inttoptr")
# These opcodes only move values around, so they can be legalized for any type.
_MOVES = (ir.opcodes.VECTOR_AND_AGGREGATE - {"shufflevector"}) | {"phi", "select", "ret"}


def can_legalize(types: Types, instruction: ir.Instruction) -> bool:
    """Return whether `TypeLegalizer` supports an instruction that has an illegal type."""
    call = ir.Call.of(instruction)
    operands = instruction.operands[1:] if call else instruction.operands
    if any(is_scalable(value.type) for value in (instruction, *operands)):
        return False
    for definition in ir.definitions_in(operands):
        if isinstance(definition, ir.GlobalValue) and not types.is_legal(definition.type):
            return False
    for operand in operands:
        is_expression = isinstance(operand, ir.ConstantExpression) and operand.opcode != "splat"
        if is_expression and not types.is_legal(operand.type):
            return False
    return _can_legalize_call(types, call) if call else _can_legalize_operation(instruction)


def _can_legalize_call(types: Types, call: ir.Call) -> bool:
    callee = call.called_function
    if not callee or call.bundles or call.instruction.opcode == "callbr":
        return False
    if not has_illegal_signature(types, callee):
        return False
    variadic_arguments = call.arguments[len(callee.arguments) :]
    return all(types.is_legal(argument.type) for argument in variadic_arguments)


def _can_legalize_operation(instruction: ir.Instruction) -> bool:
    opcode = instruction.opcode
    if opcode in _MOVES:
        return True
    value_types = [value.type for value in (instruction, *instruction.operands)]
    if any(map(is_illegal_vector, value_types)):
        return False
    if opcode in _POINTER_CASTS:
        return not any(map(is_illegal_integer, value_types))
    if opcode in _FLOAT_CONVERSIONS or opcode == "switch":
        return not any(map(is_wide_integer, value_types))
    return opcode in ir.opcodes.BINARY or opcode in _INTEGER_CASTS or opcode == "icmp"


def _from_limbs(limbs: Limbs) -> Legalized:
    """Return the legalized form of an integer: its only limb, or the list of its limbs."""
    return list(limbs) if len(limbs) > 1 else limbs[0]


class TypeLegalizer:
    """Rewrites one function. New instructions go before the old ones, which are erased last."""

    def __init__(self, context: Context, replacements: Mapping[ir.Function, ir.Function]) -> None:
        self._context = context
        self._types = context.types
        self._replacements = replacements
        self._legalized: dict[ir.Value, Legalized] = {}
        self._new_terminators: dict[ir.Instruction, ir.Instruction] = {}

    def run(
        self,
        function: ir.Function,
        illegal_instructions: set[ir.Instruction],
        new_arguments: Mapping[ir.Value, ir.Value],
    ) -> None:
        """Replace the instructions. `new_arguments` maps each retyped argument to its new one."""
        self._legalized.update(new_arguments)
        original = reachable_instructions(function)
        replaced = [instruction for instruction in original if instruction in illegal_instructions]
        for instruction in replaced:
            self._emit_before(instruction)
            result = self._legalize_instruction(instruction)
            if instruction.is_terminator and isinstance(result, ir.Instruction):
                self._new_terminators[instruction] = result
            if self._types.is_legal(instruction.type) and instruction.is_used:
                instruction.replace_uses_with(self._assemble(result, instruction.type))
            else:
                self._legalized[instruction] = result
        for instruction in replaced:
            if phi := ir.Phi.of(instruction):
                self._fill_phi(phi)
        self._update_debug_values(function)
        self._erase_replaced(function, replaced, set(original))

    def _erase_replaced(
        self, function: ir.Function, replaced: list[ir.Instruction], original: set[ir.Instruction]
    ) -> None:
        """Erase the old instructions and the unused new ones, and pass the old names on."""
        names = {old: old.name for old in replaced if old.name}
        ir.replace_uses({old: ir.poison(old.type) for old in replaced if old.is_used})
        for old in replaced:
            old.erase()
        erase_unused([new for new in function.instructions if new not in original])
        for old, name in names.items():
            new = self._legalized.get(old)
            if not isinstance(new, ir.Instruction) or new in original:
                continue
            if new.is_placed and not new.name:
                new.name = name

    def _emit_before(self, instruction: ir.Instruction) -> None:
        self._emit = Emitter(ir.Builder.before(instruction), self._context)

    def _lookup(self, value: ir.Value) -> Legalized:
        """Return the legalized form of an operand. A constant is converted on demand."""
        if value in self._legalized:
            return self._legalized[value]
        if self._types.is_legal(value.type):
            return value
        assert isinstance(value, ir.Constant)
        if isinstance(value.type, ir.IntType):
            arithmetic = LimbArithmetic(self._emit, value.type.bits)
            return _from_limbs(arithmetic.constant(unsigned_value(value) or 0))
        if isinstance(value, ir.Literal) and (value.is_undefined or value.is_zero):
            # `undef` becomes zero too, since the padding bits of a limb must be zero.
            return ir.zero(self._types.legalized_type(value.type))
        return [self._lookup(element) for element in ir.elements(value) or ()]

    def _assemble(self, legalized: Legalized, type_: ir.Type) -> ir.Value:
        """Build an aggregate of `type_` from a list of members. Return a value as it is."""
        if not isinstance(legalized, list):
            return legalized
        members = list(map(self._assemble, legalized, ir.member_types(type_)))
        return self._emit.assemble(type_, members)

    def _legalized_value(self, value: ir.Value) -> ir.Value:
        """Return an operand as a single value of its legalized type."""
        return self._assemble(self._lookup(value), self._types.legalized_type(value.type))

    def _member(self, legalized: Legalized, index: int) -> Legalized:
        if isinstance(legalized, list):
            return legalized[index]
        return self._emit.member(legalized, index)

    def _limbs(self, value: ir.Value) -> Limbs:
        """Return the limbs of an operand. Any value but a wide integer counts as one limb."""
        legalized = self._lookup(value)
        if not is_wide_integer(value.type):
            return [self._assemble(legalized, value.type)]
        count = len(ir.member_types(self._types.legalized_type(value.type)))
        return [self._assemble(self._member(legalized, index), ir.I64) for index in range(count)]

    def _legalize_instruction(self, instruction: ir.Instruction) -> Legalized:
        """Emit the legal equivalent of an instruction, and return its result."""
        emit, opcode, operands = self._emit, instruction.opcode, instruction.operands
        result_type = self._types.legalized_type(instruction.type)
        if call := ir.Call.of(instruction):
            assert call.called_function
            arguments = [self._legalized_value(argument) for argument in call.arguments]
            return call_replacement(emit, call, self._replacements[call.called_function], arguments)
        if opcode == "phi":
            return emit.phi(result_type)  # `_fill_phi` adds the incoming values later.
        if opcode == "ret":
            return emit.ret(self._legalized_value(operands[0]))
        if opcode in ir.opcodes.VECTOR_AND_AGGREGATE:
            return self._legalize_extract_or_insert(instruction)
        if opcode == "switch":
            return self._legalize_switch(instruction)
        if opcode == "select":
            condition, if_true, if_false = operands
            pairs = zip(self._limbs(if_true), self._limbs(if_false), strict=True)
            return _from_limbs([emit.select(condition, *pair) for pair in pairs])
        if any(isinstance(value.type, ir.PointerType) for value in (instruction, operands[0])):
            return self._legalize_pointer_operation(instruction, result_type)
        return self._legalize_integer_operation(instruction, result_type)

    def _legalize_switch(self, switch: ir.Instruction) -> ir.Instruction:
        condition, default, *case_operands = switch.operands
        assert isinstance(default, ir.Block)
        condition = self._legalized_value(condition)
        cases = []
        for value, target in zip(case_operands[::2], case_operands[1::2], strict=True):
            assert isinstance(target, ir.Block)
            cases.append((self._legalized_value(value), target))
        new_switch = self._emit.switch(condition, default, cases)
        new_switch.metadata.update(switch.metadata)
        return new_switch

    def _legalize_pointer_operation(
        self, instruction: ir.Instruction, result_type: ir.Type
    ) -> ir.Value:
        """Legalize a cast or a comparison of typed pointers whose pointee is illegal."""
        operands = [self._legalized_value(operand) for operand in instruction.operands]
        if instruction.opcode == "icmp":
            return self._emit.icmp(instruction.predicate, operands[0], operands[1])
        if instruction.opcode == "bitcast":
            return self._emit.pointer_cast(operands[0], result_type)
        return self._emit.cast(instruction.opcode, operands[0], result_type)

    def _legalize_integer_operation(
        self, instruction: ir.Instruction, result_type: ir.Type
    ) -> Legalized:
        emit, opcode, source = self._emit, instruction.opcode, instruction.operands[0]
        if isinstance(source.type, ir.FloatType):
            converted = emit.cast(opcode, source, result_type)
            return LimbArithmetic(emit, bits_of(instruction)).clear_padding([converted])[0]
        arithmetic = LimbArithmetic(emit, bits_of(source))
        limbs = self._limbs(source)
        if opcode in _FLOAT_CONVERSIONS:
            if opcode == "sitofp":
                limbs = arithmetic.sign_extend_padding(limbs)
            return emit.cast(opcode, limbs[0], result_type)
        if opcode in _INTEGER_CASTS:
            target = LimbArithmetic(emit, bits_of(instruction))
            return _from_limbs(target.resize(limbs, arithmetic, signed=opcode == "sext"))
        right_limbs = self._limbs(instruction.operands[1])
        if opcode == "icmp":
            return arithmetic.compare(instruction.predicate, limbs, right_limbs)
        return _from_limbs(arithmetic.binary(opcode, limbs, right_limbs))

    def _legalize_extract_or_insert(self, instruction: ir.Instruction) -> Legalized:
        """Legalize an access to a member of an aggregate, or to a constant lane of a vector."""
        container, *other_operands = instruction.operands
        path = instruction.indices
        if not path:
            # The last operand of `extractelement` and `insertelement` is the lane.
            lane = unsigned_value(other_operands.pop()) or 0
            if lane >= len(ir.member_types(container.type)):
                return ir.zero(self._types.legalized_type(instruction.type))
            path = (lane,)
        legalized = self._lookup(container)
        if other_operands:
            inserted = self._lookup(other_operands[0])
            return self._insert_member(legalized, container.type, path, inserted)
        for index in path:
            legalized = self._member(legalized, index)
        return legalized

    def _insert_member(
        self, container: Legalized, type_: ir.Type, path: tuple[int, ...], inserted: Legalized
    ) -> Legalized:
        """Return a copy of `container` that has `inserted` at the indices in `path`."""
        if not path:
            return inserted
        member_types = ir.member_types(type_)
        if isinstance(container, list):
            members = container.copy()
        else:
            members = [self._member(container, index) for index in range(len(member_types))]
        index = path[0]
        members[index] = self._insert_member(
            members[index], member_types[index], path[1:], inserted
        )
        return members

    def _fill_phi(self, old_phi: ir.Phi) -> None:
        """Give the replacement of a phi its incoming values, once all of them are legalized."""
        incoming = {}
        for value, block in dict.fromkeys(old_phi.incoming):
            assert block.terminator
            self._emit_before(self._new_terminators.get(block.terminator, block.terminator))
            incoming[block] = self._legalized_value(value)
        new_phi = ir.Phi.of(self._legalized[old_phi.instruction])
        assert new_phi
        new_phi.incoming = [(incoming[block], block) for _, block in old_phi.incoming]

    def _update_debug_values(self, function: ir.Function) -> None:
        """Make debug records and debug intrinsics refer to the legalized values."""
        for block in function.blocks:
            for statement in block.statements:
                if not statement.is_debug:
                    continue
                for index, operand in enumerate(statement.operands):
                    if isinstance(operand, ir.MetadataValue):
                        values = tuple(map(self._debug_value, operand.operands))
                        if values != operand.operands:
                            statement.set_operand(index, operand.with_values(values))

    def _debug_value(self, value: ir.Value) -> ir.Value:
        """Return the value for debug info: a replaced one is kept only as an integer or pointer."""
        is_legal = self._types.is_legal(value.type)
        if is_legal and value not in self._legalized:
            return value
        new = self._legalized.get(value)
        if isinstance(new, ir.Value) and isinstance(new.type, ir.IntType | ir.PointerType):
            return new
        return ir.undef(value.type if is_legal else ir.I8)
