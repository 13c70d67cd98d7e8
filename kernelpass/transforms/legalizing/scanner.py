"""Find the few instructions that may need legalizing, at little cost for all the others."""

from __future__ import annotations

from collections.abc import Collection

from kernelpass import ir
from kernelpass.transforms.legalizing.narrow_atomics import is_narrow_atomic
from kernelpass.transforms.legalizing.signatures import has_illegal_attributes
from kernelpass.transforms.legalizing.types import Types
from kernelpass.transforms.legalizing.variables import expression_has_illegal_type

_LEGAL_EXPRESSIONS = ("getelementptr", "bitcast", "addrspacecast", "ptrtoint", "inttoptr", "splat")
_CALLS = ("call", "invoke")
# An operand of one of these classes cannot contain a constant expression.
_SIMPLE_OPERANDS = frozenset({ir.Instruction, ir.Literal, ir.Argument, ir.Block, ir.Function})
_ALWAYS_CANDIDATES = ("freeze", "atomicrmw", "cmpxchg")
_LEGAL_ON_BOOLEANS = ("br", "phi", "and", "or", "xor", "zext", "sext", "fcmp", "call", "ret")


class Scanner:
    """Scans functions for candidates for legalizing, and records their allocas and callees.

    Instructions with the same `operation` have the same opcode and types, so whatever depends only
    on those is computed once for each `operation`.
    """

    def __init__(self, types: Types, intrinsics_with_rules: Collection[str]) -> None:
        self._types = types
        self._intrinsics_with_rules = intrinsics_with_rules
        self._candidate_cache: dict[str, tuple[bool, str]] = {}  # The string is the opcode.
        self._illegal_type_cache: dict[str, bool] = {}
        self._expression_cache: dict[int, tuple[ir.Value, bool]] = {}
        self.allocas: dict[ir.Function, dict[ir.Instruction, None]] = {}
        self.callees: dict[ir.Function, set[ir.Value]] = {}

    def candidates_in(self, function: ir.Function) -> list[ir.Instruction]:
        """Return the instructions that may need legalizing. There may be false positives."""
        candidates = []
        cache = self._candidate_cache
        callees = self.callees.setdefault(function, set())
        allocas = self.allocas.setdefault(function, {})
        # This loop sees every instruction of the module, so it calls as little as it can.
        for instruction in function.instructions:
            operation = instruction.operation
            operands = instruction.operands
            cached = cache.get(operation)
            if cached is None:
                cached = cache[operation] = (self._is_candidate(instruction), instruction.opcode)
            is_candidate, opcode = cached
            if opcode in _CALLS:
                callees.add(operands[0])
                if not is_candidate:
                    intrinsic = ir.intrinsics.base_name(operands[0])
                    is_candidate = intrinsic in self._intrinsics_with_rules
            elif opcode == "alloca":
                allocas[instruction] = None
            if not is_candidate and not _SIMPLE_OPERANDS.issuperset(map(type, operands)):
                is_candidate = any(map(self.contains_illegal_expression, operands))
            if is_candidate:
                candidates.append(instruction)
        return candidates

    def contains_illegal_expression(self, value: ir.Value) -> bool:
        if not isinstance(value, ir.Composite):
            return False
        # Lines that are spelled alike share their constants, and comparing constants is slow, so
        # the key is the identity. The entry keeps the constant alive, so its `id` is not reused.
        if id(value) not in self._expression_cache:
            is_illegal = ir.holds_expression(value, self.is_illegal_expression)
            self._expression_cache[id(value)] = (value, is_illegal)
        return self._expression_cache[id(value)][1]

    def is_illegal_expression(self, expression: ir.ConstantExpression) -> bool:
        """Return whether a constant expression must become an instruction."""
        if expression.opcode == "splat":
            return False
        values = (expression, *expression.operands)
        return (
            expression.opcode not in _LEGAL_EXPRESSIONS
            or any(value.type.scalar == ir.I1 for value in values)
            or expression_has_illegal_type(self._types, expression)
        )

    def has_illegal_type(self, instruction: ir.Instruction) -> bool:
        """Return whether the result, an operand or a type attribute has an illegal type."""
        operation = instruction.operation
        if operation not in self._illegal_type_cache:
            self._illegal_type_cache[operation] = self._compute_has_illegal_type(instruction)
        return self._illegal_type_cache[operation]

    def _compute_has_illegal_type(self, instruction: ir.Instruction) -> bool:
        call = ir.Call.of(instruction)
        operands = instruction.operands[1:] if call else instruction.operands
        if not all(self._types.is_legal(value.type) for value in (instruction, *operands)):
            return True
        return call is not None and any(
            has_illegal_attributes(self._types, attributes)
            for attributes in call.argument_attributes
        )

    def _is_candidate(self, instruction: ir.Instruction) -> bool:
        """Return whether the opcode and the types alone make an instruction a candidate."""
        opcode = instruction.opcode
        type_ = instruction.type
        operands = instruction.operands
        if opcode in _ALWAYS_CANDIDATES or self.has_illegal_type(instruction):
            return True
        if opcode in ("load", "store") and is_narrow_atomic(instruction):
            return True
        if opcode == "load":
            return not self._types.is_storable(type_)
        if opcode == "store":
            return not self._types.is_storable(operands[0].type)
        if alloca := ir.Alloca.of(instruction):
            return not self._types.is_storable(alloca.allocated_type) or alloca.count is not None
        gep = ir.GetElementPtr.of(instruction)
        if gep and not self._types.is_storable(gep.source_type):
            return True
        if opcode == "select":
            if isinstance(type_, ir.VectorType):
                return not isinstance(operands[0].type, ir.VectorType)
            return isinstance(type_, ir.ArrayType | ir.StructType)
        if opcode in ("extractelement", "insertelement", "shufflevector"):
            return operands[-1].type == ir.I1
        if opcode in _LEGAL_ON_BOOLEANS:
            return False
        values = operands if opcode == "icmp" else (instruction, *operands)
        return any(value.type.scalar == ir.I1 for value in values)
