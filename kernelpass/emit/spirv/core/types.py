"""Declare the SPIR-V types of LLVM's numbers, vectors and aggregates."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.emit.spirv.core.binary import Binary
from kernelpass.emit.spirv.core.enumerations import Decoration
from kernelpass.transforms.legalizing.types import is_illegal_vector
from kernelpass.transforms.refusal import RefusalError

# These are the numeric types that SPIR-V has, with the capability that each one needs.
_NUMBER_CAPABILITIES: dict[ir.Type, str | None] = {
    ir.I8: "Int8",
    ir.I16: "Int16",
    ir.I32: None,
    ir.I64: "Int64",
    ir.HALF: "Float16",
    ir.FLOAT: None,
    ir.DOUBLE: "Float64",
}


class Types:
    """The ids of a module's types. A subclass adds pointers and opaque types to `_declare`."""

    def __init__(self, binary: Binary, layout: ir.DataLayout) -> None:
        self._binary = binary
        self.layout = layout
        self.size_t = ir.IntType(layout.pointer_bits())
        self._ids: dict[str, int] = {}
        self._structs: dict[tuple[object, ...], int] = {}

    def id(self, type_: ir.Type) -> int:
        found = self._ids.get(type_.spelling)
        if found is None:
            found = self._ids[type_.spelling] = self._declare(type_)
        return found

    def array(self, element_id: int, count: int) -> int:
        words = [count & 0xFFFFFFFF]
        if self.size_t.bits == 64:
            words.append(count >> 32)
        length = self._binary.constant("Constant", self.id(self.size_t), *words)
        return self._binary.type("TypeArray", element_id, length)

    def struct(self, member_ids: Sequence[int], packed: bool, name: str = "") -> int:
        key = (name, packed, *member_ids)
        if key not in self._structs:
            struct_id = self._structs[key] = self._binary.new_id()
            self._binary.append_to_section("globals", "TypeStruct", struct_id, *member_ids)
            self._binary.name(struct_id, name)
            if packed:
                self._binary.decorate(struct_id, Decoration.C_PACKED)
        return self._structs[key]

    def _declare(self, type_: ir.Type) -> int:
        binary = self._binary
        if type_ == ir.VOID:
            return binary.type("TypeVoid")
        if type_ == ir.I1:
            return binary.type("TypeBool")
        if type_ in _NUMBER_CAPABILITIES:
            if capability := _NUMBER_CAPABILITIES[type_]:
                binary.require(capability)
            if isinstance(type_, ir.IntType):
                return binary.type("TypeInt", type_.bits, 0)
            return binary.type("TypeFloat", self.layout.bits_of(type_))
        if isinstance(type_, ir.VectorType) and not is_illegal_vector(type_):
            if type_.count > 4:
                binary.require("Vector16")
            return binary.type("TypeVector", self.id(type_.element), type_.count)
        if isinstance(type_, ir.ArrayType):
            if type_.count == 0:
                # SPIR-V has no empty array. The legalizer has made explicit any padding it caused.
                return self.struct((), packed=False)
            return self.array(self.id(type_.element), type_.count)
        if isinstance(type_, ir.StructType) and not type_.opaque:
            member_ids = [self.id(field) for field in type_.fields]
            return self.struct(member_ids, type_.packed, type_.name)
        message = f"SPIR-V has no type {type_}"
        if isinstance(type_, ir.IntType | ir.VectorType):
            message += "; it can be rewritten only where all that passes it on is static"
        raise RefusalError(message)
