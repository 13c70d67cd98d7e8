"""Tell a kernel's buffers from its images, samplers and pipes, which may be spelled alike."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property

from kernelpass import ir
from kernelpass.analysis.itanium import parameter_names
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE, GLOBAL_SPACE, LOCAL_SPACE
from kernelpass.analysis.opencl.metadata import argument_info, is_kernel
from kernelpass.analysis.value_flow import Slot, ValueFlow

BUFFER_SPACES = (GLOBAL_SPACE, CONSTANT_SPACE)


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
_MANGLED_HANDLES = {
    **{f"ocl_{word}": kind for word, kind in _HANDLE_WORDS.items()},
    **{f"__spirv_{word.title()}": kind for word, kind in _HANDLE_WORDS.items()},
}
_HANDLES = (*_HANDLE_WORDS.values(), Kind.HANDLE)


@dataclass
class _Uses:
    """What a function does with one of its arguments."""

    handle: Kind | None = None
    is_dereferenced: bool = False
    is_returned: bool = False
    unclear_callee: ir.Function | None = None


class ArgumentClassifier:
    """Goes by the type, then by clang's metadata, and last by what is done with the argument.

    `overrides` holds the user's own answers, which also count as evidence about other arguments.
    """

    def __init__(
        self, module: ir.Module, overrides: Mapping[ir.Argument, Kind] | None = None
    ) -> None:
        self._module = module
        self._overrides = overrides or {}
        self._flow = ValueFlow()
        self._uses: dict[ir.Argument, _Uses] = {}

    def buffers_of(self, kernel: ir.Function) -> list[ir.Argument]:
        pointers = (each for each in kernel.arguments if isinstance(each.type, ir.PointerType))
        return [each for each in pointers if self.kind_of(each) is Kind.BUFFER]

    def kind_of(self, argument: ir.Argument) -> Kind:
        if stated := self._stated_kind(argument):
            return stated
        if argument.function.is_declaration:
            return self._kind_from_callers(argument)
        return self._handle_from_uses(argument) or Kind.BUFFER

    def _stated_kind(self, argument: ir.Argument) -> Kind | None:
        kind = self._overrides.get(argument) or _kind_from_type(argument)
        if kind in (None, Kind.POINTER):  # clang 16 spells a queue `ptr`
            described = _kind_from_metadata(argument)
            return described if kind is None or described in _HANDLES else kind
        return kind

    @cached_property
    def _module_has_handles(self) -> bool:
        """False spares parsing any body to follow uses."""
        return bool(self._overrides) or any(
            _names_handle(function) or (is_kernel(function) and _describes_handle(function))
            for function in self._module.functions
        )

    def _handle_from_uses(self, argument: ir.Argument) -> Kind | None:
        if not self._module_has_handles:
            return None
        uses = self._uses_of(argument)
        if uses.handle and uses.is_dereferenced:
            raise _undecided(argument, f"it is used both as memory and as a {uses.handle.value}")
        if uses.unclear_callee and not (uses.handle or uses.is_dereferenced):
            callee = uses.unclear_callee.reference
            raise _undecided(argument, f"it is passed to {callee}, whose name is unclear")
        return uses.handle

    def _uses_of(self, parameter: ir.Argument) -> _Uses:
        if parameter not in self._uses:
            # Stored first, so that a recursive call finds what is known so far.
            uses = self._uses[parameter] = self._declared_uses(parameter)
            pending: list[ir.Definition | Slot] = [] if uses.handle else [parameter]
            reached = set(pending)
            while pending:
                node = pending.pop()
                results = [] if isinstance(node, Slot) else self._note_users(node, uses)
                fresh = [
                    each for each in (*self._flow.copies(node), *results) if each not in reached
                ]
                reached.update(fresh)
                pending += fresh
        return self._uses[parameter]

    def _note_users(self, value: ir.Definition, uses: _Uses) -> list[ir.Instruction]:
        """Add to `uses` what is done with `value`, and return the calls that give it back."""
        results = []
        for user in value.users:
            if access := ir.Load.of(user) or ir.Store.of(user):
                uses.is_dereferenced |= access.pointer is value
            elif (call := ir.Call.of(user)) and (callee := call.target):
                passed = zip(call.arguments, callee.arguments, strict=False)
                for inside in (self._uses_of(each) for given, each in passed if given is value):
                    uses.handle = uses.handle or inside.handle
                    uses.is_dereferenced |= inside.is_dereferenced
                    uses.unclear_callee = uses.unclear_callee or inside.unclear_callee
                    results += [call.instruction] * inside.is_returned
            elif isinstance(user, ir.Instruction):
                uses.is_dereferenced |= user.opcode == "getelementptr"
                uses.is_returned |= user.opcode == "ret"
        return results

    def _declared_uses(self, parameter: ir.Argument) -> _Uses:
        """What a function's metadata or name says that it takes as `parameter`."""
        function = parameter.function
        if (stated := self._stated_kind(parameter)) or not _names_handle(function):
            return _Uses(stated if stated in _HANDLES else None)
        if _is_pipe_builtin(function):
            return _Uses(Kind.PIPE if parameter.index == 0 else None)
        names = parameter_names(function.name)
        if names is None:
            return _Uses(unclear_callee=function if function.is_declaration else None)
        # A hidden result pointer or `this` comes first, so count from the end.
        position = parameter.index - len(function.arguments) + len(names)
        name = names[position] if position >= 0 else ""
        return _Uses(
            next((kind for start, kind in _MANGLED_HANDLES.items() if name.startswith(start)), None)
        )

    def _kind_from_callers(self, argument: ir.Argument) -> Kind:
        kinds = set()
        pending = list(self._flow.sources(argument))
        reached = set(pending)
        while pending:
            node = pending.pop()
            if isinstance(node, ir.Value) and (kind := self._evident_kind(node)):
                kinds.add(kind)
            elif earlier := list(self._flow.sources(node)):
                pending += [each for each in earlier if each not in reached]
                reached.update(earlier)
            elif not isinstance(node, ir.Literal | ir.Argument | Slot):
                kinds.add(Kind.BUFFER)
        if len(kinds) > 1:
            passed = " and ".join(sorted(kind.value for kind in kinds))
            raise _undecided(argument, f"its callers disagree ({passed})")
        return kinds.pop() if kinds else Kind.BUFFER

    def _evident_kind(self, value: ir.Value) -> Kind | None:
        if isinstance(value, ir.Argument) and is_kernel(value.function):
            kind = self.kind_of(value)
            return kind if kind in _HANDLES else Kind.BUFFER
        call = ir.Call.of(value)
        if call and call.target and call.target.name == "__translate_sampler_initializer":
            return Kind.SAMPLER
        return self._uses_of(value).handle if isinstance(value, ir.Argument) else None


def _undecided(argument: ir.Argument, reason: str) -> Exception:
    kernel = argument.function
    place = f"{kernel.name}:{argument.index}"
    return kernel.error(
        f"cannot tell whether argument {argument.index} of {kernel.reference} is a buffer:"
        f" {reason}; say so with physical-pointer-args<skip={place}> or <convert={place}>"
    )


@cache
def _handle_named(name: str) -> Kind | None:
    return next((kind for word, kind in _HANDLE_WORDS.items() if name.startswith(word)), None)


def _kind_from_type(argument: ir.Argument) -> Kind | None:
    type_ = argument.type
    if isinstance(type_, ir.TargetType):
        return _handle_named(type_.name.lower().removeprefix("spirv.")) or Kind.HANDLE
    if not isinstance(type_, ir.PointerType):
        return Kind.STRUCT if isinstance(type_, ir.StructType | ir.ArrayType) else Kind.SCALAR
    if "byval" in argument.attributes or "byref" in argument.attributes:
        return Kind.STRUCT
    if isinstance(pointee := type_.pointee, ir.StructType):
        family, _, name = pointee.name.partition(".")
        if family in ("opencl", "spirv") and pointee.opaque:
            return _handle_named(name.lower()) or Kind.HANDLE
    if type_.address_space in BUFFER_SPACES:
        return None
    return Kind.LOCAL if type_.address_space == LOCAL_SPACE else Kind.POINTER


def _kind_from_metadata(argument: ir.Argument) -> Kind | None:
    base_type = argument_info(argument, "base_type")
    if base_type and base_type.endswith("*"):
        return Kind.BUFFER
    if "pipe" in (argument_info(argument, "type_qual") or "").split():
        return Kind.PIPE
    # Where there is no base type, the type may be a typedef's name, which settles nothing.
    name = base_type or argument_info(argument, "type") or ""
    if name.isidentifier() and name.startswith(("image1d", "image2d", "image3d")):
        return Kind.IMAGE
    if name in ("sampler_t", "queue_t", "clk_event_t", "event_t", "reserve_id_t"):
        return _handle_named(name) or Kind.HANDLE
    return Kind.BUFFER if base_type or name.endswith("*") else None


def _describes_handle(kernel: ir.Function) -> bool:
    return bool(kernel.metadata) and any(
        _kind_from_metadata(argument) in _HANDLES for argument in kernel.arguments
    )


def _is_pipe_builtin(function: ir.Function) -> bool:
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


def _names_handle(function: ir.Function) -> bool:
    mangled = any(start in function.name for start in _MANGLED_HANDLES)
    return (mangled and function.name.startswith("_Z")) or _is_pipe_builtin(function)
