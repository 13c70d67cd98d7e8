"""Send the exceptions of a body that was inlined at an `invoke` to the caller's handler.

The handler is the unwind destination of the `invoke`. All exceptions leave an inlined body through
one exit block, in which its stack frame is released:

    unwinding:  ; The body's calls become invokes that unwind to this block.
        landingpad (the clauses of the handler)
    unwound:    ; The body's `resume` instructions become branches to this exit block.
        phi [unwinding], [each block that resumed]
        br (the code after the handler's landingpad)
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.transforms.blocks import split_after
from kernelpass.transforms.inlining.obstacles import landing_pad_of

# The verifier allows no other intrinsic to be invoked.
_THROWING_INTRINSICS = (
    "llvm.coro.resume",
    "llvm.coro.destroy",
    "llvm.coro.await.suspend.",
    "llvm.experimental.gc.statepoint",
    "llvm.experimental.patchpoint",
)


class _Exit(NamedTuple):
    """The exit block of an inlined body, with the block that held its `invoke`."""

    invoke_block: ir.Block
    block: ir.Block
    exception: ir.Value


class Unwinding:
    """Collects the inlined invokes of one function, which may share their handlers."""

    def __init__(self) -> None:
        self._invoke_blocks_by_handler: dict[ir.Block, set[ir.Block]] = {}
        self._exits_by_handler: dict[ir.Block, list[_Exit]] = {}
        # This maps each call that must become an invoke to its unwind destination.
        self._unwind_destinations: dict[ir.Instruction, ir.Block] = {}

    def add(
        self, invoke: ir.Call, copies: Sequence[ir.Instruction], continuation: ir.Block
    ) -> ir.Builder | None:
        """Reroute the exceptions of `copies`, which are the instructions inlined at `invoke`.

        Return a builder at the end of the new exit block, or None if the body cannot throw.
        """
        site = invoke.instruction
        handler = invoke.destinations[1]
        self._invoke_blocks_by_handler.setdefault(handler, set()).add(site.block)
        outer_pad = _pad_of(handler)
        # The body's own landing pads must now also catch what the handler catches.
        for copy in copies:
            if pad := ir.LandingPad.of(copy):
                clauses = dict.fromkeys([*pad.clauses, *outer_pad.clauses])
                pad.set_clauses(clauses, pad.is_cleanup or outer_pad.is_cleanup)
        calls = [] if invoke.has_attribute("nounwind") else list(filter(_may_throw, copies))
        resumes = [copy for copy in copies if copy.opcode == "resume"]
        if not calls and not resumes:
            return None

        type_ = outer_pad.instruction.type
        exit_block = site.function.add_block("unwound", continuation)
        incoming = [(resume.operands[0], resume.block) for resume in resumes]
        for resume in resumes:
            ir.Builder.before(resume).branch(exit_block)
            resume.erase()
        if calls:
            pad_block = site.function.add_block("unwinding", exit_block)
            builder = ir.Builder.at_end(pad_block)
            caught = builder.landing_pad(
                type_, outer_pad.clauses, outer_pad.is_cleanup, "exception"
            )
            builder.branch(exit_block)
            incoming.append((caught, pad_block))
            self._unwind_destinations.update(dict.fromkeys(calls, pad_block))
        builder = ir.Builder.at_end(exit_block)
        exception = builder.phi(type_, incoming, "exception")
        exits = self._exits_by_handler.setdefault(handler, [])
        exits.append(_Exit(site.block, exit_block, exception))
        return builder

    def finish(self) -> None:
        """Turn the throwing calls into invokes, and connect the exit blocks to their handlers.

        The inlined invokes must have been erased.
        """
        normal_destinations = split_after(dict.fromkeys(self._unwind_destinations, "returned"))
        for call, normal_destination in normal_destinations.items():
            ir.Call(call).make_invoke(normal_destination, self._unwind_destinations[call])
            call.metadata.pop("tbaa", None)  # The verifier rejects `!tbaa` on an invoke.
        handler_bodies = split_after(
            {_pad_of(handler).instruction: "handler" for handler in self._exits_by_handler}
        )
        for handler, invoke_blocks in self._invoke_blocks_by_handler.items():
            if exits := self._exits_by_handler.get(handler):
                _connect_exits(handler, handler_bodies[_pad_of(handler).instruction], exits)
            _remove_incoming(handler, invoke_blocks)


def _connect_exits(handler: ir.Block, body: ir.Block, exits: Sequence[_Exit]) -> None:
    """Branch from the handler and the exits to `body`, the code after the handler's landingpad.

    New phis in `body` replace the uses of the handler's phis and of its landingpad.
    """
    pad = _pad_of(handler).instruction
    builder = ir.Builder(body, body.first)
    replacements = {old: builder.phi(old.type, name="merged") for old in (*handler.phis, pad)}
    ir.replace_uses({**replacements})
    for old, new in replacements.items():
        if phi := ir.Phi.of(old):
            values = {block: value for value, block in phi.incoming}
            incoming = [(values[exit_.invoke_block], exit_.block) for exit_ in exits]
        else:
            incoming = [(exit_.exception, exit_.block) for exit_ in exits]
        ir.Phi(new).incoming = [(old, handler), *incoming]
    for block in (handler, *(exit_.block for exit_ in exits)):
        ir.Builder.at_end(block).branch(body)


def _remove_incoming(handler: ir.Block, predecessors: set[ir.Block]) -> None:
    """Remove former predecessors from the handler's phis. A phi with none left becomes poison."""
    for phi in map(ir.Phi, handler.phis):
        remaining = [(value, block) for value, block in phi.incoming if block not in predecessors]
        if remaining:
            phi.incoming = remaining
        else:
            phi.instruction.replace_with(ir.poison(phi.instruction.type))


def _pad_of(handler: ir.Block) -> ir.LandingPad:
    pad = landing_pad_of(handler)
    assert pad
    return pad


def _may_throw(instruction: ir.Instruction) -> bool:
    """Return whether this is a `call` that may unwind."""
    if instruction.opcode != "call":
        return False
    intrinsic = ir.intrinsics.called_name(instruction)
    if intrinsic and not intrinsic.startswith(_THROWING_INTRINSICS):
        return False
    call = ir.Call(instruction)
    if isinstance(call.callee, ir.InlineAsm):
        return call.callee.can_unwind
    return not call.has_attribute("nounwind")
