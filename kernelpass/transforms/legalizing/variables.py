"""Give global variables storable types, with every byte where it was."""

from __future__ import annotations

from kernelpass.analysis.constant_bytes import Image
from kernelpass.ir import (
    ArrayType,
    Composite,
    ConstantExpression,
    GlobalVariable,
    IntType,
    Literal,
    PointerType,
    StructType,
    Type,
    Value,
    VectorType,
    aggregate,
    byte_string,
    constant,
    constant_offset,
    elements,
    holds_expression,
    integer_value,
    pointer_cast,
    zero,
)
from kernelpass.transforms.legalizing.types import Types, is_scalable


class _NotANumberError(Exception):
    """An odd integer is an expression, whose bytes only the linker knows."""


def has_odd_type(types: Types, expression: ConstantExpression) -> bool:
    values = (expression, *expression.operands)
    return not (
        types.is_storable(expression.source_type)
        and all(types.is_legal(each.type) for each in values)
    )


def legalize_variable(types: Types, variable: GlobalVariable) -> bool:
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


def _stored(types: Types, value: Value) -> Value:
    type_, stored = value.type, types.stored(value.type)
    if isinstance(type_, PointerType):
        return _address(types, value, stored)
    if type_ == stored and not isinstance(value, Composite):
        return value
    if isinstance(value, Literal) and (value.is_zero or value.is_undefined):
        return value.filling(stored)
    members = elements(value)
    if members is None or (isinstance(type_, VectorType) and not types.has_plain_lanes(type_)):
        return value if type_ == stored else _as_bytes(types, value, stored)
    converted = [_stored(types, each) for each in members]
    if type_ == stored or isinstance(type_, ArrayType):
        return (
            value
            if type_ == stored and converted == list(members)
            else aggregate(stored, converted)
        )
    assert isinstance(stored, StructType)
    placed = {
        offset: each
        for (offset, member), each in zip(types.places(type_), converted, strict=True)
        if types.layout.size_of(member)
    }
    return aggregate(
        stored, [placed.get(offset) or zero(field) for offset, field in types.places(stored)]
    )


def _as_bytes(types: Types, value: Value, stored: Type) -> Value:
    """An odd integer, or a vector whose lanes are packed."""
    layout, lanes = types.layout, elements(value) or [value]
    if not all(isinstance(each, Literal) and isinstance(each.type, IntType) for each in lanes):
        raise _NotANumberError
    image = Image(layout, {})
    image.put(0, value)
    data = bytes(image.data).ljust(layout.size_of(stored), b"\0")
    if isinstance(stored, IntType):
        return constant(stored, int.from_bytes(data, "big" if layout.is_big_endian else "little"))
    return byte_string(data)


def _address(types: Types, pointer: Value, type_: Type) -> Value:
    """The constant `pointer` as a `type_`, reached through no odd type."""
    if isinstance(pointer, Literal):
        return pointer if pointer.type == type_ else pointer.filling(type_)
    if not isinstance(pointer, ConstantExpression) or not isinstance(
        pointer.operands[0].type, PointerType
    ):
        return pointer_cast(pointer, type_) if pointer.type != type_ else pointer
    if pointer.type == type_ and not holds_expression(
        pointer, lambda each: has_odd_type(types, each)
    ):
        return pointer
    base, *indices = pointer.operands
    numbers = [number for number in map(integer_value, indices) if number is not None]
    if len(numbers) < len(indices) or pointer.opcode not in (
        "getelementptr",
        "bitcast",
        "addrspacecast",
    ):
        return pointer_cast(pointer, type_)
    offset = types.layout.offset_of(ArrayType(pointer.source_type, 0), *numbers)
    return constant_offset(_address(types, base, types.stored(base.type)), offset, type_)
