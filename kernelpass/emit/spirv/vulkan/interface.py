"""Describe what a Vulkan host must pass to a shader, beyond what the OpenCL ABI says."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.globals_block import globals_block
from kernelpass.transforms.shaders.arguments import LOCAL_SIZE_IDS
from kernelpass.transforms.shaders.driver import Shader
from kernelpass.transforms.shaders.operations import LaunchValue, operation_of

_WORD_SIZE = 4
_GROUP_VALUES = (
    LaunchValue.FIRST_GROUP_ID,
    LaunchValue.NUM_GROUPS,
    LaunchValue.ENQUEUED_LOCAL_SIZE,
)
_PRINTF_VALUES = (LaunchValue.PRINTF_ADDRESS, LaunchValue.PRINTF_STRINGS_ADDRESS)


class PlacedLaunchValue(NamedTuple):
    name: str
    dimension: int
    offset: int


class LocalArgumentSize(NamedTuple):
    position: int
    size_id: int


class KernelInterface(NamedTuple):
    """docs/abi.md defines these under the same names."""

    block_size: int
    block_is_pushed: bool
    launch_values: list[PlacedLaunchValue]
    local_size_ids: tuple[int, ...] | None
    local_arguments: list[LocalArgumentSize]
    local_memory_size: int
    uses_work_groups: bool

    @property
    def needs_printf_buffer(self) -> bool:
        return any(LaunchValue(value.name) in _PRINTF_VALUES for value in self.launch_values)


def interface_of(shader: Shader) -> KernelInterface:
    block = shader.block
    return KernelInterface(
        block.size,
        block.is_pushed,
        [PlacedLaunchValue(*key, offset) for key, offset in block.launch_values.items()],
        None if shader.fixed_local_size else LOCAL_SIZE_IDS,
        [LocalArgumentSize(local.position, local.size_id) for local in shader.local_arguments],
        _local_memory_size(shader),
        _uses_work_groups(shader),
    )


def _local_memory_size(shader: Shader) -> int:
    """Add up the arrays in order, with the padding that Vulkan's limit counts between them."""
    size = 0
    for array in shader.arrays:
        if not array.is_private:
            size += -size % array.element_size + array.fixed_size
    return size


def _uses_work_groups(shader: Shader) -> bool:
    """Return whether the shader could tell how its work-items are divided into groups."""
    if not all(array.is_private for array in shader.arrays):
        return True
    if any(LaunchValue(name) in _GROUP_VALUES for name, _ in shader.block.launch_values):
        return True
    for instruction in shader.function.instructions:
        if instruction.opcode != "call":
            continue
        operation = operation_of(ir.Call(instruction).called_function)
        assert operation
        if operation.family == "BuiltIn" and operation.name != "GlobalInvocationId":
            return True
        if operation.name.startswith(("ControlBarrier", "GroupNonUniform")):
            return True
    return False


def fence_offset(module: ir.Module) -> int:
    """Return where the word for sequentially consistent fences lies in the block of globals."""
    block = globals_block(module)
    size = block.size if block else 0
    return size + -size % _WORD_SIZE
