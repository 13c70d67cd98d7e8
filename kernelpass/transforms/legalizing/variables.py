"""Give global variables storable types, with every byte where it was."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.constant_bytes import Image
from kernelpass.transforms.legalizing.types import Types, is_scalable


class _NotANumberError(Exception):
    """An odd integer is an expression, whose bytes only the linker knows."""


def has_odd_type(types: Types, expression: ir.ConstantExpression) -> bool:
    values = (expression, *expression.operands)
    return not (
        types.is_storable(expression.source_type)
        and all(types.is_legal(each.type) for each in values)
    )


def legalize_variable(types: Types, variable: ir.GlobalVariable) -> bool:
    """Whether it changed. It may still be odd, if that cannot be helped."""
    type_ = variable.value_type
    is_odd = not types.is_storable(type_)
    if (
        variable.name.startswith("llvm.")
        or is_scalable(type_)
        or not (is_odd or variable.references)
    ):
        return False
    if variable.initializer is None:
        if is_odd:
            variable.declare_as(types.stored(type_))
    else:
        try:
            content = _stored(types, variable.initializer)
        except _NotANumberError:
            return False
        if content == variable.initializer:
            return False
        variable.initializer = content
    if is_odd and not variable.align:
        variable.align = types.layout.align_of(type_)
    return is_odd or not variable.is_declaration


def _stored(types: Types, value: ir.Value) -> ir.Value:
    type_, stored = value.type, types.stored(value.type)
    if isinstance(type_, ir.PointerType):
        return _address(types, value, stored)
    if type_ == stored and not isinstance(value, ir.Composite):
        return value
    if isinstance(value, ir.Literal) and (value.is_zero or value.is_undefined):
        return value.with_type(stored)
    members = ir.elements(value)
    if members is None or (isinstance(type_, ir.VectorType) and not types.has_plain_lanes(type_)):
        return value if type_ == stored else _as_bytes(types, value, stored)
    converted = [_stored(types, each) for each in members]
    if type_ == stored or isinstance(type_, ir.ArrayType):
        return (
            value
            if type_ == stored and converted == list(members)
            else ir.aggregate(stored, converted)
        )
    assert isinstance(stored, ir.StructType)
    placed = {
        offset: each
        for (offset, member), each in zip(types.places(type_), converted, strict=True)
        if types.layout.size_of(member)
    }
    return ir.aggregate(
        stored, [placed.get(offset) or ir.zero(field) for offset, field in types.places(stored)]
    )


def _as_bytes(types: Types, value: ir.Value, stored: ir.Type) -> ir.Value:
    """An odd integer, or a vector whose lanes are packed."""
    layout, lanes = types.layout, ir.elements(value) or [value]
    if not all(
        isinstance(each, ir.Literal) and isinstance(each.type, ir.IntType) for each in lanes
    ):
        raise _NotANumberError
    image = Image(layout, {})
    image.put(0, value)
    data = bytes(image.data).ljust(layout.size_of(stored), b"\0")
    if isinstance(stored, ir.IntType):
        return ir.constant(
            stored, int.from_bytes(data, "big" if layout.is_big_endian else "little")
        )
    return ir.byte_string(data)


def _address(types: Types, pointer: ir.Value, type_: ir.Type) -> ir.Value:
    """The constant `pointer` as a `type_`, reached through no odd type."""
    if isinstance(pointer, ir.Literal):
        return pointer if pointer.type == type_ else pointer.with_type(type_)
    if not isinstance(pointer, ir.ConstantExpression) or not isinstance(
        pointer.operands[0].type, ir.PointerType
    ):
        return ir.pointer_cast(pointer, type_) if pointer.type != type_ else pointer
    if pointer.type == type_ and not ir.holds_expression(
        pointer, lambda each: has_odd_type(types, each)
    ):
        return pointer
    base, *indices = pointer.operands
    numbers = [number for number in map(ir.integer_value, indices) if number is not None]
    if len(numbers) < len(indices) or pointer.opcode not in (
        "getelementptr",
        "bitcast",
        "addrspacecast",
    ):
        return ir.pointer_cast(pointer, type_)
    offset = types.layout.offset_of(ir.ArrayType(pointer.source_type, 0), *numbers)
    return ir.constant_offset(_address(types, base, types.stored(base.type)), offset, type_)
