"""What the writers of all functions share, and how each function looks from outside."""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

from kernelpass.analysis.opencl.handle_types import handle_types, spelled_handle
from kernelpass.analysis.opencl.metadata import argument_info, is_kernel
from kernelpass.emit.spirv.constants import Constants
from kernelpass.emit.spirv.decorations import add_stated_decorations
from kernelpass.emit.spirv.enumerations import Decoration, Storage
from kernelpass.emit.spirv.types import Types, storage_of
from kernelpass.emit.spirv.words import Binary, RefusalError
from kernelpass.ir import I1, Argument, Function, IntType, Location, Module, PointerType, Type

_MOST_PARAMETERS = 255
_INLINE, _DONT_INLINE = 1, 2
_EXTENSIONS = {"zeroext": 0, "signext": 1}
_OF_POINTERS = {
    "byval": 2,
    "byref": 2,
    "sret": 3,
    "noalias": 4,
    "nocapture": 5,
    "readonly": 6,
    "readnone": 7,
}
_NO_CAPTURE = 5


class Parameter(NamedTuple):
    type: Type  # a handle's is a target type, however the module spells it
    pointee: Type | None  # of one that is passed in memory


class Signature(NamedTuple):
    result: Type
    parameters: list[Parameter]


class Shared:
    def __init__(self, module: Module, binary: Binary) -> None:
        self.module, self.binary = module, binary
        self.types = Types(binary, module.data_layout)
        self.constants = Constants(binary, self.types)
        self.handles = handle_types(module)
        self.signature = cache(self._signature)
        self.location = cache(Location.of)
        self.built_ins: dict[Function, Any] = {}  # the rule for each declaration, or None
        self.wanted: list[Function] = []  # grows while functions are written
        self._ids: dict[Function, int] = {}

    def id_of(self, function: Function) -> int:
        if function not in self._ids:
            self._ids[function] = self.binary.new_id()
            self.wanted.append(function)
        return self._ids[function]

    def _signature(self, function: Function) -> Signature:
        result = self.handles.get(function, function.return_type)
        parameters = [
            Parameter(
                spelled_handle(each.type) or self.handles.get(each, each.type),
                next(filter(None, map(each.attributes.type_of, ("byval", "byref", "sret"))), None),
            )
            for each in function.arguments
        ]
        return Signature(spelled_handle(result) or result, parameters)

    def open_function(self, words: list[int], function: Function) -> list[int]:
        """Write its head, and return the ids of its parameters."""
        binary, types, made = self.binary, self.types, self.id_of(function)
        signature, is_entry = (
            self.signature(function),
            is_kernel(function) and not function.is_declaration,
        )
        if function.function_type.variadic or len(signature.parameters) > _MOST_PARAMETERS:
            raise RefusalError(
                f"a function has a fixed list of at most {_MOST_PARAMETERS} parameters"
            )
        result = types.of(signature.result)
        passed = [
            types.pointer(storage_of(type_), types.of(pointee)) if pointee else types.of(type_)
            for type_, pointee in signature.parameters
        ]
        attributes = function.attributes
        control = (
            _DONT_INLINE if "noinline" in attributes else _INLINE * ("alwaysinline" in attributes)
        )
        binary.add(
            words, "Function", result, made, control, binary.type("TypeFunction", result, *passed)
        )
        binary.name(made, function.name)
        if not (is_entry or function.is_local):
            self.constants.link(made, function)
        for name in (
            function.return_attributes.only(*_EXTENSIONS) if _is_number(signature.result) else ()
        ):
            binary.decorate(made, Decoration.FUNC_PARAM_ATTR, _EXTENSIONS[name.name])
        ids = [binary.new_id() for _ in passed]
        stated = function.metadata.get("spirv.ParameterDecorations")
        for argument, parameter, type_, own in zip(
            function.arguments, signature.parameters, passed, ids, strict=True
        ):
            if is_entry:
                _check_kernel_parameter(argument, parameter)
            binary.add(words, "FunctionParameter", type_, own)
            binary.name(own, argument_info(argument, "name") or argument.name)
            self._decorate_parameter(own, argument, parameter)
            if stated and argument.index < len(stated.operands):
                add_stated_decorations(binary, own, stated.operands[argument.index])
        return ids

    def _decorate_parameter(self, target: int, argument: Argument, parameter: Parameter) -> None:
        attributes, is_pointer = argument.attributes, isinstance(parameter.type, PointerType)
        known = _OF_POINTERS if is_pointer else _EXTENSIONS if _is_number(parameter.type) else {}
        numbers = [known[each.key] for each in attributes if each.key in known]
        captures = attributes.get("captures")
        numbers += [_NO_CAPTURE] * bool(is_pointer and captures and captures.value == "none")
        for number in numbers:
            self.binary.decorate(target, Decoration.FUNC_PARAM_ATTR, number)
        if is_pointer and attributes.align:
            self.binary.decorate(target, Decoration.ALIGNMENT, attributes.align)
        if is_pointer and "volatile" in (argument_info(argument, "type_qual") or "").split():
            self.binary.decorate(target, Decoration.VOLATILE)


def _is_number(type_: Type) -> bool:
    return isinstance(type_, IntType) and type_ != I1


def _check_kernel_parameter(argument: Argument, parameter: Parameter) -> None:
    type_ = parameter.type
    is_private = isinstance(type_, PointerType) and storage_of(type_) in (
        Storage.FUNCTION,
        Storage.GENERIC,
    )
    if type_.scalar == I1 or (is_private and not parameter.pointee):
        raise RefusalError(f"a host cannot pass {type_}, the type of argument {argument.index}")
