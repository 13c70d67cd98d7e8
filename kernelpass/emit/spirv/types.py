"""SPIR-V's type for each of LLVM's. Every pointer points to bytes, and is cast where it is used."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.analysis.opencl.handle_types import spelled_handle
from kernelpass.emit.spirv.enumerations import Decoration, Storage
from kernelpass.emit.spirv.words import Binary, RefusalError
from kernelpass.ir import (
    DOUBLE,
    FLOAT,
    HALF,
    I1,
    I8,
    I16,
    I32,
    I64,
    VOID,
    ArrayType,
    DataLayout,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
)
from kernelpass.transforms.legalizing.types import is_odd_vector

_STORAGE_OF_SPACE = {
    **{0: Storage.FUNCTION, 1: Storage.CROSS_WORKGROUP, 2: Storage.UNIFORM_CONSTANT},
    **{3: Storage.WORKGROUP, 4: Storage.GENERIC},
    **{5: Storage.CROSS_WORKGROUP, 6: Storage.CROSS_WORKGROUP},  # SYCL's device and host memory
}
_INTEGERS: dict[Type, str] = {I8: "Int8", I16: "Int16", I32: "", I64: "Int64"}
_FLOATS: dict[Type, str] = {HALF: "Float16", FLOAT: "", DOUBLE: "Float64"}
_PLAIN_HANDLES = ("Sampler", "Event", "DeviceEvent", "ReserveId", "Queue")
_DIMENSIONS = {0: "Sampled1D", 1: "", 2: "", 5: "SampledBuffer"}
_READ_WRITE = 2


def storage_of(pointer: Type) -> Storage:
    if not isinstance(pointer, PointerType) or pointer.address_space not in _STORAGE_OF_SPACE:
        raise RefusalError(f"{pointer} is no pointer to one of OpenCL's address spaces")
    return _STORAGE_OF_SPACE[pointer.address_space]


class Types:
    def __init__(self, binary: Binary, layout: DataLayout) -> None:
        self._binary, self.layout = binary, layout
        self.size = IntType(layout.pointer_bits())
        self._ids: dict[str, int] = {}
        self._structs: dict[tuple[object, ...], int] = {}

    def of(self, type_: Type) -> int:
        found = self._ids.get(type_.spelling)
        if found is None:
            found = self._ids[type_.spelling] = self._make(spelled_handle(type_) or type_)
        return found

    def pointer(self, storage: Storage, pointee: int) -> int:
        if storage is Storage.GENERIC:
            self._binary.require("GenericPointer")
        return self._binary.type("TypePointer", storage, pointee)

    def half_in_memory(self) -> int:
        """For `vload_half` and its kin, which need no arithmetic on it."""
        self._binary.require("Float16Buffer")
        return self._binary.type("TypeFloat", 16)

    def array(self, element: int, count: int) -> int:
        words = (count & 0xFFFFFFFF, count >> 32)[: self.size.bits // 32]
        return self._binary.type(
            "TypeArray", element, self._binary.constant("Constant", self.of(self.size), *words)
        )

    def struct(self, members: Sequence[int], packed: bool, name: str = "") -> int:
        key = (name, packed, *members)
        if key not in self._structs:
            made = self._structs[key] = self._binary.new_id()
            self._binary.put("globals", "TypeStruct", made, *members)
            self._binary.name(made, name)
            if packed:
                self._binary.decorate(made, Decoration.C_PACKED)
        return self._structs[key]

    def _make(self, type_: Type) -> int:
        binary = self._binary
        if type_ in (VOID, I1):
            return binary.type("TypeVoid" if type_ == VOID else "TypeBool")
        if type_ in _INTEGERS or type_ in _FLOATS:
            if capability := _INTEGERS.get(type_) or _FLOATS.get(type_):
                binary.require(capability)
            bits = self.layout.bits_of(type_)
            return (
                binary.type("TypeInt", bits, 0)
                if type_ in _INTEGERS
                else binary.type("TypeFloat", bits)
            )
        if isinstance(type_, PointerType):
            return self.pointer(storage_of(type_), self.of(I8))
        if isinstance(type_, VectorType) and not is_odd_vector(type_):
            if type_.count > 4:
                binary.require("Vector16")
            return binary.type("TypeVector", self.of(type_.element), type_.count)
        if isinstance(type_, ArrayType):
            return (
                self.array(self.of(type_.element), type_.count)
                if type_.count
                else self.struct((), False)
            )
        if isinstance(type_, StructType) and not type_.opaque:
            self._check_empty_members(type_)
            return self.struct(list(map(self.of, type_.fields)), type_.packed, type_.name)
        if isinstance(type_, TargetType) and type_.name.startswith("spirv."):
            return self._handle(type_)
        hint = "; it can be rewritten only where all that passes it on is static"
        raise RefusalError(
            f"SPIR-V has no type {type_}{hint * isinstance(type_, IntType | VectorType)}"
        )

    def _check_empty_members(self, struct: StructType) -> None:
        """An array of no elements becomes an empty struct, which aligns nothing."""
        fields = [
            StructType([]) if isinstance(each, ArrayType) and not each.count else each
            for each in struct.fields
        ]
        if fields != list(struct.fields):
            written, layout = StructType(fields, struct.packed), self.layout
            if any(ask(written) != ask(struct) for ask in (layout.offsets_of, layout.size_of)):
                raise RefusalError(f"the layout of {struct} depends on an array of no elements")

    def _handle(self, type_: TargetType) -> int:
        binary, kind = self._binary, type_.name.removeprefix("spirv.")
        numbers = [each for each in type_.parameters if isinstance(each, int)]
        if (kind in _PLAIN_HANDLES and not numbers) or (kind == "Pipe" and len(numbers) == 1):
            if kind == "Sampler":
                binary.require("ImageBasic")
            return binary.type(f"Type{kind}", *numbers)
        if kind == "SampledImage":
            return binary.type(
                "TypeSampledImage", self.of(TargetType("spirv.Image", type_.parameters))
            )
        if kind != "Image" or len(numbers) != 7 or numbers[0] not in _DIMENSIONS:
            raise RefusalError(f"OpenCL's SPIR-V has no type {type_}")
        for capability in (
            "ImageBasic",
            _DIMENSIONS[numbers[0]],
            "ImageReadWrite" * (numbers[-1] == _READ_WRITE),
        ):
            if capability:
                binary.require(capability)
        return binary.type("TypeImage", self.of(VOID), *numbers)
