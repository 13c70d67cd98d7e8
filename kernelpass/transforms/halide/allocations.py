"""Release the device allocations that a pipeline made and that no `buffer_t` can hold."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.halide.types import device_box_layout, device_interface_layout
from kernelpass.transforms.halide.conversions import unbox
from kernelpass.transforms.halide.helpers import Helper, when
from kernelpass.transforms.halide.structs import (
    Buffer,
    LegacyBuffer,
    Struct,
    is_nonzero,
    stack_slot,
    struct_type,
)


def release_device(builder: ir.Builder, context: ir.Value, new: ir.Value) -> None:
    """Free the device allocation of `new`, if it has one."""
    _RELEASE.call(builder, context, new)


def retire_copy(
    builder: ir.Builder, context: ir.Value, old: ir.Value, copy: ir.Value, kept: ir.Value
) -> None:
    """Of two upgrades of `old`, which is still as it was, only `kept` will be written back."""
    _RETIRE.call(builder, context, old, copy, kept)


def _write_release(builder: ir.Builder, context: ir.Value, pointer: ir.Value) -> None:
    new = Buffer(builder, pointer)
    can_free = builder.binary("and", new.is_set("device"), new.is_set("device_interface"), "held")
    with when(builder, can_free, "release"):
        # Through the interface, so that a program without devices need not link halide_device_free.
        layout = device_interface_layout(builder.module)
        device_free = Struct(builder, layout, new.load("device_interface")).load("device_free")
        type_ = ir.FunctionType(ir.I32, [context.type, pointer.type])
        builder.call(device_free, [context, pointer], "ignored", function_type=type_)
        new.store("device", 0)


def _write_retire(
    builder: ir.Builder,
    context: ir.Value,
    old: ir.Value,
    copy_pointer: ir.Value,
    kept_pointer: ir.Value,
) -> None:
    copy, kept = Buffer(builder, copy_pointer), Buffer(builder, kept_pointer)
    layout = device_box_layout(builder.module)
    box = Struct(builder, layout, stack_slot(builder, struct_type(builder.module, layout), "box"))
    unbox(LegacyBuffer(builder, old), box)
    given, retired, remaining = (each.load("device") for each in (box, copy, kept))
    for other in (given, remaining):
        with when(builder, builder.icmp("eq", retired, other, "is_same"), "nothing_new"):
            builder.ret(0)
    is_given = builder.icmp("eq", remaining, given, "is_given")
    is_stale = builder.binary("and", is_nonzero(builder, given, "had_device"), is_given, "is_stale")
    # The allocation that both began with was given up through `copy`.
    with when(builder, is_stale, "stale"):
        for field in (*layout.fields, "flags"):
            kept.store(field, copy.load(field))
        builder.ret(0)
    release_device(builder, context, copy_pointer)


_RELEASE = Helper("release_device", ("context", "new"), _write_release)
_RETIRE = Helper("retire_copy", ("context", "old", "copy", "kept"), _write_retire)
