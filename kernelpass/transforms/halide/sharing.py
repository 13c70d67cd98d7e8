"""Give a buffer that is passed for several arguments one converted copy.

Two copies could both get a device allocation, and one of those would be lost. The wrapper finds
repeated buffers at run time in a linked list on its stack, since comparing every pair of arguments
would take a quadratic amount of code.
"""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.halide.types import Layout
from kernelpass.transforms.halide.helpers import Helper, when
from kernelpass.transforms.halide.structs import Struct, is_nonzero, stack_slot, struct_type


class Choice(NamedTuple):
    """The copy to use for a buffer, and an `i1` that is true if the buffer was seen before."""

    copy: ir.Value
    is_repeat: ir.Value


class SharedCopies:
    """Emits the code for a linked list that maps original buffers to their copies at run time."""

    def __init__(self) -> None:
        self._last_entry: ir.Value | None = None

    def choose(self, builder: ir.Builder, original: ir.Value, copy: ir.Value) -> Choice:
        """Add an entry, and choose an earlier entry's copy of the same buffer, or else `copy`."""
        layout = _entry_layout(builder.module)
        slot = stack_slot(builder, struct_type(builder.module, layout), "copy")
        previous = self._last_entry
        self._last_entry = slot
        entry = Struct(builder, layout, slot)
        entry.store("original", original)
        entry.store("copy", copy)
        entry.store("previous", previous or ir.zero(builder.module.pointer_type()))
        if previous is None:
            return Choice(copy, ir.zero(ir.I1))
        is_repeat = is_nonzero(builder, _ADOPT_COPY.call(builder, slot), "is_repeat")
        return Choice(entry.load("copy"), is_repeat)


def _entry_layout(module: ir.Module) -> Layout:
    return Layout("copy", dict.fromkeys(("original", "copy", "previous"), module.pointer_type()))


def _write_adopt_copy(builder: ir.Builder, pointer: ir.Value) -> None:
    """Emit the search for an earlier entry with the same original as the entry at `pointer`.

    If there is one, the emitted function takes over that entry's copy and returns 1.
    """
    layout = _entry_layout(builder.module)
    entry = Struct(builder, layout, pointer)
    start = builder.block
    search = builder.function.add_block("search")
    builder.branch(search)
    builder.move_to_end(search)
    cursor = builder.phi(pointer.type, [(pointer, start)], "cursor")
    earlier = Struct(builder, layout, Struct(builder, layout, cursor).load("previous"))
    is_last = builder.icmp("eq", earlier.pointer, ir.zero(pointer.type), "is_last")
    with when(builder, is_last, "none"):
        builder.ret(0)
    is_same = builder.icmp("eq", earlier.load("original"), entry.load("original"), "is_same")
    with when(builder, is_same, "found"):
        entry.store("copy", earlier.load("copy"))
        builder.ret(1)
    ir.Phi(cursor).add_incoming(earlier.pointer, builder.block)
    builder.branch(search)


_ADOPT_COPY = Helper("adopt_copy", ("pointer",), _write_adopt_copy)
