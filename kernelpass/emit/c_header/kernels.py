"""Declare a kernel's name, the indices of its arguments, and a struct of those passed by value."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.analysis.opencl.abi import ArgumentAbi, KernelAbi
from kernelpass.emit.c_header import spelling
from kernelpass.emit.c_header.globals import GLOBALS_TYPE
from kernelpass.emit.c_header.spelling import Scope
from kernelpass.emit.c_header.structs import Member, StructWriter, definition_lines


def kernel_sections(kernels: Sequence[KernelAbi], scope: Scope, globals_getter: str) -> list[str]:
    """Return a section for every kernel, after the sections for the structs that they take.

    `globals_getter` names the C function that describes the block of globals.
    """
    structs = StructWriter()
    sections = [
        spelling.guarded(_kernel_lines(kernel, structs, scope, globals_getter))
        for kernel in kernels
    ]
    return structs.sections + sections


def _kernel_lines(
    kernel: KernelAbi, structs: StructWriter, scope: Scope, globals_getter: str
) -> list[str]:
    prefix = spelling.prefix_for(kernel.name)
    stems = spelling.argument_stems(argument.name for argument in kernel.arguments)
    constant_lines = _constant_lines(kernel, prefix, stems, scope)
    name_macro = scope.unique_name(f"KERNELPASS_NAME_{prefix}")
    lines = [f"#define {name_macro} {spelling.string(kernel.name)}", *constant_lines]
    if kernel.globals_argument is not None:
        name = scope.unique_name(f"{prefix}_globals")
        lines.append(f"static inline {GLOBALS_TYPE} *{name}(void) {{ return {globals_getter}(); }}")
    return lines + _argument_struct_lines(kernel, prefix, stems, structs, scope)


def _constant_lines(kernel: KernelAbi, prefix: str, stems: list[str], scope: Scope) -> list[str]:
    """Return an `enum` with the indices of the arguments and any required work-group size."""
    constants = [
        (f"arg_{stem}", argument.position, _describe_argument(argument))
        for stem, argument in zip(stems, kernel.arguments, strict=True)
    ]
    constants.append(("num_args", len(stems), ""))
    if kernel.globals_argument is not None:
        constants.append(("globals_arg", kernel.globals_argument, ""))
    if kernel.extern_shared_argument is not None:
        constants.append(("extern_shared_arg", kernel.extern_shared_argument, ""))
    for axis, size in zip("xyz", kernel.work_group.required_size or (), strict=False):
        constants.append((f"work_group_{axis}", size, ""))
    return spelling.enumeration(
        (scope.unique_name(f"{prefix}_{suffix}"), value, comment)
        for suffix, value, comment in constants
    )


def _argument_struct_lines(
    kernel: KernelAbi, prefix: str, stems: list[str], structs: StructWriter, scope: Scope
) -> list[str]:
    """Define a struct of the by-value arguments, and a `typedef` for any that is a struct."""
    lines = []
    members = []
    member_scope = Scope()
    names = spelling.member_names(stems, member_scope)
    for stem, name, argument in zip(stems, names, kernel.arguments, strict=True):
        if argument.offset is None or not argument.layout.size:
            continue
        # An integer whose sign is unknown is declared as signed.
        type_ = structs.c_type(argument.layout, is_signed=argument.is_signed is not False)
        members.append(Member(name, type_, argument.offset, argument.layout.size))
        if argument.kind == "struct":
            alias = scope.unique_name(f"{prefix}_{stem}_type")
            lines.append(f"typedef {type_.base} {alias}{type_.dimensions};")
    if members:
        tag = scope.unique_name(f"{prefix}_args")
        lines += definition_lines(
            f"struct {tag}", members, kernel.block_size, kernel.block_alignment, member_scope
        )
    return lines


def _describe_argument(argument: ArgumentAbi) -> str:
    """Return the argument's kind, followed by what is known of its declaration in OpenCL C."""
    words = (argument.space_name, argument.access, *argument.qualifiers, argument.type)
    declaration = " ".join(word for word in words if word)
    return f"{argument.kind}: {declaration}" if declaration else argument.kind
