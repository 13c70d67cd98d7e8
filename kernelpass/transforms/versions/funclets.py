"""Refuse to add a call to a handler of Windows' or WebAssembly's exceptions.

The call of an ordinary function needs a `funclet` bundle there, which the intrinsic or instruction
that it replaces did not have. LLVM takes a call without the bundle for unreachable.
"""

from __future__ import annotations

from kernelpass import ir

_PADS = ("catchpad", "cleanuppad")


def check_call_allowed(instruction: ir.Instruction) -> None:
    function = instruction.function
    if function.personality is None:
        return
    pending = [pad.block for pad in function.instructions if pad.opcode in _PADS]
    in_funclets = set(pending)
    while pending:
        block = pending.pop()
        if block.terminator and _leaves_outermost_funclet(block.terminator):
            continue
        reached = [successor for successor in block.successors if successor not in in_funclets]
        in_funclets.update(reached)
        pending += reached
    if instruction.block in in_funclets:
        raise instruction.error(
            f"an older LLVM needs a call in place of this {instruction.kind}, and none can be added"
            " to an exception handler that has a funclet"
        )


def _leaves_outermost_funclet(terminator: ir.Instruction) -> bool:
    if terminator.opcode != "catchret":
        return False
    pad = terminator.operands[0]
    switch = pad.operands[0] if isinstance(pad, ir.Instruction) else None
    return isinstance(switch, ir.Instruction) and not isinstance(switch.operands[0], ir.Instruction)
