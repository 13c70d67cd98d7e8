"""Lend a `halide_buffer_t` to a stage as a `buffer_t`, and take back only what the stage changed.

Threads share a stage's inputs. So the `buffer_t` is compared with a copy from before the call,
and never with the live buffer, where that would undo what another thread did meanwhile.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.halide.types import (
    DEVICE_DIRTY,
    HOST_DIRTY,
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
    DIRTY_FIELDS,
    SHAPE_FIELDS,
    Buffer,
    LegacyBuffer,
    Struct,
    stack_slot,
    struct_type,
)


def empty_loan(builder: ir.Builder, name: str) -> ir.Value:
    """A pointer to a `buffer_t`, with room behind it. Taking it back as it is does nothing."""
    type_ = struct_type(builder.module, _loan_layout(builder.module))
    loan = stack_slot(builder, type_, name)
    ir.intrinsics.memset(builder, loan, 0, builder.module.data_layout.size_of(type_))
    return loan


def lend(
    builder: ir.Builder, name: ir.Value, new: ir.Value, loan: ir.Value, context: ir.Value
) -> ir.Value:
    return call_conversion(_LEND, builder, name, new, loan, context)


def take_back(
    builder: ir.Builder, name: ir.Value, loan: ir.Value, new: ir.Value, context: ir.Value
) -> ir.Value:
    """Also frees the loan's device box."""
    return call_conversion(_TAKE_BACK, builder, name, loan, new, context)


def _loan_layout(module: ir.Module) -> Layout:
    buffer = struct_type(module, legacy_buffer_layout(module))
    box = struct_type(module, device_box_layout(module))
    return Layout("loan", {"lent": buffer, "before": buffer, "box_before": box, "box_after": box})


def _parts(
    builder: ir.Builder, pointer: ir.Value
) -> tuple[LegacyBuffer, LegacyBuffer, Struct, Struct]:
    loan = Struct(builder, _loan_layout(builder.module), pointer)
    box_layout = device_box_layout(builder.module)
    return (
        LegacyBuffer(builder, loan.address("lent")),
        LegacyBuffer(builder, loan.address("before")),
        Struct(builder, box_layout, loan.address("box_before")),
        Struct(builder, box_layout, loan.address("box_after")),
    )


def _write_lend(
    builder: ir.Builder, context: ir.Value, name: ir.Value, new: ir.Value, loan: ir.Value
) -> None:
    lent, before, box_before, _ = _parts(builder, loan)
    return_on_failure(builder, downgrade(builder, name, new, lent.pointer, context))
    size = builder.module.data_layout.size_of(lent.type)
    ir.intrinsics.memcpy(builder, before.pointer, lent.pointer, size)
    unbox(lent, box_before)


def _write_take_back(
    builder: ir.Builder, context: ir.Value, name: ir.Value, loan: ir.Value, target: ir.Value
) -> None:
    lent, before, box_before, box_after = _parts(builder, loan)
    new = Buffer(builder, target)
    unbox(lent, box_after)
    with when(builder, lent.is_set("dev"), "drop_box"):
        free(builder, lent.box().pointer)
    for field in box_after.layout.fields:
        with when(builder, _has_changed(box_before, box_after, field), field):
            new.store(field, box_after.load(field))
    for field, bit in zip(DIRTY_FIELDS, (HOST_DIRTY, DEVICE_DIRTY), strict=True):
        is_dirty = lent.is_set(field)
        with when(builder, builder.icmp("ne", is_dirty, before.is_set(field), "changed"), field):
            flags = new.load("flags")
            dirty = builder.binary("or", flags, bit, "dirty")
            clean = builder.binary("and", flags, ~bit, "clean")
            new.store("flags", builder.select(is_dirty, dirty, clean, "flags"))
    # The device state is safe by now, whatever else the stage did.
    check_element_size(context, name, lent, before.load("elem_size"))
    with when(builder, _has_changed(before, lent, "host"), "host"):
        new.store("host", lent.load("host"))
    for index in range(LEGACY_DIMENSIONS):
        for field in SHAPE_FIELDS:
            with (
                when(builder, _has_changed(before, lent, field, index), f"{field}{index}"),
                when(builder, new.has_dimension(index), f"set_{field}{index}"),
            ):
                new.dimension(index).store(field, lent.load(field, index))


def _has_changed(before: Struct, after: Struct, field: str, *indices: int) -> ir.Value:
    values = before.load(field, *indices), after.load(field, *indices)
    return before.builder.icmp("ne", *values, "changed")


_LEND = Helper("lend_buffer", ("context", "name", "new", "loan"), _write_lend)
_TAKE_BACK = Helper("take_back_buffer", ("context", "name", "loan", "new"), _write_take_back)
