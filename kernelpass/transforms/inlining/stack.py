"""Allocate the stack memory of an inlined body in its caller, and release it on the way out."""

from __future__ import annotations

from kernelpass import ir


class Frame:
    """The stack memory of the copy of a body at one call site."""

    def __init__(self, caller: ir.Function) -> None:
        self._entry = caller.entry
        self._last_alloca: ir.Instruction | None = None
        self._live_slots: list[ir.Value] = []
        self._saved_stack: ir.Value | None = None

    def add_static_alloca(self, alloca: ir.Instruction) -> None:
        """Insert an alloca at the start of the caller, where a loop does not repeat it."""
        position = self._last_alloca.next if self._last_alloca else self._entry.first
        self._entry.insert(alloca, position)
        self._last_alloca = alloca

    def begin_lifetime(self, builder: ir.Builder, slot: ir.Value) -> None:
        ir.intrinsics.lifetime_start(builder, slot)
        self._live_slots.append(slot)

    def save_stack(self, builder: ir.Builder) -> None:
        self._saved_stack = ir.intrinsics.stack_save(builder, "stack")

    def pass_argument(
        self, builder: ir.Builder, parameter: ir.Argument, argument: ir.Value
    ) -> ir.Value:
        """Return the value that replaces `parameter`: `argument`, or a copy of it for `byval`."""
        type_ = parameter.attributes.type_of("byval")
        if type_ is None:
            return argument
        layout = builder.module.data_layout
        align = parameter.attributes.align
        slot_align = max(align, layout.align_of(type_)) if align and layout.is_known else align
        slot = ir.Builder(self._entry, self._entry.first).alloca(type_, "byval", align=slot_align)
        self.begin_lifetime(builder, slot)
        copy = ir.Call(ir.intrinsics.memcpy(builder, slot, argument, _size_of(builder, type_)))
        if align:  # llvm-spirv needs `align` on both pointers or on neither.
            aligned = ir.Attributes([ir.Attribute("align", str(align))])
            copy.argument_attributes = (aligned, aligned, *copy.argument_attributes[2:])
        return builder.pointer_cast(slot, parameter.type)

    def release(self, builder: ir.Builder) -> None:
        """End the lifetimes that were begun, and restore the stack pointer if it was saved."""
        for slot in self._live_slots:
            ir.intrinsics.lifetime_end(builder, slot)
        if self._saved_stack:
            ir.intrinsics.stack_restore(builder, self._saved_stack)


def _size_of(builder: ir.Builder, type_: ir.Type) -> ir.Value | int:
    module = builder.module
    if module.data_layout.is_known:
        return module.data_layout.size_of(type_)
    # Without a data layout, the size is the address of element 1 from null, which a back end folds.
    end = builder.gep(type_, ir.zero(module.pointer_type(type_)), [1], "end", inbounds=False)
    return builder.cast("ptrtoint", end, ir.I64, "size")
