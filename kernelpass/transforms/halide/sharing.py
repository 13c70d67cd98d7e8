"""Give a buffer that is passed for several arguments one converted copy.

With two copies, each could get a device allocation, and one would be lost. The search happens at
run time, along a list on the stack, since comparing each pair would take quadratic code.
"""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.halide.types import Layout
from kernelpass.transforms.halide.helpers import Helper, when
from kernelpass.transforms.halide.structs import Struct, is_nonzero, stack_slot, struct_type


class Choice(NamedTuple):
    copy: ir.Value
    is_repeat: ir.Value  # whether the original came up before


class SharedCopies:
    def __init__(self) -> None:
        self._last: ir.Value | None = None

    def choose(self, builder: ir.Builder, original: ir.Value, copy: ir.Value) -> Choice:
        """`copy`, or the one that was chosen earlier for the same original."""
        layout = _entry_layout(builder.module)
        slot = stack_slot(builder, struct_type(builder.module, layout), "copy")
        entry, previous, self._last = Struct(builder, layout, slot), self._last, slot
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
    layout = _entry_layout(builder.module)
    entry = Struct(builder, layout, pointer)
    start, search = builder.block, builder.function.add_block("search")
    builder.branch(search)
    builder.move_to_end(search)
    cursor = builder.phi(pointer.type, [(pointer, start)], "cursor")
    other = Struct(builder, layout, Struct(builder, layout, cursor).load("previous"))
    with when(builder, builder.icmp("eq", other.pointer, ir.zero(pointer.type), "is_last"), "none"):
        builder.ret(0)
    is_same = builder.icmp("eq", other.load("original"), entry.load("original"), "is_same")
    with when(builder, is_same, "found"):
        entry.store("copy", other.load("copy"))
        builder.ret(1)
    ir.Phi(cursor).add_incoming(other.pointer, builder.block)
    builder.branch(search)


_ADOPT_COPY = Helper("adopt_copy", ("pointer",), _write_adopt_copy)
