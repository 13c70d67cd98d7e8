"""Choose what the pointer parameters of a function point to."""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import LOCAL_SPACE
from kernelpass.analysis.opencl.metadata import argument_info, is_kernel

_NUMBER_POINTER = re.compile(r"u?(char|short|int|long|half|float|double)(2|3|4|8|16)?\*")
# A `half` is given as an integer, so that its pointer does not need the Float16 capability.
_NUMBERS: dict[str, ir.Type] = {
    "char": ir.I8,
    "short": ir.I16,
    "int": ir.I32,
    "long": ir.I64,
    "half": ir.I16,
    "float": ir.FLOAT,
    "double": ir.DOUBLE,
}
_TYPE_WITH_ALIGNMENT: dict[int, ir.Type] = {
    1: ir.I8,
    2: ir.I16,
    4: ir.I32,
    8: ir.VectorType(ir.I32, 2),
    16: ir.VectorType(ir.I32, 4),
    32: ir.VectorType(ir.I32, 8),
    64: ir.VectorType(ir.I32, 16),
    128: ir.VectorType(ir.I64, 16),
}


def is_entry_point(function: ir.Function) -> bool:
    return is_kernel(function) and not function.is_declaration


def pointee_in_memory(argument: ir.Argument) -> ir.Type | None:
    """Return the type of an argument that is passed in memory, as with `byval`."""
    for attribute in ("byval", "byref", "sret"):
        if type_ := argument.attributes.type_of(attribute):
            return type_
    return None


def parameter_pointee(argument: ir.Argument) -> ir.Type:
    """Return what a pointer parameter points to."""
    in_memory = pointee_in_memory(argument)
    if not is_entry_point(argument.function):
        return in_memory or ir.I8
    if in_memory is None:
        return _buffer_pointee(argument)
    return as_struct(in_memory)


def as_struct(type_: ir.Type) -> ir.StructType:
    """Return a struct with the layout of `type_`. A host can pass no other type in memory."""
    return type_ if isinstance(type_, ir.StructType) else ir.StructType([type_])


def _buffer_pointee(argument: ir.Argument) -> ir.Type:
    """Return a type with the alignment of a kernel's buffer.

    A driver places a `local` buffer by that alignment, so it must not be too small. The driver may
    assume it of any other buffer, so there it must not be too large.
    """
    module = argument.function.module
    declared = _declared_pointee(argument)
    align = argument.attributes.align
    if declared and align in (None, module.data_layout.align_of(declared)):
        return declared
    assert isinstance(argument.type, ir.PointerType)
    largest = max(_TYPE_WITH_ALIGNMENT)
    if align is None:
        align = largest if argument.type.address_space == LOCAL_SPACE else 1
    return _TYPE_WITH_ALIGNMENT[min(align, largest)]


def _declared_pointee(argument: ir.Argument) -> ir.Type | None:
    """Return the number or vector in the source's type. A typedef may change the alignment."""
    found = _NUMBER_POINTER.fullmatch(argument_info(argument, "type") or "")
    if found is None:
        return None
    number = _NUMBERS[found[1]]
    return ir.VectorType(number, int(found[2])) if found[2] else number
