"""Make a function that only calls another, and send calls to another function."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import ir


def add_forwarding_body(forwarder: ir.Function, target: ir.Function) -> ir.Call:
    """Give a declaration a body that calls `target` with its arguments. Return that call."""
    builder = ir.Builder.at_end(forwarder.add_block())
    call = builder.call(target, forwarder.arguments)
    builder.ret(None if call.type is ir.VOID else call)
    return ir.Call(call)


def redirect_calls(calls: Iterable[ir.Call], callee: ir.Function) -> None:
    """Make the calls go to `callee`, which has the type of their present target."""
    for call in calls:
        call.instruction.set_operand(0, ir.pointer_cast(callee, call.callee.type))
