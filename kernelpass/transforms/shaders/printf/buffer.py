"""Define the printf buffer, an array of 32-bit words that any number of kernels may share.

A record is the launch value `printf_tag`, the index of a format, and the values for that format.
A work-item takes the room for it by adding to the word `USED_WORD`. So the records that fit are
adjacent, and the first one that does not fit leaves a zero in place of its tag.
"""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import GLOBAL_SPACE
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.shaders.operations import LaunchValue, launch_value
from kernelpass.transforms.traps.sites import trap_calls

WORD_SIZE = 4
CAPACITY_WORD = 0  # This is the number of words that records may take.
USED_WORD = 1  # This exceeds the capacity if a record was lost.
TRAP_WORD = 2  # This is the tag of the first kernel that trapped, and otherwise 0.
FIRST_RECORD_WORD = 4

# This width or precision stands for a `*`, whose argument precedes the value in the record.
FROM_RECORD = -2


class FormatPiece(NamedTuple):
    """Text, and the conversion that follows it. docs/abi.md defines these under the same names."""

    text: str
    specifier: str = ""  # This is empty in the last piece of a format.
    flags: str = ""
    width: int = 0
    precision: int = -1
    lanes: int = 0
    bits: int = 0


Format = tuple[FormatPiece, ...]


class PrintfTables(NamedTuple):
    """What a host needs for the shaders of one module."""

    formats: list[Format]
    strings: bytes  # The launch value `printf_strings_address` points to a copy of these.

    @property
    def buffer_offsets(self) -> dict[str, int]:
        return {
            "capacity": CAPACITY_WORD * WORD_SIZE,
            "used": USED_WORD * WORD_SIZE,
            "trap_tag": TRAP_WORD * WORD_SIZE,
            "records": FIRST_RECORD_WORD * WORD_SIZE,
        }


def word_pointer(emit: Emitter, index: int | ir.Value) -> ir.Value:
    address = launch_value(emit, LaunchValue.PRINTF_ADDRESS)
    buffer = emit.cast("inttoptr", address, emit.module.pointer_type(ir.I32, GLOBAL_SPACE))
    return emit.gep(ir.I32, buffer, [index])


def tag(emit: Emitter) -> ir.Value:
    return emit.resize(launch_value(emit, LaunchValue.PRINTF_TAG), 32)


def reserve_record(emit: Emitter, size: ir.Value) -> ir.Value:
    """Take room for `size` words. Return the index of the first, or 0 if the buffer is full."""
    return emit.call_helper("printf.reserve", ir.I32, [size], _write_reserve)


def _write_reserve(emit: Emitter, size: ir.Value) -> None:
    names = ("add", "fits", "too.long", "mark.end", "full")
    add, fits, too_long, mark_end, full = map(emit.block.function.add_block, names)
    capacity = emit.load(ir.I32, word_pointer(emit, CAPACITY_WORD), align=WORD_SIZE)
    used = word_pointer(emit, USED_WORD)
    # Nothing is added once the buffer is full, or the count would wrap around in the end.
    seen = emit.atomic_load(ir.I32, used, "monotonic", scope="device", align=WORD_SIZE)
    emit.branch_if(emit.icmp("ule", seen, capacity), add, full)

    emit.move_to_end(add)
    start = emit.atomic_rmw("add", used, size, "monotonic", scope="device", align=WORD_SIZE)
    index = emit.op("add", start, FIRST_RECORD_WORD)
    starts_inside = emit.icmp("ult", start, capacity)
    ends_inside = emit.icmp("ule", size, emit.op("sub", capacity, start))
    emit.branch_if(emit.op("and", starts_inside, ends_inside), fits, too_long)

    emit.move_to_end(fits)
    emit.ret(index)
    emit.move_to_end(too_long)
    emit.branch_if(starts_inside, mark_end, full)
    emit.move_to_end(mark_end)
    emit.store(ir.zero(ir.I32), word_pointer(emit, index), align=WORD_SIZE)
    emit.branch(full)
    emit.move_to_end(full)
    emit.ret(ir.zero(ir.I32))


def record_traps(module: ir.Module) -> None:
    """Set the word for traps before each one. Unlike a record, that needs no room."""
    for call in trap_calls(module):
        emit = Emitter(ir.Builder.before(call), Context(module))
        word = word_pointer(emit, TRAP_WORD)
        orderings = ("monotonic", "monotonic")
        emit.cmpxchg(word, ir.zero(ir.I32), tag(emit), *orderings, scope="device", align=WORD_SIZE)
