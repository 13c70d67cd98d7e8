"""Write the `OpFunction` of a function, and its parameters with their decorations."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import argument_info
from kernelpass.emit.spirv.core.enumerations import (
    Decoration,
    FunctionControl,
    FunctionParameterAttribute,
    StorageClass,
)
from kernelpass.emit.spirv.opencl.decorations import copy_decorations
from kernelpass.emit.spirv.opencl.functions import OpenCLWriter
from kernelpass.emit.spirv.opencl.initializers import Typed
from kernelpass.emit.spirv.opencl.parameters import (
    as_struct,
    is_entry_point,
    parameter_pointee,
    pointee_in_memory,
)
from kernelpass.emit.spirv.opencl.types import storage_class
from kernelpass.transforms.legalizing.types import Types as LegalTypes
from kernelpass.transforms.refusal import RefusalError

_MAX_PARAMETERS = 255
_INTEGER_ATTRIBUTES = {
    "zeroext": FunctionParameterAttribute.ZEXT,
    "signext": FunctionParameterAttribute.SEXT,
}
_POINTER_ATTRIBUTES = {
    "byval": FunctionParameterAttribute.BY_VAL,
    "byref": FunctionParameterAttribute.BY_VAL,
    "sret": FunctionParameterAttribute.SRET,
    "noalias": FunctionParameterAttribute.NO_ALIAS,
    "nocapture": FunctionParameterAttribute.NO_CAPTURE,
    "readonly": FunctionParameterAttribute.NO_WRITE,
    "readnone": FunctionParameterAttribute.NO_READ_WRITE,
}


def write_signature(writer: OpenCLWriter) -> list[int]:
    """Return the words before the function's first block, and define its arguments."""
    function = writer.function
    context = writer.context
    binary = writer.binary
    if function.function_type.variadic or len(function.arguments) > _MAX_PARAMETERS:
        raise RefusalError(f"a function has a fixed list of at most {_MAX_PARAMETERS} parameters")

    parameter_words: list[int] = []
    parameter_types = []
    decorations = function.metadata.get("spirv.ParameterDecorations")
    for argument in function.arguments:
        if is_entry_point(function):
            _check_kernel_parameter(argument, writer.type_of(argument))
        parameter = binary.new_id()
        parameter_types.append(_define_parameter(writer, argument, parameter))
        binary.append(parameter_words, "FunctionParameter", parameter_types[-1], parameter)
        binary.name(parameter, argument_info(argument, "name") or argument.name)
        _decorate_parameter(writer, argument, parameter)
        if decorations and argument.index < len(decorations.operands):
            copy_decorations(binary, parameter, decorations.operands[argument.index])

    result = context.function_id(function)
    return_type = context.return_type(function)
    return_id = writer.types.id(return_type)
    function_type = binary.type("TypeFunction", return_id, *parameter_types)
    words: list[int] = []
    binary.append(words, "Function", return_id, result, _function_control(function), function_type)
    binary.name(result, function.name)
    if not (is_entry_point(function) or function.is_local):
        context.variables.add_linkage(result, function)
    for attribute in _parameter_attributes(return_type, function.return_attributes):
        if attribute in _INTEGER_ATTRIBUTES.values():
            binary.decorate(result, Decoration.FUNC_PARAM_ATTR, attribute)
    return words + parameter_words


def _function_control(function: ir.Function) -> FunctionControl:
    if "noinline" in function.attributes:
        return FunctionControl.DONT_INLINE
    if "alwaysinline" in function.attributes:
        return FunctionControl.INLINE
    return FunctionControl.NONE


def _define_parameter(writer: OpenCLWriter, argument: ir.Argument, parameter: int) -> int:
    """Record the id of an argument, and return that of its type."""
    type_ = writer.type_of(argument)
    writer.define(argument, parameter)
    if is_entry_point(argument.function) and isinstance(type_, ir.StructType | ir.ArrayType):
        # Drivers take an aggregate only in memory, as clang passes it.
        struct_id = writer.types.id(as_struct(type_))
        writer.binary.decorate(
            parameter, Decoration.FUNC_PARAM_ATTR, FunctionParameterAttribute.BY_VAL
        )
        writer.arguments_to_load[argument] = Typed(parameter, struct_id)
        return writer.types.pointer(StorageClass.FUNCTION, struct_id)
    if not isinstance(type_, ir.PointerType):
        return writer.types.id(type_)
    pointee_id = writer.types.id(parameter_pointee(argument))
    writer.define_pointer(argument, Typed(parameter, pointee_id))
    return writer.types.pointer(storage_class(type_), pointee_id)


def _decorate_parameter(writer: OpenCLWriter, argument: ir.Argument, parameter: int) -> None:
    binary = writer.binary
    type_ = writer.type_of(argument)
    attributes = argument.attributes
    for attribute in _parameter_attributes(type_, attributes):
        binary.decorate(parameter, Decoration.FUNC_PARAM_ATTR, attribute)
    if isinstance(type_, ir.PointerType):
        if attributes.align:
            binary.decorate(parameter, Decoration.ALIGNMENT, attributes.align)
        if "volatile" in (argument_info(argument, "type_qual") or "").split():
            binary.decorate(parameter, Decoration.VOLATILE)


def _parameter_attributes(
    type_: ir.Type, attributes: ir.Attributes
) -> list[FunctionParameterAttribute]:
    known = {}
    if isinstance(type_, ir.PointerType):
        known = _POINTER_ATTRIBUTES
    elif isinstance(type_, ir.IntType) and type_ != ir.I1:
        known = _INTEGER_ATTRIBUTES
    found = [known[attribute.key] for attribute in attributes if attribute.key in known]
    captures = attributes.get("captures")
    if isinstance(type_, ir.PointerType) and captures and captures.value == "none":
        found.append(FunctionParameterAttribute.NO_CAPTURE)
    return found


def _check_kernel_parameter(argument: ir.Argument, type_: ir.Type) -> None:
    is_private = (
        isinstance(type_, ir.PointerType)
        and storage_class(type_) in (StorageClass.FUNCTION, StorageClass.GENERIC)
        and not pointee_in_memory(argument)
    )
    is_aggregate = isinstance(type_, ir.StructType | ir.ArrayType)
    has_no_layout = is_aggregate and not LegalTypes(argument.function.module).is_storable(type_)
    if type_ == ir.I1:
        raise RefusalError(
            f"a host cannot pass i1, the type of argument {argument.index};"
            " physical-pointer-args makes a bool a byte"
        )
    if type_.scalar == ir.I1 or is_private or has_no_layout:
        raise RefusalError(f"a host cannot pass {type_}, the type of argument {argument.index}")
