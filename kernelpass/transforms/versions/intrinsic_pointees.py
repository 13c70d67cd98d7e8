"""Look up what the pointers of an intrinsic must point to in a version with typed pointers."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.versions import lists, signatures

_UNKNOWN = "?"


def check_known(intrinsic: ir.Function, version: int, has_element_types: bool) -> None:
    """Refuse an intrinsic whose pointers cannot be given the types that the version wants.

    Only a parameter can get a pointee other than `i8`, and it must be the same in all calls.
    """
    type_ = intrinsic.function_type
    count = sum(map(_is_pointer, type_.parameters))
    if not count and not _is_pointer(type_.result):
        return
    if intrinsic.name.startswith("llvm.lifetime."):
        return  # These get their size, and with it their listed signature, only later.
    match = signatures.match_in(version, intrinsic.name, type_)
    terms = _terms(match, version) if match else [_UNKNOWN]
    is_known = _UNKNOWN not in terms and set(terms[: len(terms) - count]) <= {"i8"}
    for call in ir.calls_of(intrinsic) if has_element_types else ():
        if any("elementtype" in attributes for attributes in call.argument_attributes):
            is_known = False
    if not is_known:
        raise intrinsic.error(
            f"the pointer types that LLVM {version} wants for {intrinsic.name} are not known"
        )


def of_parameters(intrinsic: ir.Function, version: int) -> list[ir.Type | None]:
    """List the pointee of each parameter. None stands for `i8`, and for a non-pointer."""
    parameters = intrinsic.function_type.parameters
    pointees: list[ir.Type | None] = [None] * len(parameters)
    if match := signatures.match_in(version, intrinsic.name, intrinsic.function_type):
        pointers = [index for index, type_ in enumerate(parameters) if _is_pointer(type_)]
        # The terms of any results come first, so pair the two lists from their ends.
        for index, term in zip(reversed(pointers), reversed(_terms(match, version)), strict=False):
            pointee = signatures.instantiate(term, match.overloads)
            pointees[index] = _parsed(term) if pointee == ir.Type(term) else pointee
    return pointees


def _is_pointer(type_: ir.Type) -> bool:
    return isinstance(type_.scalar, ir.PointerType)


def _terms(match: signatures.Match, version: int) -> list[str]:
    """List the pointees in the notation of `signatures`, or none if all pointers are `i8*`."""
    for group in lists.groups("pointees"):
        if version in group.versions and match.name in group.names:
            return group.detail.split(", ")
    return []


def _parsed(type_: str) -> ir.Type:
    return ir.Module(f"declare {type_} @f()").functions[0].return_type
