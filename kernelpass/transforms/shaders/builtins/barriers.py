"""Lower barriers and fences to `OpControlBarrier` and `OpMemoryBarrier`."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl import memory_model
from kernelpass.analysis.opencl.memory_model import Scope, Semantics
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.operations import instruction

RULES = Table()

_FENCE_ORDERS = {
    "mem_fence": Semantics.ACQUIRE_RELEASE,
    "read_mem_fence": Semantics.ACQUIRE,
    "write_mem_fence": Semantics.RELEASE,
}


def at_least_work_group(scope: Scope) -> Scope:
    """Widen a memory scope to one that every shader may use.

    Vulkan allows no order at the scope of one invocation, and the scope of a sub-group only in a
    shader with sub-group operations.
    """
    return min(scope, Scope.WORKGROUP)


def work_group_barrier(builder: ir.Builder, memory: int) -> None:
    """Emit a barrier of the work-group, which orders the kinds of memory that `memory` names."""
    semantics = Semantics.ACQUIRE_RELEASE | memory
    instruction(builder, "ControlBarrier", ir.VOID, Scope.WORKGROUP, Scope.WORKGROUP, semantics)


@RULES.rule("barrier", "void(int)")
@RULES.rule("{work,sub}_group_barrier", "void(int)", "void(int, int)")
@RULES.rule("__spirv_ControlBarrier", "void(int, int, int)")
def _barrier(call: Call) -> None:
    operands = [call.constant(index) for index in range(len(call.arguments))]
    barrier = memory_model.barrier_of(call.name, operands)
    if barrier is None:
        raise RefusalError(f"the scope of {call.name} must be a work-group or a sub-group")
    group = barrier.execution_scope
    scope = min(barrier.memory_scope, group)  # This covers at least those who take part.
    semantics = _vulkan_semantics(barrier.semantics)
    instruction(call.writer, "ControlBarrier", ir.VOID, group, scope, semantics)


@RULES.rule("{,read_,write_}mem_fence", "void(int)")
def _mem_fence(call: Call) -> None:
    """Order for the whole device, since OpenCL C 1.2 has no other fence between work-groups."""
    semantics = memory_model.fence_semantics(call.constant(0), _FENCE_ORDERS[call.name])
    is_local = semantics & ~memory_model.ORDER_BITS == Semantics.WORKGROUP_MEMORY
    _fence(call, Scope.WORKGROUP if is_local else Scope.DEVICE, semantics)


@RULES.rule("atomic_work_item_fence", "void(int, int, int)")
def _work_item_fence(call: Call) -> None:
    order = memory_model.order_of(call.constant(1))
    semantics = memory_model.fence_semantics(call.constant(0), order)
    _fence(call, memory_model.scope_of(call.constant(2)), semantics)


@RULES.rule("__spirv_MemoryBarrier", "void(int, int)")
def _spirv_fence(call: Call) -> None:
    scope = memory_model.spirv_scope(call.constant(0))
    _fence(call, scope, memory_model.spirv_semantics(call.constant(1)))


def _fence(call: Call, scope: Scope, semantics: int) -> None:
    if semantics := _vulkan_semantics(semantics):
        instruction(call.writer, "MemoryBarrier", ir.VOID, at_least_work_group(scope), semantics)


def _vulkan_semantics(semantics: int) -> int:
    """Return semantics with both an order and a kind of memory, or neither, as Vulkan demands."""
    order = semantics & memory_model.ORDER_BITS
    memory = semantics & (memory_model.BUFFER_MEMORY | Semantics.IMAGE_MEMORY)
    return order | memory if order and memory else 0
