"""Arithmetic instructions and intrinsics, seen alike so that one rule can redo either."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.targets import is_spir


def operation_of(instruction: ir.Instruction) -> str:
    """The opcode, or an intrinsic's name without its type: `fadd`, `llvm.sqrt`."""
    call = ir.Call.of(instruction)
    is_plain = not call or (call.called_function and "strictfp" not in call.attributes)
    return instruction.kind if is_plain else instruction.opcode


def number_operands(instruction: ir.Instruction) -> Sequence[ir.Value]:
    """The operands without a callee, a `select`'s condition or a phi's blocks."""
    if call := ir.Call.of(instruction):
        return call.arguments
    operands = instruction.operands
    return (
        operands[::2] if instruction.opcode == "phi" else operands[instruction.opcode == "select" :]
    )


def rebuild(
    builder: ir.Builder, old: ir.Instruction, operands: Sequence[ir.Value], operation: str = ""
) -> ir.Instruction:
    """`old` on other `operands`. Its flags are dropped: they spoke of the wide type."""
    operation, type_ = operation or operation_of(old), operands[0].type
    if operation == "select":
        select = builder.select(old.operands[0], operands[0], operands[1])
        for kind in ("prof", "unpredictable"):
            if hint := old.metadata.get(kind):
                select.metadata[kind] = hint
        return select
    if operation == "fneg":
        return builder.fneg(operands[0])
    if old.opcode == "call":
        signature = ir.FunctionType(type_, [type_] * len(operands))
        return ir.intrinsics.call_intrinsic(builder, operation, [type_], signature, operands)
    return builder.binary(operation, operands[0], operands[1])


def has_room_for_casts(phi: ir.Phi) -> bool:
    """Whether each incoming value can be cast at the end of its block."""
    ends = (block.terminator for _, block in phi.incoming)
    return all(end and end.opcode in ("br", "switch") for end in ends)


def may_be_flushed(module: ir.Module, values: Sequence[ir.Value], type_: ir.Type) -> bool:
    """Whether a constant among `values` would be a denormal `type_`, on a target that may take
    those for zero. OpenCL and Vulkan devices may, whatever the IR says.
    """
    if not isinstance(type_.scalar, ir.FloatType) or not is_spir(module):
        return False
    smallest_normal = 2.0 ** ir.floats.min_exponent(type_.scalar)
    sources = (ir.origins(value, True)[-1].value for value in values)
    lanes = (lane for source in sources for lane in ir.elements(source) or [source])
    return any(
        isinstance(lane, ir.Literal) and 0 < abs(lane.real or 0) < smallest_normal for lane in lanes
    )


def largest_shift(amount: ir.Value) -> int | None:
    """The most that any lane is shifted by, or None if that is not a constant."""
    largest = 0
    for lane in ir.elements(amount) or [amount]:
        if not isinstance(lane, ir.Literal) or lane.unsigned is None:
            return None
        largest = max(largest, lane.unsigned)
    return largest
