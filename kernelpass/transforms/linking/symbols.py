"""Check that modules agree about the symbols that they share, which LLVM's linker does not."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.globals_block import check_not_in_block, globals_block

_ATTRIBUTES_WITH_POINTEE = ("byval", "byref", "sret")


def definitions(module: ir.Module) -> dict[str, ir.GlobalValue]:
    """Map the name of each definition that other modules can link to, to that definition."""
    return {
        value.name: value for value in module.globals if _is_symbol(value) and _is_defined(value)
    }


def check_symbols(modules: Sequence[ir.Module]) -> None:
    for module in modules:
        if block := globals_block(module):
            others = [other for other in modules if other is not module]
            check_not_in_block(
                block, (value for other in others for value in other.global_variables)
            )
    by_name: dict[str, list[ir.GlobalValue]] = defaultdict(list)
    for module in modules:
        for value in filter(_is_symbol, module.globals):
            by_name[value.name].append(value)
    for values in by_name.values():
        if len(values) > 1:
            _check_one_strong_definition(values)
            _check_uses(values)


def _is_symbol(value: ir.GlobalValue) -> bool:
    return bool(value.name) and not (value.is_local or value.name.startswith("llvm."))


def _is_defined(value: ir.GlobalValue) -> bool:
    return not value.is_declaration and value.linkage not in ("appending", "available_externally")


def _check_one_strong_definition(values: Sequence[ir.GlobalValue]) -> None:
    strong = [value for value in values if _is_defined(value) and value.linkage == "external"]
    for value in strong[1:]:
        if not (value.comdat and value.comdat == strong[0].comdat):
            places = f"in {strong[0].module.source.path} and in {value.module.source.path}"
            raise value.error(f"{value.reference} is defined both {places}")


def _check_uses(values: Sequence[ir.GlobalValue]) -> None:
    """Check each used value against the one to which the linker will redirect its uses."""
    chosen = min(values, key=_precedence)
    for value in values:
        if value is chosen:
            continue
        spaces = _differing_address_spaces(value, chosen)
        if (spaces or _spir_signatures_differ(value, chosen)) and value.is_used:
            message = f"{value.reference} is {_describe(value)}, and {_describe(chosen)}"
            if spaces:
                message += f": one has address space {spaces[0]} where the other has {spaces[1]}"
            raise value.error(message)


def _precedence(value: ir.GlobalValue) -> int:
    """Rank a value as the linker does, which takes the first one of the lowest rank."""
    if not _is_defined(value):
        return 3 if value.is_used else 4
    if value.linkage == "external":
        return 0
    return 2 if value.linkage.startswith("linkonce") else 1


def _describe(value: ir.GlobalValue) -> str:
    verb = "declared" if value.is_declaration else "defined"
    return f"{verb} as {value.value_type} in {value.module.source.path}"


def _differing_address_spaces(
    first: ir.GlobalValue, second: ir.GlobalValue
) -> tuple[int, int] | None:
    """Find a mismatch in where two globals are, or in the pointers that they hold or pass."""
    if first.address_space != second.address_space:
        return first.address_space, second.address_space
    pending = [(first.value_type, second.value_type)]
    if isinstance(first, ir.Function) and isinstance(second, ir.Function):
        pending += _pointees_of_arguments(first, second)
    seen = set(pending)
    while pending:
        left, right = pending.pop()
        if isinstance(left, ir.PointerType) and isinstance(right, ir.PointerType):
            if left.address_space != right.address_space:
                return left.address_space, right.address_space
            continue
        for pair in _corresponding_parts(left, right):
            if pair not in seen:
                seen.add(pair)
                pending.append(pair)
    return None


def _pointees_of_arguments(
    first: ir.Function, second: ir.Function
) -> list[tuple[ir.Type, ir.Type]]:
    pairs = []
    for left, right in zip(first.arguments, second.arguments, strict=False):
        for name in _ATTRIBUTES_WITH_POINTEE:
            left_type, right_type = left.attributes.type_of(name), right.attributes.type_of(name)
            if left_type and right_type:
                pairs.append((left_type, right_type))
    return pairs


def _corresponding_parts(left: ir.Type, right: ir.Type) -> list[tuple[ir.Type, ir.Type]]:
    """Pair the parts of two types. Types of different shapes have no such pairs."""
    if isinstance(left, ir.FunctionType) and isinstance(right, ir.FunctionType):
        return [(left.result, right.result), *zip(left.parameters, right.parameters, strict=False)]
    if isinstance(left, ir.ArrayType | ir.VectorType) and isinstance(
        right, ir.ArrayType | ir.VectorType
    ):
        return [(left.element, right.element)]
    if isinstance(left, ir.StructType) and isinstance(right, ir.StructType):
        # The type of a union shows only one member, and an initializer may choose another.
        is_union = left.name.startswith("union.") or right.name.startswith("union.")
        if not is_union and len(left.fields) == len(right.fields):
            return list(zip(left.fields, right.fields, strict=True))
    return []


def _spir_signatures_differ(used: ir.GlobalValue, chosen: ir.GlobalValue) -> bool:
    """Return whether a SPIR function is used with a signature that differs from its definition's.

    C lets a declaration differ from its definition, as `int f();` does, but OpenCL does not.
    """
    if not (isinstance(used, ir.Function) and used.calling_convention.startswith("spir_")):
        return False
    signature = chosen.value_type
    if not isinstance(signature, ir.FunctionType):
        return True
    return _outline(used.function_type) != _outline(signature)


def _outline(signature: ir.FunctionType) -> list[str]:
    """Spell a signature without what differs between LLVM versions, and without struct names."""
    outline = []
    for type_ in (signature.result, *signature.parameters):
        if isinstance(type_, ir.PointerType | ir.TargetType):
            outline.append("pointer")
        elif isinstance(type_, ir.StructType):
            outline.append("struct")
        else:
            outline.append(str(type_))
    return outline
