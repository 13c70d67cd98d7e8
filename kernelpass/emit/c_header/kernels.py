"""For each kernel: its name, the index of each argument, and a struct of those passed by value."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.analysis.opencl.abi import ArgumentAbi, KernelAbi
from kernelpass.emit.c_header import spelling
from kernelpass.emit.c_header.globals import TYPE
from kernelpass.emit.c_header.spelling import Scope
from kernelpass.emit.c_header.structs import Member, StructWriter, definition


def kernel_sections(kernels: Sequence[KernelAbi], scope: Scope, block: str) -> list[str]:
    """`block` names the function that describes the block of globals."""
    structs = StructWriter()
    sections = [spelling.guarded(_kernel_lines(each, structs, scope, block)) for each in kernels]
    return structs.sections + sections


def _kernel_lines(kernel: KernelAbi, structs: StructWriter, scope: Scope, block: str) -> list[str]:
    prefix = spelling.prefix_for(kernel.name)
    words = spelling.argument_words(each.name for each in kernel.arguments)
    constants = [
        (scope.claim(f"{prefix}_arg_{word}"), argument.position, _description(argument))
        for word, argument in zip(words, kernel.arguments, strict=True)
    ]
    constants.append((scope.claim(f"{prefix}_num_args"), len(words), ""))
    if kernel.globals_argument is not None:
        constants.append((scope.claim(f"{prefix}_globals_arg"), kernel.globals_argument, ""))
    for axis, size in zip("xyz", kernel.work_group.required_size or (), strict=False):
        constants.append((scope.claim(f"{prefix}_work_group_{axis}"), size, ""))
    lines = [
        f"#define {scope.claim(f'KERNELPASS_NAME_{prefix}')} {spelling.string(kernel.name)}",
        *spelling.enumeration(constants),
    ]
    if kernel.globals_argument is not None:
        name = scope.claim(f"{prefix}_globals")
        lines.append(f"static inline {TYPE} *{name}(void) {{ return {block}(); }}")
    members, member_scope = [], Scope()
    names = spelling.member_names(words, member_scope)
    for word, name, argument in zip(words, names, kernel.arguments, strict=True):
        if argument.offset is not None and argument.layout.size:
            type_ = structs.c_type(argument.layout, is_signed=argument.is_signed is not False)
            members.append(Member(name, type_, argument.offset, argument.layout.size))
            if argument.kind == "struct":
                alias = scope.claim(f"{prefix}_{word}_type")
                lines.append(f"typedef {type_.base} {alias}{type_.dimensions};")
    if members:
        tag = f"struct {scope.claim(f'{prefix}_args')}"
        lines += definition(tag, members, kernel.block_size, kernel.block_alignment, member_scope)
    return lines


def _description(argument: ArgumentAbi) -> str:
    words = (argument.space_name, argument.access, *argument.qualifiers, argument.type)
    declared = " ".join(filter(None, words))
    return f"{argument.kind}: {declared}" if declared else argument.kind
