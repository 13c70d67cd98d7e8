"""The stack frame of one inlined copy, which must be given back where the callee returned."""

from __future__ import annotations

from kernelpass import ir


class Frame:
    def __init__(self, caller: ir.Function) -> None:
        self._entry = caller.entry
        self._last_slot: ir.Instruction | None = None
        self._objects: list[ir.Value] = []
        self._saved_stack: ir.Value | None = None

    def add_slot(self, alloca: ir.Instruction) -> None:
        """Put a static alloca among the first of the caller, where a loop does not repeat it."""
        self._entry.insert(alloca, self._last_slot.next if self._last_slot else self._entry.first)
        self._last_slot = alloca

    def begin_lifetime(self, builder: ir.Builder, slot: ir.Value) -> None:
        ir.intrinsics.lifetime_start(builder, slot)
        self._objects.append(slot)

    def save_stack(self, builder: ir.Builder) -> None:
        self._saved_stack = ir.intrinsics.stack_save(builder, "stack")

    def copy_argument(
        self, builder: ir.Builder, parameter: ir.Argument, argument: ir.Value
    ) -> ir.Value:
        """What the body sees as `parameter`: for `byval`, a copy that it may change."""
        type_ = parameter.attributes.type_of("byval")
        if type_ is None:
            return argument
        layout, align = builder.module.data_layout, parameter.attributes.align
        slot_align = max(align, layout.align_of(type_)) if align and layout.is_known else align
        slot = ir.Builder(self._entry, self._entry.first).alloca(type_, "byval", align=slot_align)
        self.begin_lifetime(builder, slot)
        copy = ir.Call(ir.intrinsics.memcpy(builder, slot, argument, _size_of(builder, type_)))
        if align:  # on both pointers or on neither, for llvm-spirv's sake
            aligned = ir.Attributes([ir.Attribute("align", str(align))])
            copy.argument_attributes = (aligned, aligned, *copy.argument_attributes[2:])
        return builder.pointer_cast(slot, parameter.type)

    def leave(self, builder: ir.Builder) -> None:
        for slot in self._objects:
            ir.intrinsics.lifetime_end(builder, slot)
        if self._saved_stack:
            ir.intrinsics.stack_restore(builder, self._saved_stack)


def _size_of(builder: ir.Builder, type_: ir.Type) -> ir.Value | int:
    module = builder.module
    if module.data_layout.is_known:
        return module.data_layout.size_of(type_)
    # Without a layout, the back end works the size out.
    end = builder.gep(type_, ir.zero(module.pointer_type(type_)), [1], "end", inbounds=False)
    return builder.cast("ptrtoint", end, ir.I64, "size")
