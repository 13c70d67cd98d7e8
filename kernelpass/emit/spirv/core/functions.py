"""Write the body of one function, by a table with a rule for each opcode."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import Self

from kernelpass import ir
from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.emit.spirv.core.binary import Binary
from kernelpass.emit.spirv.core.constants import Constants
from kernelpass.emit.spirv.core.enumerations import StorageClass
from kernelpass.emit.spirv.core.types import Types
from kernelpass.transforms.refusal import RefusalError

# An operand of an instruction is a value of the IR, or a word: an id or a literal.
Operand = ir.Value | int


class FunctionWriter:
    """The state of one body, and the methods through which the rules write instructions.

    A rule takes the writer and an instruction. It returns the id of the result, if there is one.
    """

    def __init__(
        self, binary: Binary, types: Types, constants: Constants, function: ir.Function
    ) -> None:
        self.binary = binary
        self.types = types
        self.constants = constants
        self.function = function
        self.blocks = [] if function.is_declaration else self._blocks_to_write()
        self._ids: dict[ir.Value, int] = {block: binary.new_id() for block in self.blocks}
        self._words: list[int] = []
        self._variable_words: list[int] = []
        self._latest_result = 0
        self._location: ir.Location | None = None
        self._location_of = cache(ir.Location.of)
        # A phi is written with a gap for its operands, which its predecessors supply.
        self._phi_gaps: dict[ir.Instruction, int] = {}
        self._phi_operands: dict[ir.Instruction, list[int]] = defaultdict(list)
        self._phi_inputs: dict[ir.Block, list[tuple[ir.Instruction, ir.Value]]] = defaultdict(list)

    def _blocks_to_write(self) -> list[ir.Block]:
        """Leave out the blocks that cannot run."""
        reachable = set(reverse_postorder(self.function))
        return [block for block in self.function.blocks if block in reachable]

    def write_body(
        self, rules: Mapping[str, Callable[[Self, ir.Instruction], int | None]]
    ) -> list[int]:
        """Return the words of all blocks."""
        for block in self.blocks:
            for phi in block.phis:
                for value, predecessor in ir.Phi(phi).incoming:
                    self._phi_inputs[predecessor].append((phi, value))
        for block in self.blocks:
            self._start_block(block)
            for instruction in block.instructions:
                try:
                    rule = rules.get(instruction.opcode)
                    if rule is None:
                        raise RefusalError(f"SPIR-V has no instruction for '{instruction.opcode}'")
                    self._start_instruction(instruction)
                    if result := rule(self, instruction):
                        self._ids[instruction] = result
                        if result == self._latest_result:
                            self._describe_result(instruction, result)
                except RefusalError as refusal:
                    refusal.place = refusal.place or instruction
                    raise
        for phi, gap in self._phi_gaps.items():
            operands = self._phi_operands[phi]
            self._words[gap : gap + len(operands)] = operands
        # The variables follow the two words of the first label.
        return [*self._words[:2], *self._variable_words, *self._words[2:]]

    def _start_block(self, block: ir.Block) -> None:
        self._location = None
        self.emit_void("Label", block)
        self.binary.name(self._ids[block], block.name)

    def _start_instruction(self, instruction: ir.Instruction) -> None:
        self._latest_result = 0
        node = instruction.metadata.get("dbg")
        if node and instruction.opcode != "phi" and not instruction.is_debug:
            location = self._location_of(node)
            if location and location != self._location:
                self._location = location
                path = self.binary.string(location.path)
                self.emit_void("Line", path, location.line, location.column)
        if instruction.is_terminator:
            self._supply_phi_operands(instruction.block)

    def _supply_phi_operands(self, block: ir.Block) -> None:
        for phi, value in self._phi_inputs[block]:
            try:
                self._phi_operands[phi] += (self.phi_operand(phi, value), self._ids[block])
            except RefusalError as refusal:
                refusal.place = refusal.place or phi
                raise

    def _describe_result(self, instruction: ir.Instruction, result: int) -> None:
        """Name the id that a rule has just defined. A subclass may also decorate it."""
        self.binary.name(result, instruction.name)

    def phi_operand(self, phi: ir.Instruction, value: ir.Value) -> int:
        """Return the id of an incoming value, at the end of the block that it comes from."""
        return self.id(value)

    def define(self, value: ir.Value, result: int) -> None:
        """Record the id of a value that no rule returns, such as an argument."""
        self._ids[value] = result

    def id(self, value: ir.Value) -> int:
        found = self._ids.get(value)
        if found is None:
            found = self._ids[value] = self.constants.id(value)
        return found

    def number(self, type_: ir.Type, value: float) -> int:
        """Return the id of a constant number, or of a vector that repeats it."""
        return self.constants.number(type_, value)

    def uint(self, value: int) -> int:
        """Return the id of a 32-bit constant, which is how scopes and semantics are given."""
        return self.constants.number(ir.I32, int(value))

    def emit(self, name: str, type_: ir.Type | int, *operands: Operand) -> int:
        """Write the instruction `Op<name>`, and return the id of its result."""
        type_id = type_ if isinstance(type_, int) else self.types.id(type_)
        words = self._words_of(operands)
        result = self._latest_result = self.binary.new_id()
        self.binary.append(self._words, name, type_id, result, *words)
        return result

    def emit_void(self, name: str, *operands: Operand) -> None:
        """Write the instruction `Op<name>`, which has no result."""
        self.binary.append(self._words, name, *self._words_of(operands))

    def emit_extended(self, name: str, type_: ir.Type, *operands: Operand) -> int:
        """Write an instruction of the extended instruction set."""
        return self.emit("ExtInst", type_, *self.binary.extended_instruction(name), *operands)

    def emit_phi(self, phi: ir.Instruction, type_id: int) -> int:
        reachable = [block for _, block in ir.Phi(phi).incoming if block in self._ids]
        gap = [0] * (2 * len(reachable))
        result = self.emit("Phi", type_id, *gap)
        self._phi_gaps[phi] = len(self._words) - len(gap)
        return result

    def emit_variable(self, type_id: int) -> int:
        """Declare a variable in the Function storage class, at the start of the function."""
        storage = StorageClass.FUNCTION
        pointer_type = self.binary.type("TypePointer", storage, type_id)
        result = self._latest_result = self.binary.new_id()
        self.binary.append(self._variable_words, "Variable", pointer_type, result, storage)
        return result

    def _words_of(self, operands: tuple[Operand, ...]) -> list[int]:
        return [operand if isinstance(operand, int) else self.id(operand) for operand in operands]

    def splat(self, value: ir.Value, type_: ir.Type) -> int:
        """Return `value` in as many lanes as `type_` has, unless it has them already."""
        if not isinstance(type_, ir.VectorType) or isinstance(value.type, ir.VectorType):
            return self.id(value)
        lanes = [value] * type_.count
        return self.emit("CompositeConstruct", type_.with_scalar(value.type), *lanes)

    def to_boolean(self, value: ir.Value) -> int:
        """Return whether each lane of an integer differs from zero."""
        if value.type.scalar == ir.I1:
            return self.id(value)
        zero = self.number(value.type, 0)
        return self.emit("INotEqual", value.type.with_scalar(ir.I1), value, zero)

    def from_boolean(self, boolean: int, type_: ir.Type) -> int:
        """Return a truth value as OpenCL C has it: 1 in a scalar, and -1 in a vector."""
        if type_.scalar == ir.I1:
            return boolean
        true = self.number(type_, -1 if isinstance(type_, ir.VectorType) else 1)
        return self.emit("Select", type_, boolean, true, self.number(type_, 0))


Rule = Callable[[FunctionWriter, ir.Instruction], int | None]
