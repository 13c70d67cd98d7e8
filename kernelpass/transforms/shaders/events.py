"""Remove the values of type `target("spirv.Event")`, which a shader has no type for.

Once asynchronous copies are lowered, no built-in function makes or reads an event. An event that
an old clang spells as a pointer is then a null pointer, and needs no step of its own.
"""

from __future__ import annotations

from kernelpass import ir

_EVENT = ir.TargetType("spirv.Event")


def lower_events(function: ir.Function) -> None:
    """Erase the instructions that move events.

    Call this once everything is inlined and aggregates are split, so that only loads, stores, phis
    and selects move them. A variable that held events keeps its type, and its size.
    """
    moves = [instruction for instruction in function.instructions if _moves_event(instruction)]
    ir.replace_uses({move: ir.zero(_EVENT) for move in moves if move.is_used})
    for move in moves:
        move.erase()


def _moves_event(instruction: ir.Instruction) -> bool:
    if instruction.opcode == "store":
        return instruction.operands[0].type == _EVENT
    return instruction.opcode in ("load", "phi", "select", "freeze") and instruction.type == _EVENT
