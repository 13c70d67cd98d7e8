"""SPIR-V's scopes and memory semantics, and how OpenCL C's numbers map to them.

The functions take None for an operand that is not known, and then give the strongest answer.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple


class Scope(IntEnum):
    """SPIR-V's scopes. A smaller number is a wider scope."""

    CROSS_DEVICE = 0
    DEVICE = 1
    WORKGROUP = 2
    SUBGROUP = 3
    INVOCATION = 4


class Semantics(IntEnum):
    """The bits of SPIR-V's memory semantics: an order, and the kinds of memory that it covers."""

    RELAXED = 0
    ACQUIRE = 0x2
    RELEASE = 0x4
    ACQUIRE_RELEASE = 0x8
    SEQUENTIALLY_CONSISTENT = 0x10
    WORKGROUP_MEMORY = 0x100
    CROSS_WORKGROUP_MEMORY = 0x200
    IMAGE_MEMORY = 0x800


class GroupOperation(IntEnum):
    REDUCE = 0
    INCLUSIVE_SCAN = 1
    EXCLUSIVE_SCAN = 2
    CLUSTERED_REDUCE = 3


class Barrier(NamedTuple):
    """The operands of an `OpControlBarrier`."""

    execution_scope: Scope
    memory_scope: Scope
    semantics: int


ORDER_BITS = 0x1E
# This shift turns SPIR-V's bits for local and global memory into OpenCL's fence flags.
FENCE_FLAGS_SHIFT = 8
BUFFER_MEMORY = Semantics.WORKGROUP_MEMORY | Semantics.CROSS_WORKGROUP_MEMORY
_ALL_MEMORY = BUFFER_MEMORY | Semantics.IMAGE_MEMORY

# These tables are keyed by `memory_scope`, `memory_order` and `cl_mem_fence_flags`.
_SCOPES: dict[int | None, Scope] = {
    0: Scope.INVOCATION,
    1: Scope.WORKGROUP,
    2: Scope.DEVICE,
    3: Scope.CROSS_DEVICE,
    4: Scope.SUBGROUP,
}
_ORDERS: dict[int | None, Semantics] = {
    0: Semantics.RELAXED,
    1: Semantics.ACQUIRE,  # This is C's `memory_order_consume`.
    2: Semantics.ACQUIRE,
    3: Semantics.RELEASE,
    4: Semantics.ACQUIRE_RELEASE,
}
_FENCED_MEMORY = {
    1: Semantics.WORKGROUP_MEMORY,
    2: Semantics.CROSS_WORKGROUP_MEMORY,
    4: Semantics.IMAGE_MEMORY,
}


def scope_of(memory_scope: int | None) -> Scope:
    return _SCOPES.get(memory_scope, Scope.CROSS_DEVICE)


def order_of(memory_order: int | None) -> Semantics:
    return _ORDERS.get(memory_order, Semantics.SEQUENTIALLY_CONSISTENT)


def fence_semantics(flags: int | None, order: Semantics) -> int:
    """Return the semantics of a fence. They are zero if it orders nothing."""
    memory = 0
    for flag, bit in _FENCED_MEMORY.items():
        if flags is None or flags & flag:
            memory |= bit
    return order | memory if order and memory else 0


def spirv_scope(operand: int | None) -> Scope:
    """Return the memory scope that an operand of a `__spirv_*` function asks for."""
    return Scope(operand) if operand is not None and operand <= max(Scope) else Scope.CROSS_DEVICE


def spirv_semantics(operand: int | None) -> int:
    """Return the semantics that an operand of a `__spirv_*` function asks for."""
    if operand is None:
        return Semantics.SEQUENTIALLY_CONSISTENT | _ALL_MEMORY
    return merged_semantics(operand, 0)


def merged_semantics(first: int, second: int) -> int:
    """Return the weakest semantics that are as strong as both, with at most one order."""
    both = first | second
    order = both & ORDER_BITS
    if order & Semantics.SEQUENTIALLY_CONSISTENT:
        order = Semantics.SEQUENTIALLY_CONSISTENT
    elif order.bit_count() > 1:
        order = Semantics.ACQUIRE_RELEASE
    return both & ~ORDER_BITS | order


def barrier_of(name: str, operands: Sequence[int | None]) -> Barrier | None:
    """Describe a call of the built-in function `name`, if it is a barrier of a known group."""
    if name == "__spirv_ControlBarrier" and len(operands) == 3:
        group, scope, semantics = operands
        if group in (Scope.WORKGROUP, Scope.SUBGROUP):
            return Barrier(spirv_scope(group), spirv_scope(scope), spirv_semantics(semantics))
    if name in ("barrier", "work_group_barrier", "sub_group_barrier") and operands:
        group = Scope.SUBGROUP if name == "sub_group_barrier" else Scope.WORKGROUP
        scope = scope_of(operands[1]) if len(operands) > 1 else group
        return Barrier(group, scope, fence_semantics(operands[0], Semantics.ACQUIRE_RELEASE))
    return None
