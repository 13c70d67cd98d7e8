"""What LLVM's atomics and OpenCL's share."""

from __future__ import annotations

from kernelpass.emit.spirv.enumerations import Scope, Semantics
from kernelpass.emit.spirv.functions import FunctionWriter
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import DOUBLE, FLOAT, HALF, I32, I64, Type, Value

_ALL_BUFFERS = Semantics.WORKGROUP_MEMORY | Semantics.CROSS_WORKGROUP_MEMORY


def semantics(order: Semantics) -> int:
    """An atomic orders local and global memory, wherever its own object is."""
    return order and order | _ALL_BUFFERS


def atomic_pointer(w: FunctionWriter, pointer: Value, type_: Type) -> int:
    if type_ not in (I32, I64, HALF, FLOAT, DOUBLE):
        raise RefusalError(f"OpenCL has no atomics of {type_}")
    if type_ == I64:
        w.binary.require("Int64Atomics")
    return w.pointer(pointer, type_)


def compare_exchange(
    w: FunctionWriter,
    pointer: Value,
    type_: Type,
    scope: Scope,
    success: Semantics,
    failure: Semantics,
    expected: int,
    new: int,
) -> int:
    """Returns the old value. A failure releases nothing, and orders no more than a success."""
    failure = {
        Semantics.RELEASE: Semantics.RELAXED,
        Semantics.ACQUIRE_RELEASE: Semantics.ACQUIRE,
    }.get(failure, failure)
    if failure is Semantics.ACQUIRE and success is Semantics.RELEASE:
        success = Semantics.ACQUIRE_RELEASE
    orders = (w.word(semantics(each)) for each in (max(success, failure), failure))
    return w.op(
        "AtomicCompareExchange",
        type_,
        atomic_pointer(w, pointer, type_),
        w.word(scope),
        *orders,
        new,
        expected,
    )
