"""Find the object that a pointer points into."""

from __future__ import annotations

from kernelpass import ir

_KEEPING_THE_OBJECT = ("getelementptr", "bitcast", "addrspacecast")


def underlying_object(pointer: ir.Value) -> ir.Value:
    """Follow GEPs, pointer casts and aliases back from `pointer`, and return where they start.

    That is an `alloca`, a global or an argument if the object is known. Otherwise it is the value
    that hides the object, such as a load, call, `phi`, `select`, `inttoptr` or interposable alias.
    """
    seen = set()  # Unreachable code may use itself.
    while pointer not in seen:
        seen.add(pointer)
        if isinstance(pointer, ir.GlobalAlias) and not pointer.is_replaceable:
            pointer = pointer.aliasee
        elif (
            isinstance(pointer, ir.Instruction | ir.ConstantExpression)
            and pointer.opcode in _KEEPING_THE_OBJECT
            and isinstance(pointer.operands[0].type, ir.PointerType)
        ):
            pointer = pointer.operands[0]
    return pointer
