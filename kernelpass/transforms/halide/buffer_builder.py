"""Emit code that fills in a `halide_buffer_t` and its array of dimensions."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.halide.metadata import scalar_lanes
from kernelpass.analysis.halide.types import (
    DEVICE_DIRTY,
    DIMENSION_LAYOUT,
    HOST_DIRTY,
    HalideType,
    buffer_layout,
)
from kernelpass.errors import EditError
from kernelpass.transforms.halide.structs import (
    SHAPE_FIELDS,
    Buffer,
    dimension_at,
    is_nonzero,
    stack_slot,
    struct_type,
)


def build_buffer(
    builder: ir.Builder,
    *,
    host: ir.Value | None = None,
    device: ir.Value | int = 0,
    device_interface: ir.Value | None = None,
    type: HalideType | str | None = None,
    lanes: int | None = None,
    dimensions: int | None = None,
    mins: Sequence[ir.Value | int] = (),
    extents: Sequence[ir.Value | int] = (),
    strides: Sequence[ir.Value | int] = (),
    host_dirty: ir.Value | bool = False,
    device_dirty: ir.Value | bool = False,
    memory: ir.Value | None = None,
    shape_memory: ir.Value | None = None,
    name: str = "buffer",
) -> ir.Value:
    """Fill in a `halide_buffer_t`, and return the pointer to it. Omitted fields are zero.

    `dimensions` defaults to the length of the longest list. The struct goes into `memory` and
    its dimensions into `shape_memory`; both default to new slots on the stack. `lanes` is 1 up
    to Halide 21 and 0 after it, and defaults to what the module's metadata says.
    """
    module = builder.module
    null = ir.zero(module.pointer_type())
    element_type = HalideType.named(type) if isinstance(type, str) else type
    if element_type and element_type.lanes == 1:
        element_type = element_type._replace(lanes=scalar_lanes(module, lanes))
    rows = _shape_rows(dimensions, mins, extents, strides)
    device = _as_integer(ir.I64, "device", device)
    _check_pointers(host=host, device_interface=device_interface)
    _check_pointers(memory=memory, shape_memory=shape_memory)

    if shape_memory is None and rows:
        shape_type = ir.ArrayType(struct_type(module, DIMENSION_LAYOUT), len(rows))
        shape_memory = stack_slot(builder, shape_type, f"{name}.shape")
    shape = shape_memory or null
    for index, row in enumerate(rows):
        dimension = dimension_at(builder, shape, index)
        for field, value in zip(SHAPE_FIELDS, row, strict=True):
            dimension.store(field, value)
        dimension.store("flags", 0)

    memory = memory or stack_slot(builder, struct_type(module, buffer_layout(module)), name)
    buffer = Buffer(builder, memory)
    buffer.store("device", device)
    buffer.store("device_interface", device_interface or null)
    buffer.store("host", host or null)
    buffer.store("flags", dirty_flags(builder, host_dirty, device_dirty))
    for index, number in enumerate(element_type or (0, 0, 0)):  # These are code, bits and lanes.
        buffer.store("type", int(number), index)
    buffer.store("dimensions", len(rows))
    buffer.store("dim", shape)
    buffer.store("padding", null)
    return memory


def dirty_flags(
    builder: ir.Builder, host_dirty: ir.Value | bool, device_dirty: ir.Value | bool
) -> ir.Value:
    """Emit the `flags` of a `halide_buffer_t`. Any integer but 0 counts as dirty."""
    bits = ((host_dirty, HOST_DIRTY), (device_dirty, DEVICE_DIRTY))
    constant_bits = sum(bit for dirty, bit in bits if dirty and not isinstance(dirty, ir.Value))
    flags: ir.Value = ir.constant(ir.I64, constant_bits)
    for dirty, bit in bits:
        if isinstance(dirty, ir.Value):
            is_dirty = dirty if dirty.type == ir.I1 else is_nonzero(builder, dirty, "is_dirty")
            flag = builder.select(is_dirty, ir.constant(ir.I64, bit), 0, "flag")
            flags = flag if flags == ir.zero(ir.I64) else builder.binary("or", flags, flag, "flags")
    return flags


def _shape_rows(dimensions: int | None, *lists: Sequence[ir.Value | int]) -> list[list[ir.Value]]:
    """Turn the lists of mins, extents and strides into a row per dimension, padded with zeros."""
    longest = max(map(len, lists))
    if dimensions is not None and dimensions < longest:
        raise EditError(f"dimensions is {dimensions}, and the shape has {longest}")
    rows: list[list[ir.Value]] = [[] for _ in range(dimensions or longest)]
    for field, values in zip(SHAPE_FIELDS, lists, strict=True):
        for index, row in enumerate(rows):
            value = values[index] if index < len(values) else 0
            row.append(_as_integer(ir.I32, f"{field}s[{index}]", value))
    return rows


def _check_pointers(**values: ir.Value | None) -> None:
    for keyword, value in values.items():
        is_pointer = isinstance(value, ir.Value) and isinstance(value.type, ir.PointerType)
        if value is not None and not is_pointer:
            raise EditError(f"{keyword} must be a pointer, and not '{value}'")


def _as_integer(type_: ir.IntType, keyword: str, value: ir.Value | int) -> ir.Value:
    if not isinstance(value, ir.Value):
        return ir.constant(type_, value)
    if value.type != type_:
        raise EditError(f"{keyword} must be an {type_}, and not '{value}'")
    return value
