"""Lead the exceptions of a body that was inlined at an `invoke` to the caller's handler.

Each copy gets one exit, where its frame is given back:

    pad:   landingpad (the caller's clauses)      ; its calls become invokes of this
    exit:  phi [pad], [each block that resumed]   ; continues behind the caller's landingpad
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.transforms.blocks import split_after
from kernelpass.transforms.inlining.obstacles import landing_pad_of

# No other intrinsic may be invoked.
_THROWING_INTRINSICS = (
    *("llvm.coro.resume", "llvm.coro.destroy", "llvm.coro.await.suspend."),
    *("llvm.experimental.gc.statepoint", "llvm.experimental.patchpoint"),
)


class _Exit(NamedTuple):
    invoked_in: ir.Block
    block: ir.Block
    exception: ir.Value


class Unwinding:
    """Collects the inlined invokes of one function, which may share their handlers."""

    def __init__(self) -> None:
        self._invoked_in: dict[ir.Block, set[ir.Block]] = {}  # by handler
        self._exits: dict[ir.Block, list[_Exit]] = {}
        self._pads: dict[ir.Instruction, ir.Block] = {}  # for each call that must become an invoke

    def add(
        self, invoke: ir.Call, copies: Sequence[ir.Instruction], after: ir.Block
    ) -> ir.Builder | None:
        """Reroute `copies`, the inlined body. Returns a builder in its exit, if it can throw."""
        site, handler = invoke.instruction, invoke.destinations[1]
        self._invoked_in.setdefault(handler, set()).add(site.block)
        outer = _pad_of(handler)
        for pad in filter(None, map(ir.LandingPad.of, copies)):
            clauses = dict.fromkeys([*pad.clauses, *outer.clauses])
            pad.set_clauses(clauses, pad.is_cleanup or outer.is_cleanup)
        calls = [] if invoke.has_attribute("nounwind") else list(filter(_may_throw, copies))
        resumes = [each for each in copies if each.opcode == "resume"]
        if not calls and not resumes:
            return None

        type_, function = outer.instruction.type, site.function
        exit_block = function.add_block("unwound", after)
        thrown = [(each.operands[0], each.block) for each in resumes]
        for resume in resumes:
            ir.Builder.before(resume).branch(exit_block)
            resume.erase()
        if calls:
            builder = ir.Builder.at_end(function.add_block("unwinding", exit_block))
            caught = builder.landing_pad(type_, outer.clauses, outer.is_cleanup, "exception")
            builder.branch(exit_block)
            thrown.append((caught, builder.block))
            self._pads.update(dict.fromkeys(calls, builder.block))
        builder = ir.Builder.at_end(exit_block)
        exception = builder.phi(type_, thrown, "exception")
        self._exits.setdefault(handler, []).append(_Exit(site.block, exit_block, exception))
        return builder

    def finish(self) -> None:
        """To be called once the invokes are erased."""
        for call, rest in split_after(dict.fromkeys(self._pads, "returned")).items():
            ir.Call(call).make_invoke(rest, self._pads[call])
            call.metadata.pop("tbaa", None)  # not allowed on an invoke
        bodies = split_after({_pad_of(each).instruction: "handler" for each in self._exits})
        for handler, invoked_in in self._invoked_in.items():
            if exits := self._exits.get(handler):
                _join(handler, bodies[_pad_of(handler).instruction], exits)
            for phi in map(ir.Phi, handler.phis):
                if remaining := [pair for pair in phi.incoming if pair[1] not in invoked_in]:
                    phi.incoming = remaining
                else:
                    phi.instruction.replace_with(ir.poison(phi.instruction.type))


def _join(handler: ir.Block, body: ir.Block, exits: Sequence[_Exit]) -> None:
    """Let `exits` enter `body`, the part of `handler` behind its phis and landingpad."""
    pad, builder = _pad_of(handler).instruction, ir.Builder(body, body.first)
    merged = {each: builder.phi(each.type, name="merged") for each in (*handler.phis, pad)}
    ir.replace_uses({**merged})
    for old, new in merged.items():
        if phi := ir.Phi.of(old):
            values = {block: value for value, block in phi.incoming}
            incoming = [(values[each.invoked_in], each.block) for each in exits]
        else:
            incoming = [(each.exception, each.block) for each in exits]
        ir.Phi(new).incoming = [(old, handler), *incoming]
    for block in (handler, *(each.block for each in exits)):
        ir.Builder.at_end(block).branch(body)


def _pad_of(handler: ir.Block) -> ir.LandingPad:
    pad = landing_pad_of(handler)
    assert pad
    return pad


def _may_throw(instruction: ir.Instruction) -> bool:
    if instruction.opcode != "call":
        return False
    if (name := ir.intrinsics.called_name(instruction)) and not name.startswith(
        _THROWING_INTRINSICS
    ):
        return False
    call = ir.Call(instruction)
    if isinstance(call.callee, ir.InlineAsm):
        return call.callee.can_unwind
    return not call.has_attribute("nounwind")
