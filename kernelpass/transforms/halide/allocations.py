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
    """Emit a call that frees the device allocation of `new`, if it has one."""
    _RELEASE.call(builder, context, new)


def discard_copy(
    builder: ir.Builder, context: ir.Value, old: ir.Value, copy: ir.Value, kept: ir.Value
) -> None:
    """Emit a call that disposes of the device allocation of `copy`, so that none leaks.

    Both `copy` and `kept` were upgraded from `old`, and only `kept` will be written back. `old`
    must still be as it was before the pipeline ran.
    """
    _DISCARD_COPY.call(builder, context, old, copy, kept)


def _write_release(builder: ir.Builder, context: ir.Value, pointer: ir.Value) -> None:
    new = Buffer(builder, pointer)
    can_free = builder.binary("and", new.is_set("device"), new.is_set("device_interface"), "held")
    with when(builder, can_free, "release"):
        # The call is indirect, so that a program without devices need not link halide_device_free.
        layout = device_interface_layout(builder.module)
        device_free = Struct(builder, layout, new.load("device_interface")).load("device_free")
        type_ = ir.FunctionType(ir.I32, [context.type, pointer.type])
        builder.call(device_free, [context, pointer], "ignored", function_type=type_)
        new.store("device", 0)


def _write_discard_copy(
    builder: ir.Builder,
    context: ir.Value,
    old: ir.Value,
    copy_pointer: ir.Value,
    kept_pointer: ir.Value,
) -> None:
    """Write the body of the helper that `discard_copy` calls."""
    copy = Buffer(builder, copy_pointer)
    kept = Buffer(builder, kept_pointer)
    layout = device_box_layout(builder.module)
    box = Struct(builder, layout, stack_slot(builder, struct_type(builder.module, layout), "box"))
    unbox(LegacyBuffer(builder, old), box)
    original_device = box.load("device")
    copy_device = copy.load("device")
    kept_device = kept.load("device")
    # Nothing leaks unless `copy` has an allocation of its own.
    for device in (original_device, kept_device):
        with when(builder, builder.icmp("eq", copy_device, device, "is_same"), "nothing_new"):
            builder.ret(0)
    # If the pipeline freed the original allocation through `copy`, and `kept` still refers to it,
    # `kept` takes over the device state of `copy`.
    keeps_original = builder.icmp("eq", kept_device, original_device, "is_given")
    had_device = is_nonzero(builder, original_device, "had_device")
    is_stale = builder.binary("and", had_device, keeps_original, "is_stale")
    with when(builder, is_stale, "stale"):
        for field in (*layout.fields, "flags"):
            kept.store(field, copy.load(field))
        builder.ret(0)
    release_device(builder, context, copy_pointer)


_RELEASE = Helper("release_device", ("context", "new"), _write_release)
_DISCARD_COPY = Helper("retire_copy", ("context", "old", "copy", "kept"), _write_discard_copy)
