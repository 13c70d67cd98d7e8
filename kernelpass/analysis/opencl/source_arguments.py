"""Match a kernel's arguments with the types that its debug info gives them."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.abi import ADDRESS, ArgumentAbi, KernelAbi
from kernelpass.analysis.opencl.arguments import Kind
from kernelpass.analysis.source_types import SourceType, SourceTypes, resolve_aliases

_POINTER_KINDS = (ADDRESS, Kind.BUFFER.value, Kind.LOCAL.value, Kind.POINTER.value)
_VALUE_KINDS = (Kind.SCALAR.value, Kind.STRUCT.value)


def source_types_of(kernel: KernelAbi, types: SourceTypes) -> dict[int, SourceType]:
    """Map the position of each number, struct or pointer to its type in the source program.

    Debug info lists the parameters in order, and lacks the arguments that passes have appended.
    The result is empty if the two lists disagree, as they do after a pass has reordered one.
    """
    subprogram = kernel.function.metadata.get("dbg")
    signature = subprogram.node("type") if subprogram else None
    listed = signature.node("types") if signature else None
    parameters = listed.operands[1:] if listed else ()  # The first entry is the result's type.
    if len(parameters) > len(kernel.arguments):
        return {}
    matched = {}
    for argument, node in zip(kernel.arguments, parameters, strict=False):
        is_described = argument.kind in (*_POINTER_KINDS, *_VALUE_KINDS)
        if is_described and isinstance(node, ir.MDNode) and (type_ := types.of(node)):
            if not _agrees(argument, type_, node):
                return {}
            matched[argument.position] = type_
    return matched


def _agrees(argument: ArgumentAbi, type_: SourceType, node: ir.MDNode) -> bool:
    if argument.kind in _VALUE_KINDS:
        if type_.size != argument.layout.size:
            return False
    elif type_.kind != "pointer":
        return False
    if not (argument.type and (type_.pointee or type_).is_struct):
        return True
    # Clang's name for the argument's type must have one of the struct's names in it.
    resolved, names = resolve_aliases(node)
    if resolved and type_.pointee:
        names += resolve_aliases(resolved.node("baseType"))[1]
    return not names or any(name.partition("<")[0] in argument.type for name in names)
