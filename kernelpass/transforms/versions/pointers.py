"""Typed pointers, with the handles and built-in signatures that clang 14 and 15 write for SPIR."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.analysis.itanium import NUMBER_TYPES, CppType, Derived, Named, demangle
from kernelpass.analysis.opencl.handle_types import handle_name, handle_types
from kernelpass.analysis.targets import is_spir
from kernelpass.errors import KernelpassError
from kernelpass.ir import (
    Function,
    Module,
    PointerType,
    Target,
    TargetType,
    Type,
    VectorType,
    calls_of,
    intrinsics,
    opcodes,
    retype,
    spelling_out,
    typed_pointers,
    undef,
)
from kernelpass.transforms.versions import target_intrinsics

_SPACES = {"image": 1, "pipe": 1, "sampler": 2}
_POINTED_TO_HANDLES = {"ocl_event": "opencl.event_t", "ocl_clkevent": "opencl.clk_event_t"}
_MASKED = opcodes.words("load store gather scatter expandload compressstore")
# The intrinsics whose pointers are `i8*`, or may be of any type.
_TAKING_BYTES = opcodes.words(
    """memcpy memcpy.inline memmove memset lifetime.start lifetime.end
    launder.invariant.group strip.invariant.group va_start va_end va_copy stacksave stackrestore
    eh.typeid.for returnaddress frameaddress addressofreturnaddress thread.pointer prefetch ptrmask
    objectsize is.constant var.annotation ptr.annotation annotation type.test load.relative
    clear_cache eh.sjlj.setjmp eh.sjlj.longjmp eh.dwarf.cfa ssa.copy"""
)


def must_become_typed(module: Module, target: Target, has_handles: bool) -> bool:
    if module.dialect.typed_pointers and not has_handles:
        return False
    if target.typed_pointers is not None and not has_handles:
        return target.typed_pointers
    return has_handles or target.version == 14 or (target.version == 15 and is_spir(module))


def type_handles(module: Module) -> None:
    """Handles that are spelled `ptr` get their target types, so that one step names them all."""
    if is_spir(module):
        retype(handle_types(module))


def drop_invariant_markers(module: Module) -> None:
    """They are hints, and their result was a `{}*`, which no other intrinsic has."""
    markers = [each for each in module.functions if each.name.startswith("llvm.invariant.")]
    for call in (call.instruction for each in markers for call in calls_of(each)):
        call.replace_with(undef(call.type))
    module.erase(markers)


def load_typed(
    module: Module, text: str, version: int, declared: target_intrinsics.Declared
) -> None:
    spaces: dict[str, int] = {}

    def spelling_of(handle: TargetType) -> str:
        name = handle_name(handle)
        if name is None:
            raise KernelpassError(f"LLVM {version} has no type {handle}", module.source.path)
        spaces[name] = next((space for kind, space in _SPACES.items() if kind in name), 0)
        return f"%{name} addrspace({spaces[name]})*" if spaces[name] else f"%{name}*"

    text = spelling_out.with_target_types_as(typed_pointers.with_byte_pointers(text), spelling_of)
    undefined = [name for name in spaces if not module.get_type(name)]
    module.load(spelling_out.with_opaque_types(text, undefined), is_generated=True)
    spelling_out.declare_intrinsics(module)
    spelling_out.number_consecutively(module)
    handles = {name: PointerType(module.get_type(name), space) for name, space in spaces.items()}

    def pointees_of(function: Function) -> Sequence[Type | None]:
        if known := target_intrinsics.as_declared(function, declared):
            return [getattr(each.scalar, "pointee", None) for each in known.parameters]
        if function.name.startswith("llvm."):
            return _pointees_of_intrinsic(function, version)
        is_built_in = function.is_declaration and is_spir(module)
        symbol = demangle(function.name) if is_built_in else None
        named = [_pointee(each, handles) for each in symbol.parameters] if symbol else []
        # A hidden result pointer or `this` comes first.
        padded = [None] * len(function.arguments) + named
        return padded[len(named) :]

    typed_pointers.add_pointer_casts(module, set(handles.values()), pointees_of)


def _pointees_of_intrinsic(function: Function, version: int) -> Sequence[Type | None]:
    name, types = intrinsics.base_name(function).removeprefix("llvm."), function.function_type
    family, _, kind = name.partition(".")
    if family == "masked" and kind in _MASKED:
        is_write = kind.endswith(("store", "scatter"))  # then the address follows the data
        data = types.parameters[0] if is_write else types.result
        pointee = data if kind in ("load", "store") else data.scalar
        return [pointee if index == is_write else None for index in range(len(types.parameters))]
    has_pointer = any(
        isinstance(each.scalar, PointerType) for each in (types.result, *types.parameters)
    )
    if has_pointer and name not in _TAKING_BYTES and not target_intrinsics.is_unchanged(function):
        raise function.error(
            f"the pointer types that LLVM {version} wants for llvm.{name} are not known"
        )
    return [None] * len(types.parameters)


def _pointee(parameter: CppType, handles: dict[str, PointerType]) -> Type | None:
    if isinstance(parameter, Derived) and parameter.prefix == "P":
        return _type_of(parameter.base, handles)
    return None


def _type_of(type_: CppType, handles: dict[str, PointerType]) -> Type | None:
    if isinstance(type_, Named):
        return handles.get(_POINTED_TO_HANDLES.get(type_.path[-1], ""))
    if not isinstance(type_, Derived):
        return NUMBER_TYPES.get(type_)
    base = _type_of(type_.base, handles) if type_.prefix[0] not in "PRO" else None
    if base and type_.prefix.startswith("Dv"):
        return VectorType(base, int(type_.prefix[2:-1]))
    return base
