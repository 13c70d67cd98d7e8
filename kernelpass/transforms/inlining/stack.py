"""The stack frame of one inlined copy, which must be given back where the callee returned."""

from __future__ import annotations

from kernelpass.ir import (
    I64,
    Argument,
    Attribute,
    Attributes,
    Builder,
    Call,
    Function,
    Instruction,
    Type,
    Value,
    intrinsics,
    zero,
)


class Frame:
    def __init__(self, caller: Function) -> None:
        self._entry = caller.entry
        self._last_slot: Instruction | None = None
        self._objects: list[Value] = []
        self._saved_stack: Value | None = None

    def add_slot(self, alloca: Instruction) -> None:
        """Put a static alloca among the first of the caller, where a loop does not repeat it."""
        self._entry.insert(alloca, self._last_slot.next if self._last_slot else self._entry.first)
        self._last_slot = alloca

    def begin_lifetime(self, builder: Builder, slot: Value) -> None:
        intrinsics.lifetime_start(builder, slot)
        self._objects.append(slot)

    def save_stack(self, builder: Builder) -> None:
        self._saved_stack = intrinsics.stack_save(builder, "stack")

    def copy_argument(self, builder: Builder, parameter: Argument, argument: Value) -> Value:
        """What the body sees as `parameter`: for `byval`, a copy that it may change."""
        type_ = parameter.attributes.type_of("byval")
        if type_ is None:
            return argument
        layout, align = builder.module.data_layout, parameter.attributes.align
        slot_align = max(align, layout.align_of(type_)) if align and layout.is_known else align
        slot = Builder(self._entry, self._entry.first).alloca(type_, "byval", align=slot_align)
        self.begin_lifetime(builder, slot)
        copy = Call(intrinsics.memcpy(builder, slot, argument, _size_of(builder, type_)))
        if align:  # on both pointers or on neither, for llvm-spirv's sake
            aligned = Attributes([Attribute("align", str(align))])
            copy.argument_attributes = (aligned, aligned, *copy.argument_attributes[2:])
        return builder.pointer_cast(slot, parameter.type)

    def leave(self, builder: Builder) -> None:
        for slot in self._objects:
            intrinsics.lifetime_end(builder, slot)
        if self._saved_stack:
            intrinsics.stack_restore(builder, self._saved_stack)


def _size_of(builder: Builder, type_: Type) -> Value | int:
    module = builder.module
    if module.data_layout.is_known:
        return module.data_layout.size_of(type_)
    # Without a layout, the back end works the size out.
    end = builder.gep(type_, zero(module.pointer_type(type_)), [1], "end", inbounds=False)
    return builder.cast("ptrtoint", end, I64, "size")
