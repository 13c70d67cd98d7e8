"""For each Halide pipeline: its prototype, its legacy wrapper's, and what its buffers hold."""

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
_FLOATS: dict[ir.Type, str] = {
    ir.FLOAT: "float",
    ir.DOUBLE: "double",
    ir.HALF: "_Float16",
    ir.BFLOAT: "__bf16",
}


def halide_sections(pipelines: Sequence[Pipeline], scope: Scope) -> list[str]:
    if not pipelines:
        return []
    wrappers = [legacy_wrapper_of(each) for each in pipelines]
    # Every function gets its name before any constant does.
    names = [
        (_c_name(each, "", scope), _c_name(each, LEGACY_SUFFIX, scope) if wrapper else "")
        for each, wrapper in zip(pipelines, wrappers, strict=True)
    ]
    sections = [_BUFFER_STRUCTS, *[_LEGACY_STRUCT] * any(wrappers), _SYMBOL_MACRO]
    for pipeline, wrapper, (name, legacy_name) in zip(pipelines, wrappers, names, strict=True):
        lines = _constants(pipeline, name, scope)
        lines += _declaration(pipeline, pipeline.function, name, "halide_buffer_t")
        sections.append(spelling.guarded(lines))
        if wrapper:
            lines = _declaration(pipeline, wrapper, legacy_name, "buffer_t")
            sections.append(spelling.guarded(lines))
    return sections


def legacy_wrapper_of(pipeline: Pipeline) -> ir.Function | None:
    # A mangled name with no buffer in it has no overload.
    has_buffers = any(each.is_buffer for each in pipeline.arguments)
    wrapper = pipeline.legacy_wrapper if has_buffers or not pipeline.is_mangled else None
    return wrapper if wrapper and len(wrapper.arguments) == len(pipeline.arguments) else None


def _c_name(pipeline: Pipeline, suffix: str, scope: Scope) -> str:
    stem = pipeline.qualified_name.replace("::", "_")
    if not spelling.is_usable(stem + suffix):
        stem = f"pipeline_{spelling.prefix_for(stem)}"
    return scope.claim(stem + suffix)


def _constants(pipeline: Pipeline, prefix: str, scope: Scope) -> list[str]:
    constants = []
    words = spelling.argument_words(each.name for each in pipeline.arguments)
    for word, argument in zip(words, pipeline.arguments, strict=True):
        type_ = argument.type
        facts = (
            ("dimensions", argument.dimensions, _description(argument)),
            ("type_code", int(type_.code), ""),
            ("type_bits", type_.bits, ""),
            ("type_lanes", type_.lanes, ""),
            ("elem_size", type_.element_size, ""),
        )
        for fact, value, remark in facts if argument.is_buffer else ():
            constants.append((scope.claim(f"{prefix}_{word}_{fact}"), value, remark))
    return spelling.enumeration(constants) if constants else []


def _description(argument: PipelineArgument) -> str:
    role = "input" if argument.kind is ArgumentKind.INPUT_BUFFER else "output"
    return f"{argument.name}: {role} buffer of {argument.type}"


def _declaration(pipeline: Pipeline, function: ir.Function, name: str, buffer: str) -> list[str]:
    """`name` is for C, and C++ also gets a mangled function under its own name."""
    parameters = _parameters(pipeline, function, buffer)
    label = f" KERNELPASS_SYMBOL({spelling.string(_assembler_name(function))})"
    in_c = f"int {name}({parameters}){'' if name == function.name else label};"
    lines = ["#ifdef __cplusplus", 'extern "C"', "#endif", in_c]
    *namespaces, own_name = path = pipeline.qualified_name.split("::")
    if pipeline.is_mangled and all(map(spelling.is_usable, path)):
        opening = "".join(f"namespace {each} {{ " for each in namespaces)
        in_cpp = f"{opening}int {own_name}({parameters}){label};{' }' * len(namespaces)}"
        return ["#ifdef __cplusplus", in_cpp, "#else", in_c, "#endif"]
    return lines


def _assembler_name(function: ir.Function) -> str:
    """An `asm` label is taken as it is, without the `_` that some platforms put before symbols."""
    name, mangling = function.name, function.module.data_layout.mangling
    if name.startswith("\1"):
        return name[1:]
    return f"_{name}" if mangling == "o" or (mangling == "x" and name[:1] != "?") else name


def _parameters(pipeline: Pipeline, function: ir.Function, buffer: str) -> str:
    words = spelling.argument_words(each.name for each in pipeline.arguments)
    names = spelling.member_names(words, Scope())
    types = (
        f"struct {buffer} *" if each.is_buffer else _scalar(each, parameter.type, function)
        for each, parameter in zip(pipeline.arguments, function.arguments, strict=True)
    )
    return ", ".join(type_ + name for type_, name in zip(types, names, strict=True)) or "void"


def _scalar(argument: PipelineArgument, passed_as: ir.Type, function: ir.Function) -> str:
    """The parameter's type decides the register, and the metadata the sign."""
    if isinstance(passed_as, ir.PointerType):
        return "const void *"
    if passed_as == ir.I1:
        return "bool "
    if isinstance(passed_as, ir.IntType) and passed_as.bits in (8, 16, 32, 64):
        return f"{'' if argument.type.code is TypeCode.INT else 'u'}int{passed_as.bits}_t "
    if passed_as in _FLOATS:
        return f"{_FLOATS[passed_as]} "
    raise function.error(f"C has no type for '{argument.name}', which is passed as {passed_as}")
