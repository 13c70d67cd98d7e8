"""Add pointers and OpenCL's opaque types to the types of the core.

The id of a pointer type is that of a pointer to bytes. It is what memory, aggregates and the
parameters of helpers hold. Inside a function, a pointer value may have a more exact pointee.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import (
    CONSTANT_SPACE,
    GENERIC_SPACE,
    GLOBAL_SPACE,
    LOCAL_SPACE,
    PRIVATE_SPACE,
)
from kernelpass.analysis.opencl.handle_types import spelled_handle
from kernelpass.emit.spirv.core.enumerations import StorageClass
from kernelpass.emit.spirv.core.types import Types
from kernelpass.transforms.refusal import RefusalError

_STORAGE_CLASSES = {
    PRIVATE_SPACE: StorageClass.FUNCTION,
    GLOBAL_SPACE: StorageClass.CROSS_WORKGROUP,
    CONSTANT_SPACE: StorageClass.UNIFORM_CONSTANT,
    LOCAL_SPACE: StorageClass.WORKGROUP,
    GENERIC_SPACE: StorageClass.GENERIC,
    5: StorageClass.CROSS_WORKGROUP,  # This is SYCL's device memory.
    6: StorageClass.CROSS_WORKGROUP,  # This is SYCL's host memory.
}
_TYPES_WITHOUT_OPERANDS = ("Sampler", "Event", "DeviceEvent", "ReserveId", "Queue")
# These are OpenCL's values of `Dim`, with the capability that each one needs.
_DIMENSION_CAPABILITIES = {0: "Sampled1D", 1: None, 2: None, 5: "SampledBuffer"}
_READ_WRITE = 2


def storage_class(pointer_type: ir.Type) -> StorageClass:
    if isinstance(pointer_type, ir.PointerType) and pointer_type.address_space in _STORAGE_CLASSES:
        return _STORAGE_CLASSES[pointer_type.address_space]
    raise RefusalError(f"{pointer_type} is not a pointer to one of OpenCL's address spaces")


def address_space_cast(source: ir.Type, target: ir.Type) -> str | None:
    """Return the instruction for an `addrspacecast`, or None if the storage class stays."""
    old, new = storage_class(source), storage_class(target)
    if old is new:
        return None
    if StorageClass.GENERIC not in (old, new) or StorageClass.UNIFORM_CONSTANT in (old, new):
        raise RefusalError(f"SPIR-V has no cast from {source} to {target}")
    return "PtrCastToGeneric" if new is StorageClass.GENERIC else "GenericCastToPtr"


class OpenCLTypes(Types):
    def pointer(self, storage: StorageClass, pointee_id: int) -> int:
        if storage is StorageClass.GENERIC:
            self._binary.require("GenericPointer")
        return self._binary.type("TypePointer", storage, pointee_id)

    def half_in_memory(self) -> int:
        """Return `half` for `vload_half` and `vstore_half`, which need no arithmetic on it."""
        self._binary.require("Float16Buffer")
        return self._binary.type("TypeFloat", 16)

    def _declare(self, type_: ir.Type) -> int:
        opaque = spelled_handle(type_)
        if opaque and opaque.name.startswith("spirv."):
            return self._declare_opaque(opaque)
        if isinstance(type_, ir.PointerType):
            return self.pointer(storage_class(type_), self.id(ir.I8))
        return super()._declare(type_)

    def _declare_opaque(self, type_: ir.TargetType) -> int:
        """Declare the type of an image, sampler, pipe or other opaque object, and return its id."""
        binary = self._binary
        kind = type_.name.removeprefix("spirv.")
        operands = [parameter for parameter in type_.parameters if isinstance(parameter, int)]
        if kind in _TYPES_WITHOUT_OPERANDS and not operands:
            if kind == "Sampler":
                binary.require("ImageBasic")
            return binary.type(f"Type{kind}")
        if kind == "Pipe" and len(operands) == 1:
            return binary.type("TypePipe", *operands)
        if kind == "SampledImage":
            image = self.id(ir.TargetType("spirv.Image", type_.parameters))
            return binary.type("TypeSampledImage", image)
        if kind != "Image" or len(operands) != 7 or operands[0] not in _DIMENSION_CAPABILITIES:
            raise RefusalError(f"OpenCL's SPIR-V has no type {type_}")
        binary.require("ImageBasic")
        if capability := _DIMENSION_CAPABILITIES[operands[0]]:
            binary.require(capability)
        if operands[-1] == _READ_WRITE:
            binary.require("ImageReadWrite")
        return binary.type("TypeImage", self.id(ir.VOID), *operands)
