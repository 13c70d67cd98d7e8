"""The conversions between `buffer_t` and `halide_buffer_t`.

Each call yields an `i32`: 0, or an error code that `halide_error` has been told about together
with `name`. A conversion that fails has written nothing.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.halide.types import (
    DEVICE_DIRTY,
    HOST_DIRTY,
    LEGACY_DIMENSIONS,
    device_box_layout,
)
from kernelpass.transforms.halide.buffer_builder import dirty_flags
from kernelpass.transforms.halide.helpers import ErrorCode, Helper, fail_if, free, malloc, when
from kernelpass.transforms.halide.structs import (
    DIRTY_FIELDS,
    SHAPE_FIELDS,
    Buffer,
    LegacyBuffer,
    Struct,
    is_nonzero,
)


def upgrade(
    builder: ir.Builder,
    name: str | ir.Value,
    old: ir.Value,
    new: ir.Value,
    context: ir.Value | None = None,
) -> ir.Value:
    """Copy `old` into `new`, whose type, dimensions and `dim` pointer are already set."""
    return call_conversion(_UPGRADE, builder, name, old, new, context)


def downgrade(
    builder: ir.Builder,
    name: str | ir.Value,
    new: ir.Value,
    old: ir.Value,
    context: ir.Value | None = None,
) -> ir.Value:
    """Copy `new` into `old`, whose `dev` must be 0 or a device box."""
    return call_conversion(_DOWNGRADE, builder, name, new, old, context)


def downgrade_device_fields(
    builder: ir.Builder,
    name: str | ir.Value,
    new: ir.Value,
    old: ir.Value,
    context: ir.Value | None = None,
) -> ir.Value:
    """Copy the device and the dirty bits of `new` into `old`. Equal fields are not written."""
    return call_conversion(_DEVICE_FIELDS, builder, name, new, old, context)


def conversion_name(builder: ir.Builder, name: str) -> ir.Value:
    """`name` as a string that several conversions can share."""
    return builder.module.add_string(name, "kernelpass.buffer_name")


def call_conversion(
    helper: Helper,
    builder: ir.Builder,
    name: str | ir.Value,
    source: ir.Value,
    target: ir.Value,
    context: ir.Value | None,
) -> ir.Value:
    text = conversion_name(builder, name) if isinstance(name, str) else name
    return helper.call(
        builder, context or ir.zero(builder.module.pointer_type()), text, source, target
    )


def return_on_failure(builder: ir.Builder, status: ir.Value) -> None:
    with when(builder, is_nonzero(builder, status, "has_failed"), "failed"):
        builder.ret(status)


def unbox(old: LegacyBuffer, target: Struct) -> None:
    """Set the `device` and `device_interface` of `target` to those of `old`."""
    fields = device_box_layout(old.builder.module).fields
    for field, type_ in fields.items():
        target.store(field, ir.zero(type_))
    with when(old.builder, old.is_set("dev"), "unbox"):
        box = old.box()
        for field in fields:
            target.store(field, box.load(field))


def check_element_size(
    context: ir.Value, name: ir.Value, old: LegacyBuffer, expected: ir.Value
) -> None:
    """A bounds query need not give its `elem_size`."""
    builder = old.builder
    differs = builder.icmp("ne", old.load("elem_size"), expected, "differs")
    is_wrong = builder.binary("and", old.has_data(), differs, "is_wrong")
    fail_if(builder, is_wrong, context, name, "has the wrong elem_size", ErrorCode.BAD_TYPE)


def _check_not_null(
    builder: ir.Builder, context: ir.Value, name: ir.Value, *pointers: ir.Value
) -> None:
    first, second = (builder.icmp("eq", each, ir.zero(each.type), "is_null") for each in pointers)
    is_null = builder.binary("or", first, second, "is_null")
    fail_if(builder, is_null, context, name, "is null", ErrorCode.BUFFER_ARGUMENT_IS_NULL)


def _check_dimensions(context: ir.Value, name: ir.Value, new: Buffer) -> None:
    too_many = new.builder.icmp("ugt", new.load("dimensions"), LEGACY_DIMENSIONS, "too_many")
    problem = f"has more than the {LEGACY_DIMENSIONS} dimensions that a buffer_t can hold"
    fail_if(new.builder, too_many, context, name, problem, ErrorCode.BAD_DIMENSIONS)


def _write_upgrade(
    builder: ir.Builder, context: ir.Value, name: ir.Value, source: ir.Value, target: ir.Value
) -> None:
    old, new = LegacyBuffer(builder, source), Buffer(builder, target)
    _check_not_null(builder, context, name, source, target)
    _check_dimensions(context, name, new)
    check_element_size(context, name, old, new.element_size())
    new.store("host", old.load("host"))
    new.store("flags", dirty_flags(builder, *map(old.load, DIRTY_FIELDS)))
    unbox(old, new)
    for index in range(LEGACY_DIMENSIONS):
        with when(builder, new.has_dimension(index), f"dimension{index}"):
            dimension = new.dimension(index)
            for field in SHAPE_FIELDS:
                dimension.store(field, old.load(field, index))


def _write_downgrade(
    builder: ir.Builder, context: ir.Value, name: ir.Value, source: ir.Value, target: ir.Value
) -> None:
    new, old = Buffer(builder, source), LegacyBuffer(builder, target)
    _check_not_null(builder, context, name, source, target)
    _check_dimensions(context, name, new)
    # This is the last step that can fail, so it comes before every write.
    return_on_failure(builder, downgrade_device_fields(builder, name, source, target, context))
    old.store("host", new.load("host"))
    old.store("elem_size", new.element_size())
    for field in SHAPE_FIELDS:
        old.store(field, ir.zero(old.layout.fields[field]))
    for index in range(LEGACY_DIMENSIONS):
        with when(builder, new.has_dimension(index), f"dimension{index}"):
            dimension = new.dimension(index)
            for field in SHAPE_FIELDS:
                old.store(field, dimension.load(field), index)


def _write_device_fields(
    builder: ir.Builder, context: ir.Value, name: ir.Value, source: ir.Value, target: ir.Value
) -> None:
    new, old = Buffer(builder, source), LegacyBuffer(builder, target)
    _check_not_null(builder, context, name, source, target)
    has_device, has_box = new.is_set("device"), old.is_set("dev")
    with when(builder, builder.icmp("ugt", has_device, has_box, "needs_box"), "make_box"):
        _make_box(context, name, old)
    with when(builder, builder.icmp("ult", has_device, has_box, "spare_box"), "drop_box"):
        free(builder, old.box().pointer)
        old.store("dev", 0)
    with when(builder, has_device, "fill_box"):
        box = old.box()
        for field in box.layout.fields:
            value = new.load(field)
            with when(builder, builder.icmp("ne", value, box.load(field), "differs"), field):
                box.store(field, value)
    for field, bit in zip(DIRTY_FIELDS, (HOST_DIRTY, DEVICE_DIRTY), strict=True):
        flag = builder.binary("and", new.load("flags"), bit, "flag")
        is_dirty = is_nonzero(builder, flag, "is_dirty")
        # Threads may share an input, and it may lie in read-only memory.
        with when(builder, builder.icmp("ne", is_dirty, old.is_set(field), "differs"), field):
            old.store(field, builder.cast("zext", is_dirty, ir.I8, field))


def _make_box(context: ir.Value, name: ir.Value, old: LegacyBuffer) -> None:
    builder, layout = old.builder, device_box_layout(old.builder.module)
    box = Struct(builder, layout, malloc(builder, layout.body))
    is_null = builder.icmp("eq", box.pointer, ir.zero(box.pointer.type), "is_null")
    problem = "needs memory for its device handle, and malloc failed"
    fail_if(builder, is_null, context, name, problem, ErrorCode.OUT_OF_MEMORY)
    for field, type_ in layout.fields.items():
        box.store(field, ir.zero(type_))
    old.store("dev", builder.cast("ptrtoint", box.pointer, ir.I64, "dev"))


_UPGRADE = Helper("upgrade_buffer", ("context", "name", "old", "new"), _write_upgrade)
_DOWNGRADE = Helper("downgrade_buffer", ("context", "name", "new", "old"), _write_downgrade)
_DEVICE_FIELDS = Helper(
    "downgrade_device_fields", ("context", "name", "new", "old"), _write_device_fields
)
