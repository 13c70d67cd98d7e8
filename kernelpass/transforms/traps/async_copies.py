"""Make asynchronous copies synchronous, since a kernel must not end while one is under way."""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.analysis.opencl.builtin_names import builtin_name

_COPY = re.compile(r"async_work_group_\w+|__spirv_GroupAsyncCopy")
_WAIT = re.compile(r"wait_group_events|__spirv_GroupWaitEvents")


def wait_for_copies_at_once(collectives: list[ir.Call]) -> None:
    """Put a wait right after each copy among the calls of a kernel, and erase the other waits."""
    copies = [call for call in collectives if _is_copy(call)]
    waits = [call for call in collectives if _is_wait(call)]
    if not copies or not waits:
        return
    for copy in copies:
        _wait_after(copy, waits[0])
    for wait in waits:
        wait.instruction.erase()


def _is_copy(call: ir.Call) -> bool:
    has_event = bool(call.arguments) and call.arguments[-1].type == call.instruction.type
    return has_event and _COPY.fullmatch(builtin_name(call.target)) is not None


def _is_wait(call: ir.Call) -> bool:
    match call.function_type.parameters[-2:]:
        case (ir.IntType(), ir.PointerType()) if call.instruction.type == ir.VOID:
            return _WAIT.fullmatch(builtin_name(call.target)) is not None
    return False


def _wait_after(copy: ir.Call, model: ir.Call) -> None:
    """Wait for a copy with a call like `model`. No other call then gets the copy's event."""
    event = copy.instruction
    entry = event.function.entry
    no_event = ir.zero(event.type)
    event.replace_uses_with(no_event)
    event.set_operand(len(copy.arguments), no_event)
    slot = ir.Builder(entry, entry.first).alloca(event.type, "event")
    builder = ir.Builder.after(event)
    builder.store(event, slot)
    *scope, _, events = model.arguments
    builder.call(model.callee, [*scope, 1, builder.pointer_cast(slot, events.type)])
