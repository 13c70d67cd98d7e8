"""Emit calls that convert between `buffer_t` and `halide_buffer_t`.

Every call yields a status, which is an `i32` that is either 0 or an error code. A conversion that
fails writes nothing, and reports the problem to `halide_error` under the buffer's `name`.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.halide.types import LEGACY_DIMENSIONS, device_box_layout
from kernelpass.transforms.halide.buffer_builder import dirty_flags
from kernelpass.transforms.halide.helpers import ErrorCode, Helper, fail_if, free, malloc, when
from kernelpass.transforms.halide.structs import (
    DIRTY_BITS,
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
    """Emit a call that copies `old` into `new`, and return its status.

    The type, the number of dimensions and the `dim` pointer of `new` must already be set.
    """
    return call_conversion(_UPGRADE, builder, name, old, new, context)


def downgrade(
    builder: ir.Builder,
    name: str | ir.Value,
    new: ir.Value,
    old: ir.Value,
    context: ir.Value | None = None,
) -> ir.Value:
    """Emit a call that copies `new` into `old`, and return its status.

    The `dev` of `old` must be 0 or the address of a device box.
    """
    return call_conversion(_DOWNGRADE, builder, name, new, old, context)


def downgrade_device_fields(
    builder: ir.Builder,
    name: str | ir.Value,
    new: ir.Value,
    old: ir.Value,
    context: ir.Value | None = None,
) -> ir.Value:
    """Emit a call that copies the device and dirty bits of `new` into `old`, and return its status.

    A field that already has the right value is not written.
    """
    return call_conversion(_DEVICE_FIELDS, builder, name, new, old, context)


def add_buffer_name(builder: ir.Builder, name: str) -> ir.Value:
    """Add a string constant that names a buffer in errors. Several conversions may share it."""
    return builder.module.add_string(name, "kernelpass.buffer_name")


def call_conversion(
    helper: Helper,
    builder: ir.Builder,
    name: str | ir.Value,
    source: ir.Value,
    target: ir.Value,
    context: ir.Value | None,
) -> ir.Value:
    """Call a helper that takes `(context, name, source, target)`, and return its status."""
    if isinstance(name, str):
        name = add_buffer_name(builder, name)
    context = context or ir.zero(builder.module.pointer_type())
    return helper.call(builder, context, name, source, target)


def return_on_failure(builder: ir.Builder, status: ir.Value) -> None:
    with when(builder, is_nonzero(builder, status, "has_failed"), "failed"):
        builder.ret(status)


def unbox(old: LegacyBuffer, target: Struct) -> None:
    """Set the `device` and `device_interface` of `target` from the box of `old`, or to zero."""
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
    """Emit a check of the `elem_size` of `old`. A bounds query need not set that field."""
    builder = old.builder
    differs = builder.icmp("ne", old.load("elem_size"), expected, "differs")
    is_wrong = builder.binary("and", old.has_data(), differs, "is_wrong")
    fail_if(builder, is_wrong, context, name, "has the wrong elem_size", ErrorCode.BAD_TYPE)


def _check_not_null(
    builder: ir.Builder, context: ir.Value, name: ir.Value, source: ir.Value, target: ir.Value
) -> None:
    source_is_null = builder.icmp("eq", source, ir.zero(source.type), "is_null")
    target_is_null = builder.icmp("eq", target, ir.zero(target.type), "is_null")
    is_null = builder.binary("or", source_is_null, target_is_null, "is_null")
    fail_if(builder, is_null, context, name, "is null", ErrorCode.BUFFER_ARGUMENT_IS_NULL)


def _check_dimensions(context: ir.Value, name: ir.Value, new: Buffer) -> None:
    too_many = new.builder.icmp("ugt", new.load("dimensions"), LEGACY_DIMENSIONS, "too_many")
    problem = f"has more than the {LEGACY_DIMENSIONS} dimensions that a buffer_t can hold"
    fail_if(new.builder, too_many, context, name, problem, ErrorCode.BAD_DIMENSIONS)


def _write_upgrade(
    builder: ir.Builder, context: ir.Value, name: ir.Value, source: ir.Value, target: ir.Value
) -> None:
    old = LegacyBuffer(builder, source)
    new = Buffer(builder, target)
    _check_not_null(builder, context, name, source, target)
    _check_dimensions(context, name, new)
    check_element_size(context, name, old, new.element_size())
    new.store("host", old.load("host"))
    new.store("flags", dirty_flags(builder, old.load("host_dirty"), old.load("dev_dirty")))
    unbox(old, new)
    for index in range(LEGACY_DIMENSIONS):
        with when(builder, new.has_dimension(index), f"dimension{index}"):
            dimension = new.dimension(index)
            for field in SHAPE_FIELDS:
                dimension.store(field, old.load(field, index))


def _write_downgrade(
    builder: ir.Builder, context: ir.Value, name: ir.Value, source: ir.Value, target: ir.Value
) -> None:
    new = Buffer(builder, source)
    old = LegacyBuffer(builder, target)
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
    """Write a helper that copies the device state and dirty flags to the `buffer_t` `target`."""
    new = Buffer(builder, source)
    old = LegacyBuffer(builder, target)
    _check_not_null(builder, context, name, source, target)
    has_device = new.is_set("device")
    has_box = old.is_set("dev")
    # On `i1` values, `ugt` means `a && !b`, and `ult` means `!a && b`.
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
    for field, bit in DIRTY_BITS.items():
        flag = builder.binary("and", new.load("flags"), bit, "flag")
        is_dirty = is_nonzero(builder, flag, "is_dirty")
        # Only a change is stored, since an input may be shared by threads or be read-only.
        with when(builder, builder.icmp("ne", is_dirty, old.is_set(field), "differs"), field):
            old.store(field, builder.cast("zext", is_dirty, ir.I8, field))


def _make_box(context: ir.Value, name: ir.Value, old: LegacyBuffer) -> None:
    """Emit code that allocates a zeroed device box for `old`, or fails if `malloc` does."""
    builder = old.builder
    layout = device_box_layout(builder.module)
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
