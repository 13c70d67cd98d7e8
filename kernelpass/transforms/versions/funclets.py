"""Refuse to add a call to a handler of Windows' or WebAssembly's exceptions.

The call of an ordinary function needs a `funclet` bundle there, which the intrinsic or instruction
that it replaces did not have. LLVM treats a call without the bundle as unreachable.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.reachability import reachable

_PADS = ("catchpad", "cleanuppad")


def check_call_allowed(instruction: ir.Instruction) -> None:
    function = instruction.function
    if function.personality is None:
        return
    pad_blocks = [pad.block for pad in function.instructions if pad.opcode in _PADS]
    if instruction.block in reachable(pad_blocks, _successors_in_funclet):
        raise instruction.error(
            f"an older LLVM needs a call in place of this {instruction.kind}, and none can be added"
            " to an exception handler that has a funclet"
        )


def _successors_in_funclet(block: ir.Block) -> Sequence[ir.Block]:
    if block.terminator and _leaves_outermost_funclet(block.terminator):
        return ()
    return block.successors


def _leaves_outermost_funclet(terminator: ir.Instruction) -> bool:
    if terminator.opcode != "catchret":
        return False
    pad = terminator.operands[0]
    switch = pad.operands[0] if isinstance(pad, ir.Instruction) else None
    return isinstance(switch, ir.Instruction) and not isinstance(switch.operands[0], ir.Instruction)
