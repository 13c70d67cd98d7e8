"""Give global variables storable types, with every byte of their initializers where it was."""

from __future__ import annotations

from functools import partial

from kernelpass import ir
from kernelpass.analysis.constant_bytes import Image
from kernelpass.transforms.legalizing.types import Types, is_scalable

_ADDRESS_OPCODES = ("getelementptr", "bitcast", "addrspacecast")


class _UnknownBytesError(Exception):
    """An illegal integer is a constant expression, whose bytes only the linker knows."""


def expression_has_illegal_type(types: Types, expression: ir.ConstantExpression) -> bool:
    """Return whether the result, an operand or a GEP's source type is illegal or unstorable."""
    if not types.is_storable(expression.source_type):
        return True
    return not all(types.is_legal(value.type) for value in (expression, *expression.operands))


def legalize_variable(types: Types, variable: ir.GlobalVariable) -> bool:
    """Give a variable its memory type where that is possible, and return whether it changed."""
    type_ = variable.value_type
    is_storable = types.is_storable(type_)
    if variable.name.startswith("llvm.") or is_scalable(type_):
        return False
    # An initializer of a storable type may still compute an address through an illegal type.
    if is_storable and not variable.references:
        return False
    if variable.initializer is None:
        if is_storable:
            return False
        variable.declare_as(types.memory_type(type_))
    else:
        try:
            initializer = _convert_constant(types, variable.initializer)
        except _UnknownBytesError:
            return False
        if initializer == variable.initializer:
            return False
        variable.initializer = initializer
    if not is_storable and not variable.align:
        variable.align = types.layout.align_of(type_)
    return True


def _convert_constant(types: Types, value: ir.Value) -> ir.Value:
    """Return a constant of the memory type that has the same bytes as `value`."""
    type_ = value.type
    memory_type = types.memory_type(type_)
    keeps_type = type_ == memory_type
    if isinstance(type_, ir.PointerType):
        return _convert_address(types, value, memory_type)
    if keeps_type and not isinstance(value, ir.Composite):
        return value
    if isinstance(value, ir.Literal) and (value.is_zero or value.is_undefined):
        return value.with_type(memory_type)
    members = ir.elements(value)
    if members is None or (isinstance(type_, ir.VectorType) and not types.has_array_layout(type_)):
        return value if keeps_type else _convert_to_bytes(types, value, memory_type)
    new_members = [_convert_constant(types, member) for member in members]
    if keeps_type and new_members == list(members):
        return value
    if keeps_type or isinstance(type_, ir.ArrayType):
        return ir.aggregate(memory_type, new_members)

    # The memory type has no empty members and may have padding, so members are matched by offset.
    assert isinstance(memory_type, ir.StructType)
    old_layout = types.members_with_offsets(type_)
    by_offset = {
        offset: member
        for (offset, member_type), member in zip(old_layout, new_members, strict=True)
        if types.layout.size_of(member_type)
    }
    fields = [
        by_offset.get(offset) or ir.zero(field_type)
        for offset, field_type in types.members_with_offsets(memory_type)
    ]
    return ir.aggregate(memory_type, fields)


def _convert_to_bytes(types: Types, value: ir.Value, memory_type: ir.Type) -> ir.Value:
    """Convert an illegal integer or a bit-packed vector to a legal integer or an array of bytes."""
    layout = types.layout
    for lane in ir.elements(value) or [value]:
        if not (isinstance(lane, ir.Literal) and isinstance(lane.type, ir.IntType)):
            raise _UnknownBytesError
    image = Image(layout, {})
    image.put(0, value)
    data = bytes(image.data).ljust(layout.size_of(memory_type), b"\0")
    if isinstance(memory_type, ir.IntType):
        integer = int.from_bytes(data, "big" if layout.is_big_endian else "little")
        return ir.constant(memory_type, integer)
    return ir.byte_string(data)


def _convert_address(types: Types, pointer: ir.Value, type_: ir.Type) -> ir.Value:
    """Return a constant pointer as a `type_`, with byte offsets for GEPs over illegal types."""
    if isinstance(pointer, ir.Literal):
        return pointer if pointer.type == type_ else pointer.with_type(type_)
    if not (
        isinstance(pointer, ir.ConstantExpression)
        and isinstance(pointer.operands[0].type, ir.PointerType)
    ):
        return pointer if pointer.type == type_ else ir.pointer_cast(pointer, type_)
    has_illegal_type = partial(expression_has_illegal_type, types)
    if pointer.type == type_ and not ir.holds_expression(pointer, has_illegal_type):
        return pointer
    base, *indices = pointer.operands
    constant_indices = [index for index in map(ir.integer_value, indices) if index is not None]
    if len(constant_indices) < len(indices) or pointer.opcode not in _ADDRESS_OPCODES:
        return ir.pointer_cast(pointer, type_)
    offset = types.layout.offset_of(ir.ArrayType(pointer.source_type, 0), *constant_indices)
    new_base = _convert_address(types, base, types.memory_type(base.type))
    return ir.constant_offset(new_base, offset, type_)
