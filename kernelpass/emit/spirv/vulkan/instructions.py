"""The table with a rule for each opcode, and the rules that add to those of the core."""

from __future__ import annotations

from collections.abc import Callable

from kernelpass import ir
from kernelpass.emit.spirv.core import arithmetic, terminators
from kernelpass.emit.spirv.core.enumerations import LoopControl
from kernelpass.emit.spirv.vulkan import accesses, operations
from kernelpass.emit.spirv.vulkan.functions import ShaderWriter

Rule = Callable[[ShaderWriter, ir.Instruction], int | None]

_NO_CONTROL = 0
_LOOP_CONTROLS = {
    "llvm.loop.unroll.enable": LoopControl.UNROLL,
    "llvm.loop.unroll.full": LoopControl.UNROLL,
    "llvm.loop.unroll.disable": LoopControl.DONT_UNROLL,
}


def _float_arithmetic(writer: ShaderWriter, instruction: ir.Instruction) -> int:
    result = arithmetic.arithmetic(writer, instruction)
    writer.forbid_contraction(result, instruction)
    return result


def _bitcast(writer: ShaderWriter, cast: ir.Instruction) -> int:
    if isinstance(cast.type, ir.PointerType):
        return writer.id(cast.operands[0])
    return arithmetic.bitcast(writer, cast)


def _loop_control(hints: ir.MDNode | None) -> int:
    for hint in hints.operands if hints else ():
        name = hint.operands[0] if isinstance(hint, ir.MDNode) and hint.operands else None
        if isinstance(name, ir.MDString) and name.text in _LOOP_CONTROLS:
            return _LOOP_CONTROLS[name.text]
    return _NO_CONTROL


def _write_merge(writer: ShaderWriter, block: ir.Block) -> None:
    merge = writer.shader.merges.get(block)
    if merge is None:
        return
    if merge.continue_target:
        control = _loop_control(merge.loop_hints)
        writer.emit_void("LoopMerge", merge.merge_block, merge.continue_target, control)
    else:
        writer.emit_void("SelectionMerge", merge.merge_block, _NO_CONTROL)


def _branch(writer: ShaderWriter, branch: ir.Instruction) -> None:
    _write_merge(writer, branch.block)
    terminators.branch(writer, branch)


def _switch(writer: ShaderWriter, switch: ir.Instruction) -> None:
    _write_merge(writer, switch.block)
    terminators.switch(writer, switch)


def _return(writer: ShaderWriter, instruction: ir.Instruction) -> None:
    writer.emit_void("Return")


RULES: dict[str, Rule] = {
    **arithmetic.RULES,
    "fneg": _float_arithmetic,
    "fadd": _float_arithmetic,
    "fsub": _float_arithmetic,
    "fmul": _float_arithmetic,
    "fdiv": _float_arithmetic,
    "bitcast": _bitcast,
    "inttoptr": accesses.inttoptr,
    "getelementptr": accesses.getelementptr,
    "alloca": accesses.alloca,
    "load": accesses.load,
    "store": accesses.store,
    "atomicrmw": accesses.atomicrmw,
    "cmpxchg": accesses.cmpxchg,
    "fence": accesses.fence,
    "call": operations.call,
    "br": _branch,
    "switch": _switch,
    "ret": _return,
    "unreachable": terminators.unreachable,
}
# Vulkan leaves the remainder of a negative number undefined, so it has been lowered before.
del RULES["srem"]
