"""Convert to typed pointers, with the types that clang 14 and 15 write for SPIR's built-ins.

A handle is a value of one of OpenCL's opaque types, such as an image, a sampler or an event.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.itanium import NUMBER_TYPES, CppType, Derived, Named, demangle
from kernelpass.analysis.opencl.handle_types import handle_name, handle_types
from kernelpass.analysis.targets import is_spir
from kernelpass.errors import KernelpassError
from kernelpass.transforms.versions import intrinsic_pointees, target_intrinsics
from kernelpass.transforms.versions.searching import error_at, whole_word

_ADDRESS_SPACES_OF_HANDLES = {"image": 1, "pipe": 1, "sampler": 2}
_POINTED_TO_HANDLES = {"ocl_event": "opencl.event_t", "ocl_clkevent": "opencl.clk_event_t"}


def must_become_typed(module: ir.Module, target: ir.Target, has_handles: bool) -> bool:
    if has_handles:
        return True
    if module.dialect.has_typed_pointers:
        return False
    wants_typed = target.typed_pointers
    if wants_typed is None:
        wants_typed = target.version == 14 or (target.version == 15 and is_spir(module))
    # A text with no pointer type in it may still call a function through another type.
    return wants_typed and (not module.dialect.typed_pointers or _has_mismatched_call(module))


def _has_mismatched_call(module: ir.Module) -> bool:
    for function in module.functions:
        for call in filter(None, map(ir.Call.of, function.instructions)):
            if (
                isinstance(call.callee, ir.GlobalValue)
                and call.callee.value_type != call.function_type
            ):
                return True
    return False


def check_typeable(module: ir.Module, version: int, declared: target_intrinsics.Declared) -> None:
    """Refuse what needs a pointer of a type that we cannot give it, while lines are still known."""
    if ir.scan.has_token(str(module), "swifterror"):
        message = f"a swifterror pointer cannot be given a type for LLVM {version}"
        raise error_at(module.source, whole_word("swifterror"), message)
    has_element_types = ir.scan.has_token(str(module), "elementtype")
    for function in module.functions:
        is_intrinsic = function.name.startswith("llvm.")
        if is_intrinsic and not target_intrinsics.as_declared(function, declared):
            intrinsic_pointees.check_known(function, version, has_element_types)


def type_handles(module: ir.Module) -> None:
    """Give a target type to each handle that is spelled `ptr`, so that all convert alike."""
    if is_spir(module):
        ir.retype(handle_types(module))


def drop_invariant_markers(module: ir.Module) -> None:
    """Drop the hints `llvm.invariant.*`, which are the only intrinsics that need a `{}*`."""
    markers = [callee for callee in module.functions if callee.name.startswith("llvm.invariant.")]
    for call in (call.instruction for marker in markers for call in ir.calls_of(marker)):
        call.replace_with(ir.undef(call.type))
    module.erase(markers)


def load_typed(
    module: ir.Module, text: str, version: int, declared: target_intrinsics.Declared
) -> None:
    """Load `text` into `module` with `i8*` for each `ptr`, and add the casts that this needs."""
    spaces: dict[str, int] = {}

    def spelling_of(handle: ir.TargetType) -> str:
        name = handle_name(handle)
        if name is None:
            raise KernelpassError(f"LLVM {version} has no type {handle}", module.source.path)
        spaces[name] = next(
            (space for kind, space in _ADDRESS_SPACES_OF_HANDLES.items() if kind in name), 0
        )
        return f"%{name} addrspace({spaces[name]})*" if spaces[name] else f"%{name}*"

    text = ir.spelling_out.with_target_types_as(
        ir.typed_pointers.with_byte_pointers(text), spelling_of
    )
    undefined = [name for name in spaces if not module.get_type(name)]
    module.load(ir.spelling_out.with_opaque_types(text, undefined), is_generated=True)
    ir.spelling_out.declare_intrinsics(module)
    ir.spelling_out.number_consecutively(module)
    handles = {name: ir.PointerType(module.get_type(name), space) for name, space in spaces.items()}

    def pointees_of(function: ir.Function) -> Sequence[ir.Type | None]:
        if declared_type := target_intrinsics.as_declared(function, declared):
            return [getattr(type_.scalar, "pointee", None) for type_ in declared_type.parameters]
        if function.name.startswith("llvm."):
            return intrinsic_pointees.of_parameters(function, version)
        is_built_in = function.is_declaration and is_spir(module)
        symbol = demangle(function.name) if is_built_in else None
        mangled = [_pointee(type_, handles) for type_ in symbol.parameters] if symbol else []
        # A hidden result pointer or `this` comes first.
        padded = [None] * len(function.arguments) + mangled
        return padded[len(mangled) :]

    ir.typed_pointers.add_pointer_casts(module, set(handles.values()), pointees_of)


def _pointee(parameter: CppType, handles: dict[str, ir.PointerType]) -> ir.Type | None:
    if isinstance(parameter, Derived) and parameter.prefix == "P":
        return _type_of(parameter.base, handles)
    return None


def _type_of(type_: CppType, handles: dict[str, ir.PointerType]) -> ir.Type | None:
    if isinstance(type_, Named):
        return handles.get(_POINTED_TO_HANDLES.get(type_.path[-1], ""))
    if not isinstance(type_, Derived):
        return NUMBER_TYPES.get(type_)
    base = _type_of(type_.base, handles) if type_.prefix[0] not in "PRO" else None
    if base and type_.prefix.startswith("Dv"):
        return ir.VectorType(base, int(type_.prefix[2:-1]))
    return base
