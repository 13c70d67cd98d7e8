"""Classify the arguments of kernels.

A handle is an opaque object of OpenCL, such as an image, a sampler or a pipe. The hard part is
to tell handles from buffers, since both may have the type `ptr addrspace(1)`.
"""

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
    """What a kernel argument is to the host."""

    BUFFER = "buffer"  # A pointer to global or constant memory.
    SCALAR = "scalar"  # A number or a vector.
    STRUCT = "struct"  # An aggregate that is passed by value.
    LOCAL = "local"  # A pointer to local memory.
    POINTER = "pointer"  # A pointer into any other address space.
    IMAGE = "image"
    SAMPLER = "sampler"
    PIPE = "pipe"
    HANDLE = "handle"  # Any other handle, such as a queue.


_HANDLES = (Kind.IMAGE, Kind.SAMPLER, Kind.PIPE, Kind.HANDLE)
# These tables are keyed by the start of a type's name.
_HANDLE_PREFIXES = {"image": Kind.IMAGE, "sampler": Kind.SAMPLER, "pipe": Kind.PIPE}
_MANGLED_HANDLE_PREFIXES = {
    "ocl_image": Kind.IMAGE,
    "ocl_sampler": Kind.SAMPLER,
    "ocl_pipe": Kind.PIPE,
    "__spirv_Image": Kind.IMAGE,
    "__spirv_Sampler": Kind.SAMPLER,
    "__spirv_Pipe": Kind.PIPE,
}
_PIPE_BUILTIN_PREFIXES = (
    "__read_",
    "__write_",
    "__reserve_",
    "__commit_",
    "__work_group_",
    "__sub_group_",
    "__get_",
)


@dataclass
class _Uses:
    """A summary of what a function and its callees do with one of its arguments."""

    handle: Kind | None = None  # The argument is used as a handle of this kind.
    is_dereferenced: bool = False
    is_returned: bool = False
    # The argument is passed to this declaration, whose name mentions a handle but cannot be parsed.
    unclear_callee: ir.Function | None = None


class ArgumentClassifier:
    """Classifies an argument by its type, then by clang's metadata, and last by how it is used.

    `overrides` holds the kinds that the user gave. They also count as evidence about the
    arguments that those values are passed to or come from.
    """

    def __init__(
        self, module: ir.Module, overrides: Mapping[ir.Argument, Kind] | None = None
    ) -> None:
        self._module = module
        self._overrides = overrides or {}
        self._flow = ValueFlow()
        self._uses: dict[ir.Argument, _Uses] = {}

    def buffers_of(self, kernel: ir.Function) -> list[ir.Argument]:
        return [
            argument
            for argument in kernel.arguments
            if isinstance(argument.type, ir.PointerType) and self.kind_of(argument) is Kind.BUFFER
        ]

    def kind_of(self, argument: ir.Argument) -> Kind:
        """Classify an argument. Raise an error if the evidence is contradictory or unreadable."""
        if kind := self._declared_kind(argument):
            return kind
        if argument.function.is_declaration:
            return self._kind_from_callers(argument)
        return self._handle_from_uses(argument) or Kind.BUFFER

    def _declared_kind(self, argument: ir.Argument) -> Kind | None:
        """Return the kind that an override, the type or the metadata gives, if any does."""
        kind = self._overrides.get(argument) or _kind_from_type(argument)
        if kind is None:
            return _kind_from_metadata(argument)
        if kind is Kind.POINTER:
            # Clang 16 gives a queue the type `ptr`, so such a pointer may still be a handle.
            metadata_kind = _kind_from_metadata(argument)
            if metadata_kind in _HANDLES:
                return metadata_kind
        return kind

    @cached_property
    def _module_has_handles(self) -> bool:
        """Whether any use could show a handle. If none can, no body needs to be parsed."""
        return bool(self._overrides) or any(
            _name_mentions_handle(function)
            or (is_kernel(function) and _metadata_mentions_handle(function))
            for function in self._module.functions
        )

    def _handle_from_uses(self, argument: ir.Argument) -> Kind | None:
        """Return the kind of handle that an argument is used as, or None if it is not so used."""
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
        """Summarize the uses of a parameter and of all its copies."""
        if parameter in self._uses:
            return self._uses[parameter]
        # The summary is cached before it is complete, so that a recursive call ends.
        uses = self._uses[parameter] = self._declared_uses(parameter)
        if uses.handle:
            return uses
        # The first kind of handle that is found wins, so the order of this walk matters.
        pending: list[ir.Definition | Slot] = [parameter]
        reached = set(pending)
        while pending:
            node = pending.pop()
            returning_calls = [] if isinstance(node, Slot) else self._record_users(node, uses)
            copies = (*self._flow.copies(node), *returning_calls)
            new_copies = [copy for copy in copies if copy not in reached]
            reached.update(new_copies)
            pending += new_copies
        return uses

    def _record_users(self, value: ir.Definition, uses: _Uses) -> list[ir.Instruction]:
        """Add the direct uses of `value` to the summary, and return the calls that return it."""
        returning_calls = []
        for user in value.users:
            if access := ir.Load.of(user) or ir.Store.of(user):
                uses.is_dereferenced |= access.pointer is value
            elif (call := ir.Call.of(user)) and (callee := call.target):
                for argument, parameter in zip(call.arguments, callee.arguments, strict=False):
                    if argument is not value:
                        continue
                    callee_uses = self._uses_of(parameter)
                    uses.handle = uses.handle or callee_uses.handle
                    uses.is_dereferenced |= callee_uses.is_dereferenced
                    uses.unclear_callee = uses.unclear_callee or callee_uses.unclear_callee
                    if callee_uses.is_returned:
                        returning_calls.append(call.instruction)
            elif isinstance(user, ir.Instruction):
                uses.is_dereferenced |= user.opcode == "getelementptr"
                uses.is_returned |= user.opcode == "ret"
        return returning_calls

    def _declared_uses(self, parameter: ir.Argument) -> _Uses:
        """Start a summary from what the function's type, metadata or name says of a parameter."""
        function = parameter.function
        if kind := self._declared_kind(parameter):
            return _Uses(handle=kind if kind in _HANDLES else None)
        if not _name_mentions_handle(function):
            return _Uses()
        if _is_pipe_builtin(function):
            return _Uses(handle=Kind.PIPE if parameter.index == 0 else None)
        type_names = parameter_names(function.name)
        if type_names is None:
            return _Uses(unclear_callee=function if function.is_declaration else None)
        # The mangling omits a leading `sret` pointer or `this`, so count from the end.
        position = parameter.index - len(function.arguments) + len(type_names)
        if position >= 0:
            for prefix, handle in _MANGLED_HANDLE_PREFIXES.items():
                if type_names[position].startswith(prefix):
                    return _Uses(handle=handle)
        return _Uses()

    def _kind_from_callers(self, argument: ir.Argument) -> Kind:
        """Classify an argument of a declaration by the values that its calls pass."""
        kinds = set()
        pending = list(self._flow.sources(argument))
        reached = set(pending)
        while pending:
            node = pending.pop()
            if isinstance(node, ir.Value) and (kind := self._kind_of_source(node)):
                kinds.add(kind)
            elif sources := list(self._flow.sources(node)):
                pending += [source for source in sources if source not in reached]
                reached.update(sources)
            elif not isinstance(node, ir.Literal | ir.Argument | Slot):
                kinds.add(Kind.BUFFER)  # A global, or a computed pointer, is not a handle.
        if len(kinds) > 1:
            names = " and ".join(sorted(kind.value for kind in kinds))
            raise _undecided(argument, f"its callers disagree ({names})")
        return kinds.pop() if kinds else Kind.BUFFER

    def _kind_of_source(self, value: ir.Value) -> Kind | None:
        """Return the kind of a value, if that is known without following it further back."""
        if isinstance(value, ir.Argument) and is_kernel(value.function):
            kind = self.kind_of(value)
            return kind if kind in _HANDLES else Kind.BUFFER
        call = ir.Call.of(value)
        if call and call.target and call.target.name == "__translate_sampler_initializer":
            return Kind.SAMPLER
        return self._uses_of(value).handle if isinstance(value, ir.Argument) else None


def _undecided(argument: ir.Argument, reason: str) -> Exception:
    """Make the error that asks the user to classify an argument."""
    kernel = argument.function
    place = f"{kernel.name}:{argument.index}"
    return kernel.error(
        f"cannot tell whether argument {argument.index} of {kernel.reference} is a buffer:"
        f" {reason}; say so with physical-pointer-args<skip={place}> or <convert={place}>"
    )


@cache
def _handle_named(name: str) -> Kind | None:
    return next((kind for start, kind in _HANDLE_PREFIXES.items() if name.startswith(start)), None)


def _kind_from_type(argument: ir.Argument) -> Kind | None:
    """Classify an argument by its IR type. Return None if it may be a buffer or a handle."""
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
    """Classify a pointer argument by the `kernel_arg_*` lists. Return None if they do not tell."""
    base_type = argument_info(argument, "base_type")
    if base_type and base_type.endswith("*"):
        return Kind.BUFFER
    if "pipe" in (argument_info(argument, "type_qual") or "").split():
        return Kind.PIPE
    # Without a base type, an unknown name may be a typedef of either a buffer or a handle.
    name = base_type or argument_info(argument, "type") or ""
    if name.isidentifier() and name.startswith(("image1d", "image2d", "image3d")):
        return Kind.IMAGE
    if name in ("sampler_t", "queue_t", "clk_event_t", "event_t", "reserve_id_t"):
        return _handle_named(name) or Kind.HANDLE
    return Kind.BUFFER if base_type or name.endswith("*") else None


def _metadata_mentions_handle(kernel: ir.Function) -> bool:
    return bool(kernel.metadata) and any(
        _kind_from_metadata(argument) in _HANDLES for argument in kernel.arguments
    )


def _is_pipe_builtin(function: ir.Function) -> bool:
    name = function.name
    return name.startswith(_PIPE_BUILTIN_PREFIXES) and "_pipe" in name and function.is_declaration


def _name_mentions_handle(function: ir.Function) -> bool:
    """Return whether a function's name suggests that it takes an image, a sampler or a pipe."""
    name = function.name
    if name.startswith("_Z"):
        return any(prefix in name for prefix in _MANGLED_HANDLE_PREFIXES)
    return _is_pipe_builtin(function)
