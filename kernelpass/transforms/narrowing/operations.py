"""Treat arithmetic instructions and intrinsic calls alike, so that one rule can narrow either."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.targets import is_spir


def operation_of(instruction: ir.Instruction) -> str:
    """Return the opcode, or an intrinsic's name without its types, such as `llvm.sqrt`.

    A call that is `strictfp`, or that goes through a cast, counts as a plain `call`.
    """
    call = ir.Call.of(instruction)
    if call and (not call.called_function or "strictfp" in call.attributes):
        return instruction.opcode
    return instruction.kind


def data_operands(instruction: ir.Instruction) -> Sequence[ir.Value]:
    """Return the operands, without a callee, a select's condition or a phi's blocks."""
    if call := ir.Call.of(instruction):
        return call.arguments
    if instruction.opcode == "phi":
        return instruction.operands[::2]
    if instruction.opcode == "select":
        return instruction.operands[1:]
    return instruction.operands


def rebuild(
    builder: ir.Builder, old: ir.Instruction, operands: Sequence[ir.Value], operation: str = ""
) -> ir.Instruction:
    """Emit the operation of `old`, or else `operation`, on new data operands.

    The flags of `old` are dropped, since they may not hold in the narrow type.
    """
    operation = operation or operation_of(old)
    type_ = operands[0].type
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


def can_cast_incoming_values(phi: ir.Phi) -> bool:
    """Return whether each incoming value can be cast at the end of its block."""
    terminators = (block.terminator for _, block in phi.incoming)
    return all(terminator and terminator.opcode in ("br", "switch") for terminator in terminators)


def may_be_flushed(module: ir.Module, values: Sequence[ir.Value], type_: ir.Type) -> bool:
    """Return whether a constant among `values` is denormal in `type_`, and may be read as zero.

    OpenCL and Vulkan devices may flush denormals to zero, whatever the IR says.
    """
    if not isinstance(type_.scalar, ir.FloatType) or not is_spir(module):
        return False
    smallest_normal = 2.0 ** ir.floats.min_exponent(type_.scalar)
    sources = (ir.origins(value, signed=True)[-1].value for value in values)
    lanes = (lane for source in sources for lane in ir.elements(source) or [source])
    return any(
        isinstance(lane, ir.Literal) and 0 < abs(lane.real or 0) < smallest_normal for lane in lanes
    )


def largest_shift(amount: ir.Value) -> int | None:
    """Return the largest lane of a shift amount, or None if a lane is not a constant."""
    largest = 0
    for lane in ir.elements(amount) or [amount]:
        if not isinstance(lane, ir.Literal) or lane.unsigned is None:
            return None
        largest = max(largest, lane.unsigned)
    return largest
