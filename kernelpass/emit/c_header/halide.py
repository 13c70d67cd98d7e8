"""Declare Halide pipelines and their legacy wrappers in C, with constants for their buffers."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.halide.metadata import (
    LEGACY_SUFFIX,
    ArgumentKind,
    Pipeline,
    PipelineArgument,
)
from kernelpass.analysis.halide.types import TypeCode
from kernelpass.emit.c_header import spelling
from kernelpass.emit.c_header.spelling import Scope

_BUFFER_STRUCTS = """\
/* Where Halide's own header can be found and compiled, the structs come from there. */
#if defined(__has_include) && !defined(KERNELPASS_HALIDE_BUFFER_T)
#if !defined(__cplusplus) || __cplusplus > 201402L || (defined(_MSVC_LANG) && _MSVC_LANG > 201402L)
#if __has_include("HalideRuntime.h")
#include "HalideRuntime.h"
#endif
#endif
#endif
#if !defined(HALIDE_HALIDERUNTIME_H) && !defined(KERNELPASS_HALIDE_BUFFER_T)
#define KERNELPASS_HALIDE_BUFFER_T
struct halide_device_interface_t;
struct halide_type_t {
    uint8_t code; /* 0 int, 1 uint, 2 float, 3 handle, 4 bfloat */
    uint8_t bits;
    uint16_t lanes; /* 1 up to Halide 21, then 0: take it from the constants below */
};
typedef struct halide_dimension_t {
    int32_t min, extent, stride;
    uint32_t flags;
} halide_dimension_t;
typedef struct halide_buffer_t {
    uint64_t device;
    const struct halide_device_interface_t *device_interface;
    uint8_t *host;
    uint64_t flags; /* 1 host dirty, 2 device dirty */
    struct halide_type_t type;
    int32_t dimensions;
    halide_dimension_t *dim;
    void *padding;
} halide_buffer_t;
KERNELPASS_ASSERT(offsetof(halide_buffer_t, flags) == 8 + 2 * sizeof(void *));
KERNELPASS_ASSERT(offsetof(halide_buffer_t, dim) == 24 + 2 * sizeof(void *));
KERNELPASS_ASSERT(sizeof(halide_buffer_t) == 24 + 4 * sizeof(void *));
#endif
"""
_LEGACY_STRUCT = """\
#ifndef BUFFER_T_DEFINED
#define BUFFER_T_DEFINED
typedef struct buffer_t {
    uint64_t dev;
    uint8_t *host;
    int32_t extent[4], stride[4], min[4];
    int32_t elem_size;
    bool host_dirty, dev_dirty;
    uint8_t padding[10 - sizeof(void *)];
} buffer_t;
KERNELPASS_ASSERT(offsetof(buffer_t, elem_size) == 56 + sizeof(void *));
KERNELPASS_ASSERT(sizeof(buffer_t) == 72);
#endif
"""
_SYMBOL_MACRO = """\
#ifndef KERNELPASS_SYMBOL
#if defined(__GNUC__) || defined(__clang__)
#define KERNELPASS_SYMBOL(name) __asm__(name)
#else
#define KERNELPASS_SYMBOL(name)
#endif
#endif
"""
_FLOAT_TYPES: dict[ir.Type, str] = {
    ir.FLOAT: "float",
    ir.DOUBLE: "double",
    ir.HALF: "_Float16",
    ir.BFLOAT: "__bf16",
}


def halide_sections(pipelines: Sequence[Pipeline], scope: Scope) -> list[str]:
    """Return the sections for Halide's structs, and for every pipeline and legacy wrapper."""
    if not pipelines:
        return []
    wrappers = [legacy_wrapper_of(pipeline) for pipeline in pipelines]
    # All functions are named before any constant, so that a clash renames the constant.
    names = []
    for pipeline, wrapper in zip(pipelines, wrappers, strict=True):
        name = _c_name(pipeline, "", scope)
        legacy_name = _c_name(pipeline, LEGACY_SUFFIX, scope) if wrapper else ""
        names.append((name, legacy_name))

    sections = [_BUFFER_STRUCTS]
    if any(wrappers):
        sections.append(_LEGACY_STRUCT)
    sections.append(_SYMBOL_MACRO)
    for pipeline, wrapper, (name, legacy_name) in zip(pipelines, wrappers, names, strict=True):
        lines = _buffer_constants(pipeline, name, scope)
        lines += _prototype_lines(pipeline, pipeline.function, name, "halide_buffer_t")
        sections.append(spelling.guarded(lines))
        if wrapper:
            lines = _prototype_lines(pipeline, wrapper, legacy_name, "buffer_t")
            sections.append(spelling.guarded(lines))
    return sections


def legacy_wrapper_of(pipeline: Pipeline) -> ir.Function | None:
    """Return the pipeline's separate entry point for `buffer_t`, if the module has one."""
    has_buffers = any(argument.is_buffer for argument in pipeline.arguments)
    if pipeline.is_mangled and not has_buffers:
        return None  # Without a buffer parameter, there is no C++ overload on `buffer_t`.
    wrapper = pipeline.legacy_wrapper
    return wrapper if wrapper and len(wrapper.arguments) == len(pipeline.arguments) else None


def _c_name(pipeline: Pipeline, suffix: str, scope: Scope) -> str:
    """Reserve a C identifier for the pipeline's name followed by `suffix`."""
    stem = pipeline.qualified_name.replace("::", "_")
    if not spelling.is_usable(stem + suffix):
        stem = f"pipeline_{spelling.prefix_for(stem)}"
    return scope.unique_name(stem + suffix)


def _buffer_constants(pipeline: Pipeline, prefix: str, scope: Scope) -> list[str]:
    """Return the lines of an `enum` with the dimensions and the element type of every buffer."""
    constants = []
    stems = spelling.argument_stems(argument.name for argument in pipeline.arguments)
    for stem, argument in zip(stems, pipeline.arguments, strict=True):
        if not argument.is_buffer:
            continue
        for suffix, value, comment in (
            ("dimensions", argument.dimensions, _describe_buffer(argument)),
            ("type_code", int(argument.type.code), ""),
            ("type_bits", argument.type.bits, ""),
            ("type_lanes", argument.type.lanes, ""),
            ("elem_size", argument.type.element_size, ""),
        ):
            constants.append((scope.unique_name(f"{prefix}_{stem}_{suffix}"), value, comment))
    return spelling.enumeration(constants) if constants else []


def _describe_buffer(argument: PipelineArgument) -> str:
    role = "input" if argument.kind is ArgumentKind.INPUT_BUFFER else "output"
    return f"{argument.name}: {role} buffer of {argument.type}"


def _prototype_lines(
    pipeline: Pipeline, function: ir.Function, c_name: str, buffer_struct: str
) -> list[str]:
    """Declare `function`, which is the pipeline or its legacy wrapper, as `c_name`.

    In C++, a function with a mangled symbol is declared under its qualified name instead, if that
    name is usable. An `asm` label ties the declaration to the symbol wherever the two differ.
    """
    parameters = _parameter_list(pipeline, function, buffer_struct)
    asm_label = f" KERNELPASS_SYMBOL({spelling.string(_assembler_name(function))})"
    if c_name == function.name:
        c_prototype = f"int {c_name}({parameters});"
    else:
        c_prototype = f"int {c_name}({parameters}){asm_label};"
    components = pipeline.qualified_name.split("::")
    if not (pipeline.is_mangled and all(map(spelling.is_usable, components))):
        return ["#ifdef __cplusplus", 'extern "C"', "#endif", c_prototype]
    *namespaces, cpp_name = components
    cpp_prototype = f"int {cpp_name}({parameters}){asm_label};"
    for namespace in reversed(namespaces):
        cpp_prototype = f"namespace {namespace} {{ {cpp_prototype} }}"
    return ["#ifdef __cplusplus", cpp_prototype, "#else", c_prototype, "#endif"]


def _assembler_name(function: ir.Function) -> str:
    """Return the symbol in the object file. A compiler adds no prefix to an `asm` label."""
    name = function.name
    if name.startswith("\1"):  # This byte tells LLVM to add no prefix either.
        return name[1:]
    # Mach-O prefixes all symbols with `_`, and 32-bit Windows all but C++ symbols.
    mangling = function.module.data_layout.mangling
    has_underscore = mangling == "o" or (mangling == "x" and not name.startswith("?"))
    return f"_{name}" if has_underscore else name


def _parameter_list(pipeline: Pipeline, function: ir.Function, buffer_struct: str) -> str:
    stems = spelling.argument_stems(argument.name for argument in pipeline.arguments)
    names = spelling.member_names(stems, Scope())
    declarations = []
    for name, argument, parameter in zip(
        names, pipeline.arguments, function.arguments, strict=True
    ):
        if argument.is_buffer:
            declarations.append(f"struct {buffer_struct} *{name}")
        else:
            declarations.append(_declare_scalar(name, argument, parameter.type, function))
    return ", ".join(declarations) or "void"


def _declare_scalar(
    name: str, argument: PipelineArgument, ir_type: ir.Type, function: ir.Function
) -> str:
    """Declare a scalar parameter. Only its sign comes from the metadata, and the rest from IR."""
    if isinstance(ir_type, ir.PointerType):
        return f"const void *{name}"
    if ir_type == ir.I1:
        return f"bool {name}"
    if isinstance(ir_type, ir.IntType) and ir_type.bits in (8, 16, 32, 64):
        prefix = "int" if argument.type.code is TypeCode.INT else "uint"
        return f"{prefix}{ir_type.bits}_t {name}"
    if ir_type in _FLOAT_TYPES:
        return f"{_FLOAT_TYPES[ir_type]} {name}"
    raise function.error(f"C has no type for '{argument.name}', which is passed as {ir_type}")
