"""Write address arithmetic as access chains over the type that is then accessed.

Drivers vectorize `OpPtrAccessChain` on a `float*`, and not a multiplication followed by a chain
over bytes. The GEP's own source type is of no use, since newer clangs write bytes there. So each
step of a GEP becomes a chain over the accessed type, or over an array of it with the step's size.
No struct is involved, so the offsets cannot differ from those of the data layout.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.addresses import Step, constant_factor, steps_of, trailing_zeros
from kernelpass.emit.spirv.opencl.functions import OpenCLWriter
from kernelpass.emit.spirv.opencl.initializers import Typed

# Some drivers keep the size of a type in 32 bits.
_MAX_STRIDE = 1 << 30


def getelementptr(writer: OpenCLWriter, instruction: ir.Instruction) -> int | None:
    if instruction in writer.member_accesses.unneeded:
        return None
    gep = ir.GetElementPtr(instruction)
    pointer = writer.typed_pointer(gep.pointer)
    for step in steps_of(gep, writer.types.layout):
        pointer = _take_step(writer, instruction, pointer, step)
    return writer.define_pointer(instruction, pointer)


def accessed_pointer(
    writer: OpenCLWriter, access: ir.Instruction, pointer: ir.Value, type_: ir.Type
) -> int:
    """Return the pointer for a load or store of `type_`."""
    member = writer.member_accesses.by_access.get(access)
    if member is None:
        return writer.pointer_to(pointer, type_)
    variable = writer.typed_pointer(member.variable)
    # The index of a struct's member must have 32 bits, and that of a long array may not fit them.
    indices = [
        writer.uint(index) if 0 <= index < 1 << 31 else writer.constant_index(index)
        for index in member.indices
    ]
    if member.element:
        indices[0] = writer.index(member.element)
        if member.indices[0]:
            shift = writer.constant_index(member.indices[0])
            indices[0] = writer.emit("IAdd", writer.types.size_t, indices[0], shift)
    chain = writer.emit_pointer(
        "InBoundsAccessChain", pointer.type, member.type, variable.id, *indices
    )
    # The types differ if an array holds events that the module spells as pointers.
    return writer.cast_pointer(chain, pointer.type, type_)


def _take_step(writer: OpenCLWriter, gep: ir.Instruction, pointer: Typed, step: Step) -> Typed:
    """Advance `pointer` by one step of `gep`, with an access chain over a suitable element type."""
    layout = writer.types.layout
    size_t = writer.types.size_t
    candidates = _element_types(writer, gep)
    is_inbounds = "inbounds" in gep.flags
    if step.factor is None:
        element = next(type_ for type_ in candidates if step.size % layout.size_of(type_) == 0)
        stride = layout.size_of(element)
        index = writer.constant_index(_wrapped(step.size, size_t.bits) // stride)
    else:
        if gep in writer.accessed_types:
            index, stride, cannot_wrap = _rescaled(writer, step, layout.size_of(candidates[0]))
            is_inbounds = is_inbounds and cannot_wrap
        else:
            index = writer.index(step.factor)
            stride = step.size
        element = next(type_ for type_ in candidates if stride % layout.size_of(type_) == 0)

    count = stride // layout.size_of(element)
    pointee = element
    indices = [index]
    if stride > _MAX_STRIDE:
        indices = [writer.emit("IMul", size_t, index, writer.constant_index(count))]
    elif count > 1:
        pointee = ir.ArrayType(element, count)
        indices = [index, writer.uint(0)]
    base = writer.cast_pointer(pointer, gep.type, pointee)
    name = "InBoundsPtrAccessChain" if is_inbounds else "PtrAccessChain"
    return writer.emit_pointer(name, gep.type, element, base, *indices)


def _element_types(writer: OpenCLWriter, gep: ir.Instruction) -> list[ir.Type]:
    """Return the types that a step may count in, with the best one first."""
    accessed = writer.accessed_types.get(gep)
    if accessed is None:
        return [ir.I32, ir.I16, ir.I8]
    return [accessed, accessed.scalar, ir.I8]


def _wrapped(offset: int, bits: int) -> int:
    """Return an offset as a signed number of that many bits."""
    half = 1 << (bits - 1)
    return (offset + half) % (2 * half) - half


def _rescaled(writer: OpenCLWriter, step: Step, element_size: int) -> tuple[int, int, bool]:
    """Undo LLVM's folding of the element size into the index, as far as that is exact.

    Return the id of an index, its stride, and whether their product overflows no more than the
    step's own.
    """
    index, stride = step
    assert index
    cannot_wrap = True
    while stride % element_size and index.type == writer.types.size_t:
        factored = constant_factor(index)
        if factored is None or stride * factored[1] > _MAX_STRIDE:
            break
        assert isinstance(index, ir.Instruction)
        cannot_wrap = cannot_wrap and "nsw" in index.flags
        index = factored[0]
        stride = stride * factored[1]
    shift = 0
    zeros = trailing_zeros(index) if stride % element_size else 0
    while (stride << shift) % element_size and shift < zeros:
        shift += 1
    index_id = writer.index(index)
    if shift:
        amount = writer.constant_index(shift)
        index_id = writer.emit("ShiftRightArithmetic", writer.types.size_t, index_id, amount)
    return index_id, stride << shift, cannot_wrap
