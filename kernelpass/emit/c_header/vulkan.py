"""Describe in C what a Vulkan host must enable for a module, and pass to each of its shaders."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.analysis.opencl.abi import KernelAbi
from kernelpass.emit.c_header import spelling
from kernelpass.emit.c_header.printf import printf_sections
from kernelpass.emit.c_header.spelling import Scope
from kernelpass.emit.spirv.vulkan.interface import KernelInterface
from kernelpass.emit.spirv.vulkan.modules import ShaderModule

_MODULE_TYPE = "const struct kernelpass_vulkan_module"
_SHADER_TYPE = "const struct kernelpass_shader"
_COMMON_DEFINITIONS = """\
/* Each list of names ends with an empty string. */
struct kernelpass_vulkan_module {
    const char *const *features, *const *extensions, *const *properties;
    const char *const *subgroup_operations;
    size_t fence_offset;
};
/* These are the launch values of one dispatch, in each dimension. */
struct kernelpass_dispatch {
    uint64_t first_global_id[3], first_group_id[3];
    uint64_t global_offset[3], global_size[3], num_groups[3], enqueued_local_size[3];
    uint64_t work_dim, fence_address;
    uint64_t printf_address, printf_tag, printf_strings_address;
};
struct kernelpass_launch_value { size_t offset_in_dispatch, offset_in_block; };
struct kernelpass_local_argument { uint32_t position, size_id; };
struct kernelpass_printf;
struct kernelpass_shader {
    const char *name;
    const struct kernelpass_vulkan_module *module;
    uint32_t block_size;
    bool block_is_pushed; /* If it is not, the push constants are its address. */
    const struct kernelpass_launch_value *launch_values;
    size_t num_launch_values;
    bool has_local_size_ids, needs_full_groups, needs_fence_address;
    uint32_t local_size_ids[3];
    const struct kernelpass_local_argument *local_arguments;
    size_t num_local_arguments;
    uint32_t local_memory_size;
    uint32_t required_sub_group_size; /* This is 0 if any size will do. */
    /* This is null unless the shader needs the printf buffer. */
    const struct kernelpass_printf *(*printf_tables)(void);
};

/* Write the launch values that a shader uses into its argument block, after the arguments. */
static inline void kernelpass_write_launch_values(
    const struct kernelpass_shader *shader, unsigned char *block,
    const struct kernelpass_dispatch *dispatch) {
    const void *start = dispatch;
    const unsigned char *values = KERNELPASS_CONST_BYTES(start);
    for (size_t i = 0; i < shader->num_launch_values; i++) {
        const struct kernelpass_launch_value *value = &shader->launch_values[i];
        for (size_t k = 0; k < sizeof(uint64_t); k++)
            block[value->offset_in_block + k] = values[value->offset_in_dispatch + k];
    }
}"""
_CAST_MACRO = """\
#ifdef __cplusplus
#define KERNELPASS_CONST_BYTES(memory) static_cast<const unsigned char *>(memory)
#else
#define KERNELPASS_CONST_BYTES(memory) (memory)
#endif"""


def vulkan_sections(shaders: ShaderModule, kernels: Sequence[KernelAbi], scope: Scope) -> list[str]:
    """Define a function `NAME_shader` for each kernel, which returns its description."""
    described = repr((shaders.requirements, shaders.fence_offset))
    module_name = f"kernelpass_vulkan_module_{spelling.digest(described)}"
    sections = [
        spelling.guarded([_CAST_MACRO, _COMMON_DEFINITIONS]),
        spelling.guarded(_module_lines(module_name, shaders)),
    ]
    printf_getter = "NULL"
    if shaders.printf:
        printf_getter, definitions = printf_sections(shaders.printf)
        sections += definitions
    for kernel in kernels:
        if interface := shaders.interfaces.get(kernel.name):
            getter = scope.unique_name(f"{spelling.prefix_for(kernel.name)}_shader")
            lines = _shader_lines(getter, kernel, interface, module_name, printf_getter)
            sections.append(spelling.guarded(lines))
    return sections


def _module_lines(name: str, shaders: ShaderModule) -> list[str]:
    requirements = shaders.requirements._asdict()
    lines = []
    for field, names in requirements.items():
        rows = [spelling.string(text) for text in (*names, "")]
        lines.append(f"static const char *const {name}_{field}[] = {{{', '.join(rows)}}};")
    members = ", ".join(f"{name}_{field}" for field in requirements)
    return [
        *lines,
        f"static {_MODULE_TYPE} {name} = {{",
        f"    {members}, {shaders.fence_offset}}};",
    ]


def _shader_lines(
    getter: str, kernel: KernelAbi, interface: KernelInterface, module: str, printf_getter: str
) -> list[str]:
    launch_values = []
    for name, dimension, offset in interface.launch_values:
        source = f"offsetof(struct kernelpass_dispatch, {name}) + {dimension} * sizeof(uint64_t)"
        launch_values.append(f"{{{source}, {offset}}}")
    local_arguments = [f"{{{position}, {id_}}}" for position, id_ in interface.local_arguments]
    needs_fence = any(value.name == "fence_address" for value in interface.launch_values)
    needs_full_groups = kernel.work_group.uniform is not False and interface.uses_work_groups
    flags = (interface.local_size_ids is not None, needs_full_groups, needs_fence)
    local_size_ids = ", ".join(map(str, interface.local_size_ids or (0, 0, 0)))
    members = [
        f"{spelling.string(kernel.name)}, &{module}",
        f"{interface.block_size}, {spelling.boolean(interface.block_is_pushed)}",
        f"launch_values, {len(launch_values)}",
        ", ".join(spelling.boolean(bool(flag)) for flag in flags),
        f"{{{local_size_ids}}}",
        f"local_arguments, {len(local_arguments)}",
        f"{interface.local_memory_size}, {kernel.work_group.required_sub_group_size or 0}",
        printf_getter if interface.needs_printf_buffer else "NULL",
    ]
    return [
        f"static inline {_SHADER_TYPE} *{getter}(void) {{",
        *spelling.array_lines(
            "struct kernelpass_launch_value launch_values", launch_values, "{0, 0}"
        ),
        *spelling.array_lines(
            "struct kernelpass_local_argument local_arguments", local_arguments, "{0, 0}"
        ),
        f"    static {_SHADER_TYPE} shader = {{",
        *(f"        {member}," for member in members),
        "    };",
        "    return &shader;",
        "}",
    ]
