"""Give a private or local pointer the bits of its generic pointer, wherever those can be seen.

In `(int *)((size_t)array + 4)`, a private pointer becomes an integer, which then becomes a generic
pointer. So that integer must have the tag. The same holds for a pointer that is stored in a union.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import GENERIC_SPACE
from kernelpass.transforms.shaders.alias_sets import space_of
from kernelpass.transforms.shaders.generic_pointers import TAGS


def flatten_addresses(function: ir.Function) -> None:
    """Convert, load and store such pointers as generic ones, if the function has any of those."""
    instructions = function.instructions
    if not any(space_of(instruction) == GENERIC_SPACE for instruction in instructions):
        return
    for instruction in instructions:
        if instruction.opcode in ("ptrtoint", "ptrtoaddr", "store"):
            if space_of(instruction.operands[0]) in TAGS:
                _take_generic_pointer(instruction)
        elif instruction.opcode in ("inttoptr", "load") and space_of(instruction) in TAGS:
            _give_generic_pointer(instruction)


def _generic_type(pointer: ir.Value) -> ir.Type:
    assert isinstance(pointer.type, ir.PointerType)
    return ir.PointerType(pointer.type.pointee, GENERIC_SPACE)


def _take_generic_pointer(user: ir.Instruction) -> None:
    builder, pointer = ir.Builder.before(user), user.operands[0]
    generic = builder.cast("addrspacecast", pointer, _generic_type(pointer))
    if user.opcode == "store":
        store = builder.store(generic, user.operands[1], align=user.align)
        store.volatile = user.volatile
        user.erase()
    else:
        user.replace_with(builder.cast(user.opcode, generic, user.type))


def _give_generic_pointer(pointer: ir.Instruction) -> None:
    builder, (source,) = ir.Builder.before(pointer), pointer.operands
    if pointer.opcode == "load":
        generic = builder.load(_generic_type(pointer), source, align=pointer.align)
        generic.volatile = pointer.volatile
    else:
        generic = builder.cast("inttoptr", source, _generic_type(pointer))
    pointer.replace_with(builder.cast("addrspacecast", generic, pointer.type))
