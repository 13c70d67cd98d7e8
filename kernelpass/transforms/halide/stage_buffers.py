"""Pass a `halide_buffer_t` to an extern stage as a `buffer_t`, and write back only what changed.

Threads share a stage's inputs, so comparing the `buffer_t` with the live `halide_buffer_t` could
undo another thread's writes. It is compared with a snapshot from before the call instead.

A stage buffer is a struct on the wrapper's stack that holds the `buffer_t` and the snapshot. The
`buffer_t` is its first field, so both have the same address. In the IR it is `%kernelpass.loan`.
"""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.halide.types import (
    LEGACY_DIMENSIONS,
    Layout,
    device_box_layout,
    legacy_buffer_layout,
)
from kernelpass.transforms.halide.conversions import (
    call_conversion,
    check_element_size,
    downgrade,
    return_on_failure,
    unbox,
)
from kernelpass.transforms.halide.helpers import Helper, free, when
from kernelpass.transforms.halide.structs import (
    DIRTY_BITS,
    SHAPE_FIELDS,
    Buffer,
    LegacyBuffer,
    Struct,
    stack_slot,
    struct_type,
)


class _Fields(NamedTuple):
    """The fields of a stage buffer."""

    old: LegacyBuffer  # The stage gets this buffer.
    snapshot: LegacyBuffer  # This is a copy of `old` from before the call.
    box_before: Struct  # These are the contents of the device box before and after the call.
    box_after: Struct


def allocate_stage_buffer(builder: ir.Builder, name: str) -> ir.Value:
    """Return a pointer to a zeroed stage buffer, for which `write_back_changes` does nothing."""
    type_ = struct_type(builder.module, _layout(builder.module))
    stage_buffer = stack_slot(builder, type_, name)
    ir.intrinsics.memset(builder, stage_buffer, 0, builder.module.data_layout.size_of(type_))
    return stage_buffer


def downgrade_with_snapshot(
    builder: ir.Builder, name: ir.Value, new: ir.Value, stage_buffer: ir.Value, context: ir.Value
) -> ir.Value:
    """Downgrade `new` into a stage buffer, and take the snapshot. Return the status."""
    return call_conversion(_DOWNGRADE_WITH_SNAPSHOT, builder, name, new, stage_buffer, context)


def write_back_changes(
    builder: ir.Builder, name: ir.Value, stage_buffer: ir.Value, new: ir.Value, context: ir.Value
) -> ir.Value:
    """Copy the changed fields into `new`, and free the device box. Return the status."""
    return call_conversion(_WRITE_BACK_CHANGES, builder, name, stage_buffer, new, context)


def _layout(module: ir.Module) -> Layout:
    buffer = struct_type(module, legacy_buffer_layout(module))
    box = struct_type(module, device_box_layout(module))
    return Layout("loan", {"lent": buffer, "before": buffer, "box_before": box, "box_after": box})


def _fields_at(builder: ir.Builder, pointer: ir.Value) -> _Fields:
    stage_buffer = Struct(builder, _layout(builder.module), pointer)
    box_layout = device_box_layout(builder.module)
    return _Fields(
        LegacyBuffer(builder, stage_buffer.address("lent")),
        LegacyBuffer(builder, stage_buffer.address("before")),
        Struct(builder, box_layout, stage_buffer.address("box_before")),
        Struct(builder, box_layout, stage_buffer.address("box_after")),
    )


def _write_downgrade_body(
    builder: ir.Builder, context: ir.Value, name: ir.Value, new: ir.Value, stage_buffer: ir.Value
) -> None:
    old, snapshot, box_before, _ = _fields_at(builder, stage_buffer)
    return_on_failure(builder, downgrade(builder, name, new, old.pointer, context))
    size = builder.module.data_layout.size_of(old.type)
    ir.intrinsics.memcpy(builder, snapshot.pointer, old.pointer, size)
    unbox(old, box_before)


def _write_changes_body(
    builder: ir.Builder, context: ir.Value, name: ir.Value, stage_buffer: ir.Value, target: ir.Value
) -> None:
    """Write a helper that copies to `target` the fields of a `buffer_t` that a stage changed."""
    old, snapshot, box_before, box_after = _fields_at(builder, stage_buffer)
    new = Buffer(builder, target)
    unbox(old, box_after)
    with when(builder, old.is_set("dev"), "drop_box"):
        free(builder, old.box().pointer)
    for field in box_after.layout.fields:
        with when(builder, _has_changed(box_before, box_after, field), field):
            new.store(field, box_after.load(field))
    for field, bit in DIRTY_BITS.items():
        is_dirty = old.is_set(field)
        with when(builder, builder.icmp("ne", is_dirty, snapshot.is_set(field), "changed"), field):
            flags = new.load("flags")
            dirty = builder.binary("or", flags, bit, "dirty")
            clean = builder.binary("and", flags, ~bit, "clean")
            new.store("flags", builder.select(is_dirty, dirty, clean, "flags"))
    # This check may return early, so it comes after the device state has been written back.
    check_element_size(context, name, old, snapshot.load("elem_size"))
    with when(builder, _has_changed(snapshot, old, "host"), "host"):
        new.store("host", old.load("host"))
    for index in range(LEGACY_DIMENSIONS):
        for field in SHAPE_FIELDS:
            with (
                when(builder, _has_changed(snapshot, old, field, index), f"{field}{index}"),
                when(builder, new.has_dimension(index), f"set_{field}{index}"),
            ):
                new.dimension(index).store(field, old.load(field, index))


def _has_changed(before: Struct, after: Struct, field: str, *indices: int) -> ir.Value:
    value_before = before.load(field, *indices)
    value_after = after.load(field, *indices)
    return before.builder.icmp("ne", value_before, value_after, "changed")


_DOWNGRADE_WITH_SNAPSHOT = Helper(
    "lend_buffer", ("context", "name", "new", "loan"), _write_downgrade_body
)
_WRITE_BACK_CHANGES = Helper(
    "take_back_buffer", ("context", "name", "loan", "new"), _write_changes_body
)
