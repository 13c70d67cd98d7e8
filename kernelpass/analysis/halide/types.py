"""Halide's scalar types, and the layouts of its old and new buffer structs."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from kernelpass import ir
from kernelpass.errors import KernelpassError

LEGACY_DIMENSIONS = 4  # A buffer_t cannot have more dimensions.
# These are the bits of halide_buffer_t.flags.
HOST_DIRTY = 1
DEVICE_DIRTY = 2
# On these targets of Halide, C extends a 32-bit integer argument to 64 bits.
_EXTENDS_I32_BY_ITS_SIGN = ("powerpc64", "ppc64")
_ALWAYS_SIGN_EXTENDS_I32 = ("riscv64", "mips64")


class TypeCode(IntEnum):
    """The values of `halide_type_code_t`."""

    INT = 0
    UINT = 1
    FLOAT = 2
    HANDLE = 3
    BFLOAT = 4


class HalideType(NamedTuple):
    """A `halide_type_t`. It prints as Halide spells it: `int8`, `float32`, `bool`, `handle`."""

    code: TypeCode
    bits: int
    lanes: int = 1

    @staticmethod
    def named(name: str) -> HalideType:
        """Return the type that prints as `name`."""
        if name not in SCALAR_TYPES:
            raise KernelpassError(
                f"'{name}' is not a Halide type: choose from {', '.join(SCALAR_TYPES)}"
            )
        return SCALAR_TYPES[name]

    def __str__(self) -> str:
        if self.code is TypeCode.HANDLE:
            return "handle"
        return "bool" if self.bits == 1 else f"{self.code.name.lower()}{self.bits}"

    @property
    def element_size(self) -> int:
        """The number of bytes that an element of this type takes in a buffer."""
        return (self.bits + 7) // 8

    @property
    def is_integer(self) -> bool:
        return self.code in (TypeCode.INT, TypeCode.UINT)

    def extension_on(self, triple: str) -> str:
        """Return `signext` or `zeroext` if C extends an argument of this type, and else ""."""
        if not self.is_integer or self.bits > 32:
            return ""
        if self.bits == 32 and not triple.startswith(_EXTENDS_I32_BY_ITS_SIGN):
            return "signext" if triple.startswith(_ALWAYS_SIGN_EXTENDS_I32) else ""
        return "signext" if self.code == TypeCode.INT else "zeroext"

    def is_passed_as(self, type_: ir.Type) -> bool:
        """Return whether a scalar of this type may be passed as the IR type `type_`."""
        if self.code is TypeCode.HANDLE:
            return isinstance(type_, ir.PointerType)
        if self.is_integer:
            return type_ == ir.IntType(self.bits)
        if self.bits == 16:  # Halide passes an i16 if the target lacks the floating-point type.
            return type_ in (ir.I16, ir.BFLOAT if self.code is TypeCode.BFLOAT else ir.HALF)
        return type_ == (ir.FLOAT if self.bits == 32 else ir.DOUBLE)


SCALAR_TYPES = {
    str(type_): type_
    for type_ in (
        HalideType(TypeCode.UINT, 1),
        HalideType(TypeCode.INT, 8),
        HalideType(TypeCode.INT, 16),
        HalideType(TypeCode.INT, 32),
        HalideType(TypeCode.INT, 64),
        HalideType(TypeCode.UINT, 8),
        HalideType(TypeCode.UINT, 16),
        HalideType(TypeCode.UINT, 32),
        HalideType(TypeCode.UINT, 64),
        HalideType(TypeCode.FLOAT, 16),
        HalideType(TypeCode.FLOAT, 32),
        HalideType(TypeCode.FLOAT, 64),
        HalideType(TypeCode.BFLOAT, 16),
        HalideType(TypeCode.HANDLE, 64),
    )
}


class Layout(NamedTuple):
    """A C struct: its name, and the type of each field, in order."""

    name: str
    fields: dict[str, ir.Type]

    @property
    def body(self) -> ir.StructType:
        return ir.StructType(self.fields.values())

    def index_of(self, field: str) -> int:
        return list(self.fields).index(field)


TYPE_LAYOUT = Layout("halide_type_t", {"code": ir.I8, "bits": ir.I8, "lanes": ir.I16})
DIMENSION_LAYOUT = Layout(
    "halide_dimension_t", {"min": ir.I32, "extent": ir.I32, "stride": ir.I32, "flags": ir.I32}
)


def buffer_layout(module: ir.Module) -> Layout:
    """Return the layout of `halide_buffer_t`."""
    pointer = module.pointer_type()
    fields: dict[str, ir.Type] = {
        "device": ir.I64,
        "device_interface": pointer,
        "host": pointer,
        "flags": ir.I64,
        "type": TYPE_LAYOUT.body,
        "dimensions": ir.I32,
        "dim": pointer,
        "padding": pointer,
    }
    return Layout("halide_buffer_t", fields)


def legacy_buffer_layout(module: ir.Module) -> Layout:
    """Return the layout of `buffer_t`, which is padded to 72 bytes on every target."""
    shape = ir.ArrayType(ir.I32, LEGACY_DIMENSIONS)
    fields: dict[str, ir.Type] = {
        "dev": ir.I64,
        "host": module.pointer_type(),
        "extent": shape,
        "stride": shape,
        "min": shape,
        "elem_size": ir.I32,
        "host_dirty": ir.I8,
        "dev_dirty": ir.I8,
        "padding": ir.ArrayType(ir.I8, 10 - module.data_layout.pointer_bits() // 8),
    }
    return Layout("buffer_t", fields)


def device_interface_layout(module: ir.Module) -> Layout:
    """Return the first fields of the table of functions that `device_interface` points to."""
    fields = ("device_malloc", "device_free")
    return Layout("halide_device_interface_t", dict.fromkeys(fields, module.pointer_type()))


def device_box_layout(module: ir.Module) -> Layout:
    """Return the layout of the struct that the `dev` field of a `buffer_t` points to."""
    return Layout("device_box", {"device": ir.I64, "device_interface": module.pointer_type()})
