"""Calls of LLVM's intrinsics, whose names and signatures differ between versions."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.ir.builder import Builder, Operand
from kernelpass.ir.dialect import intrinsic_name
from kernelpass.ir.instruction import Instruction
from kernelpass.ir.literals import constant
from kernelpass.ir.types import I1, I8, I64, VOID, FunctionType, PointerType, Type
from kernelpass.ir.values import Value


def call_intrinsic(
    builder: Builder,
    base: str,
    overloads: Sequence[Type],
    type_: FunctionType,
    arguments: Sequence[Operand],
    name: str = "",
) -> Instruction:
    """Call `base` (say `llvm.fabs`) with the suffixes for `overloads`, declaring it if need be."""
    callee = builder.module.declare(intrinsic_name(base, *overloads), type_)
    return builder.call(callee, arguments, name)


def memcpy(builder: Builder, target: Value, source: Value, size: Value | int) -> Instruction:
    size = constant(I64, size) if isinstance(size, int) else size
    overloads = [_byte_pointer(target), _byte_pointer(source), size.type]
    type_ = FunctionType(VOID, [*overloads, I1])
    return call_intrinsic(builder, "llvm.memcpy", overloads, type_, [target, source, size, False])


def memset(builder: Builder, target: Value, byte: int, size: Value | int) -> Instruction:
    size = constant(I64, size) if isinstance(size, int) else size
    pointer = _byte_pointer(target)
    type_ = FunctionType(VOID, [pointer, I8, size.type, I1])
    arguments: list[Operand] = [target, byte, size, False]
    return call_intrinsic(builder, "llvm.memset", [pointer, size.type], type_, arguments)


def _byte_pointer(pointer: Value) -> Type:
    return pointer.type.pointing_to(I8) if isinstance(pointer.type, PointerType) else pointer.type
