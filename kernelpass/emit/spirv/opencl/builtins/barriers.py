"""Barriers and fences."""

from __future__ import annotations

from kernelpass.analysis.opencl import memory_model
from kernelpass.analysis.opencl.memory_model import Scope, Semantics
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table
from kernelpass.emit.spirv.opencl.ordering import control_barrier, memory_barrier
from kernelpass.transforms.refusal import RefusalError

RULES = Table()

_FENCE_ORDERS = {
    "mem_fence": Semantics.ACQUIRE_RELEASE,
    "read_mem_fence": Semantics.ACQUIRE,
    "write_mem_fence": Semantics.RELEASE,
}


@RULES.rule("barrier", "void(int)")
@RULES.rule("{work,sub}_group_barrier", "void(int)", "void(int, int)")
@RULES.rule("__spirv_ControlBarrier", "void(int, int, int)")
def _barrier(call: Call) -> None:
    operands = [call.constant(index) for index in range(len(call.arguments))]
    barrier = memory_model.barrier_of(call.name, operands)
    if barrier is None:
        raise RefusalError(f"the scope of {call.name} must be a work-group or a sub-group")
    control_barrier(call.writer, barrier)


@RULES.rule("{,read_,write_}mem_fence", "void(int)")
def _work_group_fence(call: Call) -> None:
    semantics = memory_model.fence_semantics(call.constant(0), _FENCE_ORDERS[call.name])
    memory_barrier(call.writer, Scope.WORKGROUP, semantics)


@RULES.rule("atomic_work_item_fence", "void(int, int, int)")
def _work_item_fence(call: Call) -> None:
    order = memory_model.order_of(call.constant(1))
    semantics = memory_model.fence_semantics(call.constant(0), order)
    memory_barrier(call.writer, memory_model.scope_of(call.constant(2)), semantics)


@RULES.rule("__spirv_MemoryBarrier", "void(int, int)")
def _spirv_fence(call: Call) -> None:
    scope = memory_model.spirv_scope(call.constant(0))
    memory_barrier(call.writer, scope, memory_model.spirv_semantics(call.constant(1)))
