"""Constants, and the variables of a module."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.emit.spirv.decorations import add_stated_decorations
from kernelpass.emit.spirv.enumerations import EXPORT, IMPORT, Decoration, Storage
from kernelpass.emit.spirv.grammar import BUILT_INS, INSTRUCTIONS
from kernelpass.emit.spirv.types import Types, storage_of
from kernelpass.emit.spirv.words import Binary, RefusalError, string_words
from kernelpass.ir import (
    I1,
    I8,
    ArrayType,
    ConstantExpression,
    GlobalAlias,
    GlobalValue,
    GlobalVariable,
    Literal,
    PointerType,
    StructType,
    Type,
    Value,
    byte_string,
    constant,
    elements,
    integer_value,
    zero,
)

_OPERATIONS = {
    **{"ptrtoint": "ConvertPtrToU", "inttoptr": "ConvertUToPtr", "trunc": "UConvert"},
    **{"add": "IAdd", "sub": "ISub", "mul": "IMul", "xor": "BitwiseXor"},
}
_MOST_MEMBERS = 1 << 15  # of one constant; a longer array is cut into several


def pointer_conversion(source: Type, target: Type) -> str:
    """The instruction for an `addrspacecast`; empty if the storage is the same."""
    old, new = storage_of(source), storage_of(target)
    if old is new:
        return ""
    if Storage.GENERIC not in (old, new) or Storage.UNIFORM_CONSTANT in (old, new):
        raise RefusalError(f"SPIR-V has no cast from {source} to {target}")
    return "PtrCastToGeneric" if new is Storage.GENERIC else "GenericCastToPtr"


class Constants:
    def __init__(self, binary: Binary, types: Types) -> None:
        self._binary, self._types = binary, types
        self._ids: dict[Value, int] = {}
        self._variables: dict[GlobalVariable, tuple[int, int] | None] = {}
        self._numbers: dict[tuple[str, float], int] = {}
        self._built_ins: dict[str, int] = {}
        self._fillings: dict[tuple[int, int], int] = {}
        self._computed: set[int] = set()
        self.variables_in: dict[int, Sequence[int]] = {}  # that each constant or variable names
        self._specializations: dict[int, tuple[int, Literal]] = {}
        self.declared: set[int] = set()
        self.inputs: set[int] = set()
        self.imports: list[str] = []

    def number(self, type_: Type, value: float) -> int:
        key = (type_.spelling, value)
        if key not in self._numbers:
            self._numbers[key] = self.of(constant(type_, value))
        return self._numbers[key]

    def of(self, value: Value) -> int:
        found = self._ids.get(value)
        if found is None:
            found = self._ids[value] = self._make(value)
        return found

    def _make(self, value: Value) -> int:
        if isinstance(value, GlobalVariable):
            variable, declared = self.variable(value)
            is_bytes = declared == self._types.of(I8)
            return (
                self._note(variable, self.variables_in[variable])
                if is_bytes
                else self._operation("Bitcast", value.type, variable)
            )
        if isinstance(value, GlobalAlias) and not value.is_replaceable and not value.function:
            return self.of(value.aliasee)
        if isinstance(value, GlobalValue):
            raise RefusalError(f"the address of {value.reference} is taken")
        type_ = self._types.of(value.type)
        if isinstance(value, Literal) and (found := self._literal(value, type_)):
            return found
        if (members := elements(value)) is not None:
            return self._composite(type_, list(map(self.of, members)))
        if isinstance(value, ConstantExpression):
            return self._expression(value)
        raise RefusalError(f"SPIR-V has no constant {value.reference[:80]}")

    def _literal(self, literal: Literal, type_: int) -> int | None:
        binary, bits = self._binary, literal.bits
        if literal.is_undefined:
            return binary.constant("Undef", type_)
        if literal.type == I1:
            return binary.constant("ConstantTrue" if bits else "ConstantFalse", type_)
        if bits is not None:
            return binary.constant("Constant", type_, *self.words_of(literal))
        return binary.constant("ConstantNull", type_) if literal.is_zero else None

    def words_of(self, number: Literal) -> Sequence[int]:
        bits = number.bits or 0
        return (bits & 0xFFFFFFFF, bits >> 32)[: 1 + (self._types.layout.bits_of(number.type) > 32)]

    def _composite(self, type_: int, members: Sequence[int]) -> int:
        is_computed = not self._computed.isdisjoint(members)
        made = self._binary.constant(
            "SpecConstantComposite" if is_computed else "ConstantComposite", type_, *members
        )
        return self._note(made, members) if is_computed else made

    def _operation(self, name: str, type_: Type, *operands: int) -> int:
        made = self._binary.constant(
            "SpecConstantOp", self._types.of(type_), INSTRUCTIONS[name][0], *operands
        )
        return self._note(made, operands)

    def _note(self, computed: int, operands: Sequence[int]) -> int:
        self._computed.add(computed)
        self.variables_in[computed] = [each for each in operands if each in self.variables_in]
        return computed

    def _expression(self, expression: ConstantExpression) -> int:
        (source, *indices), opcode, type_ = expression.operands, expression.opcode, expression.type
        numbers = [number for number in map(integer_value, indices) if number is not None]
        if opcode == "getelementptr" and len(numbers) == len(indices):
            offset = self._types.layout.offset_of(ArrayType(expression.source_type, 0), *numbers)
            distance = self.number(self._types.size, offset % (1 << self._types.size.bits))
            return (
                self._operation("PtrAccessChain", type_, self.of(source), distance)
                if offset
                else self.of(source)
            )
        if opcode in ("bitcast", "addrspacecast") and isinstance(type_, PointerType):
            if isinstance(source, Literal) and source.is_zero:
                return self.of(source.filling(type_))
            name = pointer_conversion(source.type, type_)
            return self._operation(name, type_, self.of(source)) if name else self.of(source)
        if opcode in _OPERATIONS:
            return self._operation(_OPERATIONS[opcode], type_, *map(self.of, expression.operands))
        raise RefusalError(
            f"SPIR-V has no constant expression '{opcode}' like {expression.reference[:80]}"
        )

    def variable(self, variable: GlobalVariable) -> tuple[int, int]:
        """Its id, and the type that it was declared with."""
        if variable not in self._variables:
            self._variables[variable] = None
            try:
                self._variables[variable] = self._declare(variable)
            except RefusalError as refusal:
                refusal.place = refusal.place or variable
                raise
        found = self._variables[variable]
        if found is None:
            raise RefusalError("its initializer leads back to it, and SPIR-V cannot refer ahead")
        return found

    def _declare(self, variable: GlobalVariable) -> tuple[int, int]:
        binary, storage, content = self._binary, storage_of(variable.type), variable.initializer
        if storage in (Storage.FUNCTION, Storage.GENERIC) or variable.thread_local:
            raise RefusalError("a module's variable must be in global, constant or local memory")
        is_undefined = isinstance(content, Literal) and content.is_undefined
        if storage is Storage.WORKGROUP and not is_undefined:
            raise RefusalError("a variable in local memory must be defined, with no initializer")
        initializer: list[int]
        if content is None or storage is Storage.WORKGROUP:
            type_, initializer = self._types.of(variable.value_type), []
        else:
            type_, *initializer = self._content(content)
        made = self._add_variable(storage, type_, *initializer)
        binary.name(made, variable.name)
        binary.decorate(
            made,
            Decoration.ALIGNMENT,
            variable.align or self._types.layout.align_of(variable.value_type),
        )
        if variable.is_constant and not variable.is_externally_initialized:
            binary.decorate(made, Decoration.CONSTANT)
        if not variable.is_local and storage is not Storage.WORKGROUP:
            self.link(made, variable)
        add_stated_decorations(binary, made, variable.metadata.get("spirv.Decorations"))
        return made, type_

    def link(self, target: int, value: GlobalValue) -> None:
        if value.linkage == "extern_weak":
            raise RefusalError("SPIR-V has no import that may be missing", value)
        self._binary.require("Linkage")
        kind = IMPORT if value.is_declaration else EXPORT
        self._binary.decorate(
            target, Decoration.LINKAGE_ATTRIBUTES, *string_words(value.name), kind
        )
        self.imports += [value.name] * value.is_declaration

    def _add_variable(self, storage: Storage, type_: int, *initializer: int) -> int:
        pointer, made = self._types.pointer(storage, type_), self._binary.new_id()
        self._binary.put("globals", "Variable", pointer, made, storage, *initializer)
        self.variables_in[made] = [each for each in initializer if each in self.variables_in]
        self.declared.add(made)
        return made

    def _content(self, value: Value) -> tuple[int, int]:
        """A type with the layout of that of `value`, and a constant of it."""
        type_, types = value.type, self._types
        if isinstance(value, Literal) and (
            value.is_undefined or (value.is_zero and value.bits is None)
        ):
            return types.of(type_), self._binary.constant("ConstantNull", types.of(type_))
        members = elements(value)
        if members is None:
            return types.of(type_), self.of(value)
        parts = list(map(self._content, members))
        is_usual = len(parts) <= _MOST_MEMBERS and all(
            own == types.of(each.type) for (own, _), each in zip(parts, members, strict=True)
        )
        if is_usual:
            return types.of(type_), self._composite(types.of(type_), [each for _, each in parts])
        if isinstance(type_, ArrayType) and len({own for own, _ in parts}) == 1:
            rows = (
                parts[start : start + _MOST_MEMBERS]
                for start in range(0, len(parts), _MOST_MEMBERS)
            )
            parts = [
                (
                    row_type := types.array(row[0][0], len(row)),
                    self._composite(row_type, [each for _, each in row]),
                )
                for row in rows
            ]
        struct = types.struct(
            [own for own, _ in parts], isinstance(type_, StructType) and type_.packed
        )
        return struct, self._composite(struct, [each for _, each in parts])

    def filling(self, byte: int, size: int) -> int:
        """A variable in constant memory, for `memset` to copy."""
        if (byte, size) not in self._fillings:
            content = byte_string(bytes([byte]) * size) if byte else zero(ArrayType(I8, size))
            self._fillings[byte, size] = self._add_variable(
                Storage.UNIFORM_CONSTANT, *self._content(content)
            )
        return self._fillings[byte, size]

    def built_in(self, name: str, type_: Type) -> int:
        """The variable through which a driver tells, say, the `GlobalInvocationId`."""
        if name not in self._built_ins:
            made = self._built_ins[name] = self._add_variable(Storage.INPUT, self._types.of(type_))
            self.inputs.add(made)
            self._binary.name(made, f"__spirv_BuiltIn{name}")
            self._binary.decorate(made, Decoration.BUILT_IN, BUILT_INS[name])
            self._binary.decorate(made, Decoration.CONSTANT)
        return self._built_ins[name]

    def specialization(self, identifier: int, default: Literal) -> int:
        """A constant that the host may set."""
        if identifier not in self._specializations:
            type_, made = self._types.of(default.type), self._binary.new_id()
            bits = default.bits or 0
            if default.type == I1:
                self._binary.put(
                    "globals", "SpecConstantTrue" if bits else "SpecConstantFalse", type_, made
                )
            else:
                self._binary.put("globals", "SpecConstant", type_, made, *self.words_of(default))
            self._binary.decorate(made, Decoration.SPEC_ID, identifier)
            self._specializations[identifier] = made, default
        made, first = self._specializations[identifier]
        if first != default:
            raise RefusalError(f"the specialization constant {identifier} has two defaults")
        return made
