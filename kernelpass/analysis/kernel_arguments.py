"""Tell a kernel's buffers from its images, samplers and pipes, which may be spelled alike."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum
from functools import cache, cached_property

from kernelpass.analysis import value_flow
from kernelpass.analysis.kernel_metadata import argument_info, is_kernel
from kernelpass.analysis.mangling import parameter_names
from kernelpass.ir import (
    Argument,
    ArrayType,
    Call,
    Definition,
    Function,
    Literal,
    Module,
    PointerType,
    StructType,
    TargetType,
    Value,
)

GLOBAL_SPACE, CONSTANT_SPACE, LOCAL_SPACE = 1, 2, 3


class Kind(Enum):
    BUFFER = "buffer"  # a pointer to global or constant memory
    SCALAR = "scalar"  # a number or a vector
    STRUCT = "struct"  # an aggregate passed by value
    LOCAL = "local"
    POINTER = "pointer"  # a pointer in any other address space
    IMAGE = "image"
    SAMPLER = "sampler"
    PIPE = "pipe"
    HANDLE = "handle"  # another opaque object, such as a queue


_HANDLE_WORDS = {"image": Kind.IMAGE, "sampler": Kind.SAMPLER, "pipe": Kind.PIPE}
_HANDLES = (*_HANDLE_WORDS.values(), Kind.HANDLE)


class ArgumentClassifier:
    """Goes by the type, then by clang's metadata, and last by what is done with the argument.

    `overrides` holds the user's own answers, which also count as evidence about other arguments.
    """

    def __init__(self, module: Module, overrides: Mapping[Argument, Kind] | None = None) -> None:
        self._module = module
        self._overrides = overrides or {}

    def kind_of(self, argument: Argument) -> Kind:
        if stated := self._stated_kind(argument):
            return stated
        if argument.function.is_declaration:
            return self._kind_from_callers(argument)
        return self._handle_from_uses(argument) or Kind.BUFFER

    def _stated_kind(self, argument: Argument) -> Kind | None:
        return (
            self._overrides.get(argument)
            or _kind_from_type(argument)
            or _kind_from_metadata(argument)
        )

    @cached_property
    def _module_has_handles(self) -> bool:
        """False spares parsing any body to follow uses."""
        return bool(self._overrides) or any(
            _names_handle(function) or (is_kernel(function) and _describes_handle(function))
            for function in self._module.functions
        )

    def _handle_from_uses(self, start: Definition) -> Kind | None:
        reached, pending = {start}, [start] if self._module_has_handles else []
        while pending:
            value = pending.pop()
            if isinstance(value, Argument) and (kind := self._declared_handle(value, start)):
                return kind
            fresh = [each for each in value_flow.destinations(value) if each not in reached]
            reached.update(fresh)
            pending += fresh
        return None

    def _declared_handle(self, parameter: Argument, asked_about: Value) -> Kind | None:
        """The handle that a function's metadata or name says it takes as `parameter`."""
        function = parameter.function
        if (stated := self._stated_kind(parameter)) or not _names_handle(function):
            return stated if stated in _HANDLES else None
        if _is_pipe_builtin(function):
            return Kind.PIPE if parameter.index == 0 else None
        names = parameter_names(function.name)
        if names is None and function.is_declaration and isinstance(asked_about, Argument):
            raise _undecided(
                asked_about, f"it is passed to {function.reference}, whose name is unclear"
            )
        # A hidden result pointer or `this` comes first, so count from the end.
        position = parameter.index - len(function.arguments) + len(names or ())
        name = names[position] if names and position >= 0 else ""
        return _handle_named(name[len("ocl_") :]) if name.startswith("ocl_") else None

    def _kind_from_callers(self, argument: Argument) -> Kind:
        kinds = set()
        pending = list(value_flow.sources(argument))
        reached = set(pending)
        while pending:
            value = pending.pop()
            if kind := self._evident_kind(value):
                kinds.add(kind)
            elif earlier := list(value_flow.sources(value)):
                pending += (each for each in earlier if each not in reached)
                reached.update(earlier)
            elif not isinstance(value, Literal | Argument):
                kinds.add(Kind.BUFFER)
        if len(kinds) > 1:
            passed = " and ".join(sorted(kind.value for kind in kinds))
            raise _undecided(argument, f"its callers disagree ({passed})")
        return kinds.pop() if kinds else Kind.BUFFER

    def _evident_kind(self, value: Value) -> Kind | None:
        if isinstance(value, Argument) and is_kernel(value.function):
            kind = self.kind_of(value)
            return kind if kind in _HANDLES else Kind.BUFFER
        call = Call.of(value)
        if call and call.target and call.target.name == "__translate_sampler_initializer":
            return Kind.SAMPLER
        return self._handle_from_uses(value) if isinstance(value, Argument) else None


def _undecided(argument: Argument, reason: str) -> Exception:
    kernel = argument.function
    place = f"{kernel.name}:{argument.index}"
    return kernel.error(
        f"cannot tell whether argument {argument.index} of {kernel.reference} is a buffer:"
        f" {reason}; say so with physical-pointer-args<skip={place}> or <convert={place}>"
    )


@cache
def _handle_named(name: str) -> Kind | None:
    return next((kind for word, kind in _HANDLE_WORDS.items() if name.startswith(word)), None)


def _kind_from_type(argument: Argument) -> Kind | None:
    type_ = argument.type
    if isinstance(type_, TargetType):
        return _handle_named(type_.name.lower().removeprefix("spirv.")) or Kind.HANDLE
    if not isinstance(type_, PointerType):
        return Kind.STRUCT if isinstance(type_, StructType | ArrayType) else Kind.SCALAR
    if "byval" in argument.attributes or "byref" in argument.attributes:
        return Kind.STRUCT
    if isinstance(pointee := type_.pointee, StructType):
        family, _, name = pointee.name.partition(".")
        if family in ("opencl", "spirv") and pointee.opaque:
            return _handle_named(name.lower()) or Kind.HANDLE
    if type_.address_space in (GLOBAL_SPACE, CONSTANT_SPACE):
        return None
    return Kind.LOCAL if type_.address_space == LOCAL_SPACE else Kind.POINTER


def _kind_from_metadata(argument: Argument) -> Kind | None:
    base_type = argument_info(argument, "base_type")
    if base_type and base_type.endswith("*"):
        return Kind.BUFFER
    if "pipe" in (argument_info(argument, "type_qual") or "").split():
        return Kind.PIPE
    # Where there is no base type, the type may be a typedef's name, which settles nothing.
    name = base_type or argument_info(argument, "type") or ""
    if name.isidentifier() and name.startswith(("image1d", "image2d", "image3d")):
        return Kind.IMAGE
    if name in ("sampler_t", "queue_t"):
        return _handle_named(name) or Kind.HANDLE
    return Kind.BUFFER if base_type or name.endswith("*") else None


def _describes_handle(kernel: Function) -> bool:
    return bool(kernel.metadata) and any(
        _kind_from_metadata(argument) in _HANDLES for argument in kernel.arguments
    )


def _is_pipe_builtin(function: Function) -> bool:
    name = function.name
    verbs = (
        "__read_",
        "__write_",
        "__reserve_",
        "__commit_",
        "__work_group_",
        "__sub_group_",
        "__get_",
    )
    return name.startswith(verbs) and "_pipe" in name and function.is_declaration


def _names_handle(function: Function) -> bool:
    mangled = any(f"ocl_{word}" in function.name for word in _HANDLE_WORDS)
    return (mangled and function.name.startswith("_Z")) or _is_pipe_builtin(function)
