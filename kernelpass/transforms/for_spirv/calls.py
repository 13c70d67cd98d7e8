"""Point a call at another built-in function."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.ir import NO_ATTRIBUTES, Call, FunctionType, Value


def call_instead(call: Call, name: str, arguments: Sequence[Value]) -> None:
    """`name` is declared if need be, with the types of `arguments` and the old result."""
    type_ = FunctionType(call.instruction.type, [each.type for each in arguments])
    callee = call.instruction.function.module.declare(name, type_)
    callee.calling_convention = call.calling_convention
    call.retarget(callee, arguments, [NO_ATTRIBUTES] * len(arguments))
