"""Refuse the pointers that no integer can stand for in a shader."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.addresses import memory_access
from kernelpass.analysis.opencl.address_spaces import (
    CONSTANT_SPACE,
    GENERIC_SPACE,
    GLOBAL_SPACE,
    LOCAL_SPACE,
    PRIVATE_SPACE,
)
from kernelpass.transforms import refusal_reasons
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.alias_sets import space_of

# A pointer to these spaces is a 64-bit address. No access is generic by now.
ADDRESSED_SPACES = (GLOBAL_SPACE, CONSTANT_SPACE, GENERIC_SPACE)

_LOWERED_OPCODES = ir.opcodes.words(
    """alloca getelementptr bitcast addrspacecast inttoptr ptrtoint ptrtoaddr phi select icmp
    load store atomicrmw cmpxchg"""
)


def check_pointers(instruction: ir.Instruction) -> None:
    opcode, access = instruction.opcode, memory_access(instruction)
    if opcode not in _LOWERED_OPCODES or (access and isinstance(access[1], ir.PointerType)):
        raise RefusalError(f"there is no rule for '{opcode}' of a pointer", instruction)
    if opcode == "alloca" and not ir.Alloca(instruction).is_static:
        message = "a variable must have a fixed size, and stand in the entry block"
        raise RefusalError(message, instruction)
    for operand in instruction.operands:
        if isinstance(operand, ir.Function):
            raise RefusalError(refusal_reasons.address_taken(operand), instruction)
    spaces = {space_of(value) for value in (instruction, *instruction.operands)} - {None}
    if not spaces.issubset(ADDRESSED_SPACES) and spaces not in ({PRIVATE_SPACE}, {LOCAL_SPACE}):
        listed = " and ".join(sorted(f"addrspace({space})" for space in spaces))
        raise RefusalError(f"there is no rule for '{opcode}' with {listed}", instruction)
    for operand in instruction.operands:
        if isinstance(operand, ir.GlobalValue):
            _check_global(operand, instruction)


def _check_global(value: ir.GlobalValue, user: ir.Instruction) -> None:
    if not isinstance(value, ir.GlobalVariable):
        raise RefusalError(refusal_reasons.address_taken(value), user)
    if value.is_declaration:
        raise RefusalError("it is used, but only declared", value)
    if value.address_space != LOCAL_SPACE:
        message = (
            "a shader has no variable outside local memory but those that physical-globals moves"
        )
        raise RefusalError(message, value)
    if not (isinstance(value.initializer, ir.Literal) and value.initializer.is_undefined):
        raise RefusalError("a variable in local memory cannot have an initializer", value)
