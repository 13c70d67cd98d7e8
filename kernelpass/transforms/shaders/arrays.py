"""Lay out the variables of an alias set in one array, since a shader cannot cast a pointer.

The elements have the type that the memory is accessed as. If there are several, the elements are
integers of their common size, or else 32-bit words.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from kernelpass import ir
from kernelpass.analysis.addresses import memory_access
from kernelpass.analysis.opencl.address_spaces import PRIVATE_SPACE
from kernelpass.transforms.legalizing.emitting import Emitter, number
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.alias_sets import AliasSet
from kernelpass.transforms.shaders.operations import specialization_constant

# No type of OpenCL C needs a greater alignment, so a `local` argument gets this one.
_ARGUMENT_ALIGNMENT = 128


@dataclass
class Array:
    """A variable of the shader. Its size is `fixed_size` plus the sizes that `size_ids` name."""

    variable: ir.Instruction | ir.GlobalVariable
    element: ir.Type
    element_size: int
    alignment: int
    fixed_size: int
    size_ids: list[int]
    offsets: dict[ir.Value, ir.Value]  # Each original variable has an `i32` offset in bytes.

    @property
    def type(self) -> ir.Type:
        return ir.ArrayType(self.element, self.fixed_size // self.element_size)

    @property
    def is_private(self) -> bool:
        return isinstance(self.variable, ir.Instruction)


def lay_out_array(emit: Emitter, alias_set: AliasSet, size_ids: Mapping[ir.Value, int]) -> Array:
    """Create the array for an alias set. `emit` stands at the start of the kernel.

    `size_ids` maps the variables of the `local` arguments to their specialization constants.
    """
    layout = emit.types.layout
    element = _element_type(layout, alias_set)
    element_size = alignment = layout.size_of(element)
    offsets: dict[ir.Value, ir.Value] = {}
    size = 0
    for variable in alias_set.variables:
        if variable not in size_ids:
            type_, count = _content_of(variable)
            variable_alignment = max(variable.align or layout.align_of(type_), element_size)
            size += -size % variable_alignment
            offsets[variable] = number(ir.I32, size)
            # Variables have distinct addresses, even if they are empty.
            size += max(layout.size_of(type_) * count, 1)
            alignment = max(alignment, variable_alignment)

    arguments = [variable for variable in alias_set.variables if variable in size_ids]
    end = number(ir.I32, size)
    for argument in arguments:
        alignment = max(alignment, _ARGUMENT_ALIGNMENT)
        if offsets:
            size += _ARGUMENT_ALIGNMENT
        offset = emit.op("and", emit.op("add", end, _ARGUMENT_ALIGNMENT - 1), -_ARGUMENT_ALIGNMENT)
        offsets[argument] = offset
        if argument is not arguments[-1]:
            end = emit.op("add", offset, specialization_constant(emit, size_ids[argument]))

    size += -size % element_size
    array_type = ir.ArrayType(element, size // element_size)
    variable = _add_variable(emit, alias_set, array_type, alignment)
    ids = [size_ids[argument] for argument in arguments]
    return Array(variable, element, element_size, alignment, size, ids, offsets)


def _content_of(variable: ir.Instruction | ir.GlobalVariable) -> tuple[ir.Type, int]:
    """Return the type and the number of the values that a variable holds."""
    if isinstance(variable, ir.GlobalVariable):
        return variable.value_type, 1
    alloca = ir.Alloca(variable)
    count = alloca.count.unsigned if isinstance(alloca.count, ir.Literal) else 1
    return alloca.allocated_type, count or 0


def _add_variable(
    emit: Emitter, alias_set: AliasSet, type_: ir.Type, alignment: int
) -> ir.Instruction | ir.GlobalVariable:
    stem = f"{alias_set.variables[0].name or 'variable'}.array"
    if alias_set.address_space == PRIVATE_SPACE:
        return emit.alloca(type_, stem, align=alignment)
    return emit.module.add_global_variable(
        emit.module.fresh_name(stem),
        ir.undef(type_),
        linkage="internal",
        address_space=alias_set.address_space,
        align=alignment,
    )


def is_atomic(access: ir.Instruction) -> bool:
    return access.opcode in ("atomicrmw", "cmpxchg") or "atomic" in access.flags


def _element_type(layout: ir.DataLayout, alias_set: AliasSet) -> ir.Type:
    types: dict[ir.Type, ir.Instruction] = {}
    is_aligned = True
    for access in alias_set.accesses:
        _, type_ = memory_access(access) or (None, ir.VOID)
        types[type_] = access
        if access.align and access.align < layout.size_of(type_):
            is_aligned = False
    first = next(iter(types), ir.I32)
    # A vector of three lanes has padding, in which no other access could then be.
    if len(types) <= 1 and is_aligned and layout.size_of(first) == layout.store_size_of(first):
        return first
    scalars = {type_.scalar for type_ in types}
    if len(scalars) == 1:
        return first.scalar
    widths = {layout.bits_of(scalar) for scalar in scalars}
    if len(widths) == 1:
        return ir.IntType(widths.pop())
    if alias_set.address_space != PRIVATE_SPACE:
        for access in alias_set.accesses:
            _, type_ = memory_access(access) or (None, ir.VOID)
            if is_atomic(access) and type_ != ir.I32:
                message = "this 64-bit atomic is in local memory that is also accessed narrower"
                raise RefusalError(message, access)
    return ir.I32
