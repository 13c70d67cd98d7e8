"""`--emit=c-header` declares a module's kernels and Halide pipelines for a C11 or C++11 host.

The header is a series of sections. A section is a string of C code with its own include guard.
"""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import ir
from kernelpass.analysis.halide.metadata import find_pipelines
from kernelpass.analysis.opencl.abi import kernel_abis
from kernelpass.analysis.opencl.globals_block import globals_block
from kernelpass.emit import Settings, parts
from kernelpass.emit.c_header.globals import globals_sections
from kernelpass.emit.c_header.halide import halide_sections
from kernelpass.emit.c_header.images import image_sections
from kernelpass.emit.c_header.kernels import kernel_sections
from kernelpass.emit.c_header.source_structs import source_sections
from kernelpass.emit.c_header.spelling import Scope
from kernelpass.emit.c_header.spirv import spirv_sections

_PREAMBLE = """\
/* Written by kernelpass --emit=c-header. Do not edit.
   Each part has a guard of its own, so several such headers can be included together. */

#ifndef KERNELPASS_PREAMBLE_1
#define KERNELPASS_PREAMBLE_1
#include <stddef.h>
#include <stdint.h>
#ifdef __cplusplus
#define KERNELPASS_ALIGNAS(bytes) alignas(bytes)
#define KERNELPASS_ASSERT(condition) static_assert(condition, #condition)
#else
#include <stdbool.h>
#define KERNELPASS_ALIGNAS(bytes) _Alignas(bytes)
#define KERNELPASS_ASSERT(condition) _Static_assert(condition, #condition)
#endif
#endif
"""


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    scope = Scope()
    # Pipelines are named first, since their names are linker symbols and should get no suffix.
    sections = halide_sections(find_pipelines(module), scope)
    globals_getter = ""
    if block := globals_block(module):
        globals_getter, block_sections = globals_sections(block, module.data_layout.is_big_endian)
        sections += block_sections
    kernels = kernel_abis(module, settings.is_for_vulkan)
    sections += kernel_sections(kernels, scope, globals_getter)
    if settings.is_for_vulkan:
        # Those who write for OpenCL do not wait for the lowering to load.
        from kernelpass.emit.c_header.vulkan import vulkan_sections
        from kernelpass.emit.spirv import translate_for_vulkan

        sections += image_sections(kernels)
        sections += vulkan_sections(translate_for_vulkan(module, settings), kernels, scope)
    # These are named last, so that neither debug info nor a flag changes any of the names above.
    sections += source_sections(kernels, scope)
    if settings.embed_spirv and kernels:
        sections += spirv_sections(b"".join(parts(module, "spirv", settings)), kernels, scope)
    if not sections:
        settings.note("the module has no kernel and no Halide pipeline, so the header is empty")
    return ["\n".join([_PREAMBLE, *sections]).encode("ascii")]
