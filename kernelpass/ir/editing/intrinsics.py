"""Build and recognize calls of LLVM's intrinsics, whose signatures differ between versions."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.ir.code.call import Call
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.instruction import Instruction, Operand
from kernelpass.ir.code.metadata import MDNode
from kernelpass.ir.constants.numbers import constant
from kernelpass.ir.editing.builder import Builder
from kernelpass.ir.syntax.lexer import pattern
from kernelpass.ir.types import (
    I1,
    I8,
    I64,
    METADATA,
    VOID,
    FunctionType,
    PointerType,
    StructType,
    Type,
)
from kernelpass.ir.values import Value
from kernelpass.ir.versions.dialect import intrinsic_base, intrinsic_name

SCOPE_DECLARATION = "llvm.experimental.noalias.scope.decl"
_FIRST_WITH_OVERLOADED_STACK = 18
_LANES = pattern(r"\.v\d++")


def called_name(value: object) -> str:
    """Return the full name of the intrinsic that `value` calls, or "" if it calls none."""
    call = Call.of(value)
    callee = call.callee if call else None
    return callee.name if isinstance(callee, Function) and callee.name.startswith("llvm.") else ""


def base_name(function: Value) -> str:
    """Return an intrinsic's name without type suffixes, as `llvm.fshl`, or "" for other values."""
    return intrinsic_base(function._reference) if isinstance(function, Function) else ""


def call_for_one_lane(
    builder: Builder, intrinsic: Function, arguments: Sequence[Value]
) -> Instruction:
    """Call the scalar overload of a vector intrinsic, with scalar `arguments`."""
    result = intrinsic.return_type
    if isinstance(result, StructType):
        result = StructType(field.scalar for field in result.fields)
    type_ = FunctionType(result.scalar, [argument.type for argument in arguments])
    return builder.call(builder.module.declare(_LANES.sub(".", intrinsic.name), type_), arguments)


def is_lifetime_marker(value: object) -> bool:
    """Return whether `value` calls `llvm.lifetime.start` or `llvm.lifetime.end`."""
    return called_name(value).startswith("llvm.lifetime.")


def call_intrinsic(
    builder: Builder,
    base: str,
    overloads: Sequence[Type],
    type_: FunctionType,
    arguments: Sequence[Operand],
    name: str = "",
) -> Instruction:
    """Call an intrinsic whose function type is `type_`, declaring it if necessary.

    Its name is `base`, such as `llvm.fabs`, with a suffix for each type in `overloads`.
    """
    callee = builder.module.declare(intrinsic_name(base, *overloads), type_)
    return builder.call(callee, arguments, name)


def memcpy(builder: Builder, target: Value, source: Value, size: Value | int) -> Instruction:
    """Insert a non-volatile `llvm.memcpy` of `size` bytes from `source` to `target`."""
    size = constant(I64, size) if isinstance(size, int) else size
    overloads = [_byte_pointer(target), _byte_pointer(source), size.type]
    type_ = FunctionType(VOID, [*overloads, I1])
    return call_intrinsic(builder, "llvm.memcpy", overloads, type_, [target, source, size, False])


def memset(builder: Builder, target: Value, byte: int, size: Value | int) -> Instruction:
    """Insert a non-volatile `llvm.memset` that fills `size` bytes at `target` with `byte`."""
    size = constant(I64, size) if isinstance(size, int) else size
    pointer = _byte_pointer(target)
    type_ = FunctionType(VOID, [pointer, I8, size.type, I1])
    arguments: list[Operand] = [target, byte, size, False]
    return call_intrinsic(builder, "llvm.memset", [pointer, size.type], type_, arguments)


def lifetime_start(builder: Builder, alloca: Value) -> Instruction:
    """Insert an `llvm.lifetime.start` for the whole of `alloca`."""
    return _lifetime_marker(builder, "llvm.lifetime.start", alloca)


def lifetime_end(builder: Builder, alloca: Value) -> Instruction:
    """Insert an `llvm.lifetime.end` for the whole of `alloca`."""
    return _lifetime_marker(builder, "llvm.lifetime.end", alloca)


def _lifetime_marker(builder: Builder, base: str, alloca: Value) -> Instruction:
    pointer = _byte_pointer(alloca)
    if builder.module.dialect.lifetime_markers_take_size:
        type_ = FunctionType(VOID, [I64, pointer])
        arguments = [constant(I64, -1), alloca]  # A size of -1 means the whole object.
    else:
        type_ = FunctionType(VOID, [pointer])
        arguments = [alloca]
    return call_intrinsic(builder, base, [pointer], type_, arguments)


def stack_save(builder: Builder, name: str = "") -> Instruction:
    """Insert an `llvm.stacksave`, whose result can be passed to `stack_restore`."""
    pointer, overloads = _stack_pointer(builder)
    return call_intrinsic(builder, "llvm.stacksave", overloads, FunctionType(pointer, []), [], name)


def stack_restore(builder: Builder, saved: Value) -> Instruction:
    """Insert an `llvm.stackrestore`, which frees the allocas made since `saved`."""
    pointer, overloads = _stack_pointer(builder)
    type_ = FunctionType(VOID, [pointer])
    return call_intrinsic(builder, "llvm.stackrestore", overloads, type_, [saved])


def _stack_pointer(builder: Builder) -> tuple[Type, list[Type]]:
    """Return the type of a saved stack pointer, and the overloads of the stack intrinsics."""
    module = builder.module
    space = module.data_layout.alloca_address_space
    needs_space = space and (module.dialect.clang_version or 0) >= _FIRST_WITH_OVERLOADED_STACK
    if module.dialect.stack_intrinsics_are_overloaded or needs_space:
        pointer = module.pointer_type(I8, space)
        return pointer, [pointer]
    return module.pointer_type(), []


def declare_alias_scope(builder: Builder, scope: MDNode) -> Instruction:
    """Mark where a noalias scope begins, so that each iteration of a loop gets a new scope."""
    scopes = builder.module.metadata.tuple([scope])
    return call_intrinsic(builder, SCOPE_DECLARATION, [], FunctionType(VOID, [METADATA]), [scopes])


def _byte_pointer(pointer: Value) -> Type:
    """Return the type of `pointer`, with the pointee `i8` if pointers are typed."""
    return pointer.type.pointing_to(I8) if isinstance(pointer.type, PointerType) else pointer.type
