"""Read and write the fields of Halide's structs by name."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.halide.types import (
    DEVICE_DIRTY,
    DIMENSION_LAYOUT,
    HOST_DIRTY,
    TYPE_LAYOUT,
    Layout,
    buffer_layout,
    device_box_layout,
    legacy_buffer_layout,
)
from kernelpass.errors import EditError

SHAPE_FIELDS = ("min", "extent", "stride")
# These fields of a `buffer_t` are bits in the `flags` of a `halide_buffer_t`.
DIRTY_BITS = {"host_dirty": HOST_DIRTY, "dev_dirty": DEVICE_DIRTY}


def struct_type(module: ir.Module, layout: Layout) -> ir.StructType:
    """Return our own named type for a layout, since Halide's may be missing or opaque."""
    return module.add_struct_type(f"kernelpass.{layout.name}", layout.body)


def stack_slot(builder: ir.Builder, type_: ir.Type, name: str) -> ir.Value:
    """Add an alloca to the entry block, so that a loop does not grow the stack."""
    return ir.Builder.at_start(builder.function.entry).alloca(type_, name, align=8)


class Struct:
    """A view of the struct at `pointer`, whose methods emit code at the builder's position."""

    def __init__(self, builder: ir.Builder, layout: Layout, pointer: ir.Value) -> None:
        self.builder = builder
        self.layout = layout
        self.pointer = pointer
        self.type = struct_type(builder.module, layout)

    def address(self, field: str, *indices: int) -> ir.Value:
        """Emit the address of a field, or of the element within it that `indices` select."""
        path = [0, self.layout.index_of(field), *indices]
        return self.builder.gep(self.type, self.pointer, path, f"{field}.address")

    def load(self, field: str, *indices: int) -> ir.Value:
        type_ = ir.indexed_type(self.layout.fields[field], indices)
        return self.builder.load(type_, self.address(field, *indices), field)

    def store(self, field: str, value: ir.Value | int, *indices: int) -> None:
        type_ = ir.indexed_type(self.layout.fields[field], indices)
        if isinstance(value, int):
            value = ir.constant(type_, value)
        elif isinstance(type_, ir.PointerType) and isinstance(value.type, ir.PointerType):
            value = self.builder.pointer_cast(value, type_, field)
        if value.type != type_:
            raise EditError(f"the {field} of a {self.layout.name} is {type_}, and not '{value}'")
        self.builder.store(value, self.address(field, *indices))

    def is_set(self, field: str) -> ir.Value:
        """Emit a test that the field is neither 0 nor null."""
        return is_nonzero(self.builder, self.load(field), f"has_{field}")


class Buffer(Struct):
    """A view of a `halide_buffer_t`."""

    def __init__(self, builder: ir.Builder, pointer: ir.Value) -> None:
        super().__init__(builder, buffer_layout(builder.module), pointer)

    def dimension(self, index: int) -> Struct:
        return dimension_at(self.builder, self.load("dim"), index)

    def has_dimension(self, index: int) -> ir.Value:
        return self.builder.icmp("sgt", self.load("dimensions"), index, "has_dimension")

    def element_size(self) -> ir.Value:
        """Emit the size of an element in bytes, which is `(type.bits + 7) / 8`."""
        builder = self.builder
        bits_address = self.address("type", TYPE_LAYOUT.index_of("bits"))
        bits = builder.cast("zext", builder.load(ir.I8, bits_address, "bits"), ir.I32, "bits")
        return builder.binary("lshr", builder.binary("add", bits, 7, "rounded"), 3, "size")

    def is_bounds_query(self) -> ir.Value:
        """Emit a test that the buffer has no memory, which asks Halide only for its bounds."""
        has_data = self.builder.binary("or", self.is_set("host"), self.is_set("device"), "has_data")
        return self.builder.binary("xor", has_data, True, "is_query")


class LegacyBuffer(Struct):
    """A view of a `buffer_t`."""

    def __init__(self, builder: ir.Builder, pointer: ir.Value) -> None:
        super().__init__(builder, legacy_buffer_layout(builder.module), pointer)

    def box(self) -> Struct:
        """Return a view of the device box. It may be accessed only if `dev` is not 0."""
        module = self.builder.module
        pointer = self.builder.cast("inttoptr", self.load("dev"), module.pointer_type(), "box")
        return Struct(self.builder, device_box_layout(module), pointer)

    def has_data(self) -> ir.Value:
        return self.builder.binary("or", self.is_set("host"), self.is_set("dev"), "has_data")


def dimension_at(builder: ir.Builder, shape: ir.Value, index: int) -> Struct:
    """Return a view of one `halide_dimension_t` in the array that `shape` points to."""
    type_ = struct_type(builder.module, DIMENSION_LAYOUT)
    return Struct(builder, DIMENSION_LAYOUT, builder.gep(type_, shape, [index], f"dim{index}"))


def is_nonzero(builder: ir.Builder, value: ir.Value, name: str) -> ir.Value:
    return builder.icmp("ne", value, ir.zero(value.type), name)
