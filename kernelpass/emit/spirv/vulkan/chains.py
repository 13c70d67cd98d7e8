"""Find the scope at which a shader must order memory, on a device without availability chains.

A work-group may write global memory and pass a barrier, after which one work-item releases a flag
to the device. That publishes the writes of the others only with the optional feature
`vulkanMemoryModelAvailabilityVisibilityChains`, which RADV and MoltenVK lack. So each work-item
must make its own writes available to the device at the barrier. Acquiring is the mirror image.
"""

from __future__ import annotations

from collections.abc import Iterator

from kernelpass import ir
from kernelpass.analysis.opencl.memory_model import ORDER_BITS, Scope, Semantics
from kernelpass.emit.spirv.core.atomics import scope_of, semantics_of
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.atomics import is_atomic_instruction
from kernelpass.transforms.shaders.operations import Operation, operation_of

_BARRIERS = (Operation("Op", "ControlBarrier"), Operation("Op", "MemoryBarrier"))
_GLOBAL_MEMORY = Semantics.CROSS_WORKGROUP_MEMORY | Semantics.IMAGE_MEMORY


def widest_scopes(function: ir.Function) -> dict[int, int]:
    """Map the bits of each kind of memory to the widest scope at which a shader orders it."""
    widest: dict[int, int] = dict.fromkeys(
        (Semantics.WORKGROUP_MEMORY, _GLOBAL_MEMORY), Scope.INVOCATION
    )
    for scope, semantics in _orderings(function):
        for memory in widest:
            if semantics & ORDER_BITS and semantics & memory:
                widest[memory] = min(widest[memory], scope)
    # Nothing outside of a work-group can see its local memory.
    widest[Semantics.WORKGROUP_MEMORY] = max(widest[Semantics.WORKGROUP_MEMORY], Scope.WORKGROUP)
    return widest


def _orderings(function: ir.Function) -> Iterator[tuple[int, int]]:
    """Yield the memory scope and the semantics of each atomic instruction and each barrier."""
    for instruction in function.instructions:
        if is_atomic_instruction(instruction):
            try:
                scope = scope_of(instruction)
            except RefusalError as refusal:
                refusal.place = instruction
                raise
            for semantics in semantics_of(instruction):
                yield scope, semantics
        elif (call := ir.Call.of(instruction)) and operation_of(call.called_function) in _BARRIERS:
            memory_scope, barrier_semantics = map(ir.integer_value, call.arguments[-2:])
            assert memory_scope is not None and barrier_semantics is not None
            yield memory_scope, barrier_semantics
