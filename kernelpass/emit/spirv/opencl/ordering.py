"""Write the scopes and memory semantics of atomics, fences and barriers.

Each is the weakest that OpenCL's environment allows and that is as strong as the one asked for.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE
from kernelpass.analysis.opencl.memory_model import (
    BUFFER_MEMORY,
    ORDER_BITS,
    Barrier,
    Scope,
    Semantics,
    merged_semantics,
)
from kernelpass.emit.spirv.opencl.functions import OpenCLWriter
from kernelpass.transforms.refusal import RefusalError


def atomic_semantics(order: Semantics) -> int:
    """Return the semantics of an atomic, which orders both local and global memory."""
    return order | BUFFER_MEMORY if order else 0


def without_release(semantics: int) -> int:
    """Return the semantics for an operation that only reads, and so cannot release."""
    if semantics & Semantics.ACQUIRE_RELEASE:
        return semantics & ~ORDER_BITS | Semantics.ACQUIRE
    return 0 if semantics & Semantics.RELEASE else semantics


def without_acquire(semantics: int) -> int:
    """Return the semantics for an operation that only writes, and so cannot acquire."""
    if semantics & Semantics.ACQUIRE_RELEASE:
        return semantics & ~ORDER_BITS | Semantics.RELEASE
    return 0 if semantics & Semantics.ACQUIRE else semantics


def atomic_pointer(writer: OpenCLWriter, pointer: ir.Value, type_: ir.Type) -> int:
    if type_ not in (ir.I32, ir.I64, ir.HALF, ir.FLOAT, ir.DOUBLE):
        raise RefusalError(f"OpenCL has no atomics of {type_}, and this one cannot be widened")
    if isinstance(pointer.type, ir.PointerType) and pointer.type.address_space == CONSTANT_SPACE:
        raise RefusalError("OpenCL has no atomics in constant memory")
    if type_ == ir.I64:
        writer.binary.require("Int64Atomics")
    return writer.pointer_to(pointer, type_)


def atomic_ordering(writer: OpenCLWriter, scope: Scope, semantics: int) -> tuple[int, int]:
    """Return the ids of the scope and the semantics of an atomic instruction."""
    if writer.context.is_for_opencl_1:
        scope = min(scope, Scope.DEVICE)
    elif scope is Scope.INVOCATION:
        scope = Scope.WORKGROUP  # No atomic may have that scope, and sub-groups are optional.
    return _scope_id(writer, scope), writer.uint(semantics)


def compare_exchange(
    writer: OpenCLWriter,
    operands: tuple[ir.Value, ir.Value, ir.Value],
    scope: Scope,
    success: int,
    failure: int,
) -> int:
    """Exchange by a pointer, an expected value and a new one. Return the value found."""
    pointer, expected, new = operands
    # SPIR-V wants a success to be at least as strong as a failure.
    failure = without_release(failure)
    ordering = atomic_ordering(writer, scope, merged_semantics(success, failure))
    target = atomic_pointer(writer, pointer, new.type)
    return writer.emit(
        "AtomicCompareExchange", new.type, target, *ordering, writer.uint(failure), new, expected
    )


def memory_barrier(writer: OpenCLWriter, scope: Scope, semantics: int) -> None:
    writer.emit_void("MemoryBarrier", *_fence_ordering(writer, scope, semantics))


def control_barrier(writer: OpenCLWriter, barrier: Barrier) -> None:
    ordering = _fence_ordering(writer, barrier.memory_scope, barrier.semantics)
    writer.emit_void("ControlBarrier", writer.uint(barrier.execution_scope), *ordering)


def _fence_ordering(writer: OpenCLWriter, scope: Scope, semantics: int) -> tuple[int, int]:
    if writer.context.is_for_opencl_1:
        semantics = merged_semantics(semantics, Semantics.SEQUENTIALLY_CONSISTENT)
    return _scope_id(writer, scope), writer.uint(semantics)


def _scope_id(writer: OpenCLWriter, scope: Scope) -> int:
    if scope is Scope.CROSS_DEVICE:
        writer.uses_cross_device = True
    return writer.uint(scope)
