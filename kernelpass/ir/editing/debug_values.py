"""Say what value a source variable has, in the form of debug info that the module uses."""

from __future__ import annotations

from kernelpass.ir.code.call import Call
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.metadata import MetadataValue
from kernelpass.ir.values import Definition, Value

_DECLARING = ("#dbg_declare", "llvm.dbg.declare")


def declarations_of(slot: Definition) -> list[Instruction]:
    """The debug statements that name `slot` as the home of a variable."""
    users = slot._all_users()
    return [each for each in users if isinstance(each, Instruction) and each.kind in _DECLARING]


def describe_value(declaration: Instruction, value: Value, before: Instruction) -> None:
    """From there on, the variable of `declaration` is `value`."""
    statement = declaration.clone()
    before.block.insert(statement, before)
    wrapped = MetadataValue.of(value)
    if call := Call.of(statement):
        callee = before.function.module.declare("llvm.dbg.value", call.function_type)
        call.retarget(callee, [wrapped, *call.arguments[1:]], call.argument_attributes)
    else:
        statement._reshape(opcode="#dbg_value")
        statement._edit_operands([wrapped, *statement.operands[1:]])
