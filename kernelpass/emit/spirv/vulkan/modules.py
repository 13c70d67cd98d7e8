"""Write a module with one compute shader for each kernel."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from kernelpass import ir
from kernelpass.emit.spirv.core.binary import Binary, string_words
from kernelpass.emit.spirv.core.enumerations import ExecutionMode, FunctionControl
from kernelpass.emit.spirv.vulkan.context import ModuleContext
from kernelpass.emit.spirv.vulkan.float_controls import PRESERVE, ROUND_TO_EVEN, float_controls
from kernelpass.emit.spirv.vulkan.functions import ShaderWriter
from kernelpass.emit.spirv.vulkan.instructions import RULES
from kernelpass.emit.spirv.vulkan.interface import KernelInterface, fence_offset, interface_of
from kernelpass.emit.spirv.vulkan.operations import GLSL_STD_450
from kernelpass.emit.spirv.vulkan.requirements import (
    MAXIMAL_RECONVERGENCE,
    Requirements,
    requirements_of,
)
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.driver import lower_to_shaders
from kernelpass.transforms.shaders.printf.buffer import PrintfTables

SPIRV_VERSION = "1.6"

_BASE_CAPABILITIES = ("Shader", "PhysicalStorageBufferAddresses", "VulkanMemoryModel")
_PHYSICAL_STORAGE_BUFFER_64 = 5348
_VULKAN_MEMORY_MODEL = 3
_GL_COMPUTE = 5
_MAXIMALLY_RECONVERGES = 6023
_FLOAT_CONTROL_MODES = {
    PRESERVE: ExecutionMode.SIGNED_ZERO_INF_NAN_PRESERVE,
    ROUND_TO_EVEN: ExecutionMode.ROUNDING_MODE_RTE,
}


class ShaderModule(NamedTuple):
    """A SPIR-V binary, with what it asks of a device and of a host."""

    binary: bytes
    capabilities: list[str]
    extensions: list[str]
    requirements: Requirements
    fence_offset: int
    interfaces: dict[str, KernelInterface]  # These are keyed by the names of the kernels.
    printf: PrintfTables | None  # This is None if no kernel needs the printf buffer.


def write_module(original: ir.Module, kernels: Collection[str] | None) -> ShaderModule:
    """Write the kernels that have these names, or else all."""
    module = ir.Module(str(original), original.source.path, is_generated=True)
    shaders = lower_to_shaders(module, kernels)
    binary = Binary(SPIRV_VERSION, "GLSL.std.450", GLSL_STD_450)
    for capability in _BASE_CAPABILITIES:
        binary.require(capability)
    models = (_PHYSICAL_STORAGE_BUFFER_64, _VULKAN_MEMORY_MODEL)
    binary.append_to_section("memory model", "MemoryModel", *models)

    context = ModuleContext(module, binary)
    all_controls: set[tuple[str, int]] = set()
    for shader in shaders:
        controls = float_controls(shader.function)
        all_controls.update(controls)
        try:
            _write_entry_point(ShaderWriter(context, shader), controls)
        except RefusalError as refusal:
            refusal.place = refusal.place or shader.function
            raise
    declared = binary.capabilities | binary.extensions
    interfaces = {shader.function.name: interface_of(shader) for shader in shaders}
    needs_printf_buffer = any(interface.needs_printf_buffer for interface in interfaces.values())
    return ShaderModule(
        binary.to_bytes(),
        sorted(binary.capabilities),
        sorted(binary.extensions),
        requirements_of(declared, context.features, all_controls),
        fence_offset(original),
        interfaces,
        shaders[0].printf if needs_printf_buffer else None,
    )


def _write_entry_point(writer: ShaderWriter, controls: list[tuple[str, int]]) -> None:
    binary, name = writer.binary, writer.function.name
    if not (name and name.isprintable()):
        raise RefusalError("the name of an entry point must be printable text")
    function, void = binary.new_id(), writer.types.id(ir.VOID)
    function_type = binary.type("TypeFunction", void)
    words: list[int] = []
    binary.append(words, "Function", void, function, FunctionControl.NONE, function_type)
    words += writer.write_body(RULES)
    binary.append(words, "FunctionEnd")
    binary.sections["function definitions"] += words
    binary.name(function, name)
    operands = (_GL_COMPUTE, function, *string_words(name), *writer.interface)
    binary.append_to_section("entry points", "EntryPoint", *operands)

    def add_mode(instruction: str, *mode: int) -> None:
        binary.append_to_section("execution modes", instruction, function, *mode)

    local_size = writer.context.local_size(writer.shader.fixed_local_size)
    add_mode("ExecutionModeId", ExecutionMode.LOCAL_SIZE_ID, *local_size)
    for control, bits in controls:
        binary.require(control)
        add_mode("ExecutionMode", _FLOAT_CONTROL_MODES[control], bits)
    if writer.uses_subgroups:
        binary.extensions.add(MAXIMAL_RECONVERGENCE)
        add_mode("ExecutionMode", _MAXIMALLY_RECONVERGES)
