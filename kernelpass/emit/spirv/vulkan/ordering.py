"""Map OpenCL's scopes and memory semantics to those of the Vulkan memory model.

There a release makes earlier writes available, and an acquire makes them visible, only if its
semantics say so. Sequential consistency has been lowered before.
"""

from __future__ import annotations

from kernelpass.analysis.opencl.memory_model import ORDER_BITS, Scope, Semantics
from kernelpass.emit.spirv.vulkan.functions import ShaderWriter
from kernelpass.transforms.refusal import RefusalError

VOLATILE = 0x8000

_UNIFORM_MEMORY = 0x40  # This is the memory behind device addresses.
_MAKE_AVAILABLE = 0x2000
_MAKE_VISIBLE = 0x4000
_ORDERS: dict[int, int] = {
    Semantics.ACQUIRE: Semantics.ACQUIRE | _MAKE_VISIBLE,
    Semantics.RELEASE: Semantics.RELEASE | _MAKE_AVAILABLE,
    Semantics.ACQUIRE_RELEASE: Semantics.ACQUIRE_RELEASE | _MAKE_AVAILABLE | _MAKE_VISIBLE,
}


def vulkan_semantics(semantics: int) -> int:
    """Return Vulkan's semantics. They are zero if there is no order, or no memory to order."""
    order = semantics & ORDER_BITS
    storage = semantics & Semantics.WORKGROUP_MEMORY
    if semantics & (Semantics.CROSS_WORKGROUP_MEMORY | Semantics.IMAGE_MEMORY):
        storage |= _UNIFORM_MEMORY
    if not (order and storage):
        return 0
    if order not in _ORDERS:
        raise RefusalError("Vulkan has no such memory order")
    return _ORDERS[order] | storage


def scope_id(writer: ShaderWriter, scope: int) -> int:
    """Return the id of the narrowest scope that Vulkan allows and that includes `scope`."""
    if scope in (Scope.CROSS_DEVICE, Scope.DEVICE):
        writer.binary.require("VulkanMemoryModelDeviceScope")
        return writer.uint(Scope.DEVICE)
    if scope == Scope.SUBGROUP:
        writer.binary.require("GroupNonUniform")
        return writer.uint(Scope.SUBGROUP)
    return writer.uint(Scope.WORKGROUP)


def memory_scope_id(writer: ShaderWriter, scope: int, semantics: int) -> int:
    """Return the id of a memory scope that is wide enough to need no chain. See `chains.py`."""
    if semantics & ORDER_BITS:
        for memory, widest in writer.widest_scopes.items():
            if semantics & memory:
                scope = min(scope, widest)
    return scope_id(writer, scope)


def memory_barrier(writer: ShaderWriter, scope: int, semantics: int) -> None:
    if ordered := vulkan_semantics(semantics):
        memory_scope = memory_scope_id(writer, scope, semantics)
        writer.emit_void("MemoryBarrier", memory_scope, writer.uint(ordered))


def control_barrier(writer: ShaderWriter, group: int, scope: int, semantics: int) -> None:
    if group == Scope.SUBGROUP:
        writer.uses_subgroups = True
    scopes = (scope_id(writer, group), memory_scope_id(writer, scope, semantics))
    writer.emit_void("ControlBarrier", *scopes, writer.uint(vulkan_semantics(semantics)))
