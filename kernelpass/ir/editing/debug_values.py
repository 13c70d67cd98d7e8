"""Describe the values of source variables, with debug records or with debug intrinsics."""

from __future__ import annotations

from kernelpass.ir.code.call import Call
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.metadata import MetadataValue
from kernelpass.ir.values import Definition, Value

_DECLARE_KINDS = ("#dbg_declare", "llvm.dbg.declare")


def declarations_of(slot: Definition) -> list[Instruction]:
    """Return the `#dbg_declare` records and `llvm.dbg.declare` calls that refer to `slot`."""
    users = slot._all_users()
    return [user for user in users if isinstance(user, Instruction) and user.kind in _DECLARE_KINDS]


def describe_value(declaration: Instruction, value: Value, before: Instruction) -> None:
    """Insert a debug value before `before`, which sets the declared variable to `value`."""
    statement = declaration.clone()
    before.block.insert(statement, before)
    wrapped = MetadataValue.of(value)
    if call := Call.of(statement):
        callee = before.function.module.declare("llvm.dbg.value", call.function_type)
        call.retarget(callee, [wrapped, *call.arguments[1:]], call.argument_attributes)
    else:
        statement._reshape(opcode="#dbg_value")
        statement._edit_operands([wrapped, *statement.operands[1:]])
