"""Find the few instructions that may need work, at little cost for all the others."""

from __future__ import annotations

from collections.abc import Collection

from kernelpass import ir
from kernelpass.transforms.legalizing.signatures import has_odd_attributes
from kernelpass.transforms.legalizing.types import Types
from kernelpass.transforms.legalizing.variables import has_odd_type

_HELD_BY_SPIRV = ("getelementptr", "bitcast", "addrspacecast", "ptrtoint", "inttoptr", "splat")
_CALLS = ("call", "invoke")
_WITHOUT_EXPRESSIONS = frozenset({ir.Instruction, ir.Literal, ir.Argument, ir.Block, ir.Function})
_ALWAYS_SUSPECT = ("freeze", "atomicrmw", "cmpxchg")
_FINE_WITH_BOOLEANS = ("br", "phi", "and", "or", "xor", "zext", "sext", "fcmp", "call", "ret")


class Survey:
    """The verdict on an instruction's types holds for all with the same `operation`."""

    def __init__(self, types: Types, ruled_intrinsics: Collection[str]) -> None:
        self._types, self._ruled = types, ruled_intrinsics
        self._suspect: dict[str, tuple[bool, str]] = {}
        self._odd: dict[str, bool] = {}
        self._unfolded: dict[int, tuple[ir.Value, bool]] = {}
        self.allocas: dict[ir.Function, dict[ir.Instruction, None]] = {}
        self.callees: dict[ir.Function, set[ir.Value]] = {}

    def suspects_in(self, function: ir.Function) -> list[ir.Instruction]:
        found, verdicts = [], self._suspect
        calls, slots = (
            self.callees.setdefault(function, set()),
            self.allocas.setdefault(function, {}),
        )
        for instruction in function.instructions:
            operation, operands = instruction.operation, instruction.operands
            verdict = verdicts.get(operation)
            if verdict is None:
                verdict = verdicts[operation] = (self._is_suspect(instruction), instruction.opcode)
            is_suspect, opcode = verdict
            if opcode in _CALLS:
                calls.add(operands[0])
                is_suspect = is_suspect or ir.intrinsics.base_name(operands[0]) in self._ruled
            elif opcode == "alloca":
                slots[instruction] = None
            if not _WITHOUT_EXPRESSIONS.issuperset(map(type, operands)):
                is_suspect = is_suspect or any(map(self.must_unfold, operands))
            if is_suspect:
                found.append(instruction)
        return found

    def must_unfold(self, value: ir.Value) -> bool:
        if not isinstance(value, ir.Composite):
            return False
        # Lines that are spelled alike share their constants, and comparing those is slow.
        if id(value) not in self._unfolded:
            self._unfolded[id(value)] = value, ir.holds_expression(value, self.is_unfit)
        return self._unfolded[id(value)][1]

    def is_unfit(self, expression: ir.ConstantExpression) -> bool:
        if expression.opcode == "splat":
            return False
        has_booleans = any(each.type.scalar == ir.I1 for each in (expression, *expression.operands))
        return (
            expression.opcode not in _HELD_BY_SPIRV
            or has_booleans
            or has_odd_type(self._types, expression)
        )

    def is_odd(self, instruction: ir.Instruction) -> bool:
        """Whether it has a value of an odd type, or passes one in memory."""
        operation = instruction.operation
        if operation not in self._odd:
            call, types = ir.Call.of(instruction), self._types
            values = (instruction, *(instruction.operands[1:] if call else instruction.operands))
            self._odd[operation] = not all(types.is_legal(each.type) for each in values) or bool(
                call and any(has_odd_attributes(types, each) for each in call.argument_attributes)
            )
        return self._odd[operation]

    def _is_suspect(self, instruction: ir.Instruction) -> bool:
        opcode, type_, operands = instruction.opcode, instruction.type, instruction.operands
        if opcode in _ALWAYS_SUSPECT or self.is_odd(instruction):
            return True
        if opcode in ("load", "store"):
            return not self._types.is_storable(type_ if opcode == "load" else operands[0].type)
        if slot := ir.Alloca.of(instruction):
            return not self._types.is_storable(slot.allocated_type) or slot.count is not None
        if (gep := ir.GetElementPtr.of(instruction)) and not self._types.is_storable(
            gep.source_type
        ):
            return True
        if opcode == "select":
            is_lanewise = isinstance(type_, ir.VectorType) == isinstance(
                operands[0].type, ir.VectorType
            )
            return isinstance(type_, ir.ArrayType | ir.StructType) or not is_lanewise
        if opcode in ("extractelement", "insertelement", "shufflevector"):
            return operands[-1].type == ir.I1
        values = operands if opcode == "icmp" else (instruction, *operands)
        return opcode not in _FINE_WITH_BOOLEANS and any(
            each.type.scalar == ir.I1 for each in values
        )
