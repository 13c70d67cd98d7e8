"""Write one function. The rules for instructions and built-ins write through this."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.analysis.opencl.handle_types import spelled_handle
from kernelpass.emit.spirv.decorations import add_stated_decorations
from kernelpass.emit.spirv.enumerations import Decoration, Storage
from kernelpass.emit.spirv.signatures import Shared
from kernelpass.emit.spirv.types import storage_of
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import (
    I1,
    I8,
    I32,
    Alloca,
    Block,
    Definition,
    Function,
    GlobalVariable,
    Instruction,
    Literal,
    Location,
    Phi,
    TargetType,
    Type,
    Value,
    VectorType,
)

# It returns the id of the result.
Rule = Callable[["FunctionWriter", Instruction], int | None]


class FunctionWriter:
    def __init__(self, shared: Shared, function: Function) -> None:
        self.shared, self.function = shared, function
        self.binary, self.types, self.constants = shared.binary, shared.types, shared.constants
        self.callees: dict[Function, None] = {}
        self.named: set[int] = set()  # the module's variables, and the constants that lead to some
        self.forbids_contraction = False
        self.words: list[int] = []
        self._variables: list[int] = []
        self._prologue: list[int] = []  # after the variables
        self._ids: dict[Value, int] = {}
        # The pointers that point to more than bytes, each with its id and its pointee's.
        self._typed: dict[Value, tuple[int, int]] = {}
        self._labels: dict[Block, int] = {}
        self._label = 0
        self._last_labels: dict[Block, int] = {}  # a rule may start blocks of its own
        self._phis: list[tuple[Phi, int]] = []  # each with the place of its operands
        self._line: Location | None = None

    def write(self, rules: Mapping[str, Rule]) -> None:
        function, binary = self.function, self.binary
        words = binary.sections["imports" if function.is_declaration else "functions"]
        ids = self.shared.open_function(words, function)
        for argument, own, (_, pointee) in zip(
            function.arguments, ids, self.shared.signature(function).parameters, strict=True
        ):
            if pointee:
                self._typed[argument] = own, self.types.of(pointee)
            else:
                self._ids[argument] = own
        if not function.is_declaration:
            reachable = set(reverse_postorder(function))
            self._labels = {each: binary.new_id() for each in function.blocks if each in reachable}
            for block in self._labels:
                self._write_block(block, rules)
            self._connect_phis()
            words += (*self.words[:2], *self._variables, *self._prologue, *self.words[2:])
        binary.add(words, "FunctionEnd")
        self.words, self._ids, self._typed = [], {}, {}

    def _write_block(self, block: Block, rules: Mapping[str, Rule]) -> None:
        binary, ids = self.binary, self._ids
        self.start_block(self._labels[block])
        binary.name(self._label, block.name)
        for instruction in block.instructions:
            try:
                rule, first_id = rules.get(instruction.opcode), binary.bound
                if rule is None:
                    raise RefusalError(f"SPIR-V has no instruction for '{instruction.opcode}'")
                attached = instruction.metadata
                if location := attached.get("dbg"):
                    self._note_line(instruction, self.shared.location(location))
                if result := rule(self, instruction):
                    ids[instruction] = result
                    if result >= first_id and result not in self.constants.variables_in:
                        binary.name(result, instruction.name)
                        if stated := attached.get("spirv.Decorations"):
                            add_stated_decorations(binary, result, stated)
            except RefusalError as refusal:
                refusal.place = refusal.place or instruction
                raise
        self._last_labels[block] = self._label

    def _note_line(self, instruction: Instruction, location: Location | None) -> None:
        if (
            location
            and location != self._line
            and not (instruction.opcode == "phi" or instruction.is_debug)
        ):
            self._line = location
            self.do("Line", self.binary.string(location.path), location.line, location.column)

    def _connect_phis(self) -> None:
        for phi, start in self._phis:
            type_ = self.type_of(phi.instruction)
            try:
                pairs = [
                    (self.fit(value, type_), self._last_labels[block])
                    for value, block in phi.incoming
                    if block in self._labels
                ]
            except RefusalError as refusal:
                refusal.place = refusal.place or phi.instruction
                raise
            self.words[start : start + 2 * len(pairs)] = [word for pair in pairs for word in pair]

    def type_of(self, value: Value) -> Type:
        """With a target type for a handle, however the module spells it."""
        handles = self.shared.handles
        if handles and isinstance(value, Definition) and value in handles and not Alloca.of(value):
            return handles[value]
        return spelled_handle(value.type) or value.type

    def id(self, value: Value) -> int:
        found = self._ids.get(value)
        if found is None:
            if value in self._typed and self._typed[value][1] == self.types.of(I8):
                found = self._typed[value][0]
            elif value in self._typed:
                found, own = self.binary.new_id(), self._typed[value][0]
                self.binary.add(self._prologue, "Bitcast", self.types.of(value.type), found, own)
            else:
                found = self.use(self.constants.of(value))
            self._ids[value] = found
        return found

    def use(self, constant: int) -> int:
        if constant in self.constants.variables_in:
            self.named.add(constant)
        return constant

    def fit(self, value: Value, type_: Type) -> int:
        """The id of `value`, which must have `type_`. A null pointer may stand for a handle."""
        if isinstance(value, Literal) and isinstance(type_, TargetType):
            return self.constants.of(value.filling(type_))
        if self.types.of(own := self.type_of(value)) != self.types.of(type_):
            raise RefusalError(f"a value of type {own} stands where {type_} is due")
        return self.id(value)

    def pointer(self, pointer: Value, pointee: Type | int) -> int:
        """`pointer`, cast to point to that type."""
        wanted = pointee if isinstance(pointee, int) else self.types.of(pointee)
        if isinstance(pointer, GlobalVariable):
            own, known = self.constants.variable(pointer)
            self.use(own)
        else:
            own, known = self._typed.get(pointer) or (self.id(pointer), self.types.of(I8))
        if isinstance(self.type_of(pointer), TargetType):
            raise RefusalError("an image, sampler, pipe or event is used as memory")
        return (
            own
            if known == wanted
            else self.op("Bitcast", self.types.pointer(storage_of(pointer.type), wanted), own)
        )

    def number(self, type_: Type, value: float) -> int:
        return self.constants.number(type_, value)

    def word(self, value: int) -> int:
        """The id of a 32-bit constant, as scopes and semantics are given."""
        return self.constants.number(I32, int(value))

    def op(self, name: str, type_: Type | int, *operands: Value | int) -> int:
        """Write an instruction that has a result. A Python integer is an id or a literal."""
        result = self.binary.new_id()
        words = [each if isinstance(each, int) else self.id(each) for each in operands]
        self.binary.add(
            self.words,
            name,
            type_ if isinstance(type_, int) else self.types.of(type_),
            result,
            *words,
        )
        return result

    def do(self, name: str, *operands: Value | int) -> None:
        self.binary.add(
            self.words,
            name,
            *[each if isinstance(each, int) else self.id(each) for each in operands],
        )

    def extended(self, name: str, type_: Type, *operands: Value | int) -> int:
        return self.op("ExtInst", type_, *self.binary.extended(name), *operands)

    def splat(self, value: Value, type_: Type) -> int:
        """`value` in as many lanes as `type_` has, unless it has them already."""
        if not isinstance(type_, VectorType) or isinstance(value.type, VectorType):
            return self.id(value)
        return self.op("CompositeConstruct", type_.with_scalar(value.type), *[value] * type_.count)

    def as_boolean(self, value: Value) -> int:
        if value.type.scalar == I1:
            return self.id(value)
        return self.op("INotEqual", value.type.with_scalar(I1), value, self.number(value.type, 0))

    def as_number(self, boolean: int, type_: Type) -> int:
        """As OpenCL has it: 1 for true, or -1 in a vector."""
        if type_.scalar == I1:
            return boolean
        true = -1 if isinstance(type_, VectorType) else 1
        return self.op("Select", type_, boolean, self.number(type_, true), self.number(type_, 0))

    def new_variable(self, type_: int) -> int:
        made = self.binary.new_id()
        self.binary.add(
            self._variables,
            "Variable",
            self.types.pointer(Storage.FUNCTION, type_),
            made,
            Storage.FUNCTION,
        )
        return made

    def add_variable(self, alloca: Instruction, type_: int, align: int) -> None:
        made = self.new_variable(type_)
        self.binary.name(made, alloca.name)
        self.binary.decorate(made, Decoration.ALIGNMENT, align)
        self._typed[alloca] = made, type_

    def add_phi(self, phi: Phi) -> int:
        count = sum(block in self._labels for _, block in phi.incoming)
        result = self.op("Phi", self.type_of(phi.instruction), *[0] * 2 * count)
        self._phis.append((phi, len(self.words) - 2 * count))
        return result

    def label(self, block: Value) -> int:
        assert isinstance(block, Block)
        return self._labels[block]

    def start_block(self, label: int) -> None:
        self._label, self._line = label, None
        self.do("Label", label)

    def when(self, condition: int, write: Callable[[], object]) -> tuple[int, int]:
        """What `write` writes runs only if `condition` holds. Returns the labels of both ways."""
        before, taken, after = self._label, self.binary.new_id(), self.binary.new_id()
        self.do("BranchConditional", condition, taken, after)
        self.start_block(taken)
        write()
        self.do("Branch", after)
        self.start_block(after)
        return taken, before
